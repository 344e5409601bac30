import random
from collections import Counter

import pytest
from hypothesis import given, settings

from scorpion import GameState, View
from scorpion.bots import BOTS, Purpose, hint
from scorpion.solver import is_dead_end, solve

from ..kit.positions import (
    case,
    deal,
    late_position,
    late_states,
    reshuffled,
    rngs,
    run,
    small_rules,
    table,
)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (table("KH QH", f"<AH> {run('H', 11, 2)}"), "J♥ on Q♥: turns up a card"),
        (
            table(run("H", 13, 4), "", "", tail="3H 2H AH"),
            "deal the tail: brings the tail into play",
        ),
        (table("KH QH", run("H", 11)), "J♥ on Q♥: leads to a win"),
        (table(f"KH {run('H', 11)} QH"), "no move helps"),
        (table("KH QH", f"JH {run('H', 9)} TH"), "no move helps"),
        (table(), "the game is won"),
    ],
    ids=range(6),
)
def test_a_hint_gives_a_reason_that_a_player_understands(state, message):
    found = hint(View.parse(state.view().to_text()))
    assert str(found) == message
    assert (found.move is None) == (":" not in message)


@settings(max_examples=15)
@given(late_states, rngs)
def test_shuffling_the_hidden_cards_changes_no_hint(state, rng):
    found = hint(state.view())
    assert found == hint(reshuffled(state, rng).view())
    assert found.move is None or state.is_legal(found.move)


def test_following_hints_wins_an_open_position_without_going_round_in_circles():
    followed = 0
    for seed in range(300):
        rng = random.Random(seed)
        state, seen = late_position(small_rules(rng), rng, 10), set()
        if state.view().unseen or solve(state, max_positions=2000).verdict != "winnable":
            continue
        while (found := hint(state.view())).move:
            assert state not in seen, state.to_text()
            seen.add(state)
            state = state.apply(found.move)
        assert found.reason is Purpose.ALREADY_WON
        followed += 1
    assert followed > 30


@pytest.mark.parametrize("name", ["hint-loop-triple-133", "hint-loop-triple-229"])
@pytest.mark.parametrize("max_positions", [300, 20_000])
def test_hints_never_undo_each_other(name, max_positions):
    state, seen = GameState.parse(case(name)), set()
    while len(seen) < 12 and (found := hint(state.view(), max_positions=max_positions)).move:
        assert state not in seen
        seen.add(state)
        state = state.apply(found.move)
    assert (
        found.move
        or found.reason is Purpose.NO_GAIN_FOUND
        or is_dead_end(state.view(), max_positions=2000)
    )


@pytest.mark.slow
def test_hints_never_circle_under_any_rules_or_budget():
    endings = Counter()
    for seed in range(250):
        rng = random.Random(seed)
        state, seen = late_position(small_rules(rng), rng, 14), set()
        budget = rng.choice([5, 60, 3000, 90_000])
        while (found := hint(state.view(), max_positions=budget)).move:
            assert state not in seen, (budget, state.to_text())
            seen.add(state)
            state = state.apply(found.move)
        endings[found.reason] += 1
    assert set(endings) == {Purpose.ALREADY_WON, Purpose.NO_MOVE_HELPS, Purpose.NO_GAIN_FOUND}


@pytest.mark.parametrize("number", [5, 33])
def test_where_builds_are_final_hints_are_the_best_players_moves(number):
    state, bot = deal(number), BOTS["sampling"]()
    for _ in range(6):
        move = hint(state.view()).move
        assert move == bot.choose(state.view())
        state = state.apply(move)


def test_with_no_time_a_hint_is_still_a_good_move():
    for rules in ("scorpion", "double-scorpion", "scorpion-head"):
        view = deal(5, rules).view()
        assert hint(view, timeout=0).move in view.legal_moves()[:-1]
