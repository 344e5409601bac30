"""A position as a table of text, and where each card lies in that text."""

from __future__ import annotations

import math
from collections.abc import Iterator

from .._play._state import AnyPosition
from .._play._view import View
from .._values._moves import Cell, Column, Place, Tail
from ._layout import Layout, Rect
from ._scene import Scene
from ._text_lines import Line, Span, Style, table_lines, width_of

_PLAIN = "\x1b[0m"
_CARD_WIDTH = len("10♥")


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
    return _joined(table_lines(Scene(view, reveal), Style(symbols, compact)), color)


def text_within(view: View, width: int, *, symbols: bool, color: bool) -> str:
    """The wide table if it fits, or else the compact one, in as many grids as it needs."""
    scene = Scene(view, reveal=False)
    lines = table_lines(scene, Style(symbols, compact=False))
    # A coloured card keeps the space after it, even at the end of a line.
    if max(map(width_of, lines)) + 1 > width:
        style = Style(symbols, compact=True)
        most_columns = max(1, (width - style.margin) // style.column_width)
        # Grids of equal width are easier to read than a full grid and a small one.
        grids = math.ceil(len(scene.columns) / most_columns)
        lines = table_lines(scene, style, math.ceil(len(scene.columns) / grids))
    return _joined(lines, color)


def _joined(lines: list[Line], color: bool) -> str:
    def written(span: Span) -> str:
        return f"{span.color}{span.text}{_PLAIN}" if color and span.color else span.text

    return "\n".join("".join(map(written, line)).rstrip() for line in lines)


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
    lines = table_lines(scene, Style(symbols, compact))
    width, height = max(map(width_of, lines)), len(lines)
    places: dict[Place, Rect] = {}
    cards: dict[Place, tuple[Rect, ...]] = {}
    labels: dict[Column | Cell, Rect] = {}
    cleared: list[Rect] = []
    for span, rect in _located(lines):
        if span.place is not None:
            face = _face_within(rect, span)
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
    zones = {place: _zone(place, label, places[place], height) for place, label in labels.items()}
    return Layout(width, height, cards, places, zones, tuple(cleared), readable_height=height)


def _located(lines: list[Line]) -> Iterator[tuple[Span, Rect]]:
    for y, line in enumerate(lines):
        x = 0
        for span in line:
            yield span, Rect(x, y, len(span.text), 1)
            x += len(span.text)


def _face_within(rect: Rect, span: Span) -> Rect:
    """Padding is kept up to the widest card's width, so that a column has straight edges."""
    end = len(span.text.rstrip())
    width = min(end, _CARD_WIDTH)
    return Rect(rect.x + end - width, rect.y, width, 1)


def _zone(place: Column | Cell, label: Rect, first_card: Rect, table_height: int) -> Rect:
    """From the place's label to its first card's right edge, and for a column, to the bottom."""
    width = first_card.x + first_card.width - label.x
    height = table_height - label.y if isinstance(place, Column) else 1
    return Rect(label.x, label.y, width, height)
