"""Guesses at the hidden cards that can be won, each kept with a line that wins it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._engine import Position
from .._values import Move
from ..solver._door import made_first


class World(NamedTuple):
    position: Position
    line: list[Move]

    def after(
        self, moves: Sequence[Move], win: Callable[[Position], list[Move] | None]
    ) -> World | None:
        """The world after the moves, if it can still be won."""
        position = self.position
        known: list[Move] | None = self.line
        for move in moves:
            # Reordering the line that is known saves most of the searching.
            known = made_first(position, known, move) if known else None
            position = position.after(move)
        known = win(position) if known is None else known
        return None if known is None else World(position, known)
