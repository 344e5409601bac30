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
from ._learned import preferences, shortlist
from ._lookahead import Lookahead
from ._simple import SeenPositions, require_view, seeded

DEFAULT_SAMPLES, DEFAULT_POSITIONS = 32, 12_000
_DRAWS_PER_SAMPLE = 25
_TRUST_IN_NETWORK = 0.12  # What certainty on its part is worth, as a share of the guesses.


class SamplingBot:
    """Plays the move that does best over many guesses at the hidden cards, as the network sees it.

    :param samples: how many winnable guesses to keep. Where builds are final, it weighs 128 guesses
        for each, up to 16,384, and tests them only for knots. With several decks and nowhere to
        park a card, it tests four for each.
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
        self._sampler = Sampler(seeded(seed), self._samples)
        self._counter = KnotCounter(seeded(seed), self._samples)
        self._lookahead = Lookahead(b"", self._samples)
        self._max_positions = checked_max_positions(max_positions)
        self._timeout = None if timeout is None else checked_seconds(timeout)
        self._script: dict[Position, Move] = {}
        self._has_tried_to_finish = False

    def choose(self, view: View) -> Move | None:
        require_view(view)
        position, unseen = position_of(view), unseen_of(view)
        budget = Budget(self._max_positions, Deadline(self._timeout))
        fresh = self._sampler.memory.fresh_moves(position)
        if not (unseen or position in self._script or self._has_tried_to_finish):
            line = finishing_moves(view, timeout=self._timeout) or ()
            positions = itertools.accumulate(line, Position.after, initial=position)
            self._script = dict(zip(positions, line, strict=False))
            self._has_tried_to_finish = not line
        if position in self._script:
            return self._script.pop(position)
        if suits_knot_counting(position.engine):
            return self._counter.best_move(position, unseen, fresh, budget)
        if not position.engine.builds_are_final:
            return self._sampler.best_move(position, unseen, fresh, budget)
        if unseen != self._lookahead.unseen:
            self._lookahead = Lookahead(unseen, self._samples)
        return self._lookahead.best_move(position, budget)


class Sampler:
    """Where moves can be taken back: it keeps some winnable guesses from one move to the next."""

    def __init__(self, rng: random.Random, samples: int) -> None:
        self._rng, self._samples = rng, samples
        self.memory = SeenPositions()
        self._pool = GuessPool()
        # The unseen cards when a search last found no win. Another waits until one turns up.
        self._hopeless_with = b""

    def best_move(
        self, position: Position, unseen: bytes, moves: list[Move], budget: Budget
    ) -> Move | None:
        """The move that leaves the most guesses winnable, with a bonus for the network's choice."""
        liked = preferences(position, unseen, shortlist(position, moves, self._rng))
        favourite = next(iter(liked), None)
        if not unseen or unseen == self._hopeless_with or is_visibly_lost(position, unseen):
            return favourite
        pool, trials = self._pool, BudgetedSearcher(budget, max(1, budget.whole // 2))
        pool.narrow_to(position)
        if not pool:  # Searches are slow, so new guesses wait until all are gone.
            self._refill(position, unseen, trials)
        if not pool:
            return favourite
        return self._safest(self._without_dithering(position, liked), trials)

    def _refill(self, position: Position, unseen: bytes, trials: BudgetedSearcher) -> None:
        pool, budget = self._pool, trials.budget
        drawn = random_guesses(position, unseen, self._rng)
        with budget.share(1 / 2):
            pool.fill(
                itertools.islice(drawn, _DRAWS_PER_SAMPLE * self._samples),
                trials.decide,
                lambda: len(pool) >= self._samples or budget.is_spent,
            )
            if not (pool or budget.deadline.has_passed):
                self._hopeless_with = unseen

    def _without_dithering(self, position: Position, liked: dict[Move, float]) -> dict[Move, float]:
        """A move that can be taken back loses no guess, so it is tried only as part of a win."""
        if self.memory.is_circling:  # Guesses pull against each other: follow one to its end.
            del self._pool.guesses[1:]
            liked = {}
        useful = {
            move: liked[move] for move in liked if heuristic_score(position, move) > LAST_RESORT
        }
        for guess in self._pool:
            useful.setdefault(guess.line[0], 0.0)
        return useful

    def _safest(self, liked: dict[Move, float], trials: BudgetedSearcher) -> Move:
        best, best_score = next(iter(liked)), -1.0
        best_findings: list[SearchResult] = []
        for move, liking in liked.items():
            # It starts from keeping every guess, and is dropped once it cannot catch up.
            score, findings = len(self._pool) * (1 + _TRUST_IN_NETWORK * liking), []
            for guess in self._pool:
                if score <= best_score:
                    break
                findings.append(trials.onward_after(guess, move))
                score -= findings[-1].verdict is not Verdict.WINNABLE
            if score > best_score:
                best, best_score, best_findings = move, score, findings
        self._pool.carry_past(best, best_findings)
        return best
