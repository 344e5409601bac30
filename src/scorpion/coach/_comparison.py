"""Whether another move was clearly better than the one played, by what the player could see."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from .._engine._position import Position
from .._engine._symmetry import distinct_moves, reverse_move
from .._play._position_base import position_of
from .._play._view import View, unseen_of
from .._values._moves import Move
from ..bots._features._heuristic import heuristic_score
from ..solver import Verdict
from ..solver._guesses import BudgetedSearcher, Guess, GuessPool, every_guess, random_guesses
from ..solver._search._lines import shorten_line
from ..solver._search._searcher import SearchResult
from ._blind import likely_better, surely_better

_DRAWS_PER_GUESS = 25
_SHARE_FOR_DRAWING = 1 / 3  # Most of the budget is kept for trying the moves.
_LOSSES_TO_LOOK_CLOSER = 2
_MOST_UNDECIDED = 0.25
_CLEAR_SHARE = 0.1  # Of the winnable guesses: how many more a better move must keep.
_CHANCE_OF_NOISE = 0.01


class Weighed(NamedTuple):
    #: A move that is clearly better, if there is one.
    better: Move | None
    #: How many winnable guesses were tried, and how many each of the two moves keeps.
    guesses: int
    kept: int
    kept_by_better: int
    #: Whether enough was tried to say that no move is clearly better.
    is_thorough: bool


class _Evidence(NamedTuple):
    """What a move does to some winnable guesses."""

    guesses: list[Guess]
    #: In step with the guesses.
    findings: list[SearchResult]
    #: Whether they are all the winnable ways that the hidden cards could lie.
    is_census: bool

    def count_of(self, verdict: Verdict) -> int:
        return sum(finding.verdict is verdict for finding in self.findings)

    def where(self, *verdicts: Verdict) -> list[Guess]:
        pairs = zip(self.guesses, self.findings, strict=True)
        return [guess for guess, finding in pairs if finding.verdict in verdicts]


class MoveWeigher:
    """Weighs a game's moves in order, carrying its guesses from each position to the next."""

    def __init__(self, trials: BudgetedSearcher) -> None:
        self._trials, self._rng = trials, random.Random(0)
        self._pool = GuessPool()

    def weigh(self, view: View, played: Move, *, at_first: int, at_most: int) -> Weighed:
        """Try it on ``at_first`` winnable guesses, and on ``at_most`` if it looks bad."""
        if everything := every_guess(position_of(view), unseen_of(view), at_most):
            evidence = self._try_on_all(everything, played)
        else:
            evidence = self._try_on_some(view, played, sorted({at_first, at_most}))
        self._pool.carry_past(played, evidence.findings)
        better, kept_by_better = _Contest(view, played, evidence, self._trials).winner()
        tried = len(evidence.guesses)
        is_decided = evidence.count_of(Verdict.UNKNOWN) < _MOST_UNDECIDED * tried
        is_enough = evidence.is_census or (tried >= at_first and is_decided)
        is_thorough = is_enough and not self._trials.budget.is_spent
        kept = evidence.count_of(Verdict.WINNABLE)
        return Weighed(better, tried, kept, kept_by_better, is_thorough)

    def _try_on_all(self, everything: list[Position], played: Move) -> _Evidence:
        self._pool = GuessPool()
        decided = self._top_up(iter(everything), len(everything))
        findings = [self._trials.after(guess, played) for guess in self._pool]
        return _Evidence(self._pool.guesses, findings, is_census=decided == len(everything))

    def _try_on_some(self, view: View, played: Move, stages: list[int]) -> _Evidence:
        self._pool.narrow_to(position_of(view))
        drawn = random_guesses(position_of(view), unseen_of(view), self._rng)
        evidence = _Evidence(self._pool.guesses, [], is_census=False)
        for wanted in stages:
            self._top_up(drawn, wanted)
            untried = evidence.guesses[len(evidence.findings) :]
            evidence.findings.extend([self._trials.after(guess, played) for guess in untried])
            if evidence.count_of(Verdict.UNWINNABLE) < _LOSSES_TO_LOOK_CLOSER:
                break
        return evidence

    def _top_up(self, drawn: Iterator[Position], wanted: int) -> int:
        """Gives how many guesses were decided."""
        pool, budget = self._pool, self._trials.budget
        with budget.share(_SHARE_FOR_DRAWING):
            verdicts = pool.fill(
                itertools.islice(drawn, _DRAWS_PER_GUESS * wanted),
                self._trials.decide,
                lambda: len(pool) >= wanted or budget.is_spent,
            )
        return verdicts[Verdict.WINNABLE] + verdicts[Verdict.UNWINNABLE]


class _Contest:
    """A rival *saves* the guesses that only it keeps, and *drops* those that only it loses."""

    def __init__(
        self, view: View, played: Move, evidence: _Evidence, trials: BudgetedSearcher
    ) -> None:
        self._view, self._played, self._evidence, self._trials = view, played, evidence, trials
        self._lost = evidence.where(Verdict.UNWINNABLE)
        self._others = evidence.where(Verdict.WINNABLE, Verdict.UNKNOWN)
        self._rivals = _rivals(position_of(view), played, is_hopeless=not self._others)
        self._best_lead = 0

    def winner(self) -> tuple[Move | None, int]:
        """The rival with the greatest clear lead, if any has one, and how many guesses it keeps."""
        best, best_kept = None, 0
        for rival in self._worth_trying():
            if not self._may_be_beaten():
                break
            saved = self._kept_of(self._lost, rival)
            if not self._is_clear_lead(saved, dropped=0):
                continue
            kept = self._kept_of(self._others, rival)  # What is undecided counts against it.
            dropped = len(self._others) - kept
            if self._is_clear_lead(saved, dropped):
                best, best_kept, self._best_lead = rival, saved + kept, saved - dropped
        return best, best_kept

    def _worth_trying(self) -> list[Move]:
        masked, (tried, _, is_census) = position_of(self._view), self._evidence
        if is_census and len(tried) == 1 and self._lost:
            # The solver's own move comes first, since it gets somewhere.
            first = shorten_line(*tried[0], self._trials.budget.deadline)[0]
            return sorted(self._rivals, key=first.__ne__)
        if not (masked.engine.builds_are_final and self._others and self._may_be_beaten()):
            return self._rivals
        if is_census:
            return surely_better(tried, self._played, self._rivals, self._trials)
        unseen = unseen_of(self._view)
        return likely_better(masked, unseen, self._played, self._rivals, self._trials)

    def _may_be_beaten(self) -> bool:
        return self._is_clear_lead(saved=len(self._lost), dropped=0)

    def _is_clear_lead(self, saved: int, dropped: int) -> bool:
        lead = saved - dropped
        if lead <= self._best_lead or lead < _CLEAR_SHARE * len(self._evidence.guesses):
            return False
        chance_of_noise = _by_chance(saved, dropped) * len(self._rivals)
        return self._evidence.is_census or chance_of_noise <= _CHANCE_OF_NOISE

    def _kept_of(self, some: list[Guess], move: Move) -> int:
        return sum(self._trials.after(guess, move).verdict is Verdict.WINNABLE for guess in some)


def _rivals(masked: Position, played: Move, *, is_hopeless: bool) -> list[Move]:
    """A move that can be taken back keeps every guess, but only puts off the choice. So it is a
    rival only to a move that keeps none."""
    moves = [move for move in distinct_moves(masked, masked.legal_moves()) if move != played]
    moves.sort(key=lambda move: -heuristic_score(masked, move))
    real = [move for move in moves if not masked.is_idle(move)]
    return [move for move in real if is_hopeless or not reverse_move(masked, move)]


def _by_chance(ahead: int, behind: int) -> float:
    """The sign test: how often a fair coin would show a lead as large."""
    tosses = ahead + behind
    ways = sum(math.comb(tosses, heads) for heads in range(ahead, tosses + 1))
    return ways / (1 << tosses)
