"""Decide whole positions with the search that suits their rules, within a shared budget."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import NamedTuple

from ..._engine._engine import Engine
from ..._engine._position import Position
from ..._values._deadline import Deadline
from ..._values._moves import Move
from ..._values._text_enum import TextEnum
from .._budget import DEFAULT_MAX_POSITIONS, Budget, OutOfBudget, checked_max_positions
from ._exact import ExactSearch
from ._reversible import search_reversible
from ._seating import to_moves

# Most positions are decided at once, so each gets a little before any gets a lot.
_ALLOWANCES = (2000, 20_000)


class Verdict(TextEnum):
    """Whether a player who could see every card can win."""

    #: A winning line was found.
    WINNABLE = "winnable"
    #: The search proved that no line wins.
    UNWINNABLE = "unwinnable"
    #: The budget ran out first.
    UNKNOWN = "unknown"


class SearchResult(NamedTuple):
    verdict: Verdict
    #: The winning line as it was found, with its detours. It is empty if no win was found.
    line: list[Move]


class Searcher:
    """Decides positions, and remembers the proved losses so as not to search them again.

    One searcher may be used for any positions, of any deals or guesses. What it can decide within a
    budget then depends on the earlier calls.
    """

    def __init__(self) -> None:
        self._exact: dict[Engine, ExactSearch] = {}

    def decide(self, position: Position, budget: Budget, most: int | None = None) -> SearchResult:
        """Search within what is left of the budget, and within ``most`` positions of it."""
        try:
            with budget.at_most(budget.whole if most is None else most):
                line = self._search(position, budget)
        except OutOfBudget:
            return SearchResult(Verdict.UNKNOWN, [])
        if line is None:
            return SearchResult(Verdict.UNWINNABLE, [])
        return SearchResult(Verdict.WINNABLE, line)

    def _search(self, position: Position, budget: Budget) -> list[Move] | None:
        engine = position.engine
        if not engine.builds_are_final:
            return search_reversible(position, budget)
        exact = self._exact.setdefault(engine, ExactSearch(engine))
        steps = exact.run(position.columns, position.spare, budget)
        return None if steps is None else to_moves(position, steps)


class SearchRounds:
    """Decides several positions in rounds, allowing each position more in every round.

    The positions share the budget. If ``each`` is given, each search may use that many positions.
    """

    def __init__(self, budget: Budget, each: int | None = None) -> None:
        self.budget = budget
        self._max_allowance = self._allowance = each or budget.whole
        self._searcher = Searcher()

    @classmethod
    def for_call(cls, max_positions: int | None, timeout: float | None) -> SearchRounds:
        """Return the rounds for a public call, whose ``max_positions`` applies to each search."""
        if max_positions is None:
            return cls(Budget(DEFAULT_MAX_POSITIONS, Deadline(timeout)))
        return cls(Budget(sys.maxsize, Deadline(timeout)), checked_max_positions(max_positions))

    def __iter__(self) -> Iterator[int]:
        """Start each round in turn, and yield how many positions a search may use in it."""
        for allowance in _ALLOWANCES:
            if allowance < self._max_allowance:
                self._allowance = allowance
                with self.budget.share(1 / 2):
                    yield allowance
        self._allowance = self._max_allowance
        yield self._max_allowance

    def decide_first(self, position: Position) -> SearchResult:
        """Decide a position before the rounds start, with up to half of the budget."""
        with self.budget.share(1 / 2):
            return self._searcher.decide(position, self.budget, self._max_allowance)

    def decide(self, position: Position) -> SearchResult:
        if self.budget.is_spent:
            return SearchResult(Verdict.UNKNOWN, [])
        return self._searcher.decide(position, self.budget, self._allowance)
