"""Laying a deal out on the table."""

from __future__ import annotations

from .._values import Deal
from ._engine import engine_for
from ._packing import EMPTY, TURN_DOWN, pack
from ._position import Position


def lay_out(deal: Deal) -> Position:
    """The settled position before the first move."""
    rules = deal.rules
    engine = engine_for(rules)
    cards = iter(pack(deal.cards))
    piles = [bytearray() for _ in rules.sizes]
    for row in range(max(rules.sizes)):
        for pile, size in zip(piles, rules.sizes, strict=True):
            if row < size:
                pile.append(next(cards))
    columns = tuple(
        engine.settle(bytes(pile[:hidden].translate(TURN_DOWN) + pile[hidden:]))
        for pile, hidden in zip(piles, rules.face_down, strict=True)
    )
    rest = bytes(cards)
    spare = rest.ljust(rules.cells, bytes([EMPTY])) if rules.cells else rest.translate(TURN_DOWN)
    return Position(engine, columns, spare)
