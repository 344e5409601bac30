"""Best-first search for any rules. It drops no position, so running out of them is a proof."""

from __future__ import annotations

import heapq
from collections.abc import Sequence

from .._engine import EMPTY, Columns, Engine, Position, distinct_moves, position_key
from .._values import Move
from ._budget import Budget
from ._disorder import Disorder
from ._reach import Reach

_Trail = tuple[Move, "_Trail"] | None
# Score, newest first, the position, the way to it, and whether reachability may have got worse.
# Bare, as there are so many.
_Entry = tuple[int, int, Columns, bytes, _Trail, bool]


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
    disorder, pruner = Disorder(engine), _Pruner(engine, budget)
    seen = {position_key(engine, columns, spare)}
    queues: list[list[_Entry]] = [[(0, 0, columns, spare, None, True)]]
    while any(queues):
        for depth, queue in enumerate(queues):
            entry = pruner.best_live(queue)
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
                score, may_be_worse = disorder.of(after, left), not engine.is_lift(columns, move)
                entry = score, -len(seen), after, left, (move, trail), may_be_worse
                heapq.heappush(queues[depth + 1], entry)
    return None


def _moves_that_differ(engine: Engine, columns: Columns, spare: bytes) -> Sequence[Move]:
    moves = engine.legal_moves(columns, spare)
    if columns.count(b"") > 1 or (engine.has_free_cells and spare.count(EMPTY) > 1):
        return distinct_moves(Position(engine, columns, spare), moves)
    return moves


class _Pruner:
    """Drops the positions that reachability shows to be lost."""

    def __init__(self, engine: Engine, budget: Budget) -> None:
        self._engine, self._budget = engine, budget
        self._work = budget.spent

    def best_live(self, queue: list[_Entry]) -> _Entry | None:
        while queue:
            entry = heapq.heappop(queue)
            _, _, columns, spare, _, may_be_worse = entry
            if not (may_be_worse and self._is_lost(columns, spare)):
                return entry
        return None

    def _is_lost(self, columns: Columns, spare: bytes) -> bool:
        engine, budget = self._engine, self._budget
        if (engine.has_free_cells and EMPTY in spare) or (engine.takes_any_card and b"" in columns):
            return False  # Reachability takes every card to be free.
        # A test takes as long as making about decks-squared positions. Where tests are most of
        # the work, they use up the budget instead, so that it bounds the time.
        while budget.spent < self._work:
            budget.spend()
        self._work += engine.rules.decks**2
        if budget.spent > 1:
            budget.check_time()
        return Reach(engine, columns, spare).is_lost()


def _unwind(trail: _Trail) -> list[Move]:
    moves = []
    while trail is not None:
        move, trail = trail
        moves.append(move)
    return moves[::-1]
