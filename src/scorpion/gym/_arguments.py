"""What Scorpion-v1's single and batch environments agree on: starts, rewards and endings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._play import GameState
from .._values import Deal, InvalidValueError, Rules, deal_number, quoted

#: Random deals are ``ms1`` up to below this, since that shuffle can be done for a batch at once.
RANDOM_DEALS = 2**31
#: An episode ends on coming to a position that is twice among this many before it.
CIRCLE_MEMORY = 100

Start = int | str | Deal | GameState


class Opening(NamedTuple):
    state: GameState
    #: The deal's number as text, or nothing if it has none.
    name: str


def opening(start: Start, rules: Rules) -> Opening:
    if not isinstance(start, Deal | GameState):
        start = Deal.numbered(start, rules)
    if start.rules != rules:
        raise InvalidValueError(f"the environment plays {rules}, not {start.rules}")
    if isinstance(start, GameState):
        return Opening(start, "")
    return Opening(GameState.from_deal(start), str(start.number or ""))


def random_start(pool: Sequence[Start] | None, rng: np.random.Generator) -> Start:
    if pool is None:
        return f"ms{rng.integers(1, RANDOM_DEALS)}"
    return pool[int(rng.integers(len(pool)))]


def checked_pool(deals: Iterable[Start] | None, rules: Rules) -> Sequence[Start] | None:
    if deals is None:
        return None
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise TypeError(f"expected deals, such as range(1, 101), not {quoted(deals)}")
    pool: Sequence[Start] = deals if isinstance(deals, range) else list(deals)
    if not pool:
        raise InvalidValueError("deals is empty")
    for start in (pool[0], pool[-1]) if isinstance(pool, range) else pool:
        if isinstance(start, Deal | GameState):
            opening(start, rules)
        else:
            deal_number(start)
    return pool


def checked_options(options: Mapping[str, Any] | None, *names: str) -> Mapping[str, Any]:
    for unknown in (options or {}).keys() - names:
        raise InvalidValueError(f"{quoted(unknown)} is not an option: use {' or '.join(names)}")
    return options or {}
