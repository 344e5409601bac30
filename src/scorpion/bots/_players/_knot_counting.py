"""Chooses the move that makes a knot in the fewest guesses.

The method is for rules with several decks and no cell or empty column to park a card in. Under
those rules, hundreds of guesses can be tested for knots in the time that it takes to solve one.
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
from ...solver import Verdict
from ...solver._budget import Budget
from ...solver._guesses import GuessPool, random_guesses
from ...solver._proofs._twins import TwinReachability
from ...solver._search._searcher import SearchResult
from ._gain_search import GainSearch, is_gain
from ._learned import move_probabilities, shortlist

_GUESSES_PER_SAMPLE = 4
_DRAWS_PER_GUESS = 8
_SHORTLIST_SIZE = 20
_FEW_HIDDEN = 16  # Below this, the thorough test is worth four times the time of the quick one.
_NETWORK_WEIGHT = 0.001  # The share of the guesses that a unit of its log-probability is worth.
_MIN_PROBABILITY = 1e-5
_KNOTTED, _UNKNOTTED = SearchResult(Verdict.UNWINNABLE, []), SearchResult(Verdict.UNKNOWN, [])


def suits_knot_counting(engine: Engine) -> bool:
    """Return whether to count knots. With one deck, solving wins as often and is quicker."""
    return engine.rules.decks > 1 and not engine.can_park


class _Outcome(NamedTuple):
    #: The guesses that a move knots, plus a penalty, in guesses, for a low network probability.
    cost: float
    knotted: set[Position]


class KnotCounter:
    """Chooses moves by counting knots. It keeps its guesses until a card turns up."""

    def __init__(self, rng: random.Random, samples: int) -> None:
        self._rng, self._wanted = rng, _GUESSES_PER_SAMPLE * samples
        self._pool = GuessPool(keeps=Verdict.UNKNOWN)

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
        pool = self._pool
        size_before = len(pool)
        pool.narrow_to(position)
        if not pool or len(pool) < size_before:  # A card has turned up, and ruled most guesses out.
            self._refill(position, unseen, is_thorough, budget)
        weight = _NETWORK_WEIGHT * len(pool)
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
        knotted = cheapest.knotted
        pool.apply_move(best, [_KNOTTED if guess in knotted else _UNKNOTTED for guess, _ in pool])
        return best

    def _evaluate(
        self, move: Move, cost: float, to_beat: float, is_thorough: bool, budget: Budget
    ) -> _Outcome | None:
        """Add the guesses that the move knots to ``cost``, stopping at ``to_beat``.

        Return None if the budget runs out.
        """
        knotted = set()
        for guess, copies in Counter(guess.position for guess in self._pool).items():
            if cost >= to_beat:
                break
            if budget.is_spent:
                return None
            if _is_knotted(guess.after(move), is_thorough, budget):
                knotted.add(guess)
                cost += copies
        return _Outcome(cost, knotted)

    def _refill(self, position: Position, unseen: bytes, is_thorough: bool, budget: Budget) -> None:
        pool = self._pool
        pool.guesses.clear()
        unknotted: set[Position] = set()

        def test(guess: Position) -> SearchResult:
            if guess not in unknotted and _is_knotted(guess, is_thorough, budget):
                return _KNOTTED
            unknotted.add(guess)
            return _UNKNOTTED

        drawn = random_guesses(position, unseen, self._rng)
        pool.fill(
            itertools.islice(drawn, _DRAWS_PER_GUESS * self._wanted),
            test,
            lambda: len(pool) == self._wanted or budget.is_spent,
        )


def _is_knotted(guess: Position, is_thorough: bool, budget: Budget) -> bool:
    budget.count(1)
    twins = TwinReachability(*guess)
    return twins.is_lost() if is_thorough else twins.has_knot()
