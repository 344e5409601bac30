"""The bot that plays by a trained network, with no search."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence

from .._engine import Position, distinct_moves
from .._play import View, position_of, require_view, unseen_of
from .._values import TAIL_MOVE, Move
from ._features import Describer
from ._memory import Memory
from ._network import network_for
from ._simple import best_first, seeded

_SHORTLIST = 8


class LearnedBot:
    """Plays the move that the network likes best. The seed breaks ties in making a shortlist."""

    def __init__(self, *, seed: int = 0) -> None:
        self._rng = seeded(seed)
        self._memory = Memory()

    def choose(self, view: View) -> Move | None:
        require_view(view)
        position = position_of(view)
        moves = shortlist(position, self._memory.fresh_moves(position), self._rng)
        return next(iter(preferences(position, unseen_of(view), moves)), None)


def shortlist(position: Position, moves: list[Move], rng: random.Random) -> list[Move]:
    """The moves worth describing. Wasp can offer a hundred, nearly all pointless."""
    moves = distinct_moves(position, moves)
    if len(moves) <= _SHORTLIST or position.engine.builds_are_final:
        return moves
    best = best_first(position, moves, rng)[:_SHORTLIST]
    return [move for move in moves if move in best or move is TAIL_MOVE]


def preferences(position: Position, unseen: bytes, moves: Sequence[Move]) -> dict[Move, float]:
    """The network's probability for each of the moves, likeliest first."""
    if len(moves) < 2:
        return dict.fromkeys(moves, 1.0)
    network, describer = network_for(position.engine), Describer(position, unseen)
    scores = {move: network.score(describer.row(move)) for move in moves}
    ranked = sorted(moves, key=scores.__getitem__, reverse=True)
    weights = [math.exp(scores[move] - scores[ranked[0]]) for move in ranked]
    total = sum(weights)
    return {move: weight / total for move, weight in zip(ranked, weights, strict=True)}
