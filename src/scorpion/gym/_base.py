"""What the environments share: drawing, and a spec that can be written as JSON."""

from __future__ import annotations

from typing import Any

from gymnasium.envs.registration import EnvSpec

from .._play import View
from .._values import InvalidValueError, quoted
from ..render import text
from ._pixels import pixels

RENDER_MODES = ["ansi", "rgb_array"]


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
        self._spec = spec
