"""Sharing one call's budget between many positions."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from ..._engine._position import Position
from ..._values._deadline import Deadline
from .._budget import DEFAULT_MAX_POSITIONS, Budget, checked_max_positions
from ._searcher import Finding, Searcher, Verdict

# Most positions are decided at once, so each gets a little before any gets a lot.
_ALLOWANCES = (2000, 20_000)


class Rounds:
    """The positions share the budget. Or if ``each`` is given, each may have that many."""

    def __init__(self, budget: Budget, each: int | None = None) -> None:
        self.budget = budget
        self._most = self._allowance = each or budget.whole
        self._searcher = Searcher()

    @classmethod
    def for_call(cls, max_positions: int | None, timeout: float | None) -> Rounds:
        """For a public call whose ``max_positions`` is for each position, if it is given."""
        if max_positions is None:
            return cls(Budget(DEFAULT_MAX_POSITIONS, Deadline(timeout)))
        return cls(Budget(sys.maxsize, Deadline(timeout)), checked_max_positions(max_positions))

    def __iter__(self) -> Iterator[int]:
        """Start each round in turn, and give what a position may have in it."""
        for allowance in _ALLOWANCES:
            if allowance < self._most:
                self._allowance = allowance
                with self.budget.share(1 / 2):
                    yield allowance
        self._allowance = self._most
        yield self._most

    def decide_first(self, position: Position) -> Finding:
        """Before the rounds, with up to half of the budget."""
        with self.budget.share(1 / 2):
            return self._searcher.decide(position, self.budget, self._most)

    def decide(self, position: Position) -> Finding:
        if self.budget.is_spent:
            return Finding(Verdict.UNKNOWN, [])
        return self._searcher.decide(position, self.budget, self._allowance)
