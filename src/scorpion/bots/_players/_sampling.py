"""The bot that tries each move against many guesses at the hidden cards."""

from __future__ import annotations

import itertools
import random

from ..._engine._position import Position
from ..._play._position_base import position_of
from ..._play._view import View, unseen_of
from ..._values._checks import whole_number
from ..._values._deadline import Deadline, checked_seconds
from ..._values._moves import Move
from ...solver import Verdict, finishing_moves
from ...solver._budget import Budget, checked_max_positions
from ...solver._guesses import BudgetedSearcher, GuessPool, random_guesses
from ...solver._search._searcher import SearchResult
from ...solver._visible_losses import is_visibly_lost
from .._features._heuristic import LAST_RESORT, heuristic_score
from ._knot_counting import KnotCounter, suits_knot_counting
from ._learned import move_probabilities, shortlist
from ._lookahead import Lookahead
from ._simple import SeenPositions, require_view, seeded_rng

DEFAULT_SAMPLES = 32
DEFAULT_POSITIONS = 12_000
_DRAWS_PER_SAMPLE = 25
_NETWORK_WEIGHT = 0.12  # The share of the guesses that a network probability of 1 is worth.


class SamplingBot:
    """Plays the move that does best over many guesses at the hidden cards, guided by the network.

    :param seed: the seed for drawing guesses and breaking ties.
    :param samples: how many winnable guesses to keep. Where builds are final, it uses 128 guesses
        for each sample, up to 16,384, and tests them only for knots. With several decks and
        nowhere to park a card, it tests four guesses for each sample.
    :param max_positions: how many positions to search for one move, while cards are hidden.
    :param timeout: how many seconds one move may take.
    """

    def __init__(
        self,
        *,
        seed: int = 0,
        samples: int = DEFAULT_SAMPLES,
        max_positions: int = DEFAULT_POSITIONS,
        timeout: float | None = None,
    ) -> None:
        self._samples = whole_number(samples, "samples", 1)
        self._sampler = Sampler(seeded_rng(seed), self._samples)
        self._counter = KnotCounter(seeded_rng(seed), self._samples)
        self._lookahead = Lookahead(b"", self._samples)
        self._max_positions = checked_max_positions(max_positions)
        self._timeout = None if timeout is None else checked_seconds(timeout)
        # Once nothing is hidden, this holds the solver's winning move for each position ahead.
        self._script: dict[Position, Move] = {}
        self._has_tried_to_finish = False

    def choose(self, view: View) -> Move | None:
        require_view(view)
        position, unseen = position_of(view), unseen_of(view)
        budget = Budget(self._max_positions, Deadline(self._timeout))
        moves = self._sampler.memory.unvisited_moves(position)
        if not (unseen or position in self._script or self._has_tried_to_finish):
            line = finishing_moves(view, timeout=self._timeout) or ()
            positions = itertools.accumulate(line, Position.after, initial=position)
            self._script = dict(zip(positions, line, strict=False))
            self._has_tried_to_finish = not line
        if position in self._script:
            return self._script.pop(position)
        if suits_knot_counting(position.engine):
            return self._counter.best_move(position, unseen, moves, budget)
        if not position.engine.builds_are_final:
            return self._sampler.best_move(position, unseen, moves, budget)
        if unseen != self._lookahead.unseen:
            self._lookahead = Lookahead(unseen, self._samples)
        return self._lookahead.best_move(position, budget)


class Sampler:
    """Chooses moves by solving guesses, where moves can be taken back.

    The sampler keeps its winnable guesses from one move to the next.
    """

    def __init__(self, rng: random.Random, samples: int) -> None:
        self._rng, self._samples = rng, samples
        self.memory = SeenPositions()
        self._pool = GuessPool()
        # The cards that were unseen when a search last found no win. The next search waits until
        # a card turns up.
        self._hopeless_with = b""

    def best_move(
        self, position: Position, unseen: bytes, moves: list[Move], budget: Budget
    ) -> Move | None:
        """Return the move that keeps most guesses winnable, with a bonus from the network."""
        probabilities = move_probabilities(position, unseen, shortlist(position, moves, self._rng))
        favourite = next(iter(probabilities), None)
        if not unseen or unseen == self._hopeless_with or is_visibly_lost(position, unseen):
            return favourite
        pool, searcher = self._pool, BudgetedSearcher(budget, max(1, budget.whole // 2))
        pool.narrow_to(position)
        if not pool:  # Searches are slow, so new guesses wait until all are gone.
            self._refill(position, unseen, searcher)
        if not pool:
            return favourite
        return self._safest(self._useful_moves(position, probabilities), searcher)

    def _refill(self, position: Position, unseen: bytes, searcher: BudgetedSearcher) -> None:
        pool, budget = self._pool, searcher.budget
        drawn = random_guesses(position, unseen, self._rng)
        with budget.share(1 / 2):
            pool.fill(
                itertools.islice(drawn, _DRAWS_PER_SAMPLE * self._samples),
                searcher.decide,
                lambda: len(pool) >= self._samples or budget.is_spent,
            )
            if not (pool or budget.deadline.has_passed):
                self._hopeless_with = unseen

    def _useful_moves(
        self, position: Position, probabilities: dict[Move, float]
    ) -> dict[Move, float]:
        """Return the moves that are worth testing, with their probabilities.

        A move that can be taken back loses no guess and would always look safe, so such a move is
        included only if it starts a winning line.
        """
        if self.memory.is_circling:  # The guesses disagree, so follow just one to its end.
            del self._pool.guesses[1:]
            probabilities = {}
        useful = {
            move: probabilities[move]
            for move in probabilities
            if heuristic_score(position, move) > LAST_RESORT
        }
        for guess in self._pool:
            useful.setdefault(guess.line[0], 0.0)
        return useful

    def _safest(self, probabilities: dict[Move, float], searcher: BudgetedSearcher) -> Move:
        best, best_score = next(iter(probabilities)), -1.0
        best_results: list[SearchResult] = []
        for move, probability in probabilities.items():
            # The score starts as if every guess stays winnable. Testing stops once it cannot win.
            score = len(self._pool) * (1 + _NETWORK_WEIGHT * probability)
            results = []
            for guess in self._pool:
                if score <= best_score:
                    break
                results.append(searcher.decide_after_without_reversing(guess, move))
                score -= results[-1].verdict is not Verdict.WINNABLE
            if score > best_score:
                best, best_score, best_results = move, score, results
        self._pool.apply_move(best, best_results)
        return best
