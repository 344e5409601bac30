"""The guesses at the hidden cards on which odds are reckoned. None depends on a hidden card."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._engine._packing import TURN_DOWN, count_face_down
from .._engine._position import Position
from ..bots._features._knot_risks import KnotRisks
from ..solver._budget import Budget
from ..solver._guesses import with_hidden_cards

_SCREENED = 2048
_COST_OF_SCREENING = 30  # It takes about as long as searching so many positions.


class Draw(NamedTuple):
    guesses: Iterable[Position]
    #: Whether they are all the ways that the hidden cards could lie.
    is_census: bool = False
    #: If they are what is left when those with a knot are sifted out, how many were of each kind.
    knotted: int = 0
    unknotted: int = 0

    @property
    def share(self) -> float:
        """The share of all the ways that these stand for."""
        return self.unknotted / (self.knotted + self.unknotted) if self.knotted else 1.0


def sifted_draw(masked: Position, unseen: bytes, budget: Budget) -> Draw | None:
    """Where builds are final most guesses have a knot, and thousands can be tested at once."""
    if not masked.engine.builds_are_final or budget.whole < _COST_OF_SCREENING or budget.is_spent:
        return None
    budget.count(_COST_OF_SCREENING)
    risks = KnotRisks(unseen, _SCREENED)
    unknotted = risks.unknotted(masked, is_dealt=False)
    cards, total = unseen.translate(TURN_DOWN), risks.guesses.every.bit_count()

    def guess(number: int) -> Position:
        order = [
            card
            for slot in risks.guesses.by_slot
            for card, holders in zip(cards, slot, strict=True)
            if holders >> number & 1
        ]
        return with_hidden_cards(masked, bytes(order))

    numbers = [number for number in range(total) if unknotted >> number & 1]
    random.Random(0).shuffle(numbers)  # With few cards hidden, they come in order.
    return Draw(map(guess, numbers), knotted=total - len(numbers), unknotted=len(numbers))


def lasting_guesses(masked: Position, unseen: bytes, unseen_at_start: bytes) -> Iterator[Position]:
    """Guesses without end, of which those that foretold the cards turned up come up again.

    Each is a shuffle of the cards that were unseen at the start, less those seen since.
    """
    rng, left = random.Random(0), Counter(unseen)
    cards = []
    for card in unseen_at_start:
        cards.append(card if left[card] > 0 else None)
        left[card] -= 1
    while True:
        rng.shuffle(cards)
        yield with_hidden_cards(masked, bytes(filter(None, cards)).translate(TURN_DOWN))


def start_under(guess: Position, start: Position) -> Position:
    """How the game began if the guess is right. A card that is still hidden has never moved."""
    columns = []
    for guessed, dealt in zip(guess.columns, start.columns, strict=True):
        hidden = count_face_down(guessed)
        columns.append(guessed[:hidden] + dealt[hidden:])
    return Position(guess.engine, tuple(columns), guess.tail or start.spare)
