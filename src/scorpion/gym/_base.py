"""What the environments share: common arguments, drawing, and a spec that JSON can hold."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec

from .._play import View
from .._values import InvalidValueError, deal_number, quoted
from ..render import text
from ._rendering import pixels

_MOST_DEALS_IN_SPEC = 100_000  # A longer range stays a range, which JSON cannot hold.
RENDER_MODES = ["ansi", "rgb_array"]


def is_score_reward(reward: str) -> bool:
    if reward not in ("score", "win"):
        raise InvalidValueError(f"reward must be score or win, not {quoted(reward)}")
    return reward == "score"


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidValueError(f"render_mode must be ansi, rgb_array or None, not {quoted(mode)}")
    return mode


def rendered(view: View, mode: str | None) -> Any:
    if mode is None:
        return None
    return text(view) if mode == "ansi" else pixels(view)


class PlainSpec:
    """Gymnasium keeps an environment's arguments in its spec, which it writes as JSON."""

    _spec: EnvSpec | None = None

    @property
    def spec(self) -> EnvSpec | None:
        """How to make this environment again."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec is not None and "rules" in spec.kwargs:
            spec.kwargs["rules"] = str(spec.kwargs["rules"])
        if spec is not None and isinstance(spec.kwargs.get("deals"), range | np.ndarray):
            deals = spec.kwargs["deals"]
            if len(deals) <= _MOST_DEALS_IN_SPEC:
                spec.kwargs["deals"] = list(map(deal_number, deals))
        self._spec = spec
