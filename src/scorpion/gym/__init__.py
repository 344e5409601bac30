"""The Gymnasium environment, for any rules. This module needs the ``gym`` extra.

Importing the module registers ``Scorpion-v1``. ``gymnasium.make("scorpion.gym:Scorpion-v1")``
does the import for you.
"""

from .._values._errors import MissingExtraError as _MissingExtraError

try:
    import gymnasium as _gymnasium
except ImportError as _error:
    raise _MissingExtraError("scorpion.gym", extra="gym") from _error

from ._env import ScorpionEnvV1
from ._observe import observe
from ._policy_bot import PolicyBot
from ._vector import ScorpionVectorEnv

__all__ = ["PolicyBot", "ScorpionEnvV1", "ScorpionVectorEnv", "observe"]

_gymnasium.register(
    "Scorpion-v1",
    entry_point="scorpion.gym:ScorpionEnvV1",
    vector_entry_point="scorpion.gym:ScorpionVectorEnv",
    max_episode_steps=1000,
)
