"""A fair search for any way forward."""

from __future__ import annotations

import heapq

from .._engine._packing import Columns, count_face_down
from .._engine._position import Position
from .._engine._symmetry import position_key
from .._play._position_base import position_of
from .._play._state import AnyPosition, as_view
from .._values._deadline import Deadline
from .._values._moves import TAIL_MOVE
from ._budget import Budget, OutOfBudget
from ._search._disorder import Disorder

DEAD_END_POSITIONS = 20_000


def is_dead_end(
    view: AnyPosition, *, max_positions: int = DEAD_END_POSITIONS, timeout: float | None = None
) -> bool:
    """Whether no sequence of moves can turn up a card, deal the tail or finish another run.

    It is fair, since it sees only the view. ``True`` is a proof: if the budget or the timeout
    runs out, the answer is ``False``. A stuck game is at a dead end, and a won game is not.

    >>> is_dead_end(GameState.from_deal(Deal.numbered(1)).view())
    False
    """
    view = as_view(view)
    return leads_nowhere(position_of(view), Budget(max_positions, Deadline(timeout)))


def leads_nowhere(masked: Position, budget: Budget) -> bool:
    try:
        return not (masked.is_won or _has_way_forward(masked, budget))
    except OutOfBudget:
        return False


def _has_way_forward(start: Position, budget: Budget) -> bool:
    engine, columns, spare = start
    hidden, runs = start.face_down, start.finished_runs
    disorder = Disorder(engine)
    seen = {position_key(engine, columns, spare)}
    queue: list[tuple[int, int, Columns, bytes]] = [(0, 0, columns, spare)]
    while queue:
        budget.check_time()
        _, _, columns, spare = heapq.heappop(queue)
        for move in engine.legal_moves(columns, spare):
            after, left = engine.play(columns, spare, move)
            if (
                move is TAIL_MOVE
                or count_face_down(b"".join(after)) < hidden
                or engine.finished_runs(after, left) > runs
            ):
                return True
            key = position_key(engine, after, left)
            if key not in seen:
                seen.add(key)
                budget.spend()
                score = disorder.of(after, left)
                heapq.heappush(queue, (score, len(seen), after, left))
    return False
