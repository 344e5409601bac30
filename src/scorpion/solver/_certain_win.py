"""Winning without luck while a few cards are still hidden.

A player must make the same moves in all the guesses that look alike, but may choose anew each time
that a card turns up.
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
    #: Up to the win, or the next card turned up.
    moves: list[Move]
    #: How to go on, by what is then in sight.
    branches: dict[Position, WinPlan]

    def as_the_cards_lie(self, position: Position) -> list[Move]:
        for move in self.moves:
            position = position.after(move)
        if not self.branches:
            return self.moves
        return self.moves + self.branches[position.masked()].as_the_cards_lie(position)


def group_by_view(guesses: Iterable[Guess]) -> dict[Position, list[Guess]]:
    groups: defaultdict[Position, list[Guess]] = defaultdict(list)
    for guess in guesses:
        groups[guess.position.masked()].append(guess)
    return groups


class CertainWinSearch:
    """A search that is given every way that the hidden cards could lie."""

    def __init__(self, budget: Budget) -> None:
        self._trials = BudgetedSearcher(budget, budget.whole)
        #: Unless it did, finding no plan proves that there is none.
        self.ran_out = False

    def plan(self, ways: list[Position]) -> WinPlan | None:
        guesses = []
        for way in ways:
            verdict, line = self._trials.decide(way)
            if not self._is_won(verdict):
                return None
            guesses.append(Guess(way, line))
        return self._plan(guesses)

    def _is_won(self, verdict: Verdict) -> bool:
        self.ran_out |= verdict is Verdict.UNKNOWN
        return verdict is Verdict.WINNABLE

    def _plan(self, guesses: list[Guess]) -> WinPlan | None:
        """Depth first, through the moves that show no card and keep every guess winnable."""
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
        """A plan for each group, or else none."""
        branches = {}
        for look, alike in groups.items():
            if (plan := self._plan(alike)) is None:
                return {}
            branches[look] = plan
        return branches

    def _safe_moves(
        self, guesses: list[Guess], seen: set[bytes]
    ) -> Iterator[tuple[Move, list[Guess]]]:
        masked = guesses[0].position.masked()
        for move in _likeliest_first(masked, guesses):
            if self._trials.budget.is_spent:
                self.ran_out = True
                return
            key = position_key(*masked.after(move))
            if key not in seen:
                seen.add(key)
                if after := self._all_after(guesses, move):
                    yield move, after

    def _all_after(self, guesses: list[Guess], move: Move) -> list[Guess]:
        """The guesses after the move, or none unless all can still be won."""
        after = []
        for guess in guesses:
            verdict, line = self._trials.after(guess, move)
            if not self._is_won(verdict):
                return []
            after.append(Guess(guess.position.after(move), line))
        return after


def _likeliest_first(masked: Position, guesses: list[Guess]) -> list[Move]:
    """Those that show a card, and then those that the guesses' own wins begin with."""
    moves = distinct_moves(masked, masked.legal_moves())
    showing = [
        move
        for move in moves
        if move.target is None or masked.after(move).face_down < masked.face_down
    ]
    return [*showing, *(guess.line[0] for guess in guesses), *moves]
