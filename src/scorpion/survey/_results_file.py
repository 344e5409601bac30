"""A survey's results as JSON lines: a header, then a line for each deal, in order."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any, BinaryIO

from .._values import InvalidValueError, NotationError, Rules, deal_number, whole_number
from ..solver import Verdict
from ._outcomes import Outcome

FORMAT = 1
_LONGEST_LINE = 1000


def header_line(rules: Rules, max_positions: int) -> bytes:
    return _line(scorpion_survey=FORMAT, rules=str(rules), max_positions=max_positions)


def outcome_line(outcome: Outcome) -> bytes:
    # The number is text, since many readers of JSON would round its 20 digits.
    return _line(number=str(outcome.number), verdict=outcome.verdict, positions=outcome.positions)


def _line(**fields: object) -> bytes:
    return json.dumps(fields).encode() + b"\n"


def read_outcomes(path: str | os.PathLike[str]) -> Iterator[Outcome]:
    """Each deal's outcome in a survey's results file, read as it is asked for.

    A last line that was cut short, as by a kill, is passed over.

    :raises NotationError: naming the line, if the file is damaged or from a newer version.
    """
    with open(path, "rb") as file:
        if read_header(file):
            yield from read_body(file)


def read_header(file: BinaryIO) -> tuple[Rules, int] | None:
    """The rules and the budget, or None if the survey never got as far as writing them."""
    line = file.readline(_LONGEST_LINE)
    opening = b'{"scorpion_survey": '
    if _is_cut_short(line) and opening.startswith(line[: len(opening)]):
        file.seek(0)
        return None
    fields = _fields(line, 1, "scorpion_survey", "rules", "max_positions")
    try:
        version = whole_number(fields["scorpion_survey"], "the format", 1)
        if version > FORMAT:
            raise InvalidValueError(f"format {version} needs a newer version of scorpion")
        budget = whole_number(fields["max_positions"], "max_positions", 1)
        return Rules.parse(str(fields["rules"])), budget
    except InvalidValueError as error:
        raise _damaged(str(error), line, 1) from None


def read_body(file: BinaryIO) -> Iterator[Outcome]:
    """The outcomes. Once they are all read, the file stands just after the last whole line."""
    for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 2):
        if _is_cut_short(line):
            file.seek(-len(line), os.SEEK_CUR)
            return
        if line.isspace():
            continue
        fields = _fields(line, number, "number", "verdict", "positions")
        try:
            outcome = Outcome(
                deal_number(fields["number"]),
                Verdict(fields["verdict"]),
                whole_number(fields["positions"], "positions", 0),
            )
        except ValueError as error:
            raise _damaged(str(error), line, number) from None
        yield outcome


def _is_cut_short(line: bytes) -> bool:
    return len(line) < _LONGEST_LINE and not line.endswith(b"\n")


def _fields(line: bytes, number: int, *names: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or names[0] not in fields:
        raise _damaged("not a line of a survey's results", line, number)
    return dict.fromkeys(names) | fields


def _damaged(message: str, line: bytes, number: int) -> NotationError:
    return NotationError(message, text=line.decode(errors="replace").strip(), line=number)
