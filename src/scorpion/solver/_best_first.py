"""Best-first search for any rules. It drops no position, so running out of them is a proof."""

from __future__ import annotations

import heapq

from .._engine import Columns, Engine, Position, position_key
from .._values import Move
from ._budget import Budget
from ._disorder import Disorder
from ._reach import Reach

_Trail = tuple[Move, "_Trail"] | None
# Score, then newest first, then the position and the way to it. Bare, as there are so many.
_Entry = tuple[int, int, Columns, bytes, _Trail]


def search_best_first(start: Position, budget: Budget) -> list[Move] | None:
    """A winning line, or None if there is none.

    One queue would sink all its time into the first doomed position that looks good. So there
    is a queue for each depth, and the search sweeps down them again and again, taking the best
    of each: every sweep tries another opening.
    """
    engine, columns, spare = start
    budget.spend()
    if start.is_won:
        return []
    disorder = Disorder(engine)
    seen = {position_key(engine, columns, spare)}
    queues: list[list[_Entry]] = [[(0, 0, columns, spare, None)]]
    while any(queues):
        for depth, queue in enumerate(queues):
            entry = _best_live(engine, queue, budget)
            if entry is None:
                continue
            _, _, columns, spare, trail = entry
            if depth + 1 == len(queues):
                queues.append([])
            for move in engine.legal_moves(columns, spare):
                after, left = engine.play(columns, spare, move)
                key = position_key(engine, after, left)
                if key in seen:
                    continue
                seen.add(key)
                budget.spend()
                if engine.is_won(after, left):
                    return _unwind((move, trail))
                score = disorder.of(after, left)
                heapq.heappush(queues[depth + 1], (score, -len(seen), after, left, (move, trail)))
    return None


def _best_live(engine: Engine, queue: list[_Entry], budget: Budget) -> _Entry | None:
    while queue:
        budget.check_time()
        entry = heapq.heappop(queue)
        _, _, columns, spare, _ = entry
        if not Reach(engine, columns, spare).is_lost():
            return entry
    return None


def _unwind(trail: _Trail) -> list[Move]:
    moves = []
    while trail is not None:
        move, trail = trail
        moves.append(move)
    return moves[::-1]
