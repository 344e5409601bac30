"""Losses that a player can see."""

from __future__ import annotations

from .._engine import HIDDEN, NAMELESS, Position
from ._reach import PEG, Reach


def is_plainly_lost(masked: Position, unseen: bytes) -> bool:
    """Whether reachability fails even with the hidden cards out of everyone's way."""
    columns = [column.lstrip(bytes([HIDDEN, NAMELESS])) for column in masked.columns]
    pegs = [bytes([PEG, card]) for card in unseen]
    return Reach(masked.engine, (*columns, *pegs), masked.cells).is_lost()
