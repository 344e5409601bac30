"""Gymnasium environments for any rules. Needs the ``gym`` extra.

Importing this registers them, so ``gymnasium.make("scorpion.gym:Scorpion-v1")`` finds one.
"""

from .._values import MissingExtraError as _MissingExtraError
from .._values import publish as _publish

try:
    import gymnasium as _gymnasium
except ImportError as _error:
    raise _MissingExtraError("scorpion.gym", extra="gym") from _error

from ._env import ScorpionEnv
from ._env_v1 import ScorpionEnvV1
from ._vector import ScorpionVectorEnv

__all__ = ["ScorpionEnv", "ScorpionEnvV1", "ScorpionVectorEnv"]

_gymnasium.register(
    "Scorpion-v0",
    entry_point="scorpion.gym:ScorpionEnv",
    additional_wrappers=(
        _gymnasium.envs.registration.WrapperSpec("StepLimit", "scorpion.gym._env:StepLimit", {}),
    ),
)
_gymnasium.register(
    "Scorpion-v1",
    entry_point="scorpion.gym:ScorpionEnvV1",
    vector_entry_point="scorpion.gym:ScorpionVectorEnv",
    max_episode_steps=1000,
)
# Gymnasium calls an environment deprecated if it knows a higher version, which would make programs
# that use Scorpion-v0 warn, and would change what a plain "Scorpion" means. So it is not told.
_gymnasium.registry["Scorpion-v1"].version = None

_publish(__name__)
