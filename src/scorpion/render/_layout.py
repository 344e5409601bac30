"""Where every card and place lies, for any size of table."""

from __future__ import annotations

import itertools
import math
import numbers
from collections.abc import Mapping
from typing import NamedTuple

import attrs

from .._play._state import AnyPosition, as_view
from .._play._view import View
from .._values._checks import quoted
from .._values._errors import InvalidValueError
from .._values._moves import Cell, Column, Place, Tail
from .._values._rules import Rules, Runs
from ._fanning import FACE_STEP, READABLE_STEP, covered_cards, least_length, steps

CARD_SHAPE = 100 / 72  # Height over width.
# The rest are in cards' widths.
_GAP = 0.12
_TAIL_STEP, _RUN_STEP = 0.16, 0.38
_HEADROOM = 0.34  # Between the top row and the columns, for labels.
_ASIDE = 0.2  # More between the columns and what lies at their side.
_WIDEST_PITCH, _CELLS_DOWN_THE_SIDE = 1.5, 4
_FINGER_PIXELS, _WIDEST_FACE_STEP = 19, 0.7  # Small cards spread out, so that each can be touched.
_COLUMN_OF_TWENTY = _GAP + 19 * READABLE_STEP + CARD_SHAPE + _GAP  # Every table has room for it.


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
    """Where the cards lie, in pixels from :func:`layout` or characters from :func:`text_layout`.

    Within a pile, later cards are drawn over earlier ones.
    """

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

        >>> table = layout(Game(5), width=390, height=700)
        >>> table.at(140, 600), table.zone_at(140, 600)
        (None, Column(2))
        """
        return next((place for place, zone in self.zones.items() if zone.holds(x, y)), None)


def layout(view: AnyPosition, *, width: float, height: float) -> Layout:
    """Fit the table into a rectangle of so many pixels, squeezing long columns.

    The cards' size depends on the rules and the rectangle alone, so it holds through a game.
    The tail, the cells and the runs go at the sides if that gives bigger cards than a top row.
    It sees no hidden card.

    >>> table = layout(Game(5), width=390, height=700)
    >>> x, y, _, _ = table.cards[Column(2)][4]
    >>> table.at(x + 5, y + 5)
    (Column(2), 4)

    :param view: a view, or anything that has one: a state, a game, a deal or a session.
    :param width: the rectangle's width.
    :param height: the rectangle's height.
    :return: a rectangle for each card and place.
    :raises InvalidValueError: unless the width and the height are from 1 to 1,000,000.
    """
    view = as_view(view)
    for name, length in (("width", width), ("height", height)):
        if isinstance(length, bool) or not (
            isinstance(length, numbers.Real) and 1 <= length <= 10**6
        ):
            raise InvalidValueError(f"{name} must be from 1 to 1,000,000, not {quoted(length)}")
    return arrange(view, best_fit(view.rules, width, height), float(width), float(height))


class Fit(NamedTuple):
    card_width: float
    #: Whether the tail, the cells and the runs are beside the columns, and not above them.
    is_sideways: bool = False


def best_fit(rules: Rules, width: float, height: float) -> Fit:
    upright = min(
        width / width_in_cards(rules), height / (CARD_SHAPE + _HEADROOM + _COLUMN_OF_TWENTY)
    )
    across = sum(_slots_sideways(rules)) * (1 + _GAP) + _GAP + 2 * _ASIDE
    sideways = min(width / across, height / _COLUMN_OF_TWENTY)
    return Fit(max(upright, sideways), is_sideways=sideways > upright)


def width_in_cards(rules: Rules) -> float:
    return _slots_upright(rules) * (1 + _GAP) + _GAP


def _slots_upright(rules: Rules) -> int:
    # The top row needs room for the cells or the tail, and for the cleared runs.
    return max(len(rules.sizes), max(rules.cells, 2) + 2)


def _slots_sideways(rules: Rules) -> tuple[int, int, int]:
    """How many are for the cells or the tail, the columns, and the runs."""
    spare = math.ceil(rules.cells / _CELLS_DOWN_THE_SIDE) or min(rules.tail_size, 1)
    return spare, len(rules.sizes), min(_runs_to_clear(rules), 1)


def _runs_to_clear(rules: Rules) -> int:
    return rules.total_runs if rules.runs is Runs.CLEAR else 0


class _Point(NamedTuple):
    x: float
    y: float


class _Frame(NamedTuple):
    """The top left corners of all that stays put through a game, in cards' widths."""

    pitch: float
    columns: list[_Point]
    cells: list[_Point]
    tail: list[_Point]
    runs: list[_Point]


def _upright(rules: Rules, width: float, is_revealed: bool) -> _Frame:
    # Spare width goes between the columns, up to a point, and then at the sides.
    slots = _slots_upright(rules)
    pitch = min((width - _GAP) / slots, _WIDEST_PITCH)
    span = pitch * (slots - 1)
    left, half = (width - span - 1) / 2, (span - pitch) / 2
    tail_step = min(pitch if is_revealed else _TAIL_STEP, half / max(rules.tail_size - 1, 1))
    room_for_runs = span - rules.cells * pitch if rules.cells else half
    run_step = min(_RUN_STEP, room_for_runs / (rules.total_runs - 1))
    top = _GAP + CARD_SHAPE + _HEADROOM
    return _Frame(
        pitch,
        columns=[_Point(left + index * pitch, top) for index in range(len(rules.sizes))],
        cells=[_Point(left + index * pitch, _GAP) for index in range(rules.cells)],
        tail=[_Point(left + index * tail_step, _GAP) for index in range(rules.tail_size)],
        # Each run goes to the left of the one before, which leaves that one's suit in sight.
        runs=[_Point(left + span - run * run_step, _GAP) for run in range(_runs_to_clear(rules))],
    )


def _sideways(rules: Rules, width: float) -> _Frame:
    spare, columns, runs = slots = _slots_sideways(rules)
    pitch = min((width - _GAP - 2 * _ASIDE) / sum(slots), _WIDEST_PITCH)
    span = pitch * (sum(slots) - 1) + _ASIDE * (bool(spare) + runs)
    left = (width - span - 1) / 2
    first = left + spare * pitch + _ASIDE * bool(spare)
    cells = (divmod(index, _CELLS_DOWN_THE_SIDE) for index in range(rules.cells))
    return _Frame(
        pitch,
        columns=[_Point(first + index * pitch, _GAP) for index in range(columns)],
        cells=[_Point(left + x * pitch, _GAP + y * (CARD_SHAPE + _HEADROOM)) for x, y in cells],
        tail=[_Point(left, _GAP + index * _TAIL_STEP) for index in range(rules.tail_size)],
        runs=[_Point(left + span, _GAP + run * _RUN_STEP) for run in range(_runs_to_clear(rules))],
    )


def arrange(
    view: View,
    fit: Fit,
    width: float,
    height: float,
    *,
    is_revealed: bool = False,
    folds: bool = False,
) -> Layout:
    """``is_revealed`` makes room for the hidden cards' faces; ``folds`` lets runs close up."""
    rules, unit = view.rules, fit.card_width
    across, down = width / unit, height / unit
    frame = _sideways(rules, across) if fit.is_sideways else _upright(rules, across, is_revealed)

    def card(x: float, y: float) -> Rect:
        return Rect(x * unit, y * unit, unit, CARD_SHAPE * unit)

    def zone(x: float, y: float, bottom: float) -> Rect:
        left, top = x - (frame.pitch - 1) / 2, y - _GAP
        return Rect(left * unit, top * unit, frame.pitch * unit, (bottom - top) * unit)

    places: dict[Place, Rect] = {}
    cards: dict[Place, tuple[Rect, ...]] = {}
    zones: dict[Column | Cell, Rect] = {}
    face_step = max(FACE_STEP, min(_FINGER_PIXELS / unit, _WIDEST_FACE_STEP))
    columns = view.columns
    unfanned, longest = frame.columns[0].y + CARD_SHAPE + _GAP, 0.0
    for index, (x, y) in enumerate(frame.columns):
        showing = covered_cards(view, index, is_revealed=is_revealed, folds=folds)
        rows = itertools.accumulate(steps(showing, down - unfanned, face_step), initial=y)
        places[Column(index)], zones[Column(index)] = card(x, y), zone(x, y, down)
        cards[Column(index)] = tuple(card(x, row) for row in rows if columns[index])
        longest = max(longest, least_length(showing))
    for index, (x, y) in enumerate(frame.cells):
        bottom = y + CARD_SHAPE + _HEADROOM - _GAP
        places[Cell(index)], zones[Cell(index)] = card(x, y), zone(x, y, bottom)
        cards[Cell(index)] = (card(x, y),) if view.cells[index] else ()
    if frame.tail:
        places[Tail()] = card(*frame.tail[0])
        cards[Tail()] = tuple(card(*corner) for corner in frame.tail[: len(view.tail)])
    cleared = tuple(card(*corner) for corner in frame.runs)
    return Layout(width, height, cards, places, zones, cleared, (unfanned + longest) * unit)


def scrolling_layout(view: View, width: float, height: float) -> Layout:
    """As ``layout``, but no corner is squeezed past reading: runs fold, and then it grows."""
    fit = best_fit(view.rules, width, height)
    table = arrange(view, fit, width, height, folds=True)
    needed = math.ceil(round(table.readable_height, 3))
    return table if needed <= math.ceil(height) else arrange(view, fit, width, needed, folds=True)
