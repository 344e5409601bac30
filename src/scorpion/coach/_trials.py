"""Tries the move that was played on guesses that could be won before it.

A guess is one arrangement of the hidden cards. Until a card turns up, the player's next moves are
legal in every guess, and the next moves are tried on the same guesses. So one search often settles
a guess for several moves.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Sequence

import attrs

from .._engine._position import Position
from .._play._position_base import position_of
from .._play._view import View, unseen_of
from .._values._moves import Move
from ..solver import Verdict
from ..solver._budget import Budget
from ..solver._guesses import (
    BudgetedSearcher,
    Guess,
    every_guess,
    random_guesses,
    until_a_card_shows,
)
from ..solver._proofs._reachability import Reachability
from ..solver._search._searcher import SearchResult

_DRAWS_PER_GUESS = 25
_MAX_ARRANGEMENTS = 64  # If there are no more than this, every one is tried.
_MAX_MOVES_AHEAD = 20


@attrs.define
class Trials:
    """Winnable guesses, sorted by whether they can still be won after the move."""

    kept: list[Guess] = attrs.Factory(list)
    lost: list[Guess] = attrs.Factory(list)
    undecided: list[Guess] = attrs.Factory(list)
    #: How many guesses were left out because the search could not tell if they were winnable.
    skipped: int = 0
    #: Whether the guesses include every winnable arrangement of the hidden cards.
    is_exhaustive: bool = False
    #: Whether the sample is as large as it was meant to be, and does not skip too much.
    is_finished: bool = False

    @property
    def guesses(self) -> list[Guess]:
        return self.kept + self.lost + self.undecided

    @property
    def are_all_lost(self) -> bool:
        return not (self.kept or self.undecided)

    @property
    def most_lost(self) -> int:
        return len(self.lost) + len(self.undecided)


class CachingSearcher(BudgetedSearcher):
    """Remembers its results, because the next move and a second try meet the same guesses."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self._results: dict[Position, SearchResult] = {}

    def decide(self, position: Position, most: int | None = None) -> SearchResult:
        return self._results.get(position) or self._keep(position, super().decide(position, most))

    def decide_after(self, guess: Guess, move: Move) -> SearchResult:
        after = guess.position.after(move)
        return self._results.get(after) or self._keep(after, super().decide_after(guess, move))

    def decide_along(self, start: Position, moves: list[Move]) -> SearchResult:
        """Decide the start, and remember what that proves for the positions along the moves."""
        if known := self._results.get(start):
            return known
        self.budget.count(1)
        if Reachability(*start).is_lost():
            return self._keep(start, SearchResult(Verdict.UNWINNABLE, []))
        path = list(itertools.accumulate(moves, Position.after, initial=start))
        verdict, line = self.decide(path[-1])
        if verdict is Verdict.WINNABLE:
            for made, position in enumerate(path):
                self._results[position] = SearchResult(verdict, moves[made:] + line)
        result = self.decide(start)
        if result.verdict is Verdict.UNWINNABLE:
            self._results.update(dict.fromkeys(path, result))
        return result

    def _keep(self, position: Position, result: SearchResult) -> SearchResult:
        if result.verdict is not Verdict.UNKNOWN or not self.budget.is_spent:
            self._results[position] = result
        return result


def try_move(view: View, played: Sequence[Move], wanted: int, searcher: CachingSearcher) -> Trials:
    """Try the first of the moves on every guess if there are few, or else on a seeded sample."""
    masked, unseen, budget = position_of(view), unseen_of(view), searcher.budget
    trials, moves = Trials(), until_a_card_shows(masked, played[:_MAX_MOVES_AHEAD])
    if all_guesses := every_guess(masked, unseen, _MAX_ARRANGEMENTS):
        for position in all_guesses:
            _add_trial(trials, position, moves, searcher)
        trials.is_exhaustive = trials.is_finished = not trials.skipped
        return trials
    drawn = random_guesses(masked, unseen, random.Random(0))
    for position in itertools.islice(drawn, _DRAWS_PER_GUESS * wanted):
        _add_trial(trials, position, moves, searcher)
        if budget.is_spent:
            return trials
        if len(trials.guesses) == wanted:
            break
    trials.is_finished = trials.skipped <= len(trials.guesses)
    return trials


def _add_trial(
    trials: Trials, start: Position, moves: list[Move], searcher: CachingSearcher
) -> None:
    verdict, line = searcher.decide_along(start, moves)
    trials.skipped += verdict is Verdict.UNKNOWN
    if verdict is Verdict.WINNABLE:
        guess = Guess(start, line)
        by_verdict = {
            Verdict.WINNABLE: trials.kept,
            Verdict.UNWINNABLE: trials.lost,
            Verdict.UNKNOWN: trials.undecided,
        }
        by_verdict[searcher.decide_after(guess, moves[0]).verdict].append(guess)
