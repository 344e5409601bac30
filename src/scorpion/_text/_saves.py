"""The saved-game text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._engine import Position, Setup, lay_out
from .._values import Deal, DealError, InvalidValueError, Move, NotationError, check_text, quoted
from ._positions import LONGEST_POSITION, Line, numbered_lines, read_position, write_position

FORMAT = 1
MOST_MOVES = 1_000_000
LONGEST_SAVE = 16_000_000
_MOST_LINES = 2_100_000

_TITLE = "Scorpion saved game, format"
_TITLE_PATTERN = r"(?i)scorpion\s+saved\s+game,?\s+format\s+([0-9]{1,9})"
_MARK_PATTERN = r"(?i)(?:(moves|redo)\s*:(.*)|(end))"


class SavedMove(NamedTuple):
    """A move's text, not yet read, and its line."""

    text: str
    line: int


class SavedGame(NamedTuple):
    start: Position
    number: int | str | None
    #: Those played, then those that can be redone.
    moves: Iterable[SavedMove]
    played: int


def write_game(start: Setup, number: int | str | None, moves: Sequence[Move], played: int) -> str:
    if len(moves) > MOST_MOVES:
        raise InvalidValueError(f"a saved game holds at most {MOST_MOVES:,} moves")
    lines = [f"{_TITLE} {FORMAT}"]
    if number is not None:
        lines.append(f"Deal: {number}")
    lines += [write_position(*start).rstrip(), "Moves:", *map(str, moves[:played])]
    if played < len(moves):
        lines += ["Redo:", *map(str, moves[played:])]
    return "\n".join([*lines, "End\n"])


def is_saved_game(text: str) -> bool:
    return re.search(_TITLE_PATTERN, text[:LONGEST_POSITION]) is not None


def read_game(text: str) -> SavedGame:
    check_text(text, LONGEST_SAVE, "a saved game")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise NotationError(f"too long for a saved game: the limit is {_MOST_LINES:,} lines")
    lines = numbered_lines(text)
    _read_title(lines)
    head, moves_line = _read_head(lines)
    start, number = _read_start(head)
    line_numbers, words, played = _read_words(moves_line, lines)
    return SavedGame(start, number, map(SavedMove, words, line_numbers), played)


def _read_title(lines: Iterator[Line]) -> None:
    first = None
    for line, content in lines:
        first = first or (line, content)
        if match := re.fullmatch(_TITLE_PATTERN, content):
            version = int(match[1])
            if version != FORMAT:
                raise NotationError(
                    f"the game is saved in format {version}, and this version of scorpion reads "
                    f"format {FORMAT}" + ("; it needs a newer version" if version > FORMAT else ""),
                    text=content,
                    line=line,
                )
            return
    line, content = first or (1, "")
    raise NotationError(
        f"not a saved game: it should begin '{_TITLE} {FORMAT}'", text=content, line=line
    )


def _read_head(lines: Iterator[Line]) -> tuple[list[Line], Line]:
    head: list[Line] = []
    size = 0
    for line in lines:
        if re.match(r"(?i)moves\s*:", line[1]):
            return head, line
        head.append(line)
        size += len(line[1])
        if size > LONGEST_POSITION:
            raise NotationError("the start position is too long", text=line[1], line=line[0])
    raise NotationError("the game is cut short: no 'Moves:' line", line=head[-1][0] if head else 1)


def _read_start(head: list[Line]) -> tuple[Position, int | str | None]:
    deal_lines = {
        line: match[1] for line in head if (match := re.match(r"(?i)deal\s*:(.*)", line[1]))
    }
    position = [line for line in head if line not in deal_lines]
    start = read_position(position, None, unknown_cards=False, strict=True).position
    number = None
    for (line, content), text in deal_lines.items():
        if number is not None:
            raise NotationError("a second deal number", text=content, line=line)
        try:
            deal = Deal.numbered(text, start.engine.rules)
        except DealError as error:
            raise NotationError(str(error), text=content, line=line) from None
        if lay_out(deal) != start:
            raise NotationError(
                f"deal {deal.number} of {start.engine.rules} is not the position that follows",
                text=content,
                line=line,
            )
        number = deal.number
    return start, number


def _read_words(moves_line: Line, lines: Iterator[Line]) -> tuple[list[int], list[str], int]:
    """Each move's line and text, and how many come before 'Redo:'."""
    last, content = moves_line
    words = content.partition(":")[2].split(maxsplit=MOST_MOVES)
    line_numbers = [last] * len(words)
    played = None
    find_mark = re.compile(_MARK_PATTERN).fullmatch
    for last, content in lines:
        if len(words) > MOST_MOVES:
            raise NotationError(f"a saved game holds at most {MOST_MOVES:,} moves", line=last)
        if mark := find_mark(content):
            if mark[3]:
                for line, extra in lines:
                    raise NotationError(f"{quoted(extra)} follows 'End'", text=extra, line=line)
                return line_numbers, words, len(words) if played is None else played
            if played is not None or mark[1].lower() == "moves":
                raise NotationError(f"a second '{mark[1]}:' line", text=content, line=last)
            played, content = len(words), mark[2]
        found = content.split(maxsplit=MOST_MOVES)
        words += found
        line_numbers += [last] * len(found)
    raise NotationError("the game is cut short: no 'End' line", line=last)
