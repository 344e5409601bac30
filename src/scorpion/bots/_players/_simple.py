"""The two bots that do not search."""

from __future__ import annotations

import random

from ..._engine._position import Position
from ..._play._position_base import position_of
from ..._play._view import View
from ..._values._checks import require, whole_number
from ..._values._moves import Move
from .._features._merit import merit
from ._memory import Memory


def seeded(seed: int) -> random.Random:
    return random.Random(whole_number(seed, "seed", 0))


class RandomBot:
    """Plays any move that is not idle and leads somewhere new."""

    def __init__(self, *, seed: int = 0) -> None:
        self._rng = seeded(seed)
        self._memory = Memory()

    def choose(self, view: View) -> Move | None:
        require_view(view)
        moves = self._memory.fresh_moves(position_of(view))
        return self._rng.choice(moves) if moves else None


class GreedyBot:
    """Plays the move that the usual advice likes best. The seed breaks ties."""

    def __init__(self, *, seed: int = 0) -> None:
        self._rng = seeded(seed)
        self._memory = Memory()

    def choose(self, view: View) -> Move | None:
        require_view(view)
        moves = best_first(
            position_of(view), self._memory.fresh_moves(position_of(view)), self._rng
        )
        return moves[0] if moves else None


def best_first(position: Position, moves: list[Move], rng: random.Random) -> list[Move]:
    if len(moves) < 2:
        return moves
    return sorted(moves, key=lambda move: -merit(position, move) - rng.random())


def require_view(view: object) -> None:
    """A bot takes only a view, so that code written for one bot can hand none the hidden cards."""
    require(view, View, "a View, such as game.view()")
