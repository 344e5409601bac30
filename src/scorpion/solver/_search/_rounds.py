"""Sharing one call's budget between many positions."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from ..._engine import Position
from ..._values import Deadline
from .._budget import DEFAULT_MAX_POSITIONS, Budget, checked_max_positions
from ._searcher import Finding, Searcher, Verdict

# Most positions are decided at once, so each gets a little before any gets a lot.
_ALLOWANCES = (2000, 20_000)


class Rounds:
    """With ``max_positions``, each position may have that many. Without, all share a budget."""

    def __init__(self, max_positions: int | None, deadline: Deadline, *, shared: int = 0) -> None:
        self._is_shared = max_positions is None
        self._most = (
            (shared or DEFAULT_MAX_POSITIONS)
            if max_positions is None
            else checked_max_positions(max_positions)
        )
        self.budget = Budget(self._most if self._is_shared else sys.maxsize, deadline)
        self._searcher = Searcher()
        self._allowance = self._most

    def __iter__(self) -> Iterator[int]:
        """Start each round in turn, and give what a position may have in it."""
        for allowance in _ALLOWANCES:
            if allowance < self._most:
                self._allowance = allowance
                with self.budget.at_most((self.budget.limit - self.budget.spent) // 2):
                    yield allowance
        self._allowance = self._most
        yield self._most

    def decide_first(self, position: Position) -> Finding:
        """Before the rounds, with up to half of a shared budget."""
        return self._searcher.decide(
            position, self.budget, self._most // 2 if self._is_shared else self._most
        )

    def decide(self, position: Position) -> Finding:
        if self.budget.is_spent:
            return Finding(Verdict.UNKNOWN, [])
        return self._searcher.decide(position, self.budget, self._allowance)
