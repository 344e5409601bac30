"""The public functions that describe a view and its moves in numbers."""

from __future__ import annotations

import attrs

from ..._play._position_base import position_of
from ..._play._state import AnyPosition, as_view
from ..._play._view import unseen_of
from ._builder import FeatureBuilder
from ._knot_risks import KnotRisks
from ._row import Features


def features(view: AnyPosition) -> tuple[Features, ...]:
    """Return a row of features for each legal move, in the order of ``legal_moves()``.

    The function works under any rules, and never sees hidden cards.

    >>> [(row.turns_up, row.deals) for row in features(Game(5))]
    [(0, 0), (1, 0), (0, 0), (0, 1)]

    :param view: a view, or anything else that has a position. Only what the player sees is used.
    :raises TypeError: if ``view`` has no position.
    """
    view = as_view(view)
    builder = FeatureBuilder(position_of(view), KnotRisks(unseen_of(view)))
    return tuple(map(builder.row, view.legal_moves()))


@attrs.frozen
class Measures:
    """Counts that a player can make. None depends on a hidden card."""

    #: Face-down cards in the columns.
    face_down: int
    #: Cards on the table that lie on a face-up card that they build on.
    on_parent: int
    empty_columns: int
    finished_runs: int


def measure(view: AnyPosition) -> Measures:
    """Return the counts that heuristics commonly use, without seeing hidden cards.

    >>> measure(Game(1))
    Measures(face_down=12, on_parent=0, empty_columns=0, finished_runs=0)

    :param view: a view, or anything else that has a position. Only what the player sees is used.
    :raises TypeError: if ``view`` has no position.
    """
    position = position_of(as_view(view))
    empty_columns = position.columns.count(b"")
    return Measures(position.face_down, position.on_parents, empty_columns, position.finished_runs)
