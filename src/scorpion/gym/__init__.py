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
from ._observe import observe
from ._vector import ScorpionVectorEnv

__all__ = ["ScorpionEnv", "ScorpionEnvV1", "ScorpionVectorEnv", "observe"]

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
# A plain "Scorpion" means the highest version of that name, and must go on meaning Scorpion-v0.
_gymnasium.registry["Scorpion-v1"].name = "Scorpion-v1"

_publish(__name__)
