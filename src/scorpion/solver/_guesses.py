"""Guesses at the hidden cards."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterator

from .._engine._packing import HIDDEN, TURN_DOWN
from .._engine._position import Position
from .._play._position_base import position_of
from .._play._view import View, unseen_of


def guesses(masked: Position, unseen: bytes, rng: random.Random) -> Iterator[Position]:
    """Whole positions without end, each drawn evenly from all that fit the masked one."""
    cards = list(unseen.translate(TURN_DOWN))
    while True:
        rng.shuffle(cards)
        yield filled_with(masked, bytes(cards))


def filled_with(masked: Position, cards: bytes) -> Position:
    """The position with these face-down cards for its hidden ones, column by column."""
    piles, used = [], 0
    for pile in (*masked.columns, masked.spare):
        hidden = pile.count(HIDDEN)
        piles.append(cards[used : used + hidden] + pile[hidden:])
        used += hidden
    return Position(masked.engine, tuple(piles[:-1]), piles[-1])


def only_guess(view: View) -> Position | None:
    """The whole position, if the hidden cards all play alike or there are none."""
    masked, unseen = position_of(view), unseen_of(view)
    if len(set(unseen.translate(masked.engine.lanes))) > 1:
        return None
    return filled_with(masked, unseen.translate(TURN_DOWN))


def every_guess(masked: Position, unseen: bytes, most: int) -> list[Position] | None:
    """All the ways that the hidden cards could lie, which are equally likely; None if too many."""
    counts = Counter(unseen.translate(TURN_DOWN))
    if math.factorial(len(unseen)) > most * math.prod(map(math.factorial, counts.values())):
        return None
    orders = [b""]
    for _ in unseen:
        orders = [
            order + bytes([card])
            for order in orders
            for card in counts
            if order.count(card) < counts[card]
        ]
    return [filled_with(masked, order) for order in orders]
