"""Positions and moves that differ in nothing that matters."""

from __future__ import annotations

from collections.abc import Iterable

from .._values import Cell, Column, Move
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


def distinct_moves(position: Position, moves: Iterable[Move]) -> list[Move]:
    """The moves, with the first of any that differ only in an interchangeable empty place."""
    under_tail = len(position.tail)
    firsts: dict[object, Move] = {}
    for move in moves:
        target: object = move.target
        match move.target:
            case Cell():
                target = "any cell"
            case Column(index) if index >= under_tail and not position.columns[index]:
                target = "any empty column"
        firsts.setdefault((move.source, move.row, target), move)
    return list(firsts.values())
