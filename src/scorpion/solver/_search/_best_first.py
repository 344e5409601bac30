"""Best-first search for any rules.

The search drops no position that could be won, so running out of positions proves a loss.
"""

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

# A linked list: the last move, and the path before it. mypyc crashes on a recursive type.
_Path = tuple[Move, Any] | None
# The score, a tie-breaker that puts the newest first, the columns, the spare cards, the path, and
# whether reachability may have got worse. This is a plain tuple for speed.
_Entry = tuple[float, int, Columns, bytes, _Path, bool]


def search_best_first(
    start: Position,
    budget: Budget,
    score: Callable[[Columns, bytes], float],
    is_lost: Callable[[Columns, bytes], bool],
) -> list[Move] | None:
    """Return a winning line from a position that is not won yet, or None if there is none.

    With one queue, the search would spend all its time on the first lost position that looks good.
    So each depth has its own queue. The search goes through the depths again and again and takes
    the best position of each, so that every round tries another opening.
    """
    engine, columns, spare = start
    seen = {position_key(engine, columns, spare)}
    queues: list[list[_Entry]] = [[(0, 0, columns, spare, None, False)]]
    while any(queues):
        for depth, queue in enumerate(queues):
            entry = _pop_best_not_lost(queue, is_lost)
            if entry is None:
                continue
            _, _, columns, spare, path, _ = entry
            if depth + 1 == len(queues):
                queues.append([])
            for move in _moves_that_differ(engine, columns, spare):
                after, spare_after = engine.play(columns, spare, move)
                key = position_key(engine, after, spare_after)
                if key in seen:
                    continue
                seen.add(key)
                budget.spend()
                if engine.is_won(after, spare_after):
                    return _moves_of((move, path))
                may_be_worse = not engine.is_lift(columns, move)
                entry = (
                    score(after, spare_after),
                    -len(seen),
                    after,
                    spare_after,
                    (move, path),
                    may_be_worse,
                )
                heapq.heappush(queues[depth + 1], entry)
    return None


def _moves_that_differ(engine: Engine, columns: Columns, spare: bytes) -> Sequence[Move]:
    moves = engine.legal_moves(columns, spare)
    if columns.count(b"") > 1 or (engine.has_free_cells and spare.count(EMPTY) > 1):
        return distinct_moves(Position(engine, columns, spare), moves)
    return moves


def _pop_best_not_lost(
    queue: list[_Entry], is_lost: Callable[[Columns, bytes], bool]
) -> _Entry | None:
    while queue:
        entry = heapq.heappop(queue)
        _, _, columns, spare, _, may_be_worse = entry
        if not (may_be_worse and is_lost(columns, spare)):
            return entry
    return None


def _moves_of(path: _Path) -> list[Move]:
    moves = []
    while path is not None:
        move, path = path
        moves.append(move)
    return moves[::-1]
