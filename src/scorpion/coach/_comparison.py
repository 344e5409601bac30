"""Finds out whether another move was clearly better than the one played, without peeking.

Moves are compared on guesses (arrangements of the hidden cards) that could be won before the move.
A move *keeps* a guess if that guess can still be won afterwards.

Keeping more guesses is not always enough. The solver sees the cards, so a move that only postpones
a gamble keeps every guess, although the player is no better off. Where builds are final, an
alternative must therefore also be better for a player who cannot see the hidden cards.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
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
from ..solver._guesses import BudgetedSearcher, Guess
from ..solver._search._lines import shorten_line
from ._trials import CachingSearcher, Trials, try_move

_SHARE_FOR_PLAYED_MOVE = 0.75  # The rest of the budget is kept for trying the alternatives.
_MIN_LOSSES_TO_SAMPLE_MORE = 2
_MIN_LEAD_SHARE = 0.1  # A better move must keep this much more of the winnable guesses.
_MIN_CHANCE_RATIO = 1.05  # A better move must multiply the chance of a win by this much.
_SIGNIFICANCE_LEVEL = 0.01


class SampleSizes(NamedTuple):
    #: How many winnable guesses every move is tried on.
    first: int
    #: How many it is tried on if it looks bad.
    full: int


class Comparison(NamedTuple):
    """How the move that was played compares with the alternatives."""

    #: A move that is clearly better, if there is one.
    better: Move | None
    #: Whether no search that was cut short could have shown a clearly better move.
    is_finished: bool
    #: How many winnable guesses were tried, and how many the played and the better move keep.
    guesses: int = 0
    kept: int = 0
    kept_by_better: int = 0


def compare(
    view: View, moves: Sequence[Move], sizes: SampleSizes, searcher: CachingSearcher
) -> Comparison:
    """Compare the first of the moves with its alternatives. The others only save searches.

    The guesses depend only on the view, so a larger budget tries the same ones.
    """
    if not _alternatives(position_of(view), moves[0], loses_every_guess=True):
        return Comparison(None, is_finished=True)
    search = _BetterMoveSearch(view, moves, searcher)
    search.try_played_move(sizes.first)
    if search.needs_more_guesses():
        search.try_played_move(sizes.full)
    return search.find()


class _BetterMoveSearch:
    """Looks for an alternative that keeps clearly more guesses than the move played.

    An alternative *saves* a guess that it keeps and the played move loses. It *drops* a guess that
    it loses and the played move keeps. Its *lead* is saved minus dropped. An undecided search
    counts against the alternative. If it would otherwise be better, the comparison is unfinished.
    """

    def __init__(self, view: View, moves: Sequence[Move], searcher: CachingSearcher) -> None:
        self._view, self._moves, self._searcher = view, moves, searcher
        self._masked, self._played = position_of(view), moves[0]
        self._trials = Trials()
        self._alternatives: list[Move] = []
        self._best_lead = 0

    def try_played_move(self, guesses: int) -> None:
        with self._searcher.budget.share(_SHARE_FOR_PLAYED_MOVE):
            self._trials = try_move(self._view, self._moves, guesses, self._searcher)
        self._alternatives = _alternatives(
            self._masked, self._played, loses_every_guess=self._trials.are_all_lost
        )

    def needs_more_guesses(self) -> bool:
        trials = self._trials
        looks_bad = trials.most_lost >= _MIN_LOSSES_TO_SAMPLE_MORE
        return looks_bad and not trials.is_exhaustive and bool(self._candidates())

    def find(self) -> Comparison:
        """Return the comparison with the alternative that has the greatest clear lead, if any."""
        trials = self._trials
        best, best_kept, is_finished = None, 0, trials.is_finished
        candidates = self._candidates() if self._may_be_beaten() else []
        if self._searcher.budget.is_spent:  # A search cut short may give the wrong candidates.
            return Comparison(None, is_finished=False)
        for alternative in candidates:
            if not self._may_be_beaten():
                break
            on_lost = self._verdicts(trials.lost, alternative)
            on_undecided = self._verdicts(trials.undecided, alternative)
            most_saved = _count_except(Verdict.UNWINNABLE, on_lost + on_undecided)
            if not self._is_clear_lead(most_saved, dropped=0):
                continue
            on_kept = self._verdicts(trials.kept, alternative)
            saved = on_lost.count(Verdict.WINNABLE)
            most_dropped = _count_except(Verdict.WINNABLE, on_kept + on_undecided)
            if self._is_clear_lead(saved, most_dropped):
                best, self._best_lead = alternative, saved - most_dropped
                best_kept = (on_lost + on_undecided + on_kept).count(Verdict.WINNABLE)
            elif self._is_clear_lead(most_saved, on_kept.count(Verdict.UNWINNABLE)):
                is_finished = False
        return Comparison(best, is_finished, len(trials.guesses), len(trials.kept), best_kept)

    def _candidates(self) -> list[Move]:
        trials = self._trials
        if trials.is_exhaustive and len(trials.guesses) == 1:
            # The solver's own move comes first, because it makes progress.
            first = shorten_line(*trials.guesses[0], self._searcher.budget.deadline)[0]
            return sorted(self._alternatives, key=first.__ne__)
        if trials.are_all_lost or not self._masked.engine.builds_are_final:
            return self._alternatives
        played, alternatives = self._played, self._alternatives
        if trials.is_exhaustive:
            return _better_by_fair_play(trials.guesses, played, alternatives, self._searcher)
        return _better_by_hint(self._masked, self._hint_chances, played, alternatives)

    @functools.cached_property
    def _hint_chances(self) -> dict[Move, float]:
        deadline = self._searcher.budget.deadline
        return fair_win_chances(self._masked, unseen_of(self._view), deadline)

    def _may_be_beaten(self) -> bool:
        return self._is_clear_lead(self._trials.most_lost, dropped=0)

    def _is_clear_lead(self, saved: int, dropped: int) -> bool:
        """Return whether a lead is the best so far, large enough, and unlikely to be chance."""
        lead = saved - dropped
        if lead <= self._best_lead or lead < _MIN_LEAD_SHARE * len(self._trials.guesses):
            return False
        p_value = _sign_test(saved, dropped) * len(self._alternatives)
        return self._trials.is_exhaustive or p_value <= _SIGNIFICANCE_LEVEL

    def _verdicts(self, guesses: list[Guess], move: Move) -> list[Verdict]:
        return [self._searcher.decide_after(guess, move).verdict for guess in guesses]


def _count_except(verdict: Verdict, verdicts: list[Verdict]) -> int:
    return len(verdicts) - verdicts.count(verdict)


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
    masked: Position, chances: dict[Move, float], played: Move, alternatives: list[Move]
) -> list[Move]:
    """Return the alternatives that a hint's chances rate clearly above the move played."""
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
