"""Whether another move was clearly better than the one played, by what the player could see."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from .._engine import Position, distinct_moves, way_back
from .._play import View, position_of, unseen_of
from .._values import Move
from ..bots._door import WonGuess, merit
from ..solver import Verdict
from ..solver._door import Finding, every_guess, guesses, tighten
from ._blind import likely_better, surely_better
from ._trials import Trials

_DRAWS_PER_WORLD = 25
_CLEAR_SHARE = 0.1  # Of the winnable guesses: how many more a better move must keep.
_CHANCE_OF_NOISE = 0.01


class Weighed(NamedTuple):
    #: A move that is clearly better, if there is one.
    better: Move | None
    #: How many winnable guesses were tried, and how many each of the two moves keeps.
    worlds: int
    kept: int
    kept_by_better: int
    #: Whether enough was tried to say that no move is clearly better.
    is_thorough: bool


class MoveWeigher:
    """Weighs a game's moves in order, carrying its guesses from each position to the next."""

    def __init__(self, trials: Trials) -> None:
        self._trials, self._rng = trials, random.Random(0)
        self._worlds: list[WonGuess] = []

    def weigh(self, view: View, played: Move, *, at_first: int, at_most: int) -> Weighed:
        """Try it on ``at_first`` winnable guesses, and on ``at_most`` if it loses any two."""
        masked, unseen, trials = position_of(view), unseen_of(view), self._trials
        everything = every_guess(masked, unseen, at_most)
        worlds = (
            []
            if everything
            else [world for world in self._worlds if world.position.masked() == masked]
        )
        drawn = iter(everything) if everything else guesses(masked, unseen, self._rng)
        afters: list[Finding] = []
        undecided = 0
        for wanted in (at_most,) if everything else sorted({at_first, at_most}):
            # Most of what is left is kept for trying the moves.
            with trials.budget.at_most((trials.budget.limit - trials.budget.spent + 2) // 3):
                undecided += self._top_up(worlds, drawn, wanted)
            afters += [trials.after(world, played) for world in worlds[len(afters) :]]
            if sum(after.verdict is Verdict.UNWINNABLE for after in afters) < 2:
                break
        self._worlds = [
            WonGuess(world.position.after(played), after.line)
            for world, after in zip(worlds, afters, strict=True)
            if after.line
        ]
        verdicts = [after.verdict for after in afters]
        is_census = everything is not None and not undecided
        better, kept_by_better = self._better_move(view, played, worlds, verdicts, is_census)
        enough = is_census or (
            len(worlds) >= at_first and 4 * verdicts.count(Verdict.UNKNOWN) < len(worlds)
        )
        kept = verdicts.count(Verdict.WINNABLE)
        return Weighed(
            better, len(worlds), kept, kept_by_better, enough and not trials.budget.is_spent
        )

    def _top_up(self, worlds: list[WonGuess], drawn: Iterator[Position], wanted: int) -> int:
        """Gives how many guesses were left undecided, counting 1 if the budget stopped it."""
        undecided = 0
        for guess in itertools.islice(drawn, _DRAWS_PER_WORLD * wanted):
            if len(worlds) >= wanted:
                break
            if self._trials.budget.is_spent:
                return undecided + 1
            verdict, line = self._trials.decide(guess)
            undecided += verdict is Verdict.UNKNOWN
            if line:
                worlds.append(WonGuess(guess, line))
        return undecided

    def _better_move(
        self,
        view: View,
        played: Move,
        worlds: list[WonGuess],
        verdicts: list[Verdict],
        is_census: bool,
    ) -> tuple[Move | None, int]:
        """The rival that gains most on the move played, if that is clear, and how many it keeps."""
        lost = [
            world
            for world, verdict in zip(worlds, verdicts, strict=True)
            if verdict is Verdict.UNWINNABLE
        ]
        others = [
            world
            for world, verdict in zip(worlds, verdicts, strict=True)
            if verdict is not Verdict.UNWINNABLE
        ]
        masked = position_of(view)
        rivals = _rivals(masked, played, is_hopeless=not others)
        if is_census and len(worlds) == 1 and lost:  # The solver's own move, which gets somewhere.
            first = tighten(*lost[0], self._trials.budget.deadline)[0]
            rivals.sort(key=first.__ne__)
        best, best_lead, best_kept = None, 0, 0

        def is_clear(saved: int, dropped: int) -> bool:
            is_large = saved - dropped >= max(_CLEAR_SHARE * len(worlds), best_lead + 1)
            return is_large and (
                is_census or _by_chance(saved, dropped) * len(rivals) <= _CHANCE_OF_NOISE
            )

        worth_trying = rivals
        if masked.engine.builds_are_final and others and is_clear(len(lost), 0):
            worth_trying = (
                surely_better(worlds, played, rivals, self._trials)
                if is_census
                else likely_better(masked, unseen_of(view), played, rivals, self._trials)
            )
        for rival in worth_trying:
            if not is_clear(len(lost), 0):
                break
            saved = self._kept(lost, rival)
            if is_clear(saved, 0):
                kept = self._kept(others, rival)  # What is undecided counts against the rival.
                if is_clear(saved, len(others) - kept):
                    best, best_lead, best_kept = rival, saved + kept - len(others), saved + kept
        return best, best_kept

    def _kept(self, worlds: list[WonGuess], move: Move) -> int:
        return sum(self._trials.after(world, move).verdict is Verdict.WINNABLE for world in worlds)


def _rivals(masked: Position, played: Move, *, is_hopeless: bool) -> list[Move]:
    """A move that can be taken back keeps every guess, but only puts off the choice. So it is a
    rival only to a move that keeps none."""
    moves = [move for move in distinct_moves(masked, masked.legal_moves()) if move != played]
    moves.sort(key=lambda move: -merit(masked, move))
    real = [move for move in moves if not masked.is_idle(move)]
    return [move for move in real if is_hopeless or not way_back(masked, move)]


def _by_chance(ahead: int, behind: int) -> float:
    """The sign test: how often a fair coin would show a lead as large."""
    tosses = ahead + behind
    ways = sum(math.comb(tosses, heads) for heads in range(ahead, tosses + 1))
    return ways / (1 << tosses)
