"""Reading and writing saved games.

A save has a title line with the format number, any tags, the deal's number, the start position, the
moves after ``Moves:``, any undone moves after ``Redo:``, and an ``End`` line.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._engine._position import Position, Setup, lay_out
from .._engine._validation import Problems
from .._values._checks import check_text, quoted
from .._values._deal import Deal
from .._values._errors import DealError, InvalidValueError, NotationError
from .._values._moves import Move
from .._values._rules import Rules
from ._lines import Line, numbered_lines
from ._positions import MAX_POSITION_LENGTH, read_position, read_rules, write_position
from ._sections import Sections, first_move
from ._tags import TAG_LINE, Tags, read_tags, with_tags_escaped, write_tag

FORMAT = 2  # Format 1 is the same without tags.
MAX_MOVES = 1_000_000
MAX_SAVE_LENGTH = 16_000_000
_MAX_LINES = 2_100_000

_TITLE = "Scorpion saved game, format"
_TITLE_PATTERN = r"(?i)scorpion\s+saved\s+game,?\s+format\s+([0-9]{1,9})"
_DEAL_PATTERN = r"(?i)deal\s*:.*"
_SECTION_PATTERN = r"(?i)(?:(moves|redo)\s*:(.*)|(end))"


class SavedMove(NamedTuple):
    """A move's text, not yet read, and its line."""

    text: str
    line: int


class SavedGame(NamedTuple):
    start: Position
    number: int | str | None
    #: The moves that were played, followed by those that can be redone.
    moves: Iterable[SavedMove]
    played: int
    tags: Tags


def write_game(
    start: Setup, number: int | str | None, moves: Sequence[Move], played: int, tags: Tags
) -> str:
    if len(moves) > MAX_MOVES:
        raise InvalidValueError(f"a saved game holds at most {MAX_MOVES:,} moves")
    lines = [f"{_TITLE} {FORMAT}", *itertools.starmap(write_tag, tags.items())]
    if number is not None:
        lines.append(f"Deal: {number}")
    lines += [write_position(*start).rstrip(), "Moves:", *map(str, moves[:played])]
    if played < len(moves):
        lines += ["Redo:", *map(str, moves[played:])]
    return "\n".join([*lines, "End\n"])


def is_saved_game(text: str) -> bool:
    """Return whether the text is meant as a saved game rather than a position, damaged or not."""
    lines = list(numbered_lines(text[:MAX_POSITION_LENGTH]))

    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, line.text) for line in lines)

    is_bare_save = has(r"(?i)moves\s*:") and (has(_DEAL_PATTERN) or has("(?i)end"))
    return has(_TITLE_PATTERN) or is_bare_save or first_move(lines) is not None


def read_game(text: str) -> SavedGame:
    check_text(text, MAX_SAVE_LENGTH, "a saved game")
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise NotationError(f"too long for a saved game: the limit is {_MAX_LINES:,} lines")
    text = with_tags_escaped(text)
    lines = numbered_lines(text)
    has_title = _read_title(lines)
    if not has_title:
        lines = itertools.dropwhile(_is_title, numbered_lines(text))
    head, moves_line = _read_head(lines, has_title)
    tags = read_tags(line for line in head if re.match(TAG_LINE, line.text))
    start, number, has_table = _read_start(
        [line for line in head if not re.match(TAG_LINE, line.text)]
    )
    # The library always writes a title and a table. A save without both was typed by a person, so
    # a missing End line does not mean that the file was truncated.
    line_numbers, words, played = _read_moves(moves_line, lines, needs_end=has_title and has_table)
    return SavedGame(start, number, map(SavedMove, words, line_numbers), played, tags)


def _read_title(lines: Iterator[Line]) -> bool:
    """Read up to the line that gives the format, and say whether there is one."""
    for line, content, _ in lines:
        if match := re.match(_TITLE_PATTERN, content):
            version = int(match[1])
            if not 1 <= version <= FORMAT:
                raise NotationError(
                    f"the game is saved in format {version}, and this version of scorpion reads "
                    f"formats 1 to {FORMAT}"
                    + ("; it needs a newer version" if version > FORMAT else ""),
                    text=content,
                    line=line,
                )
            if match.end() == len(content):
                return True
    return False


def _is_title(line: Line) -> bool:
    is_save_header = re.match(r"(?i)(?:deal|moves)\s*:", line.text)
    return not is_save_header and bool(Sections([line], Problems()).titles)


def _read_head(lines: Iterator[Line], has_title: bool) -> tuple[list[Line], Line]:
    """Return the lines before the 'Moves:' line, and that line itself."""
    head: list[Line] = []
    size = 0
    for line in lines:
        if re.match(r"(?i)moves\s*:", line.text):
            return head, line
        head.append(line)
        size += len(line.text)
        if size > MAX_POSITION_LENGTH:
            raise NotationError("the start position is too long", text=line.text, line=line.number)
    fault = "the game is cut short" if has_title else "not a saved game"
    raise NotationError(f"{fault}: no 'Moves:' line", line=head[-1].number if head else 1)


class _Start(NamedTuple):
    position: Position
    number: int | str | None
    #: Whether the cards are written out, or only the deal's number.
    has_table: bool


def _read_start(head: list[Line]) -> _Start:
    deal_lines = [line for line in head if re.match(_DEAL_PATTERN, line.text)]
    others = [line for line in head if not re.match(_DEAL_PATTERN, line.text)]
    if len(deal_lines) > 1:
        raise NotationError(
            "a second deal number", text=deal_lines[1].text, line=deal_lines[1].number
        )
    if deal_lines and len(others) == 1:
        problems = Problems()
        if rules := read_rules(Sections(others, problems), None, problems):
            deal = _read_deal(deal_lines[0], rules)
            return _Start(lay_out(deal), deal.number, has_table=False)
    if not others:
        raise NotationError(
            "the 'Rules:' line is missing; add one such as 'Rules: scorpion'",
            line=head[0].number if head else 1,
        )
    start = read_position(others, None, unknown_cards=False, strict=True).setup.position
    for line in deal_lines:
        deal = _read_deal(line, start.engine.rules)
        if lay_out(deal) != start:
            raise NotationError(
                f"deal {deal.number} of {deal.rules} is not the position that follows",
                text=line.text,
                line=line.number,
            )
        return _Start(start, deal.number, has_table=True)
    return _Start(start, None, has_table=True)


def _read_deal(line: Line, rules: Rules) -> Deal:
    try:
        return Deal.numbered(line.text.partition(":")[2], rules)
    except DealError as error:
        raise NotationError(str(error), text=line.text, line=line.number) from None


def _read_moves(
    moves_line: Line, lines: Iterator[Line], *, needs_end: bool
) -> tuple[list[int], list[str], int]:
    """Return each move's line number, each move's text, and how many come before 'Redo:'."""
    last, content, _ = moves_line
    words = content.partition(":")[2].split(maxsplit=MAX_MOVES)
    line_numbers = [last] * len(words)
    played = None
    match_section = re.compile(_SECTION_PATTERN).fullmatch
    for last, content, _ in lines:
        if len(words) > MAX_MOVES:
            break
        if section := match_section(content):
            name, rest, end = section.groups()
            if end:
                for line, extra, _ in lines:
                    raise NotationError(f"{quoted(extra)} follows 'End'", text=extra, line=line)
                needs_end = False
                break
            if played is not None or name.lower() == "moves":
                raise NotationError(f"a second '{name}:' line", text=content, line=last)
            played, content = len(words), rest
        found = content.split(maxsplit=MAX_MOVES)
        words += found
        line_numbers += [last] * len(found)
    if len(words) > MAX_MOVES:
        raise NotationError(f"a saved game holds at most {MAX_MOVES:,} moves", line=last)
    if needs_end:
        raise NotationError("the game is cut short: no 'End' line", line=last)
    return line_numbers, words, len(words) if played is None else played
