"""This module tells when an episode has gone round in circles."""

from __future__ import annotations

from collections import deque

from .._engine._position import Position

#: An episode ends at a position that occurs twice among this many positions before it.
REPETITION_WINDOW = 100


class RecentPositions:
    def __init__(self) -> None:
        self._positions: deque[Position] = deque(maxlen=REPETITION_WINDOW)

    def has_circled_to(self, position: Position) -> bool:
        """Record the position that the game has reached, and return whether the episode ends."""
        repeats = self._positions.count(position)
        self._positions.append(position)
        return repeats >= 2
