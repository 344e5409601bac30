"""Where every card and place lies, for any size of table."""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Mapping
from typing import NamedTuple

import attrs

from .._play import View, require_view
from .._values import Cell, Column, InvalidValueError, Place, Rules, Runs, Tail, quoted

CARD_SHAPE = 100 / 72  # Height over width.
# The rest are in cards' widths.
_GAP = 0.12
_BACK_STEP, _FACE_STEP = 0.17, 0.41
_TIGHTEST_BACK_STEP, _TIGHTEST_FACE_STEP = 0.07, 0.31  # At which a corner can still be read.
_TAIL_STEP, _RUN_STEP = 0.16, 0.38
_HEADROOM = 0.34  # Between the top row and the columns.
_FINGER_PIXELS, _WIDEST_FACE_STEP = 19, 0.7  # Small cards spread out, so that each can be touched.
_USUAL_HEIGHT = 8.8  # A table as wide as it likes is given no bigger cards than fit in this.


class Rect(NamedTuple):
    """A rectangle, from its top left corner. ``pygame.Rect`` and the like take it as it is.

    >>> Rect(0, 0, 72, 100).holds(10, 99)
    True
    """

    #: The left edge.
    x: float
    #: The top edge. It grows downwards.
    y: float
    #: How far it reaches to the right.
    width: float
    #: How far it reaches down.
    height: float

    def holds(self, x: float, y: float) -> bool:
        """Whether the point is inside."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


@attrs.frozen
class Layout:
    """What :func:`layout` worked out. Within a pile, later cards are drawn over earlier ones."""

    width: float
    height: float
    #: Each place's cards, in step with the view's columns, cells and tail.
    cards: Mapping[Place, tuple[Rect, ...]] = attrs.field(hash=False)
    #: Where each place's first card lies, or would.
    places: Mapping[Place, Rect] = attrs.field(hash=False)
    #: The area in which a drag should count as dropped on each column or cell.
    zones: Mapping[Column | Cell, Rect] = attrs.field(hash=False)
    #: Where the first run to be cleared goes, the second, and so on. Empty if runs stay.
    cleared: tuple[Rect, ...]
    #: The least height at which, with cards of this size, every face-up corner can be read.
    readable_height: float

    def at(self, x: float, y: float) -> tuple[Place, int | None] | None:
        """The place and row of the card at a point, as :meth:`.Picker.click` takes them.

        The row is ``None`` for an empty place, and the whole answer is for a point on the felt.
        """
        for place, rects in self.cards.items():
            for row in reversed(range(len(rects))):
                if rects[row].holds(x, y):
                    return place, row
            if self.places[place].holds(x, y):
                return place, None
        return None

    def zone_at(self, x: float, y: float) -> Column | Cell | None:
        """Where a drag that is released at a point is meant to go, for :meth:`.Picker.drop`.

        >>> table = layout(GameState.from_deal(Deal.numbered(5)).view(), width=390, height=700)
        >>> table.at(140, 600), table.zone_at(140, 600)
        (None, Column(2))
        """
        return next((place for place, zone in self.zones.items() if zone.holds(x, y)), None)


def layout(view: View, *, width: float, height: float) -> Layout:
    """Fit the table into a rectangle of so many pixels, squeezing long columns.

    The cards' size depends on the rules and the rectangle alone, so it holds through a game.

    >>> table = layout(GameState.from_deal(Deal.numbered(5)).view(), width=390, height=700)
    >>> x, y, _, _ = table.cards[Column(2)][4]
    >>> table.at(x + 5, y + 5)
    (Column(2), 4)
    """
    require_view(view)
    for name, length in (("width", width), ("height", height)):
        if isinstance(length, bool) or not (
            isinstance(length, numbers.Real) and 1 <= length <= 10**6
        ):
            raise InvalidValueError(f"{name} must be from 1 to 1,000,000, not {quoted(length)}")
    card_width = min(width / width_in_cards(view.rules), height / _USUAL_HEIGHT)
    return arrange(view, card_width, float(width), float(height))


def width_in_cards(rules: Rules) -> float:
    return _slots(rules) * (1 + _GAP) + _GAP


def _slots(rules: Rules) -> int:
    # The top row needs room for the cells or the tail, and for the cleared runs.
    return max(len(rules.sizes), max(rules.cells, 2) + 2)


def arrange(
    view: View, card_width: float, width: float, height: float, *, is_revealed: bool = False
) -> Layout:
    """``is_revealed`` makes room to show the faces of the hidden cards."""
    rules, card_height = view.rules, card_width * CARD_SHAPE
    gap = _GAP * card_width
    # Spare width goes between the columns, up to a point, and then at the sides.
    slots = _slots(rules)
    pitch = min((width - gap) / slots, 1.3 * card_width)
    left = (width - pitch * (slots - 1) - card_width) / 2
    right, top = width - left - card_width, gap + card_height + _HEADROOM * card_width

    def card(x: float, y: float) -> Rect:
        return Rect(x, y, card_width, card_height)

    def zone(x: float, y: float, bottom: float) -> Rect:
        return Rect(x - (pitch - card_width) / 2, y, pitch, bottom - y)

    places: dict[Place, Rect] = {}
    cards: dict[Place, tuple[Rect, ...]] = {}
    zones: dict[Column | Cell, Rect] = {}
    face_step = max(_FACE_STEP, min(_FINGER_PIXELS / card_width, _WIDEST_FACE_STEP))
    room, tallest = (height - top - card_height - gap) / card_width, 0.0
    for index, (column, hidden) in enumerate(zip(view.columns, view.face_down, strict=True)):
        backs = 0 if is_revealed else hidden
        faces = max(len(column) - backs - 1, 0)
        x, rows = (
            left + index * pitch,
            itertools.accumulate(_steps(backs, faces, room, face_step), initial=0.0),
        )
        places[Column(index)], zones[Column(index)] = card(x, top), zone(x, top - gap, height)
        cards[Column(index)] = tuple(
            card(x, top + row * card_width) for row, _ in zip(rows, column, strict=False)
        )
        tallest = max(tallest, backs * _TIGHTEST_BACK_STEP + faces * _TIGHTEST_FACE_STEP)
    for index, held in enumerate(view.cells):
        x = left + index * pitch
        places[Cell(index)], zones[Cell(index)] = card(x, gap), zone(x, 0, top - gap)
        cards[Cell(index)] = (card(x, gap),) if held else ()

    half = (right - left - pitch) / 2
    if rules.tail_size:
        step = min(
            pitch if is_revealed else _TAIL_STEP * card_width, half / max(rules.tail_size - 1, 1)
        )
        places[Tail()] = card(left, gap)
        cards[Tail()] = tuple(card(left + index * step, gap) for index in range(len(view.tail)))
    # Each run goes to the left of the one before, which leaves that one's suit in sight.
    room_for_runs = right - left - rules.cells * pitch if rules.cells else half
    step = min(_RUN_STEP * card_width, room_for_runs / (rules.total_runs - 1))
    runs = range(rules.total_runs if rules.runs is Runs.CLEAR else 0)
    cleared = tuple(card(right - index * step, gap) for index in runs)
    return Layout(
        width, height, cards, places, zones, cleared, top + tallest * card_width + card_height + gap
    )


def _steps(backs: int, faces: int, room: float, face_step: float) -> list[float]:
    """How far below the last each card lies. Face-down cards are squeezed first."""
    back = _BACK_STEP
    if backs:
        back = max(_TIGHTEST_BACK_STEP, min(back, (room - faces * face_step) / backs))
    tightest = backs * _TIGHTEST_BACK_STEP + faces * _TIGHTEST_FACE_STEP
    if tightest > room:
        back *= room / tightest
    face = min(face_step, (room - backs * back) / max(faces, 1))
    return [back] * backs + [face] * faces
