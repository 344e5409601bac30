"""Guesses at the hidden cards."""

from __future__ import annotations

import random
from collections.abc import Iterator

from .._engine import HIDDEN, TURN_DOWN, Position
from .._play import View, position_of, unseen_of


def guesses(view: View, rng: random.Random) -> Iterator[Position]:
    """Whole positions without end, each drawn evenly from all that fit the view."""
    unseen = list(unseen_of(view).translate(TURN_DOWN))
    masked = position_of(view)
    while True:
        rng.shuffle(unseen)
        yield filled_with(masked, bytes(unseen))


def filled_with(masked: Position, cards: bytes) -> Position:
    """The position with these face-down cards for its hidden ones, column by column."""
    piles, used = [], 0
    for pile in (*masked.columns, masked.spare):
        hidden = pile.count(HIDDEN)
        piles.append(cards[used : used + hidden] + pile[hidden:])
        used += hidden
    return Position(masked.engine, tuple(piles[:-1]), piles[-1])
