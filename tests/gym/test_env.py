import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings

from scorpion import VARIANTS, InvalidValueError, Move, strategies
from scorpion.gym import ScorpionEnv
from scorpion.solver import solve

from ..kit.positions import DECK, deal

ID = "scorpion.gym:Scorpion-v0"


@pytest.mark.parametrize("rules", VARIANTS)
def test_gymnasiums_checker_passes_without_warnings(rules):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, rules=rules, render_mode="ansi").unwrapped)


@settings(max_examples=30)
@given(strategies.deals())
def test_the_mask_and_the_observation_follow_the_view(dealt):
    env, state, rng = ScorpionEnv(dealt.rules), deal(dealt.number, dealt.rules), random.Random(1)
    seen, info = env.reset(options={"deal": dealt.number})
    for _ in range(10):
        mask, moves = info["action_mask"], state.legal_moves()
        assert (mask.dtype, env.view) == (np.int8, state.view())
        assert np.array_equal(mask, env.action_masks())
        assert {env.to_move(action) for action in np.flatnonzero(mask)} == set(moves)
        assert seen in env.observation_space
        for row, column in zip(seen, state.view().columns, strict=False):
            assert list(np.trim_zeros(row)) == [DECK.index(c) + 1 if c else 53 for c in column]
        assert np.count_nonzero(seen[-2] == 53) == len(state.tail)
        if not moves:
            break
        move = rng.choice(moves)
        state = state.apply(move)
        seen, _, terminated, _, info = env.step(env.to_action(move))
        assert terminated == (state.status != "playing")


def test_action_ids_are_fixed():
    env = ScorpionEnv("how-they-run")
    moves = [Move.parse(text) for text in ("tail", "1.1>2", "2.5>4", "4>c1", "c1>4", "c2>c1")]
    assert [env.to_action(move) for move in moves] == [0, 2, 676, 1883, 6244, 6263]
    assert [env.to_move(env.to_action(move)) for move in moves] == moves
    assert (env.action_space.n, ScorpionEnv().action_space.n) == (6265, 2549)
    for fail in (
        lambda: env.to_action(Move.parse("11.1>1")),
        lambda: env.to_move(-1),
        lambda: env.to_move(23),
    ):
        with pytest.raises(InvalidValueError):
            fail()


@pytest.mark.parametrize(("reward", "total"), [("score", 400), ("win", 1)])
@pytest.mark.parametrize("rules", ["scorpion", "traditional"])
def test_the_rewards_of_a_won_game_add_up(rules, reward, total):
    env = ScorpionEnv(rules, reward=reward)
    env.reset(options={"deal": 5})
    steps = [env.step(env.to_action(move)) for move in solve(deal(5, rules)).moves]
    assert sum(step[1] for step in steps) == total
    assert (*steps[-1][2:4], steps[-1][4]["is_success"]) == (True, False, True)
    assert env.step(0)[1:3] == (0, True)


def test_an_illegal_action_changes_nothing_says_so_and_counts_towards_truncation():
    env = ScorpionEnv(max_steps=2)
    before, _ = env.reset(options={"deal": 1})
    after, reward, terminated, truncated, info = env.step(2)
    assert np.array_equal(before, after)
    assert (reward, terminated, truncated) == (0, False, False)
    assert (info["illegal"], info["reason"]) == (True, "face-down")
    assert env.step(2)[2:4] == (False, True)


def test_every_array_is_fresh():
    env = ScorpionEnv()
    seen, info = env.reset(seed=1)
    kept = seen.copy(), info["action_mask"].copy()
    for array in (seen, info["action_mask"], env.action_masks()):
        array[:] = 0
    seen, *_, info = env.step(1)
    assert np.array_equal(seen, kept[0])
    assert np.array_equal(info["action_mask"], kept[1])


def test_a_seed_repeats_and_winnable_only_deals_winnable_games():
    env = ScorpionEnv()
    views = []
    for seed in (1, 1, 2, 3):
        env.reset(seed=seed, options={"winnable_only": True})
        views.append(env.view)
        assert solve(env._state).verdict == "winnable"
    assert views[0] == views[1] != views[2]
    with pytest.raises(InvalidValueError, match="not an option"):
        env.reset(options={"number": 1})


def test_it_renders_as_text():
    env = gymnasium.make(ID, render_mode="ansi")
    env.reset(options={"deal": 1})
    assert env.render() == str(deal(1))


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_works_in_vector_environments(mode):
    envs = gymnasium.make_vec(ID, num_envs=2, vectorization_mode=mode)
    _, info = envs.reset(seed=1)
    ended = 0
    for _ in range(150):
        _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert not info["illegal"].any()
        ended += terminated.sum()
    envs.close()
    assert ended > 2


def test_it_renders_as_pixels_which_stable_baselines_asks_for_by_default():
    env = gymnasium.make(ID, render_mode="rgb_array")
    env.reset(options={"deal": 1})
    before = env.render()
    env.step(0)
    assert (before.shape, before.dtype) == (env.render().shape, np.uint8)
    assert not np.array_equal(before, env.render())


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ({}, 1000),
        ({"max_episode_steps": 1200}, 1200),
        ({"max_episode_steps": 7}, 7),
        ({"max_steps": 1200}, 1200),
        ({"max_steps": 9, "max_episode_steps": 1200}, 9),
    ],
    ids=str,
)
def test_either_limit_on_steps_is_heeded_even_when_made_again_from_json(options, steps):
    made = gymnasium.make(ID, rules=VARIANTS["wasp"], **options)
    for env in (made, gymnasium.make(EnvSpec.from_json(made.spec.to_json()))):
        env.reset(options={"deal": 1})
        assert env.unwrapped.view == deal(1, "wasp").view()
        assert next(n for n in range(1, 2000) if env.step(1)[3]) == steps


@pytest.mark.filterwarnings("ignore:.*latest versioned environment")
def test_a_name_without_a_version_still_means_this_one():
    assert type(gymnasium.make("scorpion.gym:Scorpion").unwrapped) is ScorpionEnv
