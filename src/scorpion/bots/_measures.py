"""The numbers that heuristics are written from."""

from __future__ import annotations

import attrs

from .._engine import Engine
from .._inputs import require
from .._state import GameState
from .._view import View


@attrs.frozen
class Measures:
    """Counts that a player can make. None depends on a hidden card."""

    #: Face-down cards in the columns.
    face_down: int
    #: Cards on the table that lie on a face-up card that they build on.
    on_parent: int
    empty_columns: int
    finished_runs: int


def measure(view: View | GameState) -> Measures:
    """Count what heuristics care about.

    >>> measure(GameState.from_deal(Deal.numbered(1)).view())
    Measures(face_down=12, on_parent=0, empty_columns=0, finished_runs=0)
    """
    require(view, (View, GameState), "a View or a GameState")
    on_parent = sum(count_on_parent(view._engine, column) for column in view._columns)
    return Measures(sum(view.face_down), on_parent, view._columns.count(b""), view.finished_runs)


def count_on_parent(engine: Engine, column: bytes) -> int:
    return sum(map(engine.builds_on, column[1:], column))
