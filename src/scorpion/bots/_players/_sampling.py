"""The bot that tries each move against many guesses at the hidden cards."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from ..._engine._position import Position
from ..._play._position_base import position_of
from ..._play._view import View, unseen_of
from ..._values._checks import whole_number
from ..._values._deadline import Deadline, checked_seconds
from ..._values._moves import Move
from ...solver import finishing_moves
from ...solver._budget import Budget, checked_max_positions
from ._knot_counting import KnotCounter, suits_knot_counting
from ._learned import LearnedBot
from ._lookahead import Lookahead
from ._planner import planned_line
from ._simple import SeenPositions, require_view, seeded_rng

DEFAULT_SAMPLES = 32
DEFAULT_POSITIONS = 12_000


class SamplingBot:
    """Plays the moves that do best over many guesses at the hidden cards.

    :param seed: the seed for drawing guesses and breaking ties.
    :param samples: the number of guesses grows in proportion to this.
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
        self._rng, self._memory = seeded_rng(seed), SeenPositions()
        self._counter = KnotCounter(seeded_rng(seed), self._samples)
        self._lookahead = Lookahead(b"", self._samples)
        self._max_positions = checked_max_positions(max_positions)
        self._timeout = None if timeout is None else checked_seconds(timeout)
        # This holds the move for each position ahead, in a planned line or in the solver's win.
        self._script: dict[Position, Move] = {}
        self._has_tried_to_finish = False
        self._network = LearnedBot(seed=seed)
        # These cards were unseen when a search last found no line.
        self._no_line_with: bytes | None = None

    def choose(self, view: View) -> Move | None:
        require_view(view)
        position, unseen = position_of(view), unseen_of(view)
        budget = Budget(self._max_positions, Deadline(self._timeout))
        if not (unseen or position in self._script or self._has_tried_to_finish):
            self._set_script(position, finishing_moves(view, timeout=self._timeout) or ())
            self._has_tried_to_finish = not self._script
        if position in self._script:
            return self._script.pop(position)
        if suits_knot_counting(position.engine):
            moves = self._memory.unvisited_moves(position)
            return self._counter.best_move(position, unseen, moves, budget)
        if not position.engine.builds_are_final:
            return self._planned_move(view, budget)
        if unseen != self._lookahead.unseen:
            self._lookahead = Lookahead(unseen, self._samples)
        return self._lookahead.best_move(position, budget)

    def _planned_move(self, view: View, budget: Budget) -> Move | None:
        """Plan a line. If the search finds none, the network plays until a card turns up."""
        position, unseen = position_of(view), unseen_of(view)
        if unseen != self._no_line_with:
            line = planned_line(position, unseen, self._samples, self._rng, budget)
            self._set_script(position, line)
            if self._script:
                return self._script.pop(position)
            self._no_line_with = unseen
        return self._network.choose(view)

    def _set_script(self, position: Position, line: Sequence[Move]) -> None:
        positions = itertools.accumulate(line, Position.after, initial=position)
        self._script = dict(zip(positions, line, strict=False))
