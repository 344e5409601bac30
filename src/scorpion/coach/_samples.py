"""Samples of guesses, from which the odds are estimated.

A guess is one arrangement of the hidden cards. No sample depends on how those cards really lie.
"""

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

_GUESSES_TO_SCREEN = 2048
_COST_OF_SCREENING = 30  # Screening takes about as long as searching this many positions.


class Sample(NamedTuple):
    """The guesses to solve, and how they were chosen."""

    guesses: Iterable[Position]
    #: Whether the guesses include every possible arrangement of the hidden cards.
    is_exhaustive: bool = False
    #: How many guesses had a knot and were left out, and how many remain. Both counts are 0 if
    #: the guesses were not screened for knots.
    knotted: int = 0
    unknotted: int = 0

    @property
    def unknotted_share(self) -> float:
        """The share of all arrangements that the guesses represent."""
        return self.unknotted / (self.knotted + self.unknotted) if self.knotted else 1.0


def sample_without_knots(masked: Position, unseen: bytes, budget: Budget) -> Sample | None:
    """Return random guesses that have no knot, or None if the rules or the budget forbid it.

    Where builds are final, most guesses are lost to a knot, and thousands of guesses can be
    screened for knots at once.
    """
    if not masked.engine.builds_are_final or budget.whole < _COST_OF_SCREENING or budget.is_spent:
        return None
    budget.count(_COST_OF_SCREENING)
    risks = KnotRisks(unseen, _GUESSES_TO_SCREEN)
    unknotted = risks.unknotted(masked, is_dealt=False)
    cards = unseen.translate(TURN_DOWN)
    total = risks.guesses.every.bit_count()

    def guess(number: int) -> Position:
        order = [
            card
            for slot in risks.guesses.by_slot
            for card, holders in zip(cards, slot, strict=True)
            if holders >> number & 1
        ]
        return with_hidden_cards(masked, bytes(order))

    numbers = [number for number in range(total) if unknotted >> number & 1]
    random.Random(0).shuffle(numbers)  # With few hidden cards, the guesses come in order.
    return Sample(map(guess, numbers), knotted=total - len(numbers), unknotted=len(numbers))


def repeatable_guesses(
    masked: Position, unseen: bytes, unseen_at_start: bytes
) -> Iterator[Position]:
    """Yield seeded shuffles without end. Those that are still possible after a move repeat.

    The repeats let a later call reuse cached verdicts. Each guess is a shuffle of the cards that
    were unseen at the start, without the cards that have been seen since.
    """
    rng, remaining = random.Random(0), Counter(unseen)
    cards = []
    for card in unseen_at_start:
        cards.append(card if remaining[card] > 0 else None)
        remaining[card] -= 1
    while True:
        rng.shuffle(cards)
        yield with_hidden_cards(masked, bytes(filter(None, cards)).translate(TURN_DOWN))


def start_for_guess(guess: Position, start: Position) -> Position:
    """Return the position in which the game began, supposing that the guess is right.

    That position can be rebuilt because a card that is still hidden has never moved.
    """
    columns = []
    for guessed, dealt in zip(guess.columns, start.columns, strict=True):
        hidden = count_face_down(guessed)
        columns.append(guessed[:hidden] + dealt[hidden:])
    return Position(guess.engine, tuple(columns), guess.tail or start.spare)
