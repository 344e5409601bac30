import random
from collections import Counter

import pytest
from hypothesis import given, settings

from scorpion import VARIANTS, Deal, InvalidValueError
from scorpion._play._position_base import position_of
from scorpion.bots import BOTS, Ending, Measures, measure, play, sample
from scorpion.solver import solve
from scorpion.solver._proofs._twins import TwinReachability

from ...kit.positions import (
    any_states,
    deal,
    late_position,
    reshuffled,
    rngs,
    run,
    small_rules,
    table,
)


def quick(name, seed=1):
    return BOTS[name](
        seed=seed, **({"samples": 2, "max_positions": 300} if name == "sampling" else {})
    )


@given(any_states, rngs)
def test_a_sample_fits_the_view_and_depends_on_nothing_hidden(state, rng):
    views = state.view(), reshuffled(state, rng).view()
    first, second = (sample(view, random.Random(1)) for view in views)
    assert (first, first.view()) == (second, state.view())
    assert type(state).parse(first.to_text()) == first


def test_samples_are_uniform():
    view, rng = table("<AH> <2H> 4H", f"<3H> {run('H', 13, 5)}").view(), random.Random(1)
    counts = Counter(sample(view, rng) for _ in range(6000))
    assert len(counts) == 6
    assert all(880 < count < 1120 for count in counts.values())


def test_measure_counts_the_same_for_a_state_and_its_view():
    state = table("<3H> 2H AH", run("H", 13, 4))
    assert measure(state.view()) == measure(state) == Measures(1, 10, 5, 3)


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.parametrize("name", BOTS)
def test_each_bot_plays_each_preset_to_a_clean_end_and_repeats_itself(name, rules):
    result = play(quick(name), Deal.numbered(5, rules))
    assert result.ending in (Ending.WON, Ending.STUCK, Ending.GAVE_UP), result
    assert result == play(quick(name), Deal.numbered(5, rules))


def test_the_seed_matters():
    assert len({play(quick("random", seed), Deal.numbered(5)).moves for seed in range(5)}) > 1


@settings(max_examples=40)
@given(any_states.filter(lambda state: state.view().unseen), rngs)
def test_shuffling_the_hidden_cards_changes_no_bots_move(state, rng):
    other = reshuffled(state, rng)
    for name in BOTS:
        move = quick(name).choose(state.view())
        assert move == quick(name).choose(other.view())
        assert move is None or state.is_legal(move)


def test_greedy_turns_up_a_card_first_and_deals_last():
    state = table("KH QH", "<4H> JH", "TH 9H", "8H 7H 6H 5H", tail="AH 2H 3H")
    moves = [str(move) for move in play(BOTS["greedy"](), state).moves]
    assert moves[0] == "2.2>1"
    assert moves.index("tail") == 4


@pytest.mark.slow
def test_each_bot_beats_the_one_before():
    winnable = [deal(n) for n in range(1, 500) if solve(deal(n)).verdict == "winnable"]
    wins = {
        name: [play(BOTS[name](), state).won for state in winnable]
        for name in ("random", "greedy", "learned")
    }
    assert sum(wins["greedy"]) >= 0.4 * len(winnable) > sum(wins["random"])
    assert sum(wins["learned"]) > sum(wins["greedy"])


def test_sampling_always_wins_a_winnable_position_once_nothing_is_hidden():
    played = 0
    for seed in range(600):
        rng = random.Random(seed)
        state = late_position(small_rules(rng), rng, 12)
        if not state.view().unseen and solve(state, max_positions=2000).verdict == "winnable":
            assert play(BOTS["sampling"](max_positions=1), state).won
            played += 1
    assert played > 50


def test_invalid_settings_are_refused():
    with pytest.raises(InvalidValueError):
        BOTS["sampling"](samples=0)
    with pytest.raises(TypeError, match="View"):
        BOTS["greedy"]().choose(deal(1))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["double-scorpion", "scorpion-tail"])
def test_sampling_does_not_dither_between_moves_that_can_be_taken_back(rules):
    assert play(BOTS["sampling"](), Deal.numbered(500001, rules)).ending is not Ending.LOOPED


@pytest.mark.slow
def test_with_two_decks_sampling_ties_fewer_knots_than_the_network_alone():
    starts = [Deal.numbered(number, "double-scorpion") for number in range(1, 13)]

    def knots(make):
        ends = (play(make(), start, max_moves=40).to_game().state for start in starts)
        return sum(TwinReachability(*position_of(end)).has_knot() for end in ends)

    assert knots(lambda: BOTS["sampling"](samples=8)) < knots(BOTS["learned"])
