"""The lines of the text table. Both ``text`` and ``text_layout`` are made from them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._play._view import View
from .._values._cards import Card, Rank
from .._values._language import language
from .._values._moves import Cell, Column, Place, Tail
from .._values._rules import Build
from ._scene import Scene

_RED, _DIM = "\x1b[31m", "\x1b[2m"
_COMPACT_WIDTH = 30
_CONTINUED = "+ "


class Span(NamedTuple):
    """A piece of a line, with what it stands for."""

    text: str
    #: The escape code that colours it, if it has a colour.
    color: str = ""
    #: The place whose card it shows, or whose lack of a card.
    place: Place | None = None
    is_card: bool = False
    #: The column or cell that it names.
    label_of: Column | Cell | None = None
    is_cleared_run: bool = False


Line = list[Span]


class Style(NamedTuple):
    symbols: bool
    compact: bool

    @property
    def margin(self) -> int:
        """The width of the rows' numbers."""
        return 2 if self.compact else 3

    @property
    def column_width(self) -> int:
        return 4 if self.compact else 5

    def padded(self, span: Span) -> Span:
        """As wide as a column. In the wide table, a card lines up with one in brackets."""
        gap = "" if self.compact or span.text.endswith(">") else " "
        return span._replace(text=(span.text + gap).rjust(self.column_width))

    def face(self, card: Card) -> str:
        return card.symbol if self.symbols else str(card)

    def card(self, card: Card | None, place: Place, *, is_hidden: bool) -> Span:
        if card is None:
            return Span("##" if is_hidden else "--", _DIM, place, is_card=is_hidden)
        word = self.face(card)
        if is_hidden:
            word = f"<{word.replace('10', 'T') if self.compact else word}>"
        return Span(word, _RED if card.suit.is_red else "", place, is_card=True)


def table_lines(scene: Scene, style: Style, most_columns: int | None = None) -> list[Line]:
    """The heading and the columns. Columns past ``most_columns`` go in further grids below."""
    lines = list(_compact_heading(scene, style) if style.compact else _heading(scene, style))
    indexes = range(len(scene.columns))
    step = most_columns or len(indexes)
    for first in indexes[::step]:
        lines.append([])
        lines += _grid(scene, style, indexes[first : first + step])
    return lines


def width_of(line: Line) -> int:
    """How many characters it takes, without the spaces at its end."""
    return len("".join(span.text for span in line).rstrip())


def _standing(scene: Scene) -> str:
    with language("en"):  # The text is a format, which is read back.
        return scene.standing


def _tail(scene: Scene, style: Style) -> list[Span]:
    return [style.card(card, Tail(), is_hidden=True) for card in scene.tail]


def _cells(view: View, style: Style) -> Iterator[tuple[Span, Span]]:
    """Each cell's label and card."""
    for index, card in enumerate(view.cells):
        cell = Cell(index)
        yield Span(f"c{index + 1}:", label_of=cell), style.card(card, cell, is_hidden=False)


def _cleared(view: View, style: Style) -> list[Span]:
    if view.rules.build is Build.SUIT:
        kings = [card for card in view.cleared if card.rank is Rank.KING]
        return [Span(king.suit.name.lower(), is_cleared_run=True) for king in kings]
    return [Span(style.face(card), is_cleared_run=card.rank is Rank.KING) for card in view.cleared]


def _heading(scene: Scene, style: Style) -> Iterator[Line]:
    view = scene.view
    yield [Span(f"{view.rules}: {_standing(scene)}")]
    if scene.tail:
        yield [Span("Tail:"), *map(style.padded, _tail(scene, style))]
    if view.cells:
        line = [Span("Cells:")]
        for label, card in _cells(view, style):
            line += [Span("  "), label, style.padded(card)]
        yield line
    if view.cleared:
        line = [Span("Cleared:")]
        for word in _cleared(view, style):
            line += [Span(" "), word]
        yield line


def _compact_heading(scene: Scene, style: Style) -> Iterator[Line]:
    view = scene.view
    headers = {
        "Tail:": [[card] for card in _tail(scene, style)],
        "Cells:": [[label, card] for label, card in _cells(view, style)],
        "Cleared:": [[word] for word in _cleared(view, style)],
    }
    yield from _wrapped(_words(f"Rules: {view.rules}"), _CONTINUED)
    yield from _wrapped(_words(_standing(scene)), "")
    for name, words in headers.items():
        if words:
            yield from _wrapped([[Span(name)], *words], _CONTINUED)


def _words(sentence: str) -> Iterator[list[Span]]:
    """Each word, in pieces that end at its commas."""
    for word in sentence.split():
        yield [Span(piece) for piece in re.split("(?<=,)(?=.)", word)]


def _wrapped(words: Iterable[list[Span]], prefix: str) -> Iterator[Line]:
    """Broken between words, and inside a word that is too long for a line of its own."""
    line: Line = []
    for word in words:
        is_too_long = len(prefix) + width_of(word) > _COMPACT_WIDTH
        pieces = [[span] for span in word] if is_too_long else [word]
        for piece in pieces:
            if width_of(line + piece) > _COMPACT_WIDTH:
                yield line
                line = [Span(prefix)]
            line += piece
        line.append(Span(" "))
    yield line


def _grid(scene: Scene, style: Style, indexes: range) -> Iterator[Line]:
    labels = [Span(str(index + 1), label_of=Column(index)) for index in indexes]
    yield [Span(" " * style.margin), *map(style.padded, labels)]
    longest = max(len(scene.columns[index]) for index in indexes)
    for row in range(max(1, longest)):
        number = str(row + 1).rjust(style.margin)
        cards = [style.padded(_grid_entry(scene, style, index, row)) for index in indexes]
        if len(number) > style.margin:  # The hundredth row takes its third digit from a gap.
            _narrow_first_gap(cards)
        yield [Span(number, _DIM), *cards]


def _grid_entry(scene: Scene, style: Style, index: int, row: int) -> Span:
    column = scene.columns[index]
    if row < len(column):
        return style.card(column[row], Column(index), is_hidden=row < scene.view.face_down[index])
    return Span("") if row else style.card(None, Column(index), is_hidden=False)


def _narrow_first_gap(spans: list[Span]) -> None:
    for index, span in enumerate(spans):
        if span.text.startswith("  "):
            spans[index] = span._replace(text=span.text[1:])
            return
