"""Train MaskablePPO on winnable deals, and compare it with `greedy` on others.

Needs sb3-contrib. Run: python train_ppo.py [STEPS]
"""

from __future__ import annotations

import functools
import sys
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import DummyVecEnv
from torch import nn

from scorpion.bots import BOTS, Features, arena, compare
from scorpion.gym import PolicyBot
from scorpion.survey import outcomes

MOVES, FEATURES, WIDTH = 10, len(Features._fields), 64
ADVICE = Features._fields.index("advice")


def offered_rows(seen, mask) -> tuple[np.ndarray, np.ndarray]:
    actions = np.flatnonzero(mask)[:MOVES]
    rows = np.zeros((MOVES, FEATURES), np.float32)
    rows[: len(actions)] = np.arcsinh(seen["features"][actions])
    return actions, rows


class OfferedMoves(gymnasium.Wrapper):
    """Shows only the rows of the moves on offer, since most of the 77 are blank at any time."""

    def __init__(self, env: gymnasium.Env) -> None:
        super().__init__(env)
        self.observation_space = gymnasium.spaces.Box(-9, 9, (MOVES, FEATURES), np.float32)
        self.action_space = gymnasium.spaces.Discrete(MOVES)

    def reset(self, **arguments):
        seen, info = self.env.reset(**arguments)
        return self.offered(seen, info), info

    def step(self, action):
        seen, reward, terminated, truncated, info = self.env.step(self.actions[action])
        return self.offered(seen, info), reward, terminated, truncated, info

    def offered(self, seen, info) -> np.ndarray:
        self.actions, rows = offered_rows(seen, info["action_mask"])
        return rows

    def action_masks(self) -> np.ndarray:
        return np.arange(MOVES) < len(self.actions)


class MoveScorer(nn.Module):
    """One small network, shared by all the moves. It starts out following the usual advice."""

    latent_dim_pi, latent_dim_vf = MOVES, WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.actor = nn.Sequential(nn.Linear(FEATURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.critic = nn.Sequential(nn.Linear(FEATURES, WIDTH), nn.ReLU())

    def forward(self, seen):
        return self.forward_actor(seen), self.forward_critic(seen)

    def forward_actor(self, seen):
        rows = seen.view(-1, MOVES, FEATURES)
        return self.actor(rows).squeeze(-1) + rows[..., ADVICE].sinh() / 8

    def forward_critic(self, seen):
        rows = seen.view(-1, MOVES, FEATURES)
        is_offered = rows.any(-1, keepdim=True)
        return (self.critic(rows) * is_offered).sum(1) / is_offered.sum(1).clamp(min=1)


class Policy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = MoveScorer()

    def _build(self, lr_schedule) -> None:
        super()._build(lr_schedule)
        self.action_net = nn.Identity()  # The scorer's outputs are the moves' logits already.


def make_env(deals: list[int | str] | None = None) -> OfferedMoves:
    return OfferedMoves(gymnasium.make("scorpion.gym:Scorpion-v1", deals=deals, features=True))


def main(steps: int) -> None:
    torch.set_num_threads(1)
    started = time.process_time()
    solved = outcomes(range(100_001, 100_001 + steps // 10), workers=1)
    training = [outcome.number for outcome in solved if outcome.verdict == "winnable"]
    model = MaskablePPO(
        Policy,
        DummyVecEnv([lambda: make_env(training)] * 32),
        learning_rate=lambda left: 2e-3 * left,
        n_steps=128,
        batch_size=1024,
        n_epochs=3,
        gamma=1,
        gae_lambda=0.9,
        policy_kwargs={"ortho_init": False},
        seed=1,
    )
    model.learn(steps)
    print(f"Trained for {model.num_timesteps:,} steps in {time.process_time() - started:.0f} s")

    def policy(seen, mask):
        actions, rows = offered_rows(seen, mask)
        is_offered = np.arange(MOVES) < len(actions)
        return actions[model.predict(rows, action_masks=is_offered, deterministic=True)[0]]

    deals = range(1, min(steps // 15, 8000) + 1)  # A short run gets a short test.
    mine, greedy = (
        arena(make_bot, deals, winnable_only=True, workers=1)
        for make_bot in (functools.partial(PolicyBot, policy, features=True), BOTS["greedy"])
    )
    print(mine, greedy, compare(mine, greedy), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 120_000)
