"""Estimates the odds by solving guesses until the winnable share is known precisely enough.

A guess is one arrangement of the hidden cards. A guess that is slow to decide is lost far more
often than a quick one, so dropping it would bias the estimate. An undecided guess therefore counts
as half a win and widens the interval. It is searched further if too many are undecided.

A knot is a set of cards that block one another for good. A sample may already have dropped the
guesses that have a knot, and then each result is scaled by the share of guesses that remain.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from .._engine._position import Position
from .._engine._symmetry import group_equivalent_moves
from .._parallel._intervals import wilson_interval
from .._values._moves import Move
from ..solver import Verdict
from ..solver._budget import Budget
from ..solver._guesses import BudgetedSearcher, Guess, VerdictCache, search_allowance
from ..solver._search._searcher import SearchResult
from ._samples import Sample, start_for_guess

_SHARE_FOR_POSITION = 0.6  # The rest of the budget is spent on the moves.
_SHARE_FOR_FIRST_PASS = 0.75  # The rest of the position's share is spent on undecided guesses.
# Where a card never leaves the card it was built on, a win takes about 55 positions to find.
_QUICK_FIRST_LIMIT = 150
_KNOT_CHECK_ONLY = 1  # A search of one position finds a knot, and nothing else.
_LIMIT_GROWTH = 4
_MIN_SEARCHED = 14
_TARGET_UNDECIDED_SHARE = 0.07

# An estimate is reported as known only within these limits.
_MIN_DECIDED = 16
_MIN_DECIDED_FOR_MOVE = 8  # Only winnable guesses count here.
_MAX_UNDECIDED_SHARE = 0.2
_MAX_WIDTH = 0.36
_MAX_WIDTH_FOR_MOVE = 0.45

_WIN_VALUE = {Verdict.WINNABLE: 1.0, Verdict.UNKNOWN: 0.5, Verdict.UNWINNABLE: 0.0}
_UNDECIDED = SearchResult(Verdict.UNKNOWN, [])


class Estimate(NamedTuple):
    """A winnable share, its 95% interval, and whether it is reliable enough to show."""

    share: float
    interval: tuple[float, float]
    known: bool


@attrs.define
class _Trial:
    """A guess, and what the searches have found out about it."""

    position: Position
    #: The game's first position under this guess, if the deal is known to have been winnable.
    #: A guess whose first position is lost contradicts that, and does not count.
    start: Position | None
    result: SearchResult = _UNDECIDED
    start_verdict: Verdict = Verdict.UNKNOWN

    @property
    def verdict(self) -> Verdict:
        is_sure_to_count = self.start_verdict is Verdict.WINNABLE
        return self.result.verdict if is_sure_to_count else Verdict.UNKNOWN


class OddsEstimator:
    """Estimates the winnable share of a position, and the share after each legal move.

    If ``start`` is given, a guess counts only if the game's start was winnable with that guess.
    Sampling stops when ``max_guesses`` guesses count. With a ``target_width``, it also stops once
    the interval that is due to sampling error alone is no wider than that.
    """

    def __init__(
        self,
        masked: Position,
        sample: Sample,
        budget: Budget,
        cache: VerdictCache,
        *,
        start: Position | None,
        target_width: float | None,
        max_guesses: int,
    ) -> None:
        self._masked = masked
        self._sample = sample
        self._budget = budget
        self._cache = cache
        self._start = start
        self._target_width = target_width
        self._max_guesses = max_guesses
        self._first_limit = _first_limit(masked, target_width)
        self._searcher = BudgetedSearcher(budget, self._first_limit)
        self._trials: list[_Trial] = []

    def run(self) -> tuple[Estimate, dict[Move, Estimate]]:
        """Return the estimate for the position, and an estimate for each legal move."""
        with self._budget.share(_SHARE_FOR_POSITION):
            with self._budget.share(_SHARE_FOR_FIRST_PASS):
                self._search_new_guesses()
            self._search_undecided_guesses()
        estimate = self._estimate(
            self._share_won() * self._sample.unknotted_share, self.verdicts, _MAX_WIDTH
        )
        tallies = self._try_moves()
        return estimate, {
            move: self._estimate_after_move(estimate, tallies[move]) for move in tallies
        }

    @property
    def verdicts(self) -> Counter[Verdict]:
        return Counter(trial.verdict for trial in self._trials)

    def _search_new_guesses(self) -> None:
        for position in self._sample.guesses:
            if self._budget.is_spent and not self._sample.is_exhaustive:
                return
            trial = _Trial(position, self._start and start_for_guess(position, self._start))
            self._search(trial, self._first_limit)
            if trial.start_verdict is not Verdict.UNWINNABLE:
                self._trials.append(trial)
                if len(self._trials) == self._max_guesses or self._is_precise_enough():
                    return

    def _is_precise_enough(self) -> bool:
        count = len(self._trials)
        if (
            self._target_width is None
            or count < _MIN_SEARCHED
            or not self._has_enough_decided(self.verdicts)
        ):
            return False
        low, high = wilson_interval(round(self._share_won() * count), count)
        return self._sample.unknotted_share * (high - low) <= self._target_width

    def _search_undecided_guesses(self) -> None:
        for trial, max_positions in self._longer_searches():
            self._search(trial, max_positions)
            if trial.start_verdict is Verdict.UNWINNABLE:
                self._trials.remove(trial)

    def _longer_searches(self) -> Iterator[tuple[_Trial, int]]:
        """Yield the undecided trials in rounds, each round with a higher limit on positions."""
        max_positions = self._first_limit
        tolerance = _TARGET_UNDECIDED_SHARE if self._target_width else 0
        while undecided := [trial for trial in self._trials if trial.verdict is Verdict.UNKNOWN]:
            max_positions *= _LIMIT_GROWTH
            for trial in undecided:
                if self._undecided_share(self.verdicts) <= tolerance or self._budget.is_spent:
                    return
                yield trial, max_positions

    def _search(self, trial: _Trial, max_positions: int) -> None:
        """Search a guess, and its start if necessary, and record the verdicts in the trial.

        A game that is winnable now was winnable at the start, so one win often settles both.
        """
        if (
            trial.start
            and self._decide(trial.start, _KNOT_CHECK_ONLY).verdict is Verdict.UNWINNABLE
        ):
            trial.start_verdict = Verdict.UNWINNABLE
            return
        if trial.result.verdict is Verdict.UNKNOWN:
            trial.result = self._decide(trial.position, max_positions)
        if trial.start == trial.position:
            trial.start_verdict = trial.result.verdict
        elif trial.start is None or trial.result.verdict is Verdict.WINNABLE:
            trial.start_verdict = Verdict.WINNABLE
        elif trial.start_verdict is Verdict.UNKNOWN:
            trial.start_verdict = self._decide(trial.start, max_positions).verdict

    def _decide(self, position: Position, max_positions: int) -> SearchResult:
        if position.is_won:
            return SearchResult(Verdict.WINNABLE, [])
        if known := self._cache.get(position):
            return known
        found = self._searcher.decide(position, max_positions)
        return found if max_positions == _KNOT_CHECK_ONLY else self._cache.keep(position, found)

    def _try_moves(self) -> dict[Move, Counter[Verdict]]:
        """Count each legal move's verdicts over the guesses that can be won."""
        tallies: dict[Move, Counter[Verdict]] = {
            move: Counter() for move in self._masked.legal_moves()
        }
        move_groups = group_equivalent_moves(self._masked, tallies)
        for trial in self._trials:
            if trial.verdict is Verdict.WINNABLE and not self._budget.is_spent:
                for moves in move_groups:
                    verdict = self._verdict_after(
                        Guess(trial.position, trial.result.line), moves[0]
                    )
                    for move in moves:
                        tallies[move][verdict] += 1
        return tallies

    def _verdict_after(self, guess: Guess, move: Move) -> Verdict:
        after = guess.position.after(move)
        known = self._cache.get(after)
        return (known or self._cache.keep(after, self._searcher.decide_after(guess, move))).verdict

    def _share_won(self) -> float:
        """Return the share that is winnable now, among the guesses whose start was winnable."""
        counted = sum(_WIN_VALUE[trial.start_verdict] for trial in self._trials)
        won = sum(_WIN_VALUE[trial.result.verdict] for trial in self._trials)
        return _ratio(won, counted)

    def _has_enough_decided(self, verdicts: Counter[Verdict]) -> bool:
        return (
            self._sample.is_exhaustive
            or _count_decided(verdicts) >= _MIN_DECIDED * self._sample.unknotted_share
        )

    def _undecided_share(self, verdicts: Counter[Verdict]) -> float:
        """Return the share of all arrangements that the undecided guesses represent."""
        return self._sample.unknotted_share * verdicts[Verdict.UNKNOWN] / max(1, verdicts.total())

    def _estimate(self, share: float, verdicts: Counter[Verdict], max_width: float) -> Estimate:
        low, high = self._interval(verdicts)
        is_narrow = (
            high - low <= max_width and self._undecided_share(verdicts) <= _MAX_UNDECIDED_SHARE
        )
        is_known = is_narrow and self._has_enough_decided(verdicts)
        return Estimate(min(max(share, low), high), (low, high), is_known)

    def _estimate_after_move(self, before: Estimate, tally: Counter[Verdict]) -> Estimate:
        """Estimate a move's share from its verdicts in the winnable guesses tried."""
        now = self.verdicts
        won = tally[Verdict.WINNABLE]
        lost = tally[Verdict.UNWINNABLE] + now[Verdict.UNWINNABLE]
        undecided = now.total() - won - lost
        after = Counter(
            {Verdict.WINNABLE: won, Verdict.UNWINNABLE: lost, Verdict.UNKNOWN: undecided}
        )
        still_winnable = _ratio(
            sum(_WIN_VALUE[verdict] for verdict in tally.elements()), tally.total()
        )
        estimate = self._estimate(before.share * still_winnable, after, _MAX_WIDTH_FOR_MOVE)
        has_enough_trials = _count_decided(tally) >= min(
            _MIN_DECIDED_FOR_MOVE, now[Verdict.WINNABLE] / 2
        )
        return estimate._replace(known=estimate.known and before.known and has_enough_trials)

    def _interval(self, verdicts: Counter[Verdict]) -> tuple[float, float]:
        """Return the interval whose ends count the undecided guesses as lost and as won."""
        sample, count = self._sample, verdicts.total()
        min_wins = verdicts[Verdict.WINNABLE]
        max_wins = min_wins + verdicts[Verdict.UNKNOWN]
        if sample.is_exhaustive:
            return (min_wins / count, max_wins / count) if count else (0.0, 0.0)
        low, _ = wilson_interval(min_wins, count)
        _, high = wilson_interval(max_wins, count)
        if not sample.knotted:
            return low, high
        low_share, high_share = wilson_interval(sample.unknotted, sample.knotted + sample.unknotted)
        return low * low_share, high * high_share


def _first_limit(masked: Position, target_width: float | None) -> int:
    """Return how many positions the first search of each guess may visit."""
    is_quick = target_width and masked.engine.builds_are_final
    return _QUICK_FIRST_LIMIT if is_quick else search_allowance(masked)


def _count_decided(verdicts: Counter[Verdict]) -> int:
    return verdicts.total() - verdicts[Verdict.UNKNOWN]


def _ratio(won: float, counted: float) -> float:
    return won / counted if counted else _WIN_VALUE[Verdict.UNKNOWN]
