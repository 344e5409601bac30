"""The NumPy batch against the single environment, which plays through the engine."""

import random
from collections import Counter

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorpion import VARIANTS, InvalidValueError, strategies
from scorpion.gym import ScorpionVectorEnv
from scorpion.solver import solve

from ..kit.positions import deal, late_position, rngs, small_rules

ID = "scorpion.gym:Scorpion-v1"


def play_in_step(rules, starts, rng, steps, **options):
    """Half the games follow a winning line if they have one; the rest play anything at all."""
    batch = gymnasium.make_vec(ID, len(starts), rules=rules, max_episode_steps=steps, **options)
    singles = [
        gymnasium.make(
            ID, rules=rules, max_episode_steps=steps, disable_env_checker=True, **options
        )
        for _ in starts
    ]
    lines = [
        list(solve(s, max_positions=3000).moves) if i % 2 else [] for i, s in enumerate(starts)
    ]
    seen, info = batch.reset(options={"deal": starts})
    live, tally = dict(enumerate(singles)), Counter()
    for game, env in live.items():
        assert_same(game, (seen, info), env.reset(options={"deal": starts[game]}))
    while live:
        actions = [0] * len(starts)
        for game, env in live.items():
            offered = np.flatnonzero(info["action_mask"][game]).tolist()
            moves = {env.unwrapped.to_move(action): action for action in offered}
            if lines[game] and lines[game][0] in moves:
                actions[game] = moves[lines[game].pop(0)]
            elif offered and rng.random() < 0.9:
                actions[game] = rng.choice(offered[: rng.choice([2, 999])])
            else:
                actions[game] = rng.randrange(env.action_space.n)
        answer = batch.step(actions)
        info = answer[-1]
        for game, env in list(live.items()):
            single = env.step(actions[game])
            assert_same(game, answer, single)
            if single[2] or single[3]:
                assert batch.views[game] == live.pop(game).unwrapped.view
                tally.update(won=single[4]["is_success"], circled=single[4]["circled"])
    return tally


def assert_same(game, batched, single):
    for many, one in zip(batched, single, strict=True):
        for key, value in one.items() if isinstance(one, dict) else [(None, one)]:
            assert np.array_equal((many if key is None else many[key])[game], value), key


@pytest.mark.parametrize("name", VARIANTS)
def test_every_preset_plays_as_the_engine_does_and_is_won(name):
    rng, rules = random.Random(1), VARIANTS[name]
    starts = [deal(5, rules), deal(5, rules), *(late_position(rules, rng, 8) for _ in range(10))]
    assert play_in_step(rules, starts, rng, 90, idle_moves=True, reward="score")["won"]


@settings(max_examples=25)
@given(strategies.rules(), rngs, st.booleans())
def test_any_rules_play_as_the_engine_does(rules, rng, idle_moves):
    starts = [deal(rng.randint(1, 999), rules), *(late_position(rules, rng, 4) for _ in range(3))]
    play_in_step(rules, starts, rng, 15, idle_moves=idle_moves)


def test_small_games_are_won_and_circle_as_on_the_engine():
    tally = Counter()
    for seed in range(40):
        rng = random.Random(seed)
        rules = small_rules(rng)
        starts = [late_position(rules, rng, 8) for _ in range(6)]
        tally += play_in_step(rules, starts, rng, 30, idle_moves=seed % 2, features=seed % 20 == 0)
    assert min(tally["won"], tally["circled"]) > 10, tally


@pytest.mark.parametrize("rules", ["scorpion", "two-suits", "double-scorpion", "how-they-run"])
def test_a_game_that_ends_names_its_deal_and_the_next_step_deals_another(rules):
    envs = gymnasium.make_vec(ID, 8, rules=rules, max_episode_steps=3)
    assert isinstance(envs, ScorpionVectorEnv)
    seen, info = envs.reset(seed=1)
    names = set()
    for _ in range(3):
        first = envs.views
        for _ in range(3):
            seen, _, _, truncated, info = envs.step(np.ones(8, int))
        assert truncated.all()
        assert [deal(name, rules).view() for name in envs.deal] == list(first)
        names.update(envs.deal)
        seen, rewards, terminated, truncated, info = envs.step(np.zeros(8, int))
        assert not np.any([rewards, terminated, truncated, info["illegal"]])
        assert seen in envs.observation_space
    assert len(names) == 24


def test_a_seed_repeats_and_a_pool_is_kept_to():
    envs = gymnasium.make_vec(ID, 16, deals=np.array([5, 33]))
    assert np.array_equal(envs.reset(seed=3)[0], envs.reset(seed=3)[0])
    assert set(envs.views) == {deal(5).view(), deal(33).view()}
    envs = gymnasium.make_vec(ID, 4)
    assert np.array_equal(envs.reset(seed=3)[0], envs.reset(seed=3)[0])


def test_it_works_under_gymnasiums_vector_wrappers():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(ID, 4))
    _, info = envs.reset(seed=1)
    for _ in range(100):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
    assert envs.episode_count > 4


def test_the_deal_attribute_has_each_games_number_once_the_batch_is_reset():
    envs = ScorpionVectorEnv(3)
    with pytest.raises(gymnasium.error.ResetNeeded):
        _ = envs.deal
    envs.reset(options={"deal": [5, "ms7", deal(1)]})
    assert envs.deal == ("5", "ms7", "")


def test_wrong_actions_and_starts_are_refused():
    envs = gymnasium.make_vec(ID, 2)
    with pytest.raises(InvalidValueError, match="expected 2 deals"):
        envs.reset(options={"deal": [1]})
    envs.reset()
    for actions in ([0], [0, 77], [-1, 0], [0.5, 0]):
        with pytest.raises(InvalidValueError, match="2 actions from 0 to 76"):
            envs.step(actions)
