"""Puts the mask into the observation, where many trainers look for it."""

import gymnasium
from gymnasium.spaces import Box, Dict


class MaskInObservation(gymnasium.ObservationWrapper):
    def __init__(self, env):
        super().__init__(env)
        mask_space = Box(0, 1, (int(env.action_space.n),), bool)
        self.observation_space = Dict(obs=env.observation_space, mask=mask_space)

    def observation(self, observation):
        return {"obs": observation, "mask": self.unwrapped.action_masks()}
