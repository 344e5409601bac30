"""This module checks the arguments that the single environment and the batch both take."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode

from .._play._state import GameState
from .._values._checks import quoted
from .._values._deal import Deal, deal_number
from .._values._errors import InvalidValueError
from .._values._rules import Rules
from ._rendering import RENDER_MODES
from ._starts import Start, new_game

# A longer range would take too much memory as a list, so its spec cannot be written as JSON.
_MOST_DEALS_IN_SPEC = 100_000


def is_score_reward(reward: str) -> bool:
    if reward not in ("score", "win"):
        raise InvalidValueError(f"reward must be score or win, not {quoted(reward)}")
    return reward == "score"


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidValueError(f"render_mode must be ansi, rgb_array or None, not {quoted(mode)}")
    return mode


def checked_pool(deals: Iterable[Start] | None, rules: Rules) -> Sequence[Start] | None:
    """Return the ``deals`` argument as a sequence of valid starts, or None if it was not given."""
    if deals is None:
        return None
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise TypeError(f"expected deals, such as range(1, 101), not {quoted(deals)}")
    pool: Sequence[Start] = deals if isinstance(deals, range) else list(map(_read_start, deals))
    if not pool:
        raise InvalidValueError("deals is empty")
    # A range may be huge, and it is valid if both of its ends are.
    to_check = (pool[0], pool[-1]) if isinstance(pool, range) else pool
    for start in to_check:
        if isinstance(start, Deal | GameState):
            new_game(start, rules)
        else:
            deal_number(start)
    return pool


def _read_start(start: Start) -> Start:
    """Text of several lines is a position, which is how a spec holds a start with no number."""
    return GameState.parse(start) if isinstance(start, str) and "\n" in start.strip() else start


def checked_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        wanted = "a gymnasium.vector.AutoresetMode, such as AutoresetMode.SAME_STEP"
        raise InvalidValueError(f"autoreset_mode must be {wanted}, not {quoted(mode)}") from None


def checked_options(options: Mapping[str, Any] | None, *names: str) -> Mapping[str, Any]:
    """Return the options of a reset, and refuse any option that is not among the names."""
    options = options or {}
    for name in options:
        if name not in names:
            raise InvalidValueError(f"{quoted(name)} is not an option: use {' or '.join(names)}")
    return options


def make_serializable(spec: EnvSpec | None, pool: Sequence[Start] | None) -> None:
    """Replace the arguments in a spec with equal ones that ``EnvSpec.to_json`` can write."""
    if spec is None:
        return
    spec.kwargs = {name: _plain_argument(value) for name, value in spec.kwargs.items()}
    is_too_long = isinstance(pool, range) and pool[_MOST_DEALS_IN_SPEC:]
    if pool is not None and not is_too_long:
        spec.kwargs["deals"] = list(map(_plain_start, pool))


def _plain_argument(value: object) -> object:
    if isinstance(value, AutoresetMode):
        return value.value
    if isinstance(value, np.generic):
        return value.item()
    return str(value) if isinstance(value, Rules) else value


def _plain_start(start: Start) -> int | str:
    if isinstance(start, Deal):
        return start.number or GameState.from_deal(start).to_text()
    return start.to_text() if isinstance(start, GameState) else deal_number(start)
