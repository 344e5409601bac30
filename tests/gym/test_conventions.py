"""What Gymnasium's own documents lead people to expect."""

import copy
import functools
import pickle
import subprocess
import sys

import array_api_strict
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from scorpion import VARIANTS, InvalidValueError, View
from scorpion.gym import observe

from ..kit.positions import deal

ID = "scorpion.gym:Scorpion-v1"


def rollout(env, info, steps=80):
    """What it observes and earns by always taking the last action on offer."""
    seen = []
    for _ in range(steps):
        mask = np.asarray(info["action_mask"])
        *facts, info = env.step(mask.shape[-1] - 1 - mask[..., ::-1].argmax(-1))
        seen.append(facts)
        if mask.ndim == 1 and (facts[2] or facts[3]):
            _, info = env.reset()
    return seen, info


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    "make",
    [
        functools.partial(gymnasium.make, ID, features=True),
        functools.partial(gymnasium.make_vec, ID, 4),
        functools.partial(gymnasium.make_vec, ID, 4, rules="two-suits", deals=range(1, 9)),
    ],
    ids=["single", "batch", "twins"],
)
def test_a_copy_is_an_independent_equal(make, clone):
    env = make()
    _, info = rollout(env, env.reset(seed=1)[1], 5)
    twin = clone(env)
    assert data_equivalence(rollout(twin, info), rollout(env, info), exact=True)


@pytest.mark.parametrize("options", [{}, {"deals": range(1, 50)}])
def test_with_a_list_of_seeds_the_batch_plays_as_the_sync_mode_does(options):
    plays = []
    for mode in ("vector_entry_point", "sync"):
        envs = gymnasium.make_vec(ID, 3, mode, **options)
        first, info = envs.reset(seed=[7, 8, 7])
        before, _ = rollout(envs, info, 30)
        mask = np.array([False, True, False])
        second, _ = envs.reset(seed=[1, 2, None], options={"reset_mask": mask})
        after, _ = rollout(envs, {"action_mask": envs.call("action_masks")})
        plays.append([first, before, second, after, envs.get_attr("deal")])
    assert data_equivalence(*plays, exact=True)


def test_a_reset_mask_takes_deals_and_spares_a_game_that_has_ended():
    envs = gymnasium.make_vec(ID, 2, max_episode_steps=1, deals=[9])
    envs.reset(options={"deal": 5})
    envs.step([0, 0])
    options = {"deal": [1, 33], "reset_mask": np.array([False, True])}
    envs.reset(options=options)
    assert (envs.get_attr("deal"), "reset_mask" in options) == (("5", "33"), True)
    envs.step([0, 0])
    assert envs.get_attr("deal") == ("9", "33")


def test_bad_seeds_and_masks_are_refused():
    envs = gymnasium.make_vec(ID, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    for mask in ([True], [0, 1], [False, False]):
        with pytest.raises(InvalidValueError, match="reset_mask must be 2 bools"):
            envs.reset(options={"reset_mask": np.array(mask)})
    with pytest.raises(InvalidValueError, match="expected 2 seeds, not 3"):
        envs.reset(seed=[1, 2, 3])


def test_a_new_generator_takes_effect_at_once():
    envs = gymnasium.make_vec(ID, 4)
    expected, _ = envs.reset(seed=3)
    envs.np_random = np.random.default_rng(3)
    assert np.array_equal(envs.reset()[0], expected)


def test_call_answers_as_the_sync_mode_does():
    move = deal(5).parse_move("5h")
    batch, sync = (
        gymnasium.make_vec(ID, 2, mode, render_mode="ansi", deals=[5])
        for mode in ("vector_entry_point", "sync")
    )
    batch.reset(), sync.reset()
    for name, *arguments in [
        *(["view"], ["deal"], ["render"], ["render_mode"], ["action_masks"], ["action_space"]),
        *(["observation_space"], ["to_action", move], ["to_action", "5h"], ["to_move", 0]),
    ]:
        assert data_equivalence(batch.call(name, *arguments), sync.call(name, *arguments)), name
    with pytest.raises(AttributeError, match="has no 'step'"):
        batch.call("step", 0)


def test_the_batch_works_under_gymnasiums_wrappers():
    wrappers = gymnasium.wrappers.vector
    envs = wrappers.RecordEpisodeStatistics(gymnasium.make_vec(ID, 2, max_episode_steps=1))
    envs = wrappers.DictInfoToList(wrappers.FlattenObservation(envs))
    envs.reset(seed=[1, 2], options={"deal": 5})
    seen, *_, infos = envs.step(np.zeros(2, int))
    assert seen.shape == (2, 208)
    assert [info["episode"]["l"] for info in infos] == [1, 1]
    assert envs.unwrapped.deal == ("5", "5")


@pytest.mark.parametrize("features", [False, True])
@pytest.mark.parametrize("mode", ["single", "vector_entry_point", "sync"])
def test_array_conversion_works_up_to_the_end_of_an_episode(mode, features):
    # NumpyToTorch is this wrapper with torch as its target, which is too large for CI.
    if mode == "single":
        env = gymnasium.make(ID, deals=[1], features=features)
        env = gymnasium.wrappers.ArrayConversion(env, np, array_api_strict)
    else:
        env = gymnasium.make_vec(ID, 2, mode, deals=[1], features=features)
        env = gymnasium.wrappers.vector.ArrayConversion(env, np, array_api_strict)
    _, info = env.reset()
    for _ in range(50):
        action = array_api_strict.argmax(info["action_mask"], axis=-1)
        _, _, terminated, _, info = env.step(action)
        if array_api_strict.any(array_api_strict.asarray(terminated)):
            break
    else:
        pytest.fail("the episode did not end")
    assert {type(value) for value in info.values()} == {type(array_api_strict.zeros(1))}


REGISTERING = """
import importlib, gymnasium, scorpion.gym as module
importlib.reload(module)
assert type(gymnasium.make("Scorpion").unwrapped) is module.ScorpionEnvV1
assert gymnasium.spec("Scorpion-v1").name == "Scorpion"
gymnasium.register("Scorpion-v2", module.ScorpionEnvV1, kwargs={"rules": "wasp"})
for name in ("Scorpion-v1", "Scorpion-v2"):
    assert gymnasium.make(name).spec.id == name
"""


def test_the_module_can_be_reloaded_and_a_later_version_registered():
    subprocess.run([sys.executable, "-W", "ignore", "-c", REGISTERING], check=True)


@pytest.mark.parametrize(
    "options", [{}, {"features": True}, {"features": True, "idle_moves": True}]
)
@pytest.mark.parametrize("rules", VARIANTS)
def test_observe_gives_what_the_environment_does_for_a_typed_view(rules, options):
    env = gymnasium.make(ID, rules=rules, **options)
    rollout(env, env.reset(seed=1)[1], 3)
    seen = env.step(0)[0]
    view = View.parse(env.unwrapped.view.to_text())
    assert data_equivalence(observe(view, **options), seen, exact=True)
