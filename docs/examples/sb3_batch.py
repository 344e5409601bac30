"""Lets Stable-Baselines3 train on the batch. Needs sb3-contrib. Run: python sb3_batch.py"""

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor


class ScorpionVecEnv(VecEnv):
    def __init__(self, count, **arguments):
        self.envs = envs = gymnasium.make_vec(
            "scorpion.gym:Scorpion-v1", count, autoreset_mode=AutoresetMode.SAME_STEP, **arguments
        )
        super().__init__(count, envs.single_observation_space, envs.single_action_space)

    def reset(self):
        observations, _ = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        ended = terminated | truncated
        infos = [{} for _ in ended]
        for game in np.flatnonzero(ended):
            infos[game] = {
                "terminal_observation": info["final_obs"][game],
                "TimeLimit.truncated": not terminated[game],
                "is_success": info["final_info"]["is_success"][game],
            }
        return observations, rewards.astype(np.float32), ended, infos

    def env_method(self, name, *arguments, indices=None, **options):
        is_mask = name == "action_masks"  # The batch gives all its masks in one fast call.
        found = self.envs.action_masks() if is_mask else self.envs.call(name, *arguments, **options)
        return [found[game] for game in self._get_indices(indices)]

    def get_attr(self, name, indices=None):
        return self.env_method(name, indices=indices)

    def set_attr(self, name, value, indices=None):
        raise AttributeError("the games of a batch have no attributes to set")

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False for _ in self._get_indices(indices)]

    def has_attr(self, name):
        return hasattr(self.envs, name)

    def close(self):
        self.envs.close()


if __name__ == "__main__":
    envs = VecMonitor(ScorpionVecEnv(256))
    MaskablePPO("MlpPolicy", envs, n_steps=32, batch_size=2048, n_epochs=2, verbose=1).learn(
        100_000
    )
