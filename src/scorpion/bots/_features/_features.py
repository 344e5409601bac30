"""Each move of a view, as a row of numbers to learn from."""

from __future__ import annotations

from ..._play._position_base import position_of
from ..._play._state import AnyPosition, as_view
from ..._play._view import unseen_of
from ._builder import FeatureBuilder
from ._knot_risks import KnotRisks
from ._row import Features


def features(view: AnyPosition) -> tuple[Features, ...]:
    """A row for each of the view's legal moves, in their order. It is fair, and takes any rules.

    >>> view = GameState.from_deal(Deal.numbered(5)).view()
    >>> [(row.turns_up, row.deals) for row in features(view)]
    [(0, 0), (1, 0), (0, 0), (0, 1)]
    """
    view = as_view(view)
    row_maker = FeatureBuilder(position_of(view), KnotRisks(unseen_of(view)))
    return tuple(map(row_maker.row, view.legal_moves()))
