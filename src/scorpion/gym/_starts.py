"""This module chooses the game that an episode starts from, and deals it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._play._state import GameState
from .._values._deal import Deal
from .._values._errors import InvalidValueError
from .._values._rules import Rules

#: Random deals have ``ms`` numbers below this limit, because NumPy can shuffle many at once.
RANDOM_DEAL_LIMIT = 2**31

#: A start is a deal number, a deal or a position.
Start = int | str | Deal | GameState


class NewGame(NamedTuple):
    state: GameState
    #: This is empty if the start has no number.
    deal_number: str


def new_game(start: Start, rules: Rules) -> NewGame:
    """Deal the game that a start stands for, and refuse a start that has other rules."""
    if not isinstance(start, Deal | GameState):
        start = Deal.numbered(start, rules)
    if start.rules != rules:
        raise InvalidValueError(f"the environment plays {rules}, not {start.rules}")
    if isinstance(start, GameState):
        return NewGame(start, deal_number="")
    return NewGame(GameState.from_deal(start), str(start.number or ""))


def random_start(pool: Sequence[Start] | None, rng: np.random.Generator) -> Start:
    """Draw a start from the pool, or a random deal number if there is no pool."""
    if pool is None:
        return f"ms{rng.integers(1, RANDOM_DEAL_LIMIT)}"
    return pool[int(rng.integers(len(pool)))]
