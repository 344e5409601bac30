"""A fair search for any way forward."""

from __future__ import annotations

import heapq

from .._moves import TAIL_MOVE, Move
from .._packing import Columns, count_face_down
from .._state import require_view
from .._view import View
from ._best_first import Trail, unwind
from ._budget import Budget, OutOfBudget
from ._disorder import Disorder
from ._symmetry import position_key

DEAD_END_POSITIONS = 20_000


def is_dead_end(view: View, *, max_positions: int = DEAD_END_POSITIONS) -> bool:
    """Whether no sequence of moves can turn up a card, deal the tail or finish another run.

    It is fair, since it sees only the view. ``True`` is a proof: if the budget runs out, the
    answer is ``False``. A stuck game is at a dead end, and a won game is not.
    """
    require_view(view)
    budget = Budget(max_positions)
    if view._engine.is_won(view._columns, view._spare):
        return False
    try:
        return way_forward(view, budget) is None
    except OutOfBudget:
        return False


def way_forward(view: View, budget: Budget) -> list[Move] | None:
    """Moves of which the last turns up a card, deals the tail or finishes another run."""
    engine, columns, spare = view._engine, view._columns, view._spare
    hidden = count_face_down(b"".join(columns))
    runs = engine.finished_runs(columns, spare)
    disorder = Disorder(engine)
    seen = {position_key(engine, columns, spare)}
    queue: list[tuple[int, int, Columns, bytes, Trail]] = [(0, 0, columns, spare, None)]
    while queue:
        _, _, columns, spare, trail = heapq.heappop(queue)
        for move in engine.legal_moves(columns, spare):
            after, left = engine.play(columns, spare, move)
            if (
                move is TAIL_MOVE
                or count_face_down(b"".join(after)) < hidden
                or engine.finished_runs(after, left) > runs
            ):
                return unwind((move, trail))
            key = position_key(engine, after, left)
            if key not in seen:
                seen.add(key)
                budget.spend()
                score = disorder.of(after, left)
                heapq.heappush(queue, (score, len(seen), after, left, (move, trail)))
    return None
