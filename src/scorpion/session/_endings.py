"""Endings so plain that playing them out for the player is no aid."""

from __future__ import annotations

from collections.abc import Iterable

from .._engine import Position
from .._play import View
from .._values import Column, Move
from ..solver._door import only_guess

_MOST_POSITIONS = 500  # Only twins give a choice that matters, and seldom.


def plain_ending(view: View) -> list[Move] | None:
    """Moves that are sure to win, of which each only puts a run on its parent."""
    start = only_guess(view)
    waiting: list[tuple[Position, list[Move]]] = [] if start is None else [(start, [])]
    seen: set[Position] = set()
    while waiting and len(seen) < _MOST_POSITIONS:
        position, line = waiting.pop()
        if position.is_won:
            return line
        if position not in seen:
            seen.add(position)
            waiting += [
                (position.after(move), [*line, move])
                for move in position.legal_moves()
                if _joins_runs(position, move) and not position.is_lift(move)
            ]
    return None


def are_plain(position: Position, moves: Iterable[Move]) -> bool:
    for move in moves:
        if not _joins_runs(position, move):
            return False
        position = position.after(move)
    return True


def _joins_runs(position: Position, move: Move) -> bool:
    if not (isinstance(move.target, Column) and position.columns[move.target.index]):
        return False
    cards = position.moving_cards(move)
    return all(map(position.engine.builds_on, cards[1:], cards))
