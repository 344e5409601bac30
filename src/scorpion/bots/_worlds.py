"""Guesses at the hidden cards that can be won, each kept with a line that wins it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .._engine import Position
from .._values import Move
from ..solver._door import made_first

#: Gives a line that wins a whole position, if it finds one.
Winner = Callable[[Position], list[Move] | None]


class WonGuess(NamedTuple):
    position: Position
    line: list[Move]

    def after(self, move: Move, win: Winner) -> WonGuess | None:
        """The world after the move, if it can still be won."""
        position = self.position.after(move)
        # Reordering the line that is known saves most of the searching.
        line = made_first(self.position, self.line, move)
        line = win(position) if line is None else line
        return None if line is None else WonGuess(position, line)
