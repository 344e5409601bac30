import random

import pytest
from hypothesis import given, settings

from scorpion import View
from scorpion.bots import Purpose, hint
from scorpion.solver import solve

from ..kit.positions import late_position, late_states, reshuffled, rngs, run, small_rules, table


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
