"""Recognizing equivalent positions and moves, so that a search tries only one of each."""

from __future__ import annotations

from collections.abc import Iterable

from .._values._moves import BETWEEN_CELLS, TO_CELL, Column, Move, Tail, move_between, route_of
from ._engine import Engine
from ._packing import Columns
from ._position import Position


def position_key(engine: Engine, columns: Columns, spare: bytes) -> bytes:
    """Return a key that is equal for equivalent positions.

    The key ignores the order of the cells, the order of the columns that the tail will not be dealt
    onto, and the difference between cards of the same lane and rank.
    """
    if engine.has_cells:
        piles = [*sorted(columns), bytes(sorted(spare))]
    else:
        piles = [*columns[: len(spare)], *sorted(columns[len(spare) :]), spare]
    key = b"\xff".join(piles)
    return key.translate(engine.lanes) if engine.by_color else key


def group_equivalent_moves(position: Position, moves: Iterable[Move]) -> list[list[Move]]:
    """Group the moves that differ only in which interchangeable empty place they go to."""
    columns, tail_size = position.columns, len(position.tail)
    groups: dict[tuple[int, ...], list[Move]] = {}
    for move in moves:
        kind, source, row, target = route_of(move)
        is_any_cell = kind in (TO_CELL, BETWEEN_CELLS)
        is_interchangeable = is_any_cell or (target >= tail_size and not columns[target])
        key = (kind, source, row, -1 if is_interchangeable else target)
        groups.setdefault(key, []).append(move)
    return list(groups.values())


def distinct_moves(position: Position, moves: Iterable[Move]) -> list[Move]:
    """Return the first move of each group of equivalent moves."""
    return [group[0] for group in group_equivalent_moves(position, moves)]


def reverse_move(position: Position, move: Move) -> Move | None:
    """Return the legal move that exactly undoes this move, or None if there is none."""
    if move.target is None or isinstance(move.source, Tail):
        return None
    landed_at = len(position.columns[move.target.index]) if isinstance(move.target, Column) else 0
    back, after = move_between(move.target, landed_at, move.source), position.after(move)
    return back if after.why_illegal(back) is None and after.after(back) == position else None
