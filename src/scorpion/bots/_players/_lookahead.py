"""Scores whole lines of play up to the next card turned up, where builds are final.

Until a card turns up the player learns nothing, so a line is the same in every guess. A line's
score is the share of the guesses that it leaves without a knot, times the network's estimate at its
end.
"""

from __future__ import annotations

import heapq
import itertools
from typing import NamedTuple

from ..._engine._position import Position
from ..._values._moves import Move
from ...solver._budget import Budget
from .._features._knot_risks import KnotRisks
from ._learned import WinEstimate, win_estimates

# The solver searches about this many positions in the time that it takes to score one move.
_POSITIONS_PER_MOVE = 80
_GUESSES_PER_SAMPLE = 128
_MAX_GUESSES = 16_384
# A line is followed until its moves have together fallen this far short of the network's choices.
_MAX_SHORTFALL = 0.2
_SHORTFALL_PER_MOVE = 0.008


class _Option(NamedTuple):
    estimate: WinEstimate
    #: The position after the move, or None if the move shows a card or wins.
    after: Position | None


class Lookahead:
    """Scores lines of play. Its cache is valid for as long as the same cards are unseen."""

    def __init__(self, unseen: bytes, samples: int) -> None:
        self.unseen = unseen
        self._knot_risks = KnotRisks(unseen, min(_GUESSES_PER_SAMPLE * samples, _MAX_GUESSES))
        self._options: dict[Position, dict[Move, _Option]] = {}

    def best_move(self, start: Position, budget: Budget) -> Move | None:
        moves = start.legal_moves()
        if len(moves) == 1:
            return moves[0]
        chances = self.chances(start, budget)
        return max(chances, key=chances.__getitem__, default=None)

    def chances(self, start: Position, budget: Budget) -> dict[Move, float]:
        """Return the chance of a win after each candidate move, without seeing hidden cards."""
        self._explore(start, budget)
        known: dict[Position, float] = {}
        return {move: self._chance(option, known) for move, option in self._options[start].items()}

    def _explore(self, start: Position, budget: Budget) -> None:
        """Score the moves of the positions ahead, the most promising lines first."""
        order = itertools.count()
        queue = [(0.0, next(order), start)]
        seen: set[Position] = set()
        while queue and not (seen and budget.is_spent):
            shortfall, _, position = heapq.heappop(queue)
            if position in seen:
                continue
            seen.add(position)
            options = self._options_at(position, budget)
            best = max((option.estimate.chance for option in options), default=0.0)
            close = [option for option in options if best - option.estimate.chance < _MAX_SHORTFALL]
            if position == start and len(close) < 2:
                return
            for estimate, after in close:
                further = shortfall + best - estimate.chance + _SHORTFALL_PER_MOVE
                if after and further < _MAX_SHORTFALL:
                    heapq.heappush(queue, (further, next(order), after))

    def _options_at(self, position: Position, budget: Budget) -> list[_Option]:
        if position not in self._options:
            self._options[position] = options = {}
            for move, estimate in win_estimates(position, self._knot_risks).items():
                after = position.after(move)
                ends_line = move.target is None or after.face_down < position.face_down
                options[move] = _Option(estimate, None if ends_line or after.is_won else after)
            budget.count(_POSITIONS_PER_MOVE * len(options))
        return list(self._options[position].values())

    def _chance(self, option: _Option, chances: dict[Position, float]) -> float:
        estimate, after = option
        if after is None or after not in self._options:
            return estimate.chance
        if after not in chances:
            following = [self._chance(other, chances) for other in self._options[after].values()]
            chances[after] = max(following, default=0.0)
        return estimate.kept * chances[after]
