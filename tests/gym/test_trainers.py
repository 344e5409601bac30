"""What trainers, data sets and the arena need from the environment."""

import functools

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from scorpion import WASP, Deal, Game, InvalidValueError
from scorpion.bots import arena, play
from scorpion.gym import PolicyBot, ScorpionEnvV1
from scorpion.render import animation

from ..kit.games import played

NAME = "scorpion.gym:Scorpion-v1"


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"rules": "wasp", "max_episode_steps": 7, "reward": "score"},
        {"rules": "scorpion-head", "idle_moves": True},
        {"features": True, "deals": [5, played(5).states[-2], played(5).state]},
    ],
)
def test_resetting_in_the_same_step_equals_gymnasiums_own_vector(arguments):
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    ours = gymnasium.make_vec(NAME, 4, **mode, **arguments)
    theirs = gymnasium.make_vec(NAME, 4, "sync", vector_kwargs=mode, **arguments)
    assert ours.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    (_, info), _ = ours.reset(seed=[1, 2, 3, 4]), theirs.reset(seed=[1, 2, 3, 4])
    rng, endings = np.random.default_rng(0), 0
    for _ in range(120):
        actions = (rng.random(info["action_mask"].shape) + info["action_mask"]).argmax(axis=1)
        actions[rng.random(4) < 0.1] = 1  # This action is seldom offered.
        found, wanted = ours.step(actions), theirs.step(actions)
        assert data_equivalence(found, wanted, exact=True)
        info = found[-1]
        endings += "final_obs" in info
    assert endings


def test_in_that_mode_no_mask_of_scorpion_is_empty_and_the_default_stays():
    envs = gymnasium.make_vec(NAME, 64, autoreset_mode="SameStep")
    _, info = envs.reset(seed=1)
    for _ in range(40):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
        assert info["action_mask"].any(axis=1).all()
    assert gymnasium.make_vec(NAME, 1).metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    with pytest.raises(InvalidValueError, match=r"AutoresetMode\.SAME_STEP"):
        gymnasium.make_vec(NAME, 1, autoreset_mode="same")


def test_with_autoreset_disabled_a_game_waits_for_a_reset():
    envs = gymnasium.make_vec(NAME, 1, autoreset_mode=AutoresetMode.DISABLED)
    _, info = envs.reset(options={"deal": 1})
    for _ in range(60):
        _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
    assert (terminated[0], envs.deal) == (True, ("1",))


def scrambled(observation, mask):
    """A policy that depends on all of the observation."""
    parts = observation.values() if isinstance(observation, dict) else [observation]
    total = sum(int((part.ravel() * np.arange(part.size)).sum()) for part in parts)
    return np.flatnonzero(mask)[total % mask.sum()]


@pytest.mark.parametrize("rules", ["scorpion", "wasp-face-down", "scorpion-head", "two-suits"])
@pytest.mark.parametrize("options", [{}, {"features": True, "idle_moves": True}])
def test_a_policy_bot_plays_the_episode_that_the_environment_shows(rules, options):
    env = ScorpionEnvV1(rules, **options)
    for number in (1, 2, 3):
        observation, _ = env.reset(options={"deal": number})
        while env.action_masks().any() and env.game.ply < 60:
            observation, *_ = env.step(scrambled(observation, env.action_masks()))
        result = play(PolicyBot(scrambled, **options), Game(number, rules), max_moves=60)
        assert result.to_game() == env.game


def test_a_policy_bot_enters_the_arena_and_a_masked_action_is_named():
    standing = arena(functools.partial(PolicyBot, scrambled), range(1, 4), workers=1)
    assert {result.ending for result in standing.results} <= {"stuck", "won"}
    assert "does not offer action 1" in play(PolicyBot(lambda *_: 1), Game(5)).detail


def test_the_episodes_game_is_a_copy_without_the_refused_actions():
    env = gymnasium.make(NAME).unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        _ = env.game
    for start in (5, Game(5).state):
        env.reset(options={"deal": start})
        for action in (1, env.to_action("9h")):
            env.step(action)
        env.game.undo()
        wanted = Game(start)
        wanted.play("9h")
        assert (env.game, animation(env.game)) == (wanted, animation(wanted))


def test_an_idle_move_is_refused_with_the_option_that_allows_it():
    state = played(5).states[-2]
    idle = state.legal_moves()[-1]
    env, envs = ScorpionEnvV1(deals=[state]), gymnasium.make_vec(NAME, 1, deals=[state])
    env.reset(), envs.reset()
    for convert in (env.to_action, functools.partial(envs.call, "to_action")):
        with pytest.raises(InvalidValueError, match="idle_moves=True"):
            convert(idle)


@pytest.mark.parametrize(
    "deals",
    [
        lambda: list(np.arange(1, 9)),
        lambda: np.arange(1, 9),
        lambda: {5, 33, "ms7"},
        lambda: dict.fromkeys([5, 33]).keys(),
        lambda: (number for number in (5, 33)),
        lambda: range(1, 100_001),
        lambda: [Deal.numbered(10**19, WASP), Deal(WASP, Deal.numbered(5).cards)],
        lambda: (Game(5, WASP).state, "#617"),
    ],
)
@pytest.mark.parametrize("is_batch", [False, True])
def test_a_spec_is_json_that_makes_the_same_environment(deals, is_batch):
    make = gymnasium.make_vec if is_batch else gymnasium.make
    more = {"num_envs": 2, "autoreset_mode": AutoresetMode.SAME_STEP} if is_batch else {}
    env = make(NAME, rules=WASP, deals=deals(), idle_moves=np.True_, **more)
    again = make(EnvSpec.from_json(env.spec.to_json()))
    for seed in range(6):
        assert data_equivalence(env.reset(seed=seed), again.reset(seed=seed))
        assert env.unwrapped.deal == again.unwrapped.deal
    assert env.metadata == again.metadata


def test_bytes_are_not_taken_for_deal_numbers():
    with pytest.raises(TypeError, match="expected deals"):
        ScorpionEnvV1(deals=b"12")
