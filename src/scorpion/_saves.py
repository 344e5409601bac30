"""The saved-game text, and writing it to a file safely."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator, Sequence

from ._deal import Deal
from ._errors import DealError, InvalidValueError, NotationError
from ._inputs import check_text, quoted
from ._move_errors import IllegalMoveError
from ._moves import Move
from ._position_text import LONGEST_POSITION, Line, numbered_lines, read_position
from ._state import GameState, make_state

FORMAT = 1
MOST_MOVES = 1_000_000
LONGEST_SAVE = 16_000_000
_MOST_LINES = 2_100_000

_TITLE = "Scorpion saved game, format"
_TITLE_PATTERN = r"(?i)scorpion\s+saved\s+game,?\s+format\s+([0-9]{1,9})"
_MARK_PATTERN = r"(?i)(?:(moves|redo)\s*:(.*)|(end))"


def write_game(
    start: GameState, number: int | str | None, moves: Sequence[Move], played: int
) -> str:
    if len(moves) > MOST_MOVES:
        raise InvalidValueError(f"a saved game holds at most {MOST_MOVES:,} moves")
    lines = [f"{_TITLE} {FORMAT}"]
    if number is not None:
        lines.append(f"Deal: {number}")
    lines += [start.to_text().rstrip(), "Moves:", *map(str, moves[:played])]
    if played < len(moves):
        lines += ["Redo:", *map(str, moves[played:])]
    return "\n".join([*lines, "End\n"])


def is_saved_game(text: str) -> bool:
    return re.search(_TITLE_PATTERN, text[:LONGEST_POSITION]) is not None


def read_game(text: str) -> tuple[list[GameState], int | str | None, list[Move], int]:
    """Every position, the deal number, every move, and how many of them are played."""
    check_text(text, LONGEST_SAVE, "a saved game")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise NotationError(f"too long for a saved game: the limit is {_MOST_LINES:,} lines")
    lines = numbered_lines(text)
    _read_title(lines)
    head, moves_line = _read_head(lines)
    start, number = _read_start(head)
    line_numbers, words, played = _read_words(moves_line, lines)
    states, moves = [start], []
    for line, word in zip(line_numbers, words, strict=True):
        try:
            moves.append(Move.parse(word))
            states.append(states[-1].apply(moves[-1]))
        except IllegalMoveError as error:
            raise NotationError(f"{word} is illegal: {error}", text=word, line=line) from error
        except NotationError as error:
            raise NotationError(str(error), text=word, line=line) from None
    return states, number, moves, played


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


def _read_start(head: list[Line]) -> tuple[GameState, int | str | None]:
    deal_lines = {
        line: match[1] for line in head if (match := re.match(r"(?i)deal\s*:(.*)", line[1]))
    }
    position = [line for line in head if line not in deal_lines]
    engine, columns, spare, _ = read_position(position, None, unknown_cards=False, strict=True)
    start = make_state(engine, columns, spare)
    number = None
    for (line, content), text in deal_lines.items():
        if number is not None:
            raise NotationError("a second deal number", text=content, line=line)
        try:
            deal = Deal.numbered(text, start.rules)
        except DealError as error:
            raise NotationError(str(error), text=content, line=line) from None
        if GameState.from_deal(deal) != start:
            raise NotationError(
                f"deal {deal.number} of {start.rules} is not the position that follows",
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


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Leave the old file or the new one at the path, whatever goes wrong."""
    final = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(final), f".scorpion-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", newline="\n") as file:
            with contextlib.suppress(FileNotFoundError):
                os.chmod(draft, os.stat(final).st_mode & 0o777)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, final)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
