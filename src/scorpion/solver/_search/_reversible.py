"""Decide a position under rules in which moves can be taken back.

A best-first search finds most wins quickly, but can prove a loss only by running out of positions.
So an easier game is tried first, which counts what reachability does not: parents where there are
twins, and room where cards can be parked. It proves most losses, and steers the search as well.
"""

from __future__ import annotations

import contextlib
import random
from collections.abc import Iterator

from ..._engine._engine import Engine
from ..._engine._packing import EMPTY, Columns
from ..._engine._position import Position
from ..._values._moves import Move
from .._budget import Budget, OutOfBudget
from .._proofs._parking import Parking
from .._proofs._reachability import Reachability
from .._proofs._twins import TwinReachability
from ._best_first import search_best_first
from ._disorder import Disorder, DisorderWithPlan

# With twins, the quick search gets this many positions, times the number of decks squared.
_QUICK_POSITIONS = 1000
# The first search with the thorough test then gets this many positions for each deck.
_FIRST_THOROUGH_SEARCH = 6000
# A thorough pass over the twins takes as long as this many positions for each deck.
_POSITIONS_PER_PASS = 4
# With parking, the first plan and the first search get this many positions.
_FIRST_PLANNING, _FIRST_SEARCH = 300, 2000
_BRIEF_PLANNING = 40  # A quick proof with parking gets this many positions.
# Each new attempt gets this many times the positions of the attempt before.
_GROWTH = 1.5


def search_reversible(start: Position, budget: Budget) -> list[Move] | None:
    """Return a winning line, or None if there is none."""
    engine = start.engine
    budget.spend()
    if start.is_won:
        return []
    if Reachability(*start).is_lost():
        return None
    if engine.can_park and not engine.has_twins:
        return _search_with_plans(start, budget)
    if engine.has_twins and not engine.can_park:
        return _search_with_twins(start, budget)
    return search_best_first(start, budget, Disorder(engine).of, _ReachabilityTest(engine, budget))


def is_quickly_proved_lost(position: Position, budget: Budget) -> bool:
    """Return whether the easier game proves a loss at once. No real move is searched."""
    engine = position.engine
    budget.count(1)
    if engine.has_twins and not engine.can_park:
        return TwinReachability(*position).is_lost()
    if Reachability(*position).is_lost():
        return True
    if engine.has_twins:
        return False
    with contextlib.suppress(OutOfBudget), budget.at_most(_BRIEF_PLANNING):
        return Parking(position).is_lost(budget, random.Random(0))
    return False


def _search_with_twins(start: Position, budget: Budget) -> list[Move] | None:
    engine, score = start.engine, Disorder(start.engine).of

    def has_knot(columns: Columns, spare: bytes) -> bool:
        return TwinReachability(engine, columns, spare).has_knot()

    def is_lost(columns: Columns, spare: bytes) -> bool:
        twins = TwinReachability(engine, columns, spare)
        verdict = twins.is_lost()
        budget.charge(twins.passes * _POSITIONS_PER_PASS * engine.rules.decks)
        return verdict

    with _attempt(budget, _QUICK_POSITIONS * engine.rules.decks**2):
        return search_best_first(start, budget, score, has_knot)
    if is_lost(start.columns, start.spare):
        return None
    rng, scale = random.Random(0), 1.0
    while True:  # A search can get stuck in a lost opening, so it restarts with some noise.
        with _attempt(budget, int(scale * _FIRST_THOROUGH_SEARCH * engine.rules.decks)):
            return search_best_first(start, budget, score, is_lost)
        score, scale = DisorderWithPlan(engine, b"", rng).of, scale * _GROWTH


def _search_with_plans(start: Position, budget: Budget) -> list[Move] | None:
    """Alternate ever longer rounds of planning and searching, as a plan may fail in real play."""
    engine, parking, rng = start.engine, Parking(start), random.Random(0)
    scale = 1.0
    while True:
        with _attempt(budget, int(scale * _FIRST_PLANNING)):
            if parking.is_lost(budget, rng):
                return None
        score = DisorderWithPlan(engine, parking.plan, rng).of
        with _attempt(budget, int(scale * _FIRST_SEARCH)):
            return search_best_first(start, budget, score, _ReachabilityTest(engine, budget))
        scale *= _GROWTH


@contextlib.contextmanager
def _attempt(budget: Budget, positions: int) -> Iterator[None]:
    """Abandon the block after this many positions. Raise only if the whole budget is spent."""
    try:
        with budget.at_most(positions):
            yield
    except OutOfBudget:
        if budget.is_spent:
            raise


class _ReachabilityTest:
    """A callable that returns whether reachability shows a position to be lost."""

    def __init__(self, engine: Engine, budget: Budget) -> None:
        self._engine, self._budget = engine, budget
        self._work = budget.spent

    def __call__(self, columns: Columns, spare: bytes) -> bool:
        engine, budget = self._engine, self._budget
        if (engine.has_free_cells and EMPTY in spare) or (engine.takes_any_card and b"" in columns):
            return False  # Reachability takes every card to be free.
        # A test takes as long as making about decks-squared positions. Where tests are most of
        # the work, they use up the budget instead, so that it bounds the time.
        budget.charge(max(0, self._work - budget.spent))
        self._work += engine.rules.decks**2
        return Reachability(engine, columns, spare).is_lost()
