"""Learn a weight for each move feature by a policy gradient, then measure the bot."""

import functools
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from scorpion.bots import BOTS, Features, arena, compare
from scorpion.gym import PolicyBot
from scorpion.survey import outcomes

Weights = NDArray[np.float64]


def train(deals: list[int | str], episodes: int) -> Weights:
    env = gymnasium.make("scorpion.gym:Scorpion-v1", deals=deals, features=True)
    rng, weights, usual_reward = np.random.default_rng(0), np.zeros(len(Features._fields)), 0.0
    for episode in range(episodes):
        observation, info = env.reset(seed=episode)
        gradient, terminated, truncated = np.zeros_like(weights), False, False
        while not (terminated or truncated):
            actions = np.flatnonzero(info["action_mask"])
            rows = observation["features"][actions]
            chances = np.exp(rows @ weights - max(rows @ weights))
            chances /= chances.sum()
            choice = rng.choice(len(actions), p=chances)
            gradient += rows[choice] - chances @ rows
            observation, reward, terminated, truncated, info = env.step(actions[choice])
        surprise = float(reward) - usual_reward
        weights += 0.002 * surprise * gradient
        usual_reward += 0.05 * surprise
    return weights


def best_action(weights: Weights, observation: Any, mask: NDArray[np.bool_]) -> int:
    return int(np.where(mask, observation["features"] @ weights, -np.inf).argmax())


if __name__ == "__main__":
    winnable = [each.number for each in outcomes(range(1, 801)) if each.verdict == "winnable"]
    policy = functools.partial(best_action, train(winnable, episodes=400))
    make_bot = functools.partial(PolicyBot, policy, features=True)
    mine, baseline = (
        arena(bot, range(1001, 1401), winnable_only=True) for bot in (make_bot, BOTS["random"])
    )
    print(mine, compare(mine, baseline), sep="\n")
