"""Search for a way to win that needs no luck, while a few cards are still hidden.

A *guess* is one way that the hidden cards could lie. A player must make the same moves in all the
guesses that look alike, but may choose again each time that a card turns up.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._engine._position import Position
from .._engine._symmetry import distinct_moves, position_key
from .._values._moves import Move
from ._budget import Budget
from ._guesses import BudgetedSearcher, Guess
from ._search._searcher import Verdict


class WinPlan(NamedTuple):
    #: The moves up to the win, or until the next card turns up.
    moves: list[Move]
    #: The plan to follow next, for each view that the player may then have.
    branches: dict[Position, WinPlan]

    def moves_for(self, position: Position) -> list[Move]:
        """Return the moves that the plan makes in this whole position."""
        for move in self.moves:
            position = position.after(move)
        if not self.branches:
            return self.moves
        return self.moves + self.branches[position.masked()].moves_for(position)


def group_by_view(guesses: Iterable[Guess]) -> dict[Position, list[Guess]]:
    groups: defaultdict[Position, list[Guess]] = defaultdict(list)
    for guess in guesses:
        groups[guess.position.masked()].append(guess)
    return groups


class CertainWinSearch:
    """A search for a plan that wins however the hidden cards lie."""

    def __init__(self, budget: Budget) -> None:
        self._searcher = BudgetedSearcher(budget, budget.whole)
        #: Whether the budget ran out. If not, finding no plan proves that there is none.
        self.ran_out = False

    def plan(self, positions: list[Position]) -> WinPlan | None:
        """Return a plan that wins all these guesses, or None if no plan is found."""
        guesses = []
        for position in positions:
            verdict, line = self._searcher.decide(position)
            if not self._is_won(verdict):
                return None
            guesses.append(Guess(position, line))
        return self._plan(guesses)

    def _is_won(self, verdict: Verdict) -> bool:
        self.ran_out |= verdict is Verdict.UNKNOWN
        return verdict is Verdict.WINNABLE

    def _plan(self, guesses: list[Guess]) -> WinPlan | None:
        """Search depth first through the moves that show no card and keep every guess winnable."""
        if len({guess.position for guess in guesses}) == 1:
            return WinPlan(guesses[0].line, {})
        seen = {position_key(*guesses[0].position.masked())}
        stack: list[tuple[list[Move], Iterator[tuple[Move, list[Guess]]]]]
        stack = [([], self._safe_moves(guesses, seen))]
        while stack:
            line, untried = stack[-1]
            if (step := next(untried, None)) is None:
                stack.pop()
                continue
            move, after = step
            groups = group_by_view(after)
            if len(groups) == 1 and after[0].line:
                stack.append(([*line, move], self._safe_moves(after, seen)))
            elif branches := self._branches(groups):
                return WinPlan([*line, move], branches)
        return None

    def _branches(self, groups: dict[Position, list[Guess]]) -> dict[Position, WinPlan]:
        """Return a plan for each group, or an empty dict if some group has no plan."""
        branches = {}
        for view, group in groups.items():
            if (plan := self._plan(group)) is None:
                return {}
            branches[view] = plan
        return branches

    def _safe_moves(
        self, guesses: list[Guess], seen: set[bytes]
    ) -> Iterator[tuple[Move, list[Guess]]]:
        masked = guesses[0].position.masked()
        for move in _most_promising_first(masked, guesses):
            if self._searcher.budget.is_spent:
                self.ran_out = True
                return
            key = position_key(*masked.after(move))
            if key not in seen:
                seen.add(key)
                if after := self._all_after(guesses, move):
                    yield move, after

    def _all_after(self, guesses: list[Guess], move: Move) -> list[Guess]:
        """Return the guesses after the move, or an empty list unless all can still be won."""
        after = []
        for guess in guesses:
            verdict, line = self._searcher.decide_after(guess, move)
            if not self._is_won(verdict):
                return []
            after.append(Guess(guess.position.after(move), line))
        return after


def _most_promising_first(masked: Position, guesses: list[Guess]) -> list[Move]:
    """Return the moves that show a card, then those that start a guess's win, then all moves."""
    moves = distinct_moves(masked, masked.legal_moves())
    revealing = [
        move
        for move in moves
        if move.target is None or masked.after(move).face_down < masked.face_down
    ]
    return [*revealing, *(guess.line[0] for guess in guesses), *moves]
