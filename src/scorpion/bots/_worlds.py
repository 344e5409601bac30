"""Guesses at the hidden cards that can be won, each kept with a line that wins it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .._engine import Position
from .._values import Deadline, Move
from ..solver import Verdict
from ..solver._door import Budget, Searcher, made_first


class Work:
    """The positions that one decision may search, shared out between its searches."""

    def __init__(self, positions: int, per_search: int, deadline: Deadline) -> None:
        self.left, self._per_search, self._deadline = positions, per_search, deadline

    def win(self, position: Position) -> list[Move] | None:
        if self._deadline.has_passed:
            self.left = 0
        if self.left <= 0:
            return None
        budget = Budget(min(self.left, self._per_search), self._deadline)
        verdict, line = Searcher().decide(position, budget)
        self.left -= budget.spent
        return line if verdict is Verdict.WINNABLE else None


class World(NamedTuple):
    position: Position
    line: list[Move]

    def after(self, moves: Sequence[Move], work: Work) -> World | None:
        """The world after the moves, if it can still be won."""
        position = self.position
        known: list[Move] | None = self.line
        for move in moves:
            # Reordering the line that is known saves most of the searching.
            known = made_first(position, known, move) if known else None
            position = position.after(move)
        known = work.win(position) if known is None else known
        return None if known is None else World(position, known)
