import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.mark.parametrize("features", [False, True])
def test_the_wrapper_puts_a_boolean_mask_into_each_observation(features):
    wrapper = runpy.run_path(str(EXAMPLES / "mask_wrapper.py"))["MaskInObservation"]
    env = wrapper(gymnasium.make("scorpion.gym:Scorpion-v1", features=features))
    observation, info = env.reset(seed=1)
    for _ in range(3):
        assert observation in env.observation_space
        assert observation["mask"].dtype == bool
        assert np.array_equal(observation["mask"], info["action_mask"])
        observation, *_, info = env.step(observation["mask"].argmax())


def test_maskable_ppo_trains_through_the_adapter():
    pytest.importorskip("sb3_contrib", reason="sb3-contrib is not a dependency")
    example = runpy.run_path(str(EXAMPLES / "sb3_batch.py"))
    envs = example["VecMonitor"](example["ScorpionVecEnv"](8))
    model = example["MaskablePPO"]("MlpPolicy", envs, n_steps=64, n_epochs=1, seed=1).learn(512)
    # An action outside the mask changes nothing, so without masks few games would end.
    assert len(model.ep_info_buffer) > 8
