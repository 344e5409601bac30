"""Finds out whether another move was clearly better than the one played, without peeking.

Moves are compared on guesses (arrangements of the hidden cards) that could be won before the move.
A move *keeps* a guess if that guess can still be won afterwards.

Keeping more guesses is not always enough. The solver sees the cards, so a move that only postpones
a gamble keeps every guess, although the player is no better off. Where builds are final, an
alternative must therefore also be better for a player who cannot see the hidden cards.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from .._engine._position import Position
from .._engine._symmetry import distinct_moves, position_key, reverse_move
from .._play._position_base import position_of
from .._play._view import View, unseen_of
from .._values._moves import Move
from ..bots._features._heuristic import heuristic_score, is_harmless
from ..bots._hints import fair_win_chances
from ..solver import Verdict
from ..solver._certain_win import group_by_view
from ..solver._guesses import BudgetedSearcher, Guess, GuessPool, every_guess, random_guesses
from ..solver._search._lines import shorten_line
from ..solver._search._searcher import SearchResult

_DRAWS_PER_GUESS = 25
_SHARE_FOR_DRAWING = 1 / 3  # Most of the budget is kept for trying the moves.
_MIN_LOSSES_TO_SAMPLE_MORE = 2
_MAX_UNDECIDED_SHARE = 0.25
_MIN_LEAD_SHARE = 0.1  # A better move must keep this much more of the winnable guesses.
_MIN_CHANCE_RATIO = 1.05  # A better move must multiply the chance of a win by this much.
_SIGNIFICANCE_LEVEL = 0.01


class Comparison(NamedTuple):
    """How the move that was played compares with the alternatives."""

    #: A move that is clearly better, if there is one.
    better: Move | None
    #: How many winnable guesses were tried, and how many the played and the better move keep.
    guesses: int
    kept: int
    kept_by_better: int
    #: Whether enough was tried to say that no move is clearly better.
    is_thorough: bool


class _MoveResults(NamedTuple):
    """The results of trying one move on some winnable guesses."""

    guesses: list[Guess]
    #: The result after the move in each guess, in the same order.
    results: list[SearchResult]
    #: Whether the guesses include every winnable arrangement of the hidden cards.
    is_exhaustive: bool

    def count_of(self, verdict: Verdict) -> int:
        return sum(result.verdict is verdict for result in self.results)

    def guesses_with(self, *verdicts: Verdict) -> list[Guess]:
        pairs = zip(self.guesses, self.results, strict=True)
        return [guess for guess, result in pairs if result.verdict in verdicts]


class MoveComparer:
    """Compares a game's moves with their alternatives, reusing guesses from move to move."""

    def __init__(self, searcher: BudgetedSearcher) -> None:
        self._searcher, self._rng = searcher, random.Random(0)
        self._pool = GuessPool()

    def compare(
        self, view: View, played: Move, *, min_guesses: int, max_guesses: int
    ) -> Comparison:
        """Try the move on ``min_guesses`` winnable guesses, or ``max_guesses`` if it looks bad."""
        if all_guesses := every_guess(position_of(view), unseen_of(view), max_guesses):
            played_results = self._try_on_all(all_guesses, played)
        else:
            played_results = self._try_on_sample(view, played, sorted({min_guesses, max_guesses}))
        self._pool.apply_move(played, played_results.results)
        better, kept_by_better = _BetterMoveSearch(
            view, played, played_results, self._searcher
        ).find()
        tried = len(played_results.guesses)
        is_decided = played_results.count_of(Verdict.UNKNOWN) < _MAX_UNDECIDED_SHARE * tried
        is_enough = played_results.is_exhaustive or (tried >= min_guesses and is_decided)
        is_thorough = is_enough and not self._searcher.budget.is_spent
        kept = played_results.count_of(Verdict.WINNABLE)
        return Comparison(better, tried, kept, kept_by_better, is_thorough)

    def _try_on_all(self, all_guesses: list[Position], played: Move) -> _MoveResults:
        self._pool = GuessPool()
        decided = self._fill_pool(iter(all_guesses), len(all_guesses))
        results = [self._searcher.decide_after(guess, played) for guess in self._pool]
        return _MoveResults(self._pool.guesses, results, is_exhaustive=decided == len(all_guesses))

    def _try_on_sample(self, view: View, played: Move, sample_sizes: list[int]) -> _MoveResults:
        self._pool.narrow_to(position_of(view))
        drawn = random_guesses(position_of(view), unseen_of(view), self._rng)
        played_results = _MoveResults(self._pool.guesses, [], is_exhaustive=False)
        for wanted in sample_sizes:
            self._fill_pool(drawn, wanted)
            untried = played_results.guesses[len(played_results.results) :]
            played_results.results.extend(
                [self._searcher.decide_after(guess, played) for guess in untried]
            )
            if played_results.count_of(Verdict.UNWINNABLE) < _MIN_LOSSES_TO_SAMPLE_MORE:
                break
        return played_results

    def _fill_pool(self, drawn: Iterator[Position], wanted: int) -> int:
        """Add winnable guesses to the pool, and return how many guesses were decided."""
        pool, budget = self._pool, self._searcher.budget
        with budget.share(_SHARE_FOR_DRAWING):
            verdicts = pool.fill(
                itertools.islice(drawn, _DRAWS_PER_GUESS * wanted),
                self._searcher.decide,
                lambda: len(pool) >= wanted or budget.is_spent,
            )
        return verdicts[Verdict.WINNABLE] + verdicts[Verdict.UNWINNABLE]


class _BetterMoveSearch:
    """Looks for an alternative that keeps clearly more guesses than the move played.

    An alternative *saves* a guess that it keeps and the played move loses. It *drops* a guess that
    it fails to keep and the played move is not known to lose. Its *lead* is saved minus dropped.
    """

    def __init__(
        self, view: View, played: Move, played_results: _MoveResults, searcher: BudgetedSearcher
    ) -> None:
        self._view = view
        self._played = played
        self._played_results = played_results
        self._searcher = searcher
        self._lost = played_results.guesses_with(Verdict.UNWINNABLE)
        self._not_lost = played_results.guesses_with(Verdict.WINNABLE, Verdict.UNKNOWN)
        self._alternatives = _alternatives(
            position_of(view), played, loses_every_guess=not self._not_lost
        )
        self._best_lead = 0

    def find(self) -> tuple[Move | None, int]:
        """Return the move with the greatest clear lead, or None, and how many guesses it keeps."""
        best, best_kept = None, 0
        for alternative in self._candidates():
            if not self._may_be_beaten():
                break
            saved = self._count_kept(self._lost, alternative)
            if not self._is_clear_lead(saved, dropped=0):
                continue
            # An undecided guess counts against the alternative.
            kept = self._count_kept(self._not_lost, alternative)
            dropped = len(self._not_lost) - kept
            if self._is_clear_lead(saved, dropped):
                best, best_kept = alternative, saved + kept
                self._best_lead = saved - dropped
        return best, best_kept

    def _candidates(self) -> list[Move]:
        masked = position_of(self._view)
        tried = self._played_results.guesses
        is_exhaustive = self._played_results.is_exhaustive
        if is_exhaustive and len(tried) == 1 and self._lost:
            # The solver's own move comes first, because it makes progress.
            first = shorten_line(*tried[0], self._searcher.budget.deadline)[0]
            return sorted(self._alternatives, key=first.__ne__)
        if not (masked.engine.builds_are_final and self._not_lost and self._may_be_beaten()):
            return self._alternatives
        if is_exhaustive:
            return _better_by_fair_play(tried, self._played, self._alternatives, self._searcher)
        unseen = unseen_of(self._view)
        return _better_by_hint(masked, unseen, self._played, self._alternatives, self._searcher)

    def _may_be_beaten(self) -> bool:
        return self._is_clear_lead(saved=len(self._lost), dropped=0)

    def _is_clear_lead(self, saved: int, dropped: int) -> bool:
        """Return whether a lead is the best so far, large enough, and unlikely to be chance."""
        lead = saved - dropped
        if lead <= self._best_lead or lead < _MIN_LEAD_SHARE * len(self._played_results.guesses):
            return False
        p_value = _sign_test(saved, dropped) * len(self._alternatives)
        return self._played_results.is_exhaustive or p_value <= _SIGNIFICANCE_LEVEL

    def _count_kept(self, guesses: list[Guess], move: Move) -> int:
        return sum(
            self._searcher.decide_after(guess, move).verdict is Verdict.WINNABLE
            for guess in guesses
        )


def _alternatives(masked: Position, played: Move, *, loses_every_guess: bool) -> list[Move]:
    """Return the moves to compare with the one played, the most promising first.

    A move that can be taken back keeps every guess, but only postpones the choice. Such a move is
    included only if the played move loses every guess.
    """
    moves = [move for move in distinct_moves(masked, masked.legal_moves()) if move != played]
    moves.sort(key=lambda move: -heuristic_score(masked, move))
    non_idle = [move for move in moves if not masked.is_idle(move)]
    return [move for move in non_idle if loses_every_guess or not reverse_move(masked, move)]


def _sign_test(ahead: int, behind: int) -> float:
    """Return the probability that tosses of a fair coin give a lead at least this large."""
    tosses = ahead + behind
    ways = sum(math.comb(tosses, heads) for heads in range(ahead, tosses + 1))
    return ways / (1 << tosses)


def _better_by_hint(
    masked: Position,
    unseen: bytes,
    played: Move,
    alternatives: list[Move],
    searcher: BudgetedSearcher,
) -> list[Move]:
    """Return the alternatives that a hint rates clearly above the move played."""
    chances = fair_win_chances(masked, unseen, searcher.budget.deadline)
    by_result = {position_key(*masked.after(move)): chances[move] for move in chances}
    to_beat = _MIN_CHANCE_RATIO * by_result.get(position_key(*masked.after(played)), 0.0)
    return [alternative for alternative in alternatives if chances.get(alternative, 0.0) >= to_beat]


def _better_by_fair_play(
    guesses: list[Guess], played: Move, alternatives: list[Move], searcher: BudgetedSearcher
) -> list[Move]:
    """Return the alternatives that win more guesses without peeking, the best first.

    ``guesses`` must hold every winnable arrangement of the hidden cards.
    """
    player = _OptimalFairPlayer(searcher)
    wins = {move: player.wins_after(guesses, move) for move in (played, *alternatives)}
    better = [alternative for alternative in alternatives if wins[alternative] > wins[played]]
    return sorted(better, key=lambda alternative: -wins[alternative])


class _OptimalFairPlayer:
    """Counts the wins of a perfect player who makes the same move in guesses that look alike."""

    def __init__(self, searcher: BudgetedSearcher) -> None:
        self._searcher = searcher
        self._cache: dict[frozenset[Position], int] = {}

    def wins_after(self, guesses: list[Guess], move: Move) -> int:
        winnable = []
        for guess in guesses:
            after = guess.position.after(move)
            line = self._searcher.decide_after(guess, move).line
            if line or after.is_won:
                winnable.append(Guess(after, line))
        return sum(self._wins(masked, alike) for masked, alike in group_by_view(winnable).items())

    def _wins(self, masked: Position, guesses: list[Guess]) -> int:
        if len(guesses) == 1:
            return 1
        key = frozenset(guess.position for guess in guesses)
        if key not in self._cache:
            moves = masked.non_idle_moves()
            harmless = [move for move in moves if is_harmless(masked, move)]
            max_wins = 0
            for move in harmless[:1] or distinct_moves(masked, moves):
                if max_wins < len(guesses) and not self._searcher.budget.is_spent:
                    max_wins = max(max_wins, self.wins_after(guesses, move))
            self._cache[key] = max_wins
        return self._cache[key]
