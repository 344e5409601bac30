"""Best-first search for any rules. It drops no position, so running out of them is a proof."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Sequence
from typing import Any

from ..._engine._engine import Engine
from ..._engine._packing import EMPTY, Columns
from ..._engine._position import Position
from ..._engine._symmetry import distinct_moves, position_key
from ..._values._moves import Move
from .._budget import Budget

# The last move, and the trail before it. mypyc crashes on a type that names itself.
_Trail = tuple[Move, Any] | None
# Score, newest first, the position, the way to it, and whether reachability may have got worse.
# Bare, as there are so many.
_Entry = tuple[float, int, Columns, bytes, _Trail, bool]


def search_best_first(
    start: Position,
    budget: Budget,
    score: Callable[[Columns, bytes], float],
    is_lost: Callable[[Columns, bytes], bool],
) -> list[Move] | None:
    """A winning line from a position that is not won yet, or None if there is none.

    One queue would sink all its time into the first doomed position that looks good. So there
    is a queue for each depth, and the search sweeps down them again and again, taking the best
    of each: every sweep tries another opening.
    """
    engine, columns, spare = start
    seen = {position_key(engine, columns, spare)}
    queues: list[list[_Entry]] = [[(0, 0, columns, spare, None, False)]]
    while any(queues):
        for depth, queue in enumerate(queues):
            entry = _best_live(queue, is_lost)
            if entry is None:
                continue
            _, _, columns, spare, trail, _ = entry
            if depth + 1 == len(queues):
                queues.append([])
            for move in _moves_that_differ(engine, columns, spare):
                after, left = engine.play(columns, spare, move)
                key = position_key(engine, after, left)
                if key in seen:
                    continue
                seen.add(key)
                budget.spend()
                if engine.is_won(after, left):
                    return _unwind((move, trail))
                may_be_worse = not engine.is_lift(columns, move)
                entry = score(after, left), -len(seen), after, left, (move, trail), may_be_worse
                heapq.heappush(queues[depth + 1], entry)
    return None


def _moves_that_differ(engine: Engine, columns: Columns, spare: bytes) -> Sequence[Move]:
    moves = engine.legal_moves(columns, spare)
    if columns.count(b"") > 1 or (engine.has_free_cells and spare.count(EMPTY) > 1):
        return distinct_moves(Position(engine, columns, spare), moves)
    return moves


def _best_live(queue: list[_Entry], is_lost: Callable[[Columns, bytes], bool]) -> _Entry | None:
    while queue:
        entry = heapq.heappop(queue)
        _, _, columns, spare, _, may_be_worse = entry
        if not (may_be_worse and is_lost(columns, spare)):
            return entry
    return None


def _unwind(trail: _Trail) -> list[Move]:
    moves = []
    while trail is not None:
        move, trail = trail
        moves.append(move)
    return moves[::-1]
