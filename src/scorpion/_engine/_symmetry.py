"""Positions and moves that differ in nothing that matters."""

from __future__ import annotations

from collections.abc import Iterable

from .._values._moves import BETWEEN_CELLS, TO_CELL, Column, Move, Tail, move_between, route_of
from ._engine import Engine
from ._packing import Columns
from ._position import Position


def position_key(engine: Engine, columns: Columns, spare: bytes) -> bytes:
    """The same for positions that differ only in the order of cells, in the order of columns
    that no tail will land on, or in cards of one lane and rank."""
    if engine.has_cells:
        piles = [*sorted(columns), bytes(sorted(spare))]
    else:
        piles = [*columns[: len(spare)], *sorted(columns[len(spare) :]), spare]
    key = b"\xff".join(piles)
    return key.translate(engine.lanes) if engine.by_color else key


def group_equivalent_moves(position: Position, moves: Iterable[Move]) -> list[list[Move]]:
    """The moves, in groups that differ only in an interchangeable empty place."""
    columns, under_tail = position.columns, len(position.tail)
    groups: dict[tuple[int, ...], list[Move]] = {}
    for move in moves:
        kind, source, row, target = route_of(move)
        is_any_cell = kind in (TO_CELL, BETWEEN_CELLS)
        is_anywhere = is_any_cell or (target >= under_tail and not columns[target])
        groups.setdefault((kind, source, row, -1 if is_anywhere else target), []).append(move)
    return list(groups.values())


def distinct_moves(position: Position, moves: Iterable[Move]) -> list[Move]:
    return [group[0] for group in group_equivalent_moves(position, moves)]


def reverse_move(position: Position, move: Move) -> Move | None:
    """The move that would take the same cards straight back and leave all as it was, if any."""
    if move.target is None or isinstance(move.source, Tail):
        return None
    landed_at = len(position.columns[move.target.index]) if isinstance(move.target, Column) else 0
    back, after = move_between(move.target, landed_at, move.source), position.after(move)
    return back if after.why_illegal(back) is None and after.after(back) == position else None
