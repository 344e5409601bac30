"""How far apart a column's cards lie. Lengths are in cards' widths."""

from __future__ import annotations

import enum
from collections import Counter

from .._play._position_base import position_of
from .._play._view import View
from .._values._moves import Column


class Showing(enum.Enum):
    """What a covered card needs to show. When room is short, they close up in this order."""

    BACK = enum.auto()
    #: Inside a run, and with no move: the cards at the run's ends say what it is.
    FOLDED = enum.auto()
    FACE = enum.auto()


FACE_STEP, READABLE_STEP = 0.41, 0.31
_BACK_STEP = 0.17
_TIGHTEST = {Showing.BACK: 0.07, Showing.FOLDED: 0.07, Showing.FACE: READABLE_STEP}


def covered_cards(view: View, index: int, *, is_revealed: bool, folds: bool) -> list[Showing]:
    """For each card of a column but the top one."""
    position = position_of(view)
    column, builds_on = position.columns[index], position.engine.builds_on
    backs = 0 if is_revealed else view.face_down[index]
    showing = [Showing.BACK if row < backs else Showing.FACE for row in range(len(column) - 1)]
    if folds:
        movable = {move.row for move in view.legal_moves() if move.source == Column(index)}
        for row in range(backs + 1, len(showing)):
            below, card, above = column[row - 1 : row + 2]
            if builds_on(card, below) and builds_on(above, card) and row not in movable:
                showing[row] = Showing.FOLDED
    return showing


def least_length(showing: list[Showing]) -> float:
    return sum(_TIGHTEST[each] for each in showing)


def steps(showing: list[Showing], room: float, face_step: float) -> list[float]:
    """How far below each card the next lies. Past ``least_length``, all close up alike."""
    counts = Counter(showing)
    step = {Showing.BACK: _BACK_STEP, Showing.FOLDED: face_step, Showing.FACE: face_step}

    def close_up(kinds: list[Showing], tightest: float) -> None:
        excess = sum(step[kind] * count for kind, count in counts.items()) - room
        if excess > 0 and (count := sum(counts[kind] for kind in kinds)):
            for kind in kinds:
                step[kind] = max(tightest, step[kind] - excess / count)

    close_up([Showing.BACK], _TIGHTEST[Showing.BACK])
    close_up([Showing.FOLDED, Showing.FACE], READABLE_STEP)
    close_up([Showing.FOLDED], _TIGHTEST[Showing.FOLDED])
    scale = min(1.0, room / least_length(showing)) if showing else 1.0
    return [step[each] * scale for each in showing]
