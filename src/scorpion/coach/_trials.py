"""Trying moves on guesses at the hidden cards."""

from __future__ import annotations

from .._engine import Position, way_back
from .._values import Move
from ..bots._door import WonGuess
from ..solver import Verdict
from ..solver._door import Budget, Finding, Searcher, made_first

_POSITIONS_A_SEARCH = 3000  # For one deck.
_COST_OF_REORDERING = 3  # About as long as searching this many positions takes.


class Trials:
    """The searches of one call: one budget, and one searcher that remembers what it has proved."""

    def __init__(self, budget: Budget, most_a_search: int | None = None) -> None:
        self.budget, self._most = budget, most_a_search
        self._searcher = Searcher()

    def decide(self, guess: Position) -> Finding:
        if self.budget.is_spent:
            return Finding(Verdict.UNKNOWN, [])
        most = self._most or _POSITIONS_A_SEARCH * guess.engine.rules.decks**2
        return self._searcher.decide(guess, self.budget, most)

    def after(self, world: WonGuess, move: Move) -> Finding:
        """The verdict after a move in a guess that can be won, with a line if there is one."""
        if self.budget.deadline.has_passed:
            return Finding(Verdict.UNKNOWN, [])
        position, line = world
        self.budget.spent += _COST_OF_REORDERING
        if back := way_back(position, move):
            return Finding(Verdict.WINNABLE, line[1:] if move == line[0] else [back, *line])
        rest = made_first(position, line, move)
        return (
            self.decide(position.after(move)) if rest is None else Finding(Verdict.WINNABLE, rest)
        )
