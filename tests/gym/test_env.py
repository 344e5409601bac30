import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings

from scorpion import (
    VARIANTS,
    WASP,
    Deal,
    Game,
    IllegalMoveError,
    InvalidValueError,
    Move,
    NotationError,
)
from scorpion.bots import features
from scorpion.gym import ScorpionEnvV1, observe
from scorpion.session import Session
from scorpion.solver import solve

from ..kit.positions import DECK, any_states, deal, reshuffled, rngs, run, table

ID = "scorpion.gym:Scorpion-v1"


@pytest.mark.parametrize("with_features", [False, True])
@pytest.mark.parametrize("rules", VARIANTS)
def test_gymnasiums_checker_passes_without_warnings(rules, with_features):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(
            gymnasium.make(ID, rules=rules, features=with_features, render_mode="ansi").unwrapped
        )


def test_actions_and_the_table_of_cards_are_as_documented():
    env = ScorpionEnvV1()
    seen, info = env.reset(options={"deal": 5})
    offered = {int(a): str(env.to_move(a)) for a in np.flatnonzero(info["action_mask"])}
    assert (env.action_space.n, offered) == (77, {0: "tail", 11: "3.5>5", 29: "1.4>3", 33: "6.1>1"})
    rows = {str(card): row for card, row in zip(DECK, seen.tolist(), strict=True)}
    assert (rows["5H"], rows["QC"], rows["AH"]) == (
        [1, 3, 3, 2],
        [5, 6, 0, 1],
        [0, 0, 0, 1],
    )
    assert ScorpionEnvV1("double-scorpion").action_space.n == 273


@settings(max_examples=40)
@given(any_states, rngs)
def test_the_mask_offers_the_legal_moves_and_nothing_depends_on_a_hidden_card(state, rng):
    for idle_moves in (False, True):
        env = ScorpionEnvV1(state.rules, idle_moves=idle_moves, features=not idle_moves)
        other, _ = env.reset(options={"deal": reshuffled(state, rng)})
        seen, info = env.reset(options={"deal": state})
        np.testing.assert_equal(seen, other)
        assert seen in env.observation_space
        offered = {env.to_move(action): action for action in np.flatnonzero(info["action_mask"])}
        assert set(offered) == {
            m for m in state.legal_moves() if idle_moves or not state.is_idle(m)
        }
        for move, row in zip(
            state.legal_moves(), () if idle_moves else features(state.view()), strict=False
        ):
            assert move not in offered or tuple(seen["features"][env.to_action(move)]) == row


@pytest.mark.parametrize(("reward", "total"), [("win", 1), ("score", 400)])
def test_a_won_game_is_rewarded(reward, total):
    env = ScorpionEnvV1(reward=reward, idle_moves=True)
    env.reset(options={"deal": Deal.numbered(5)})
    steps = [env.step(env.to_action(move)) for move in solve(deal(5)).moves]
    assert sum(step[1] for step in steps) == total
    assert (steps[-1][2], steps[-1][4]["is_success"]) == (True, True)


def test_coming_to_a_position_a_third_time_ends_the_episode():
    env = ScorpionEnvV1(WASP)
    env.reset(options={"deal": table(run("H", 13, 3), "AH 2H", rules=WASP)})
    steps = [env.step(env.to_action(Move.parse(move))) for move in ["1.11>3", "3.1>1"] * 2]
    assert [(step[2], step[4]["circled"]) for step in steps] == [(False, False)] * 3 + [
        (True, True)
    ]


def test_a_truncated_episode_keeps_the_number_of_its_deal():
    env = gymnasium.make(ID, deals=[5], max_episode_steps=1)
    env.reset()
    assert (env.step(11)[3], env.unwrapped.deal) == (True, "5")


def test_deals_come_from_the_pool_and_the_spec_can_be_written_as_json():
    made = gymnasium.make(ID, rules=WASP, deals=range(7, 10))
    env, views = gymnasium.make(EnvSpec.from_json(made.spec.to_json())), set()
    for seed in range(30):
        env.reset(seed=seed)
        views.add(env.unwrapped.view)
    assert views == {deal(number, WASP).view() for number in (7, 8, 9)}


def test_a_random_deal_can_be_dealt_again_from_its_name():
    env = ScorpionEnvV1()
    env.reset(seed=1)
    assert deal(env.deal).view() == env.view


@pytest.mark.parametrize(
    ("fail", "cause"),
    [
        (lambda: ScorpionEnvV1(deals=[]), "empty"),
        (lambda: ScorpionEnvV1(deals=[1, 0, 2]), "deal number"),
        (
            lambda: ScorpionEnvV1().reset(options={"deal": deal(1, WASP)}),
            "plays scorpion, not wasp",
        ),
        (lambda: ScorpionEnvV1().reset(options={"winnable_only": True}), "not an option"),
    ],
)
def test_a_wrong_start_is_refused(fail, cause):
    with pytest.raises(InvalidValueError, match=cause):
        fail()


@pytest.mark.filterwarnings("ignore:.*latest versioned environment")
def test_a_name_without_a_version_means_this_environment():
    assert gymnasium.make("scorpion.gym:Scorpion").spec.id == "Scorpion-v1"


def test_an_action_outside_the_mask_changes_nothing_and_is_reported():
    env = ScorpionEnvV1(deals=[5])
    before, _ = env.reset()
    after, reward, terminated, truncated, info = env.step(2)
    assert np.array_equal(before, after)
    assert (reward, terminated, truncated, info["illegal"]) == (0, False, False, True)


def test_writing_to_a_returned_array_does_not_change_the_environment():
    env = ScorpionEnvV1(deals=[5])
    seen, info = env.reset()
    expected_table, expected_mask = seen.copy(), info["action_mask"].copy()
    for array in (seen, info["action_mask"], env.action_masks()):
        array[:] = 0
    seen, *_, info = env.step(2)
    assert np.array_equal(seen, expected_table)
    assert np.array_equal(info["action_mask"], expected_mask)


def test_it_renders_as_text():
    env = gymnasium.make(ID, render_mode="ansi")
    env.reset(options={"deal": 1})
    assert env.render() == str(deal(1))


def test_it_renders_as_pixels_which_stable_baselines_asks_for_by_default():
    env = gymnasium.make(ID, render_mode="rgb_array")
    env.reset(options={"deal": 1})
    before = env.render()
    env.step(0)
    assert (before.shape, before.dtype) == (env.render().shape, np.uint8)
    assert not np.array_equal(before, env.render())


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_works_in_gymnasiums_vector_environments(mode):
    envs = gymnasium.make_vec(ID, num_envs=2, vectorization_mode=mode)
    _, info = envs.reset(seed=1)
    ended = 0
    for _ in range(150):
        _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert not info["illegal"].any()
        ended += terminated.sum()
    envs.close()
    assert ended > 2


@pytest.mark.parametrize(("options", "steps"), [({}, 1000), ({"max_episode_steps": 1200}, 1200)])
def test_an_episode_is_truncated_at_the_step_limit(options, steps):
    env = gymnasium.make(ID, deals=[5], **options)
    env.reset()
    truncations = [env.step(2)[3] for _ in range(steps)]
    assert truncations.index(True) == steps - 1


def test_to_action_reads_a_move_from_text():
    env = ScorpionEnvV1(deals=[5])
    env.reset()
    assert [env.to_action(text) for text in ("9h", "9♥ on 10♥", "6.1>1", "tail")] == [33, 33, 33, 0]


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("nonsense", NotationError),
        ("1.1>2", IllegalMoveError),
        (Move.parse("1.1>2"), InvalidValueError),
        (33, TypeError),
    ],
)
def test_to_action_refuses_anything_but_an_offered_move(move, error):
    env = ScorpionEnvV1(deals=[5])
    env.reset()
    with pytest.raises(error):
        env.to_action(move)


def test_observe_takes_anything_that_has_a_position():
    expected, _ = ScorpionEnvV1(deals=[5]).reset()
    dealt = Deal.numbered(5)
    for source in (dealt, deal(5), deal(5).view(), Game(dealt), Session(dealt)):
        assert np.array_equal(observe(source), expected)
    with pytest.raises(TypeError, match="expected a position"):
        observe(5)


@settings(max_examples=40)
@given(any_states, rngs)
def test_observe_does_not_depend_on_a_hidden_card(state, rng):
    other = reshuffled(state, rng)
    np.testing.assert_equal(observe(state, features=True), observe(other, features=True))
