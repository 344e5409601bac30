"""Draws a position as a table of text, and finds where each card lies in that text.

``text`` and ``text_layout`` are built from the same lines of spans, so they always agree.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._play._state import AnyPosition
from .._play._view import View
from .._values._cards import Card, Rank
from .._values._checks import flag
from .._values._language import language
from .._values._moves import Cell, Column, Place, Tail
from .._values._rules import Build
from ._layout import Layout, Rect
from ._scene import Scene

_RESET_COLOR = "\x1b[0m"
_RED, _DIM = "\x1b[31m", "\x1b[2m"
_COMPACT_WIDTH = 30
_CONTINUATION_PREFIX = "+ "
_CARD_WIDTH = len("10♥")


class _Span(NamedTuple):
    """A piece of a line, and the part of the table that it shows."""

    text: str
    #: The escape code that colours the text, if the text has a colour.
    color: str = ""
    #: The place that the text belongs to, if the text shows a card or an empty place.
    place: Place | None = None
    is_card: bool = False
    #: The column or cell that the text names, if the text is a label.
    label_of: Column | Cell | None = None
    is_cleared_run: bool = False


_Line = list[_Span]


class _Style(NamedTuple):
    symbols: bool
    compact: bool

    @property
    def margin(self) -> int:
        """The width of the rows' numbers."""
        return 2 if self.compact else 3

    @property
    def column_width(self) -> int:
        return 4 if self.compact else 5

    def padded(self, span: _Span) -> _Span:
        """Pad a span to a column's width. In the wide table, plain and bracketed cards line up."""
        gap = "" if self.compact or span.text.endswith(">") else " "
        return span._replace(text=(span.text + gap).rjust(self.column_width))

    def face(self, card: Card) -> str:
        return card.symbol if self.symbols else str(card)

    def card(self, card: Card | None, place: Place, *, is_hidden: bool) -> _Span:
        if card is None:
            return _Span("##" if is_hidden else "--", _DIM, place, is_card=is_hidden)
        word = self.face(card)
        if is_hidden:
            word = f"<{word.replace('10', 'T') if self.compact else word}>"
        return _Span(word, _RED if card.suit.is_red else "", place, is_card=True)


def text(
    view: AnyPosition,
    *,
    symbols: bool = False,
    color: bool = False,
    reveal: bool = False,
    compact: bool = False,
) -> str:
    """Draw the table as text, with columns and rows numbered as moves are written.

    Hidden cards stay hidden unless ``reveal`` is true.
    :meth:`.View.parse` reads it back, and :func:`text_layout` says where each card is in it.

    >>> print(text(Game(5), symbols=True).splitlines()[-1])
      7 10♥   6♦   6♥   6♣   Q♣   J♠   9♠

    :param view: a view, or anything that has one: a state, a game, a deal or a session.
    :param symbols: write ``10♥`` instead of ASCII's ``TH``.
    :param color: add a terminal's colour codes.
    :param reveal: show the hidden cards, in angle brackets.
    :param compact: fit seven columns into 30 characters, for a chat on a phone.
    :return: the lines, with no newline after the last.
    :raises InvalidValueError: if ``reveal`` is asked of a ``View``, which has no hidden cards.
    """
    style = _Style(flag(symbols, "symbols"), flag(compact, "compact"))
    return _join_lines(_table_lines(Scene(view, reveal), style), flag(color, "color"))


def text_within(view: View, width: int, *, symbols: bool, color: bool) -> str:
    """Draw the wide table if it fits, or else the compact table in as many grids as it needs."""
    scene = Scene(view, reveal=False)
    lines = _table_lines(scene, _Style(symbols, compact=False))
    # A coloured card keeps the space after it, even at the end of a line.
    if max(map(_line_width, lines)) + 1 > width:
        style = _Style(symbols, compact=True)
        max_columns = max(1, (width - style.margin) // style.column_width)
        # Grids of equal width are easier to read than a full grid and a small one.
        grids = math.ceil(len(scene.columns) / max_columns)
        lines = _table_lines(scene, style, math.ceil(len(scene.columns) / grids))
    return _join_lines(lines, color)


def _join_lines(lines: list[_Line], color: bool) -> str:
    def render_span(span: _Span) -> str:
        return f"{span.color}{span.text}{_RESET_COLOR}" if color and span.color else span.text

    return "\n".join("".join(map(render_span, line)).rstrip() for line in lines)


def text_layout(view: AnyPosition, *, symbols: bool = False, compact: bool = False) -> Layout:
    """Find where each card and place is in :func:`text`, in character cells.

    A terminal program can then find the card under the mouse, and colour it. It sees no hidden
    card. Give it the same ``symbols`` and ``compact`` as ``text``; ``color`` moves nothing.

    >>> game = Game(5)
    >>> table = text_layout(game)
    >>> x, y, width, _ = table.cards[Column(5)][0]
    >>> text(game).splitlines()[y][x : x + width]
    ' 9H'
    >>> table.at(x, y)
    (Column(5), 0)

    :param view: a view, or anything that has one: a state, a game, a deal or a session.
    :param symbols: match the text that writes ``10♥`` instead of ``TH``.
    :param compact: match the compact text.
    :return: a layout in whole numbers, counted from 0 at the text's first character. A card is
        one line high. ``cleared`` has only the runs that are cleared already. Once the tail is
        dealt, its place is a rectangle with no area.
    """
    scene = Scene(view, reveal=False)
    lines = _table_lines(scene, _Style(flag(symbols, "symbols"), flag(compact, "compact")))
    width, height = max(map(_line_width, lines)), len(lines)
    places: dict[Place, Rect] = {}
    cards: dict[Place, tuple[Rect, ...]] = {}
    labels: dict[Column | Cell, Rect] = {}
    cleared: list[Rect] = []
    for span, rect in _spans_with_rects(lines):
        if span.place is not None:
            face = _card_rect(rect, span)
            places.setdefault(span.place, face)
            cards.setdefault(span.place, ())
            if span.is_card:
                cards[span.place] += (face,)
        elif span.label_of is not None:
            labels[span.label_of] = rect
        elif span.is_cleared_run:
            cleared.append(rect)
    if scene.view.rules.tail_size and not scene.tail:
        places[Tail()] = Rect(0, 0, 0, 0)
        cards[Tail()] = ()
    zones = {
        place: _drop_zone(place, label, places[place], height) for place, label in labels.items()
    }
    return Layout(width, height, cards, places, zones, tuple(cleared), readable_height=height)


def _spans_with_rects(lines: list[_Line]) -> Iterator[tuple[_Span, Rect]]:
    for y, line in enumerate(lines):
        x = 0
        for span in line:
            yield span, Rect(x, y, len(span.text), 1)
            x += len(span.text)


def _card_rect(rect: Rect, span: _Span) -> Rect:
    """Return a card's rectangle, padded to the widest card so that columns have straight edges."""
    end = len(span.text.rstrip())
    width = min(end, _CARD_WIDTH)
    return Rect(rect.x + end - width, rect.y, width, 1)


def _drop_zone(place: Column | Cell, label: Rect, first_card: Rect, table_height: int) -> Rect:
    """Return the area from a place's label to its first card's right edge.

    A column's area reaches down to the bottom of the table.
    """
    width = first_card.x + first_card.width - label.x
    height = table_height - label.y if isinstance(place, Column) else 1
    return Rect(label.x, label.y, width, height)


def _table_lines(scene: Scene, style: _Style, max_columns: int | None = None) -> list[_Line]:
    """Return the heading and the columns. Columns past ``max_columns`` go in grids below."""
    lines = list(_compact_heading(scene, style) if style.compact else _heading(scene, style))
    indexes = range(len(scene.columns))
    step = max_columns or len(indexes)
    for first in indexes[::step]:
        lines.append([])
        lines += _grid(scene, style, indexes[first : first + step])
    return lines


def _line_width(line: _Line) -> int:
    """Return a line's width in characters, without trailing spaces."""
    return len("".join(span.text for span in line).rstrip())


def _english_status_line(scene: Scene) -> str:
    with language("en"):  # The table is parsed again, so it must not be translated.
        return scene.status_line


def _tail(scene: Scene, style: _Style) -> list[_Span]:
    return [style.card(card, Tail(), is_hidden=True) for card in scene.tail]


def _cells(view: View, style: _Style) -> Iterator[tuple[_Span, _Span]]:
    """Yield each cell's label and card."""
    for index, card in enumerate(view.cells):
        cell = Cell(index)
        yield _Span(f"c{index + 1}:", label_of=cell), style.card(card, cell, is_hidden=False)


def _cleared(view: View, style: _Style) -> list[_Span]:
    if view.rules.build is Build.SUIT:
        kings = [card for card in view.cleared if card.rank is Rank.KING]
        return [_Span(king.suit.name.lower(), is_cleared_run=True) for king in kings]
    return [_Span(style.face(card), is_cleared_run=card.rank is Rank.KING) for card in view.cleared]


def _heading(scene: Scene, style: _Style) -> Iterator[_Line]:
    view = scene.view
    yield [_Span(f"{view.rules}: {_english_status_line(scene)}")]
    if scene.tail:
        yield [_Span("Tail:"), *map(style.padded, _tail(scene, style))]
    if view.cells:
        line = [_Span("Cells:")]
        for label, card in _cells(view, style):
            line += [_Span("  "), label, style.padded(card)]
        yield line
    if view.cleared:
        line = [_Span("Cleared:")]
        for word in _cleared(view, style):
            line += [_Span(" "), word]
        yield line


def _compact_heading(scene: Scene, style: _Style) -> Iterator[_Line]:
    view = scene.view
    headers = {
        "Tail:": [[card] for card in _tail(scene, style)],
        "Cells:": [[label, card] for label, card in _cells(view, style)],
        "Cleared:": [[word] for word in _cleared(view, style)],
    }
    yield from _wrap_words(_split_words(f"Rules: {view.rules}"), _CONTINUATION_PREFIX)
    yield from _wrap_words(_split_words(_english_status_line(scene)), "")
    for name, words in headers.items():
        if words:
            yield from _wrap_words([[_Span(name)], *words], _CONTINUATION_PREFIX)


def _split_words(sentence: str) -> Iterator[list[_Span]]:
    """Yield each word as a list of pieces, split after its commas."""
    for word in sentence.split():
        yield [_Span(piece) for piece in re.split("(?<=,)(?=.)", word)]


def _wrap_words(words: Iterable[list[_Span]], prefix: str) -> Iterator[_Line]:
    """Break lines between words, and inside a word only if it is too long for a whole line."""
    line: _Line = []
    for word in words:
        is_too_long = len(prefix) + _line_width(word) > _COMPACT_WIDTH
        pieces = [[span] for span in word] if is_too_long else [word]
        for piece in pieces:
            if _line_width(line + piece) > _COMPACT_WIDTH:
                yield line
                line = [_Span(prefix)]
            line += piece
        line.append(_Span(" "))
    yield line


def _grid(scene: Scene, style: _Style, indexes: range) -> Iterator[_Line]:
    labels = [_Span(str(index + 1), label_of=Column(index)) for index in indexes]
    yield [_Span(" " * style.margin), *map(style.padded, labels)]
    longest = max(len(scene.columns[index]) for index in indexes)
    for row in range(max(1, longest)):
        number = str(row + 1).rjust(style.margin)
        cards = [style.padded(_grid_entry(scene, style, index, row)) for index in indexes]
        if len(number) > style.margin:  # The hundredth row takes its third digit from a gap.
            _narrow_first_gap(cards)
        yield [_Span(number, _DIM), *cards]


def _grid_entry(scene: Scene, style: _Style, index: int, row: int) -> _Span:
    column = scene.columns[index]
    if row < len(column):
        return style.card(column[row], Column(index), is_hidden=row < scene.view.face_down[index])
    return _Span("") if row else style.card(None, Column(index), is_hidden=False)


def _narrow_first_gap(spans: list[_Span]) -> None:
    for index, span in enumerate(spans):
        if span.text.startswith("  "):
            spans[index] = span._replace(text=span.text[1:])
            return
