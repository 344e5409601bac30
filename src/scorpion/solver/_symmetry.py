"""Positions and moves that differ in nothing that matters."""

from __future__ import annotations

from .._engine import Engine
from .._packing import Columns


def position_key(engine: Engine, columns: Columns, spare: bytes) -> bytes:
    """The same for positions that differ only in the order of cells, in the order of columns
    that no tail will land on, or in cards of one lane and rank."""
    if engine.has_cells:
        piles = [*sorted(columns), bytes(sorted(spare))]
    else:
        piles = [*columns[: len(spare)], *sorted(columns[len(spare) :]), spare]
    key = b"\xff".join(piles)
    return key.translate(engine.lanes) if engine.by_color else key
