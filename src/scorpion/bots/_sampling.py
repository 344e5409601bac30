"""The bot that tries each move against many guesses at the hidden cards."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from .._engine import Position, distinct_moves
from .._play import View, position_of, require_view, state_of, unseen_of
from .._values import TAIL_MOVE, Deadline, Move, checked_seconds, whole_number
from ..solver import finishing_moves
from ..solver._door import checked_max_positions, guesses, ways_to_deal
from ._memory import Memory
from ._merit import LAST_RESORT, merit
from ._simple import best_first, seeded
from ._worlds import Work, World

_MOST_SEATINGS = 8
_DRAWS_PER_SAMPLE = 25

_Plan = tuple[Move, ...]


class SamplingBot:
    """Plays the move that keeps the most guesses winnable; among equals, the usual advice.

    :param samples: how many winnable guesses to keep.
    :param max_positions: how many positions to search for one move, while cards are hidden.
    """

    def __init__(
        self,
        *,
        seed: int = 0,
        samples: int = 32,
        max_positions: int = 12_000,
        timeout: float | None = None,
    ) -> None:
        self._timeout = checked_seconds(timeout)
        self._rng = seeded(seed)
        self._samples = whole_number(samples, "samples", 1)
        self._max_positions = checked_max_positions(max_positions)
        self._memory = Memory()
        self._worlds: list[World] = []
        # The unseen cards when a search last found no win. Another waits until one turns up.
        self._hopeless_with: bytes | None = None
        self._script: dict[View, Move] = {}

    def choose(self, view: View) -> Move | None:
        require_view(view)
        fresh = self._memory.fresh_moves(position_of(view))
        if view in self._script:
            return self._script.pop(view)
        plan = self._plan(view, best_first(position_of(view), fresh, self._rng))
        if not plan:
            return None
        state = state_of(next(guesses(position_of(view), unseen_of(view), self._rng)))
        for move, following in itertools.pairwise(plan):
            state = state.apply(move)
            self._script[state.view()] = following
        return plan[0]

    def _plan(self, view: View, moves: list[Move]) -> _Plan:
        """The next move, with those that belong with it."""
        position = position_of(view)
        unseen, quick = unseen_of(view), position.engine.builds_are_final
        fallback = tuple(moves[:1])
        if unseen == self._hopeless_with:
            return fallback
        if not unseen:
            line = finishing_moves(view, timeout=self._timeout)
            self._hopeless_with = None if line else unseen
            return line or fallback
        plans = list(_plans(position, moves))
        if quick and len(plans) < 2:
            return fallback

        # Half the work may go on new guesses. Slow searches get new ones only when all are gone.
        half = (self._max_positions + 1) // 2
        work = Work(half, max(1, half // 10) if quick else half, Deadline(self._timeout))
        self._worlds = [world for world in self._worlds if world.position.masked() == position]
        if quick or not self._worlds:
            self._top_up(view, work)
        if not self._worlds:
            self._hopeless_with = unseen
            return fallback
        work.left += self._max_positions - half
        if not quick:
            plans = self._without_dithering(position, plans)
        plan, self._worlds = self._safest(plans, work)
        return plan

    def _without_dithering(self, position: Position, plans: list[_Plan]) -> list[_Plan]:
        """A move that can be taken back loses no guess, so it is tried only as part of a win."""
        if self._memory.is_circling:  # Guesses pull against each other: follow one to its end.
            del self._worlds[1:]
            plans = []
        useful = [plan for plan in plans if merit(position, plan[0]) > LAST_RESORT]
        return list(dict.fromkeys([*useful, *((world.line[0],) for world in self._worlds)]))

    def _top_up(self, view: View, work: Work) -> None:
        for guess in itertools.islice(
            guesses(position_of(view), unseen_of(view), self._rng),
            _DRAWS_PER_SAMPLE * self._samples,
        ):
            if len(self._worlds) >= self._samples or work.left <= 0:
                return
            if line := work.win(guess):
                self._worlds.append(World(guess, line))

    def _safest(self, plans: list[_Plan], work: Work) -> tuple[_Plan, list[World]]:
        best: tuple[_Plan, list[World]] = plans[0], []
        for plan in plans:
            kept: list[World] = []
            for tried, world in enumerate(self._worlds):
                if len(kept) + len(self._worlds) - tried <= len(best[1]):
                    break
                if after := world.after(plan, work):
                    kept.append(after)
            if len(kept) > len(best[1]):
                best = plan, kept
        return best


def _plans(position: Position, moves: list[Move]) -> Iterator[_Plan]:
    """Each move on its own, and the tail after each way of sliding kings into or out of its way."""
    for move in distinct_moves(position, moves):
        yield (move,)
        if move is TAIL_MOVE and position.engine.builds_are_final and b"" in position.columns:
            ways = itertools.islice(ways_to_deal(position), _MOST_SEATINGS)
            yield from (tuple(way) for way in ways if len(way) > 1)
