"""Laying a deal out on the table."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from .._values._deal import Deal
from .._values._rules import Rules
from ._engine import engine_for
from ._packing import EMPTY, TURN_DOWN, pack
from ._position import Position

_Card = TypeVar("_Card")


def lay_out(deal: Deal) -> Position:
    """The settled position before the first move."""
    rules = deal.rules
    engine = engine_for(rules)
    piles, left_over = dealt_out(pack(deal.cards), rules)
    columns = tuple(
        engine.settle(bytes(pile[:hidden]).translate(TURN_DOWN) + bytes(pile[hidden:]))
        for pile, hidden in zip(piles, rules.face_down, strict=True)
    )
    rest = bytes(left_over)
    spare = rest.ljust(rules.cells, bytes([EMPTY])) if rules.cells else rest.translate(TURN_DOWN)
    return Position(engine, columns, spare)


def dealt_out(cards: Iterable[_Card], rules: Rules) -> tuple[list[list[_Card]], list[_Card]]:
    """The columns, dealt row by row and passing over full ones, and the cards left over."""
    cards = iter(cards)
    piles: list[list[_Card]] = [[] for _ in rules.sizes]
    for row in range(max(rules.sizes)):
        for pile, size in zip(piles, rules.sizes, strict=True):
            if row < size:
                pile.append(next(cards))
    return piles, list(cards)
