"""A Gymnasium environment for any rules. Needs the ``gym`` extra.

Importing this registers it, so ``gymnasium.make("scorpion.gym:Scorpion-v0")`` finds it.
"""

from .._values import MissingExtraError as _MissingExtraError
from .._values import publish as _publish

try:
    import gymnasium as _gymnasium
except ImportError as _error:
    raise _MissingExtraError("scorpion.gym", extra="gym") from _error

from ._env import ScorpionEnv

__all__ = ["ScorpionEnv"]

_gymnasium.register(
    "Scorpion-v0",
    entry_point="scorpion.gym:ScorpionEnv",
    additional_wrappers=(
        _gymnasium.envs.registration.WrapperSpec("StepLimit", "scorpion.gym._env:StepLimit", {}),
    ),
)

_publish(__name__)
