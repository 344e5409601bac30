import inspect
import re

from hypothesis import given, settings

from scorpion.bots import Features, features
from scorpion.bots._features import _row
from scorpion.solver import solve

from ...kit.positions import any_states, reshuffled, rngs, run, table


def row(state, move):
    return features(state.view())[state.legal_moves().index(state.parse_move(move))]


@settings(max_examples=60)
@given(any_states, rngs)
def test_each_legal_move_has_a_row_that_agrees_with_the_game_and_ignores_hidden_cards(state, rng):
    rows = features(state.view())
    assert rows == features(reshuffled(state, rng).view())
    for move, described in zip(state.legal_moves(), rows, strict=True):
        assert {type(value) for value in described} == {int}
        assert (described.is_idle, described.deals) == (state.is_idle(move), move.target is None)
        assert (described.face_down, described.tail_size) == (sum(state.face_down), len(state.tail))
        if move.target is not None:
            after = state.apply(move)
            assert (
                described.turns_up == (sum(after.face_down) < sum(state.face_down))
                or described.runs_finished
            )


def test_chains_are_followed_to_their_ends():
    state = table("KH QH", "TH JH", "<4H> 9H", "8H 7H 6H 5H", tail="AH 2H 3H")
    found = row(state, "JH on QH")
    # The ten takes the nine, which turns up a card. The jack takes the ten, emptying a column.
    assert (found.uncovered_to_turn_up, found.uncovered_length) == (1, 1)
    assert (found.carried_to_space, found.carried_length) == (1, 1)
    assert (found.clear_to_unseen, found.clear_empty, found.moves_to_turn_up) == (1, 3, 1)
    assert (found.source_under_tail, found.unseen_aces, found.unseen_pairs) == (1, 1, 3)


def test_a_move_that_buries_a_card_under_its_parent_for_good_ties_a_knot():
    state = table("AH 4H", "3H 2H", run("H", 13, 5))
    found = row(state, "3H on 4H")
    assert (found.tight_blocks, found.passing_blocks, found.ties_knot) == (0, 1, 0)
    # The five needs the six, which is under the ace, which needs the two above the five.
    doomed = table("6H AH 5H 4H", "3H 2H", run("H", 13, 8), "7H")
    assert row(doomed, "3H on 4H").ties_knot == 1
    assert solve(doomed.apply(doomed.parse_move("3H on 4H"))).verdict == "unwinnable"


def test_every_feature_is_documented():
    source = inspect.getsource(_row)
    assert all(re.search(rf"#: .+\n    {name}: int", source) for name in Features._fields)
