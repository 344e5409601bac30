"""Carrying the moves of a winning line over to a position nearby."""

from __future__ import annotations

from typing import NamedTuple

from ..._engine._position import Position
from ..._values._moves import Column, Move

_LOOKAHEAD = 25  # How far down a line to look for a move that could be made sooner.


class Intent(NamedTuple):
    """What a move is for, wherever its cards happen to lie."""

    card: bytes
    #: The card that it lands on, nothing for an empty column, or None for a cell or the tail.
    landing: bytes | None


def intent(position: Position, move: Move) -> Intent:
    target = move.target
    landing = position.columns[target.index][-1:] if isinstance(target, Column) else None
    return Intent(position.moving_cards(move)[:1], landing)


def likewise(then: Position, move: Move, now: Position) -> Move | None:
    """The legal move now that takes the same card to the same kind of landing as then."""
    is_legal = now.why_illegal(move) is None
    if move.target is None:
        return move if is_legal else None
    wanted = intent(then, move)
    if is_legal and intent(now, move) == wanted:
        return move
    alike = [other for other in now.legal_moves() if other.target and intent(now, other) == wanted]
    return max(
        alike,
        key=lambda other: (other.target == move.target, other.source == move.source),
        default=None,
    )


def made_first(start: Position, line: list[Move], move: Move) -> list[Move] | None:
    """The rest of the line if this move of it is made first, or None if that is not plain."""
    if move == line[0]:
        return line[1:]
    old, new = start, start.after(move)
    wanted = intent(start, move)
    reordered: list[Move] = []
    for index, step in enumerate(line[:_LOOKAHEAD]):
        if intent(old, step) == wanted:
            return reordered + line[index + 1 :] if old.after(step) == new else None
        again = likewise(old, step, new)
        if again is None:
            return None
        reordered.append(again)
        old, new = old.after(step), new.after(again)
    return None
