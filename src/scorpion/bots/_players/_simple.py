"""The two bots that do not search, and the parts that all built-in bots share."""

from __future__ import annotations

import random

from ..._engine._engine import is_idle
from ..._engine._packing import count_face_down
from ..._engine._position import Position
from ..._engine._symmetry import position_key
from ..._play._position_base import position_of
from ..._play._view import View
from ..._values._checks import require, whole_number
from ..._values._moves import Move
from .._features._heuristic import heuristic_score

# Progress means turning up a card, dealing the tail or finishing a run.
_MAX_MOVES_WITHOUT_PROGRESS = 150


class SeenPositions:
    """Remembers the positions since the last progress, so that a bot does not repeat them."""

    def __init__(self) -> None:
        self._seen: set[bytes] = set()
        self._stage = (-1, -1)
        self._waited = 0

    def unvisited_moves(self, position: Position) -> list[Move]:
        """Record the position, and return the moves that are not idle and lead somewhere new."""
        engine, columns, spare = position
        moves = [m for m in engine.legal_moves(columns, spare) if not is_idle(columns, m)]
        if engine.builds_are_final:
            return moves
        stage = count_face_down(b"".join(columns) + spare), position.cards_in_play
        if stage != self._stage:
            self._stage, self._waited = stage, 0
            self._seen.clear()
        self._waited += 1
        self._seen.add(position_key(engine, columns, spare))
        if self._waited > _MAX_MOVES_WITHOUT_PROGRESS:
            return [move for move in moves if move.target is None]
        return [
            move
            for move in moves
            if position_key(engine, *engine.play(columns, spare, move)) not in self._seen
        ]


def seeded_rng(seed: int) -> random.Random:
    return random.Random(whole_number(seed, "seed", 0))


class RandomBot:
    """Plays any move that is not idle and leads somewhere new."""

    def __init__(self, *, seed: int = 0) -> None:
        self._rng = seeded_rng(seed)
        self._memory = SeenPositions()

    def choose(self, view: View) -> Move | None:
        require_view(view)
        moves = self._memory.unvisited_moves(position_of(view))
        return self._rng.choice(moves) if moves else None


class GreedyBot:
    """Plays the move that the usual advice likes best. The seed breaks ties."""

    def __init__(self, *, seed: int = 0) -> None:
        self._rng = seeded_rng(seed)
        self._memory = SeenPositions()

    def choose(self, view: View) -> Move | None:
        require_view(view)
        position = position_of(view)
        moves = best_first(position, self._memory.unvisited_moves(position), self._rng)
        return moves[0] if moves else None


def best_first(position: Position, moves: list[Move], rng: random.Random) -> list[Move]:
    """Return the moves sorted by their heuristic score, with ties broken at random."""
    if len(moves) < 2:
        return moves
    return sorted(moves, key=lambda move: -heuristic_score(position, move) - rng.random())


def require_view(view: object) -> None:
    """Refuse anything but a view, so that no caller gets used to giving bots hidden cards."""
    require(view, View, "a View, such as game.view()")
