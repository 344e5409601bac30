"""A survey's results as JSON lines: a header, then a line for each deal, in order."""

from __future__ import annotations

import os
from collections.abc import Iterator

from .._parallel._journal import Journal, JournalFormat, read_journal
from .._values._checks import whole_number
from .._values._deal import deal_number
from .._values._rules import Rules
from ..solver import Verdict
from ._outcomes import Outcome

FORMAT = JournalFormat("survey", newest=1, longest_line=1000, first_key="number")


def read_outcomes(path: str | os.PathLike[str]) -> Iterator[Outcome]:
    """Each deal's outcome in a survey's results file, read as it is asked for.

    A last line that was cut short, as by a kill, is passed over.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = survey([4, 5], path=f"{folder}/deals.jsonl")
    ...     [each.verdict for each in read_outcomes(f"{folder}/deals.jsonl")]
    [Verdict.UNWINNABLE, Verdict.WINNABLE]

    :raises NotationError: naming the line, if the file is damaged or from a newer version.
    """
    with read_journal(path, FORMAT) as journal:
        if read_header(journal):
            yield from read_body(journal)


def read_header(journal: Journal) -> tuple[Rules, int] | None:
    """The rules and the budget, or None if the survey never got as far as writing them."""
    header = journal.read_header()
    if header is None:
        return None
    with header.reading() as fields:
        budget = whole_number(fields["max_positions"], "max_positions", 1)
        return Rules.parse(str(fields["rules"])), budget


def read_body(journal: Journal) -> Iterator[Outcome]:
    for entry in journal.read_entries():
        with entry.reading() as fields:
            outcome = Outcome(
                deal_number(fields["number"]),
                Verdict(fields["verdict"]),
                whole_number(fields["positions"], "positions", 0),
            )
        yield outcome
