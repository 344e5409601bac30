"""Searching guesses until the share that can be won is known well enough.

A guess that is slow to decide is lost far more often than a quick one, so none is ever dropped. It
counts as half a win and widens the interval, and is searched further if that matters.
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
from ._samples import Draw, start_under

_SHARE_FOR_POSITION = 0.6  # Of the budget. The rest goes on the moves.
_SHARE_FOR_FIRST_LOOK = 0.75  # Of that. The rest goes on the guesses left undecided.
_FIRST_LOOK_IF_FINAL = 150  # Positions. A win takes about 55.
_GROWTH = 4
_FEWEST_SEARCHED = 14
_DOUBT_TO_AIM_FOR = 0.07
# What it takes for a figure to be known: decided guesses, of which so many winnable for a move,
# and at most this much doubt and this wide an interval.
_FEWEST_DECIDED, _FEWEST_TRIED = 16, 8
_MOST_DOUBT, _WIDEST, _WIDEST_FOR_MOVE = 0.2, 0.36, 0.45
_WORTH = {Verdict.WINNABLE: 1.0, Verdict.UNKNOWN: 0.5, Verdict.UNWINNABLE: 0.0}
_UNDECIDED = SearchResult(Verdict.UNKNOWN, [])


class Figure(NamedTuple):
    share: float
    interval: tuple[float, float]
    known: bool


@attrs.define
class _Case:
    """A guess, and what is known of it."""

    position: Position
    #: The position that must be winnable for the guess to count, if there is such a condition.
    start: Position | None
    finding: SearchResult = _UNDECIDED
    start_verdict: Verdict = Verdict.UNKNOWN

    @property
    def verdict(self) -> Verdict:
        is_sure_to_count = self.start_verdict is Verdict.WINNABLE
        return self.finding.verdict if is_sure_to_count else Verdict.UNKNOWN


class Poll:
    """With a ``start``, only the guesses under which that could be won count.

    It stops when ``most`` guesses count or, with an ``aim``, once chance alone leaves an
    interval no wider than that.
    """

    def __init__(
        self,
        masked: Position,
        draw: Draw,
        budget: Budget,
        findings: VerdictCache,
        *,
        start: Position | None,
        aim: float | None,
        most: int,
    ) -> None:
        self._masked, self._draw, self._start, self._aim = masked, draw, start, aim
        self._budget, self._findings, self._most = budget, findings, most
        self._first_look = _first_look(masked, aim)
        self._trials = BudgetedSearcher(budget, self._first_look)
        self._cases: list[_Case] = []

    def run(self) -> tuple[Figure, dict[Move, Figure]]:
        """The figure for the position, and for each legal move."""
        with self._budget.share(_SHARE_FOR_POSITION):
            with self._budget.share(_SHARE_FOR_FIRST_LOOK):
                self._look_at_guesses()
            self._look_closer()
        figure = self._figure(self._share_won() * self._draw.share, self.verdicts, _WIDEST)
        tallies = self._try_moves()
        return figure, {move: self._figure_after(figure, tallies[move]) for move in tallies}

    @property
    def verdicts(self) -> Counter[Verdict]:
        return Counter(case.verdict for case in self._cases)

    def _look_at_guesses(self) -> None:
        for position in self._draw.guesses:
            if self._budget.is_spent and not self._draw.is_census:
                return
            case = _Case(position, self._start and start_under(position, self._start))
            self._search(case, self._first_look)
            if case.start_verdict is not Verdict.UNWINNABLE:
                self._cases.append(case)
                if len(self._cases) == self._most or self._has_met_aim():
                    return

    def _has_met_aim(self) -> bool:
        count = len(self._cases)
        if self._aim is None or count < _FEWEST_SEARCHED or not self._are_enough(self.verdicts):
            return False
        low, high = wilson_interval(round(self._share_won() * count), count)
        return self._draw.share * (high - low) <= self._aim

    def _look_closer(self) -> None:
        for case, most in self._longer_searches():
            self._search(case, most)
            if case.start_verdict is Verdict.UNWINNABLE:
                self._cases.remove(case)

    def _longer_searches(self) -> Iterator[tuple[_Case, int]]:
        most, tolerance = self._first_look, _DOUBT_TO_AIM_FOR if self._aim else 0
        while undecided := [case for case in self._cases if case.verdict is Verdict.UNKNOWN]:
            most *= _GROWTH
            for case in undecided:
                if self._doubt(self.verdicts) <= tolerance or self._budget.is_spent:
                    return
                yield case, most

    def _search(self, case: _Case, most: int) -> None:
        """What can be won now could be won at the start, so one win often answers both."""
        if case.start and self._decide(case.start, 1).verdict is Verdict.UNWINNABLE:
            case.start_verdict = Verdict.UNWINNABLE  # A knot shows in the first position.
            return
        if case.finding.verdict is Verdict.UNKNOWN:
            case.finding = self._decide(case.position, most)
        if case.start == case.position:
            case.start_verdict = case.finding.verdict
        elif case.start is None or case.finding.verdict is Verdict.WINNABLE:
            case.start_verdict = Verdict.WINNABLE
        elif case.start_verdict is Verdict.UNKNOWN:
            case.start_verdict = self._decide(case.start, most).verdict

    def _decide(self, position: Position, most: int) -> SearchResult:
        if position.is_won:
            return SearchResult(Verdict.WINNABLE, [])
        if known := self._findings.get(position):
            return known
        found = self._trials.decide(position, most)
        return found if most == 1 else self._findings.keep(position, found)

    def _try_moves(self) -> dict[Move, Counter[Verdict]]:
        """For each legal move, its verdicts in the guesses that can be won."""
        tallies: dict[Move, Counter[Verdict]] = {
            move: Counter() for move in self._masked.legal_moves()
        }
        alike = group_equivalent_moves(self._masked, tallies)
        for case in self._cases:
            if case.verdict is Verdict.WINNABLE and not self._budget.is_spent:
                for moves in alike:
                    verdict = self._after(Guess(case.position, case.finding.line), moves[0])
                    for move in moves:
                        tallies[move][verdict] += 1
        return tallies

    def _after(self, guess: Guess, move: Move) -> Verdict:
        after = guess.position.after(move)
        known = self._findings.get(after)
        return (known or self._findings.keep(after, self._trials.after(guess, move))).verdict

    def _share_won(self) -> float:
        counted = sum(_WORTH[case.start_verdict] for case in self._cases)
        won = sum(_WORTH[case.finding.verdict] for case in self._cases)
        return _ratio(won, counted)

    def _are_enough(self, verdicts: Counter[Verdict]) -> bool:
        return self._draw.is_census or _decided(verdicts) >= _FEWEST_DECIDED * self._draw.share

    def _doubt(self, verdicts: Counter[Verdict]) -> float:
        """The share of all the ways that the undecided guesses stand for."""
        return self._draw.share * verdicts[Verdict.UNKNOWN] / max(1, verdicts.total())

    def _figure(self, share: float, verdicts: Counter[Verdict], widest: float) -> Figure:
        low, high = self._interval(verdicts)
        is_narrow = high - low <= widest and self._doubt(verdicts) <= _MOST_DOUBT
        return Figure(
            min(max(share, low), high), (low, high), is_narrow and self._are_enough(verdicts)
        )

    def _figure_after(self, before: Figure, tally: Counter[Verdict]) -> Figure:
        """For a move, from its verdicts in those winnable guesses on which it was tried."""
        now = self.verdicts
        won, lost = tally[Verdict.WINNABLE], tally[Verdict.UNWINNABLE] + now[Verdict.UNWINNABLE]
        undecided = now.total() - won - lost
        after = Counter(
            {Verdict.WINNABLE: won, Verdict.UNWINNABLE: lost, Verdict.UNKNOWN: undecided}
        )
        kept = _ratio(sum(_WORTH[verdict] for verdict in tally.elements()), tally.total())
        figure = self._figure(before.share * kept, after, _WIDEST_FOR_MOVE)
        was_tried = _decided(tally) >= min(_FEWEST_TRIED, now[Verdict.WINNABLE] / 2)
        return figure._replace(known=figure.known and before.known and was_tried)

    def _interval(self, verdicts: Counter[Verdict]) -> tuple[float, float]:
        draw, count, least = self._draw, verdicts.total(), verdicts[Verdict.WINNABLE]
        most = least + verdicts[Verdict.UNKNOWN]
        if draw.is_census:
            return (least / count, most / count) if count else (0.0, 0.0)
        low, high = wilson_interval(least, count)[0], wilson_interval(most, count)[1]
        if not draw.knotted:
            return low, high
        least_share, most_share = wilson_interval(draw.unknotted, draw.knotted + draw.unknotted)
        return low * least_share, high * most_share


def _first_look(masked: Position, aim: float | None) -> int:
    is_quick = aim and masked.engine.builds_are_final
    return _FIRST_LOOK_IF_FINAL if is_quick else search_allowance(masked)


def _decided(verdicts: Counter[Verdict]) -> int:
    return verdicts.total() - verdicts[Verdict.UNKNOWN]


def _ratio(won: float, counted: float) -> float:
    return won / counted if counted else _WORTH[Verdict.UNKNOWN]
