"""Train MaskablePPO on winnable deals, and compare it with the random bot on others.

Needs sb3-contrib. Run: python train_ppo.py [STEPS]
"""

from __future__ import annotations

import sys

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from scorpion.bots import BOTS, arena

ROWS = 24  # Columns are seldom longer, and the network stays small.


def make_env() -> gymnasium.Env:
    env = gymnasium.make("scorpion.gym:Scorpion-v0", winnable_only=True, max_steps=200)
    env = gymnasium.wrappers.TransformReward(env, lambda reward: float(reward) / 100)
    # A card's number is a name and not a size, so give the network its rank and suit one-hot.
    features = np.zeros((54, 18), np.float32)
    for card in range(52):
        features[card + 1, [card % 13, 13 + card // 13]] = 1
    features[53, 17] = 1
    space = gymnasium.spaces.Box(0, 1, (8, ROWS, 18), np.float32)
    return gymnasium.wrappers.TransformObservation(
        env, lambda seen: features[seen[:8, :ROWS]], space
    )


def main(steps: int) -> None:
    torch.set_num_threads(1)
    model = MaskablePPO(
        "MlpPolicy", DummyVecEnv([make_env] * 8), n_steps=256, batch_size=512, n_epochs=4, seed=1
    )
    model.learn(steps)

    baseline = arena(BOTS["random"], range(1, 5001), winnable_only=True)
    env, wins, runs = make_env(), 0, 0
    for result in baseline.results:
        seen, info = env.reset(options={"deal": result.number})
        over = False
        while not over:
            action, _ = model.predict(seen, action_masks=info["action_mask"], deterministic=True)
            seen, _, terminated, truncated, info = env.step(int(action))
            over = terminated or truncated
        wins += info["is_success"]
        runs += info["score"] // 100
    print(f"On {baseline.games} winnable deals, after {steps:,} steps:")
    print(f"MaskablePPO won {wins}, with {runs / baseline.games:.2f} runs a game")
    print(f"random won {baseline.wins}, with {baseline.runs_per_game:.2f} runs a game")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300_000)
