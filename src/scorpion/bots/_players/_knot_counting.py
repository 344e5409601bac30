"""Choosing a move by how many guesses it knots, for several decks and nowhere to park a card.

There, hundreds of guesses can be tested for knots in the time that it takes to solve one.
"""

from __future__ import annotations

import itertools
import math
import random
from collections import Counter
from typing import NamedTuple

from ..._engine import Engine, Position
from ..._values import Move
from ...solver._door import Budget, Twins, guesses
from ._gains import Pathfinder, is_gain
from ._learned import preferences, shortlist

_GUESSES_PER_SAMPLE, _DRAWS_PER_GUESS = 4, 8
_SHORTLIST = 20
_FEW_HIDDEN = 16  # Below this, the thorough test is worth four times the time of the quick one.
_TRUST_IN_NETWORK = 0.001  # The share of the guesses that a unit of its log-probability is worth.
_LEAST_LIKING = 1e-5


def suits_knot_counting(engine: Engine) -> bool:
    """With one deck, solving the guesses wins as often and is quicker."""
    return engine.rules.decks > 1 and not engine.can_park


class _Outcome(NamedTuple):
    #: The guesses that a move knots, plus the network's dislike of it, counted in guesses.
    cost: float
    kept: Counter[Position]


class KnotCounter:
    """Keeps its guesses from one move to the next, until a card turns up."""

    def __init__(self, rng: random.Random, samples: int) -> None:
        self._rng, self._wanted = rng, _GUESSES_PER_SAMPLE * samples
        self._guesses: Counter[Position] = Counter()

    def best_move(
        self, position: Position, unseen: bytes, moves: list[Move], budget: Budget
    ) -> Move | None:
        """The move that knots the fewest guesses. The network settles near ties."""
        if not moves:
            return Pathfinder(unseen, budget).towards_gain(position)
        liked = preferences(position, unseen, shortlist(position, moves, self._rng, _SHORTLIST))
        best = next(iter(liked))
        if not unseen:
            return best
        is_thorough = len(unseen) < _FEW_HIDDEN
        if not self._guesses or next(iter(self._guesses)).masked() != position:
            self._draw(position, unseen, is_thorough, budget)
        trust = _TRUST_IN_NETWORK * self._guesses.total()
        cheapest = _Outcome(math.inf, self._guesses)
        for move, liking in liked.items():
            dislike = -trust * math.log(liking + _LEAST_LIKING)
            if is_gain(position, move):
                outcome = self._try(move, dislike, cheapest.cost, is_thorough, budget)
            else:  # It can be taken back, so it knots nothing.
                outcome = _Outcome(dislike, self._guesses)
            if outcome is None:
                return best
            if outcome.cost < cheapest.cost:
                best, cheapest = move, outcome
        self._guesses = Counter(guess.after(best) for guess in cheapest.kept.elements())
        return best

    def _try(
        self, move: Move, cost: float, to_beat: float, is_thorough: bool, budget: Budget
    ) -> _Outcome | None:
        """Add the guesses that it knots to its cost, up to ``to_beat``. None if out of budget."""
        kept = self._guesses.copy()
        for guess in self._guesses:
            if cost >= to_beat:
                break
            if budget.is_spent:
                return None
            if _is_knotted(guess.after(move), is_thorough, budget):
                cost += kept.pop(guess)
        return _Outcome(cost, kept)

    def _draw(self, position: Position, unseen: bytes, is_thorough: bool, budget: Budget) -> None:
        kept = self._guesses = Counter[Position]()
        drawn = guesses(position, unseen, self._rng)
        for guess in itertools.islice(drawn, _DRAWS_PER_GUESS * self._wanted):
            if kept.total() == self._wanted or budget.is_spent:
                return
            if guess in kept or not _is_knotted(guess, is_thorough, budget):
                kept[guess] += 1


def _is_knotted(guess: Position, is_thorough: bool, budget: Budget) -> bool:
    budget.spent += 1
    twins = Twins(*guess)
    return twins.is_lost() if is_thorough else twins.has_knot()
