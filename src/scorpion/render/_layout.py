"""Computes where every card and place lies, for a table of any size.

A *step* is the distance from one card of a pile to the next. The *pitch* is the distance from one
column to the next. An *upright* table has the tail, the cells and the cleared runs above the
columns, and a *sideways* table has them at the sides.
"""

from __future__ import annotations

import enum
import itertools
import math
import numbers
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs

from .._play._position_base import position_of
from .._play._state import AnyPosition, as_view
from .._play._view import View
from .._values._checks import quoted
from .._values._errors import InvalidValueError
from .._values._moves import Cell, Column, Place, Tail
from .._values._rules import Rules, Runs

# Lengths are in card widths, unless their names say otherwise.
_CARD_HEIGHT = 100 / 72
_GAP = 0.12
_LABEL_HEIGHT = 0.34  # Labels go between the top row and the columns.
_SIDE_GAP = 0.2  # This extra gap separates the columns from the piles at their sides.
_MAX_PITCH = 1.5
_CELLS_PER_SIDE_COLUMN = 4

_TAIL_STEP = 0.16
_RUN_STEP = 0.38
_BACK_STEP = 0.17
_FACE_STEP = 0.41
_READABLE_STEP = 0.31
# Small cards are spread further apart, so that a finger can touch each card.
_TOUCH_TARGET_PIXELS = 19
_MAX_FACE_STEP = 0.7
# Every layout has room for a readable column of twenty cards.
_TWENTY_CARD_HEIGHT = _GAP + 19 * _READABLE_STEP + _CARD_HEIGHT + _GAP


class Rect(NamedTuple):
    """A rectangle, from its top left corner. ``pygame.Rect`` and the like take it as it is.

    >>> Rect(0, 0, 72, 100).holds(10, 99)
    True
    """

    #: The left edge.
    x: float
    #: The top edge. The y axis points down.
    y: float
    #: The distance to the right edge.
    width: float
    #: The distance to the bottom edge.
    height: float

    def holds(self, x: float, y: float) -> bool:
        """Return whether the point (x, y) is inside the rectangle."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


@attrs.frozen
class Layout:
    """Where the cards lie, in pixels from :func:`layout` or characters from :func:`text_layout`.

    Within a pile, later cards are drawn over earlier ones.
    """

    width: float
    height: float
    #: The rectangles of each place's cards, in the order of the view's columns, cells and tail.
    cards: Mapping[Place, tuple[Rect, ...]] = attrs.field(hash=False)
    #: Where each place's first card lies, or would lie if the place is empty.
    places: Mapping[Place, Rect] = attrs.field(hash=False)
    #: The area in which a drag should count as dropped on each column or cell.
    zones: Mapping[Column | Cell, Rect] = attrs.field(hash=False)
    #: Where the first run to be cleared goes, the second, and so on. Empty if runs stay.
    cleared: tuple[Rect, ...]
    #: The least height at which, with cards of this size, every face-up corner can be read.
    readable_height: float

    def at(self, x: float, y: float) -> tuple[Place, int | None] | None:
        """Return the place and row of the card at a point, as :meth:`.Picker.click` takes them.

        :param x: the point's distance from the left edge.
        :param y: the point's distance from the top edge.
        :return: the place and the row, where the row is ``None`` for an empty place. For a point
            on the bare felt, the result is ``None``.
        """
        for place, rects in self.cards.items():
            for row in reversed(range(len(rects))):
                if rects[row].holds(x, y):
                    return place, row
            if self.places[place].holds(x, y):
                return place, None
        return None

    def zone_at(self, x: float, y: float) -> Column | Cell | None:
        """Return the place that a drag released at a point aims for, for :meth:`.Picker.drop`.

        >>> table = layout(Game(5), width=390, height=700)
        >>> table.at(140, 600), table.zone_at(140, 600)
        (None, Column(2))

        :param x: the point's distance from the left edge.
        :param y: the point's distance from the top edge.
        :return: a column or a cell, or ``None`` if the point is in no zone.
        """
        return next((place for place, zone in self.zones.items() if zone.holds(x, y)), None)


def layout(view: AnyPosition, *, width: float, height: float) -> Layout:
    """Fit the table into a rectangle that is measured in pixels, squeezing long columns.

    The cards' size depends on the rules and the rectangle alone, so it stays the same in a game.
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
    width, height = checked_length(width, "width"), checked_length(height, "height")
    return build_layout(view, largest_card_size(view.rules, width, height), width, height)


def checked_length(length: Any, name: str) -> float:
    is_number = isinstance(length, numbers.Real) and not isinstance(length, bool)
    if not (is_number and 1 <= length <= 10**6):
        raise InvalidValueError(f"{name} must be from 1 to 1,000,000, not {quoted(length)}")
    return float(length)


class CardSize(NamedTuple):
    card_width: float
    #: Whether the tail, the cells and the runs are beside the columns, and not above them.
    is_sideways: bool = False


def largest_card_size(rules: Rules, width: float, height: float) -> CardSize:
    upright = min(
        width / width_in_cards(rules), height / (_CARD_HEIGHT + _LABEL_HEIGHT + _TWENTY_CARD_HEIGHT)
    )
    across = sum(_slots_sideways(rules)) * (1 + _GAP) + _GAP + 2 * _SIDE_GAP
    sideways = min(width / across, height / _TWENTY_CARD_HEIGHT)
    return CardSize(max(upright, sideways), is_sideways=sideways > upright)


def width_in_cards(rules: Rules) -> float:
    return _slots_upright(rules) * (1 + _GAP) + _GAP


def _slots_upright(rules: Rules) -> int:
    # The top row needs room for the cells or the tail, and for the cleared runs.
    return max(len(rules.sizes), max(rules.cells, 2) + 2)


def _slots_sideways(rules: Rules) -> tuple[int, int, int]:
    """Return how many slots across go to the cells or the tail, the columns, and the runs."""
    spare = math.ceil(rules.cells / _CELLS_PER_SIDE_COLUMN) or min(rules.tail_size, 1)
    return spare, len(rules.sizes), min(_runs_to_clear(rules), 1)


def _runs_to_clear(rules: Rules) -> int:
    return rules.total_runs if rules.runs is Runs.CLEAR else 0


class _Point(NamedTuple):
    x: float
    y: float


class _Anchors(NamedTuple):
    """The top left corners of everything that stays in place during a game, in card widths."""

    pitch: float
    columns: list[_Point]
    cells: list[_Point]
    tail: list[_Point]
    runs: list[_Point]


def _upright_anchors(rules: Rules, width: float, is_revealed: bool) -> _Anchors:
    # Spare width goes between the columns, up to a point, and then at the sides.
    slots = _slots_upright(rules)
    pitch = min((width - _GAP) / slots, _MAX_PITCH)
    span = pitch * (slots - 1)
    left = (width - span - 1) / 2
    half = (span - pitch) / 2
    tail_step = min(pitch if is_revealed else _TAIL_STEP, half / max(rules.tail_size - 1, 1))
    room_for_runs = span - rules.cells * pitch if rules.cells else half
    run_step = min(_RUN_STEP, room_for_runs / (rules.total_runs - 1))
    top = _GAP + _CARD_HEIGHT + _LABEL_HEIGHT
    return _Anchors(
        pitch,
        columns=[_Point(left + index * pitch, top) for index in range(len(rules.sizes))],
        cells=[_Point(left + index * pitch, _GAP) for index in range(rules.cells)],
        tail=[_Point(left + index * tail_step, _GAP) for index in range(rules.tail_size)],
        # Each run goes to the left of the one before, whose suit therefore stays in sight.
        runs=[_Point(left + span - run * run_step, _GAP) for run in range(_runs_to_clear(rules))],
    )


def _sideways_anchors(rules: Rules, width: float) -> _Anchors:
    spare, columns, runs = slots = _slots_sideways(rules)
    pitch = min((width - _GAP - 2 * _SIDE_GAP) / sum(slots), _MAX_PITCH)
    span = pitch * (sum(slots) - 1) + _SIDE_GAP * (bool(spare) + runs)
    left = (width - span - 1) / 2
    first = left + spare * pitch + _SIDE_GAP * bool(spare)
    cells = (divmod(index, _CELLS_PER_SIDE_COLUMN) for index in range(rules.cells))
    return _Anchors(
        pitch,
        columns=[_Point(first + index * pitch, _GAP) for index in range(columns)],
        cells=[
            _Point(left + x * pitch, _GAP + y * (_CARD_HEIGHT + _LABEL_HEIGHT)) for x, y in cells
        ],
        tail=[_Point(left, _GAP + index * _TAIL_STEP) for index in range(rules.tail_size)],
        runs=[_Point(left + span, _GAP + run * _RUN_STEP) for run in range(_runs_to_clear(rules))],
    )


def build_layout(
    view: View,
    size: CardSize,
    width: float,
    height: float,
    *,
    is_revealed: bool = False,
    fold_runs: bool = False,
) -> Layout:
    """Lay out a view with cards of the given size.

    ``is_revealed`` makes room for the faces of the hidden cards. ``fold_runs`` lets the cards
    inside a run be squeezed more tightly than the others.
    """
    rules, unit = view.rules, size.card_width
    across, down = width / unit, height / unit
    anchors = (
        _sideways_anchors(rules, across)
        if size.is_sideways
        else _upright_anchors(rules, across, is_revealed)
    )

    def card(x: float, y: float) -> Rect:
        return Rect(x * unit, y * unit, unit, _CARD_HEIGHT * unit)

    def zone(x: float, y: float, bottom: float) -> Rect:
        left, top = x - (anchors.pitch - 1) / 2, y - _GAP
        return Rect(left * unit, top * unit, anchors.pitch * unit, (bottom - top) * unit)

    places: dict[Place, Rect] = {}
    cards: dict[Place, tuple[Rect, ...]] = {}
    zones: dict[Column | Cell, Rect] = {}
    face_step = max(_FACE_STEP, min(_TOUCH_TARGET_PIXELS / unit, _MAX_FACE_STEP))
    columns = view.columns
    single_card_height = anchors.columns[0].y + _CARD_HEIGHT + _GAP
    longest = 0.0
    for index, (x, y) in enumerate(anchors.columns):
        exposures = _exposures(view, index, is_revealed=is_revealed, fold_runs=fold_runs)
        steps = _fan_steps(exposures, down - single_card_height, face_step)
        rows = itertools.accumulate(steps, initial=y)
        places[Column(index)] = card(x, y)
        zones[Column(index)] = zone(x, y, down)
        cards[Column(index)] = tuple(card(x, row) for row in rows if columns[index])
        longest = max(longest, _min_fan_length(exposures))
    for index, (x, y) in enumerate(anchors.cells):
        bottom = y + _CARD_HEIGHT + _LABEL_HEIGHT - _GAP
        places[Cell(index)] = card(x, y)
        zones[Cell(index)] = zone(x, y, bottom)
        cards[Cell(index)] = (card(x, y),) if view.cells[index] else ()
    if anchors.tail:
        places[Tail()] = card(*anchors.tail[0])
        cards[Tail()] = tuple(card(*corner) for corner in anchors.tail[: len(view.tail)])
    cleared = tuple(card(*corner) for corner in anchors.runs)
    return Layout(
        width, height, cards, places, zones, cleared, (single_card_height + longest) * unit
    )


def scrolling_layout(view: View, width: float, height: float) -> Layout:
    """Return a layout in which every corner can be read, even if it is taller than ``height``.

    When room is short, runs are folded first, and only then does the layout grow.
    """
    size = largest_card_size(view.rules, width, height)
    table = build_layout(view, size, width, height, fold_runs=True)
    needed = math.ceil(round(table.readable_height, 3))
    return (
        table
        if needed <= math.ceil(height)
        else build_layout(view, size, width, needed, fold_runs=True)
    )


class _Exposure(enum.Enum):
    """How much of a covered card must show. When room is short, cards shrink in this order."""

    BACK = enum.auto()
    #: The card is inside a run and cannot move, so the cards at the run's ends identify it.
    FOLDED = enum.auto()
    FACE = enum.auto()


_MIN_STEPS = {_Exposure.BACK: 0.07, _Exposure.FOLDED: 0.07, _Exposure.FACE: _READABLE_STEP}


def _exposures(view: View, index: int, *, is_revealed: bool, fold_runs: bool) -> list[_Exposure]:
    """Return the exposure of each card in a column, except the top card."""
    position = position_of(view)
    column, builds_on = position.columns[index], position.engine.builds_on
    backs = 0 if is_revealed else view.face_down[index]
    exposures = [
        _Exposure.BACK if row < backs else _Exposure.FACE for row in range(len(column) - 1)
    ]
    if fold_runs:
        movable = {move.row for move in view.legal_moves() if move.source == Column(index)}
        for row in range(backs + 1, len(exposures)):
            below, card, above = column[row - 1 : row + 2]
            if builds_on(card, below) and builds_on(above, card) and row not in movable:
                exposures[row] = _Exposure.FOLDED
    return exposures


def _min_fan_length(exposures: list[_Exposure]) -> float:
    return sum(_MIN_STEPS[each] for each in exposures)


def _fan_steps(exposures: list[_Exposure], room: float, face_step: float) -> list[float]:
    """Return how far below each card the next card lies.

    If ``room`` is less than ``_min_fan_length``, all steps are scaled down by the same factor.
    """
    counts = Counter(exposures)
    step = {_Exposure.BACK: _BACK_STEP, _Exposure.FOLDED: face_step, _Exposure.FACE: face_step}

    def shrink(kinds: list[_Exposure], min_step: float) -> None:
        excess = sum(step[kind] * count for kind, count in counts.items()) - room
        if excess > 0 and (count := sum(counts[kind] for kind in kinds)):
            for kind in kinds:
                step[kind] = max(min_step, step[kind] - excess / count)

    shrink([_Exposure.BACK], _MIN_STEPS[_Exposure.BACK])
    shrink([_Exposure.FOLDED, _Exposure.FACE], _READABLE_STEP)
    shrink([_Exposure.FOLDED], _MIN_STEPS[_Exposure.FOLDED])
    scale = min(1.0, room / _min_fan_length(exposures)) if exposures else 1.0
    return [step[each] * scale for each in exposures]
