"""The bot that tries each move against many guesses at the hidden cards."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator

from .._engine import Position
from .._play import View, position_of, require_view, unseen_of
from .._values import (
    BETWEEN_COLUMNS,
    TAIL_MOVE,
    Deadline,
    Move,
    checked_seconds,
    route_of,
    whole_number,
)
from ..solver import Verdict, finishing_moves
from ..solver._door import (
    Budget,
    Searcher,
    checked_max_positions,
    guesses,
    is_plainly_lost,
    ways_to_deal,
)
from ._learned import preferences, shortlist
from ._memory import Memory
from ._merit import LAST_RESORT, count_blocked, merit
from ._simple import seeded
from ._worlds import World

DEFAULT_SAMPLES, DEFAULT_POSITIONS = 32, 12_000
_MOST_SEATINGS = 8
_DRAWS_PER_SAMPLE = 25
_TRUST_IN_NETWORK = 0.12  # What certainty on its part is worth, as a share of the guesses.
_SEARCHES_PER_BUDGET = 20  # Where builds are final, no one guess may take more than its share.

_Plan = tuple[Move, ...]


class SamplingBot:
    """Plays the move that keeps the most guesses winnable, with a bonus for the network's choice.

    :param samples: how many winnable guesses to keep.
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
        self._sampler = Sampler(seeded(seed), whole_number(samples, "samples", 1))
        self._max_positions = checked_max_positions(max_positions)
        self._timeout = None if timeout is None else checked_seconds(timeout)
        self._script: dict[Position, Move] = {}
        self._has_tried_to_finish = False

    def choose(self, view: View) -> Move | None:
        require_view(view)
        position, deadline = position_of(view), Deadline(self._timeout)
        fresh = self._sampler.memory.fresh_moves(position)
        if position in self._script:
            return self._script.pop(position)
        plan: _Plan = ()
        if not view.unseen and not self._has_tried_to_finish:
            plan = finishing_moves(view, timeout=self._timeout) or ()
            self._has_tried_to_finish = not plan
        plan = plan or self._sampler.plan(
            position, unseen_of(view), fresh, Budget(self._max_positions, deadline)
        )
        for move, following in itertools.pairwise(plan):  # None of these turns up a card.
            position = position.after(move)
            self._script[position] = following
        return plan[0] if plan else None


class Sampler:
    """Weighs the moves of a masked position, and keeps its guesses for the next."""

    def __init__(self, rng: random.Random, samples: int) -> None:
        self._rng, self._samples = rng, samples
        self.memory = Memory()
        self._worlds: list[World] = []
        # The unseen cards when a search last found no win. Another waits until one turns up.
        self._hopeless_with = b""

    def plan(self, position: Position, unseen: bytes, moves: list[Move], budget: Budget) -> _Plan:
        """The best of the moves, with any that belong with it."""
        liked = preferences(position, unseen, shortlist(position, moves, self._rng))
        favourite = tuple(liked)[:1]
        if not unseen or unseen == self._hopeless_with or is_plainly_lost(position, unseen):
            return favourite
        is_final = position.engine.builds_are_final
        searcher, most = (
            Searcher(),
            max(1, budget.limit // (_SEARCHES_PER_BUDGET if is_final else 2)),
        )

        def win(guess: Position) -> list[Move] | None:
            if budget.is_spent:
                return None
            verdict, line = searcher.decide(guess, budget, most)
            return line if verdict is Verdict.WINNABLE else None

        self._worlds = [world for world in self._worlds if world.position.masked() == position]
        plans = dict(_plans(position, liked))
        if is_final and (len(plans) < 2 or is_harmless(position, favourite[0])):
            self._worlds = [
                after for world in self._worlds if (after := world.after(favourite, lambda _: None))
            ]
            return favourite
        # Half the work may go on new guesses. Slow searches get new ones only when all are gone.
        if is_final or not self._worlds:
            with budget.at_most((budget.limit - budget.spent + 1) // 2):
                self._top_up(guesses(position, unseen, self._rng), win, budget)
        if not self._worlds:
            if not budget.deadline.has_passed:
                self._hopeless_with = unseen
            return favourite
        return self._safest(plans if is_final else self._without_dithering(position, plans), win)

    def _top_up(
        self,
        drawn: Iterator[Position],
        win: Callable[[Position], list[Move] | None],
        budget: Budget,
    ) -> None:
        for guess in itertools.islice(drawn, _DRAWS_PER_SAMPLE * self._samples):
            if len(self._worlds) >= self._samples or budget.is_spent:
                return
            if line := win(guess):
                self._worlds.append(World(guess, line))

    def _without_dithering(
        self, position: Position, plans: dict[_Plan, float]
    ) -> dict[_Plan, float]:
        """A move that can be taken back loses no guess, so it is tried only as part of a win."""
        if self.memory.is_circling:  # Guesses pull against each other: follow one to its end.
            del self._worlds[1:]
            plans = {}
        useful = {
            plan: liking for plan, liking in plans.items() if merit(position, plan[0]) > LAST_RESORT
        }
        for world in self._worlds:
            useful.setdefault((world.line[0],), 0.0)
        return useful

    def _safest(
        self, plans: dict[_Plan, float], win: Callable[[Position], list[Move] | None]
    ) -> _Plan:
        worlds, best, best_score = self._worlds, next(iter(plans)), -1.0
        for plan, liking in plans.items():
            # It starts from keeping every world, and is dropped once it cannot catch up.
            score, kept = len(worlds) * (1 + _TRUST_IN_NETWORK * liking), []
            for world in worlds:
                if score <= best_score:
                    break
                if after := world.after(plan, win):
                    kept.append(after)
                else:
                    score -= 1
            if score > best_score:
                best, best_score, self._worlds = plan, score, kept
        return best


def _plans(position: Position, liked: dict[Move, float]) -> Iterator[tuple[_Plan, float]]:
    """Each move on its own, and the tail after each way of sliding kings into or out of its way."""
    for move, liking in liked.items():
        yield (move,), liking
        if move is TAIL_MOVE and position.engine.builds_are_final and b"" in position.columns:
            ways = itertools.islice(ways_to_deal(position), _MOST_SEATINGS)
            yield from ((tuple(way), liking) for way in ways if len(way) > 1)


def is_harmless(position: Position, move: Move) -> bool:
    """Whether it is a build that blocks nothing and is clear of the tail. Such moves
    hardly ever lose a guess, so none is drawn for them."""
    kind, source, _, target = route_of(move)
    if kind != BETWEEN_COLUMNS or min(source, target) < len(position.tail):
        return False
    landing = position.columns[target]
    return bool(landing) and not count_blocked(
        position.engine, landing, position.moving_cards(move)
    )
