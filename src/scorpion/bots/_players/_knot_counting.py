"""Chooses the move that makes a knot in the fewest guesses.

The method is for rules with several decks and no cell or empty column to park a card in.
"""

from __future__ import annotations

import itertools
import math
import random
from collections import Counter
from typing import NamedTuple

from ..._engine._engine import Engine
from ..._engine._position import Position
from ..._values._moves import Move
from ...solver._budget import Budget
from ...solver._guesses import random_guesses
from ...solver._proofs._twins import TwinReachability
from ._gain_search import GainSearch, is_gain
from ._learned import move_probabilities, shortlist

_GUESSES_PER_SAMPLE = 4
_DRAWS_PER_GUESS = 8
_SHORTLIST_SIZE = 20
_FEW_HIDDEN = 16  # Below this, the thorough test is worth four times the time of the quick one.
_NETWORK_WEIGHT = 0.001  # The share of the guesses that a unit of its log-probability is worth.
_MIN_PROBABILITY = 1e-5


def suits_knot_counting(engine: Engine) -> bool:
    """Return whether to count knots. With one deck, planning whole lines wins more."""
    return engine.rules.decks > 1 and not engine.can_park


class _Outcome(NamedTuple):
    #: The guesses that a move knots, plus a penalty, in guesses, for a low network probability.
    cost: float
    knotted: set[Position]


class KnotCounter:
    """Chooses moves by counting knots. It keeps its guesses until a card turns up."""

    def __init__(self, rng: random.Random, samples: int) -> None:
        self._rng, self._wanted = rng, _GUESSES_PER_SAMPLE * samples
        #: The guesses that have no knot.
        self._guesses: list[Position] = []

    def best_move(
        self, position: Position, unseen: bytes, moves: list[Move], budget: Budget
    ) -> Move | None:
        """Return the move that knots the fewest guesses. The network breaks near ties."""
        if not moves:
            return GainSearch(unseen, budget).towards_gain(position)
        probabilities = move_probabilities(
            position, unseen, shortlist(position, moves, self._rng, _SHORTLIST_SIZE)
        )
        best = next(iter(probabilities))
        if not unseen:
            return best
        is_thorough = len(unseen) < _FEW_HIDDEN
        # When a card turns up, it rules most guesses out.
        if not self._guesses or any(guess.masked() != position for guess in self._guesses):
            self._guesses = self._draw(position, unseen, is_thorough, budget)
        weight = _NETWORK_WEIGHT * len(self._guesses)
        cheapest = _Outcome(math.inf, set())
        for move, probability in probabilities.items():
            penalty = -weight * math.log(probability + _MIN_PROBABILITY)
            if is_gain(position, move):
                outcome = self._evaluate(move, penalty, cheapest.cost, is_thorough, budget)
            else:  # The move can be taken back, so it knots nothing.
                outcome = _Outcome(penalty, set())
            if outcome is None:
                return best
            if outcome.cost < cheapest.cost:
                best, cheapest = move, outcome
        self._guesses = [each.after(best) for each in self._guesses if each not in cheapest.knotted]
        return best

    def _evaluate(
        self, move: Move, cost: float, to_beat: float, is_thorough: bool, budget: Budget
    ) -> _Outcome | None:
        """Add the guesses that the move knots to ``cost``, stopping at ``to_beat``.

        Return None if the budget runs out.
        """
        knotted = set()
        for guess, copies in Counter(self._guesses).items():
            if cost >= to_beat:
                break
            if budget.is_spent:
                return None
            if _is_knotted(guess.after(move), is_thorough, budget):
                knotted.add(guess)
                cost += copies
        return _Outcome(cost, knotted)

    def _draw(
        self, position: Position, unseen: bytes, is_thorough: bool, budget: Budget
    ) -> list[Position]:
        unknotted: list[Position] = []
        drawn = random_guesses(position, unseen, self._rng)
        for guess in itertools.islice(drawn, _DRAWS_PER_GUESS * self._wanted):
            if len(unknotted) == self._wanted or budget.is_spent:
                break
            if guess in unknotted or not _is_knotted(guess, is_thorough, budget):
                unknotted.append(guess)
        return unknotted


def _is_knotted(guess: Position, is_thorough: bool, budget: Budget) -> bool:
    budget.count(1)
    twins = TwinReachability(*guess)
    return twins.is_lost() if is_thorough else twins.has_knot()
