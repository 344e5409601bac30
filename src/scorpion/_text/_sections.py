"""Sorting the lines of a position into headers, the table and titles."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._engine._validation import Problems
from .._values._moves import find_move
from ._lines import GAP_SIGNS, Line, is_mostly_cards, words_of
from ._tags import TAG_LINE

_MAX_TABLE_LINES = 220  # A row for every card of four decks, and a few more.

_HEADER = r"(?i)(rules|layout|tail|talon|stock|reserve|cells|fc|free ?cells|cleared)\s*:(.*)"
_SYNONYMS = {
    "talon": "tail",
    "stock": "tail",
    **dict.fromkeys(["fc", "freecells", "free cells"], "cells"),
}
_LABEL = r"(?i):|(?:(col(?:umn)?|row)\s*)?([0-9]{1,3})(?:\s*(:)|[.)]?(?=[\s,<]))"
_MOVE = r"(?i)[0-9a-z]\s*(?:>|\bon(?:to)?\b|\bto\b)\s*[0-9a-z]|\b(?:tail|deal)\b"


class Kind(enum.Enum):
    """Whether a line of the table is labelled as a column, as a row, or not at all."""

    COLUMN = enum.auto()
    ROW = enum.auto()
    #: The line begins like ``1:``, which is taken for a column's number.
    LIKELY_COLUMN = enum.auto()
    BARE = enum.auto()


class TableLine(NamedTuple):
    line: Line
    kind: Kind
    #: The number written before the cards, if any.
    label: int | None
    #: Where in the line's text the cards begin.
    start: int

    @property
    def body(self) -> str:
        return self.line.text[self.start :]


class Sections:
    """A position's lines, sorted into headers such as ``Rules:``, table lines and titles.

    A title is any other line with words in it.
    """

    def __init__(self, lines: Iterable[Line], problems: Problems) -> None:
        self._problems = problems
        self.headers: dict[str, Line] = {}
        self.table: list[TableLine] = []
        #: A line of the columns' numbers, above a table that is in rows.
        self.ruler: Line | None = None
        self.titles: list[Line] = []
        for line in _with_headers_joined(lines):
            self._add(line)

    def _add(self, line: Line) -> None:
        if re.match(TAG_LINE, line.text):
            return
        if key := _header_key(line.text):
            self.set_header(key, line)
        elif table_line := _as_table_line(line):
            self.table.append(table_line)
            if len(self.table) > _MAX_TABLE_LINES:
                self._problems.add(
                    f"more than {_MAX_TABLE_LINES} lines of cards", line.number, line.text
                )
                self._problems.raise_if_any()
        elif words := words_of(line.text):
            self.titles.append(line)
            if not self.table and words == [str(n) for n in range(1, len(words) + 1)]:
                self.ruler = line

    def set_header(self, key: str, line: Line) -> None:
        if key in self.headers:
            self._problems.add(
                f"line {self.headers[key].number} already gives the {key}", line.number, line.text
            )
        else:
            self.headers[key] = line

    def body(self, key: str) -> str:
        """Return what follows the colon on a header's line."""
        return self.headers[key].text.partition(":")[2]


def _with_headers_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the lines, joining each header to the ``+`` lines that directly follow it."""
    header: Line | None = None
    rest: list[str] = []
    for line in lines:
        if header and line.text.startswith("+ ") and line.number == header.number + len(rest) + 1:
            rest.append(line.text[2:].lstrip())
            continue
        if header:
            yield _joined(header, rest)
        header = line if _header_key(line.text) else None
        rest = []
        if header is None:
            yield line
    if header:
        yield _joined(header, rest)


def _joined(header: Line, rest: list[str]) -> Line:
    # A list that was broken at a comma, such as the columns' sizes, is one word again.
    parts = (part if part.endswith(",") else f"{part} " for part in [header.text, *rest])
    return header._replace(text="".join(parts).rstrip())


def first_move(lines: Iterable[Line]) -> Line | None:
    """Return the first line that holds a played move. A count such as 'Moves: 23' is not one."""
    in_moves = False
    for line in lines:
        text = line.text
        if re.match(r"(?i)redo\s*:", text):
            return None
        if heading := re.match(r"(?i)moves\s*(?::|$)", text):
            in_moves, text = True, text[heading.end() :]
        elif in_moves and (_header_key(text) or _as_table_line(line)):
            in_moves = False
        if in_moves and (re.search(_MOVE, text) or is_mostly_cards(text)):
            return line
        if ">" in text and all(find_move(word) for word in text.lower().split()):
            return line
    return None


def _header_key(text: str) -> str | None:
    match = re.fullmatch(_HEADER, text)
    if match is None:
        return None
    key = match[1].lower()
    if key == "layout" and match[2].strip().lower() not in ("rows", "columns"):
        return None  # A title, such as "Layout: as dealt".
    return _SYNONYMS.get(key, key)


def _as_table_line(line: Line) -> TableLine | None:
    label = re.match(_LABEL, line.text)
    if label is None:
        return TableLine(line, Kind.BARE, None, 0) if is_mostly_cards(line.text) else None
    name, number, colon = label.groups()
    if number is None:
        return TableLine(line, Kind.COLUMN, None, label.end())
    body = line.text[label.end() :]
    if not (is_mostly_cards(body) or all(word in GAP_SIGNS for word in words_of(body))):
        return None
    if name:
        kind = Kind.ROW if name.lower() == "row" else Kind.COLUMN
    else:
        kind = Kind.LIKELY_COLUMN if colon else Kind.BARE
    return TableLine(line, kind, int(number), label.end())
