import hashlib
import pydoc
import re

import pytest
from hypothesis import given, settings

from scorpion._play._position_base import position_of
from scorpion.bots import Features, features
from scorpion.solver import solve
from scorpion.solver._search._disorder import Disorder

from ...kit.features import row, states_along_a_game
from ...kit.positions import any_states, deal, play, reshuffled, rngs, run, table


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


def test_help_explains_every_field_in_order():
    shown = pydoc.render_doc(Features, renderer=pydoc.plaintext)
    assert tuple(re.findall(r":param (\w+): \w", shown)) == Features._fields


def test_a_move_between_cells_is_advised_as_parking_whatever_the_columns_hold():
    state = play(deal(2, "scorpion-head cells=8"), "1>c1")
    rows = [row for row in features(state.view()) if row.from_cell and row.to_cell]
    assert [row.advice for row in rows] == [-20] * 7


def test_each_weight_of_disorder_is_as_the_networks_learned_it():
    state = table("<5H> 2H KH 3H AH", run("H", 12, 6), rules="scorpion-head", cells="4H - - -")
    untidy = position_of(state.view())
    bare = untidy._replace(columns=(b"",) * 7, spare=bytes(4))
    costs = {
        "face down": 160,
        "off a parent": 5 * 100,
        "a king off the floor": 140,
        "beneath its own parent": 60,
        "beneath a higher card": 2 * 15,
        "an ace on top": 60,
        "no king at the bottom": 2 * 50,
        "pieces, squared": (5**2 + 1**2) * 4,
        "columns that are not empty": 2 * 60,
        "in a cell": 60,
    }
    assert Disorder(untidy.engine).decrease(untidy, bare) == sum(costs.values())


def rows_along_a_game(number, rules):
    for state in states_along_a_game(number, rules, max_moves=30):
        yield from map(tuple, features(state.view()))


@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        ("scorpion", "0aafb088dc18"),
        ("traditional", "471fac713caf"),
        ("wasp-face-down", "a6a84619bbf8"),
        ("double-scorpion", "a27711bbbf73"),
        ("scorpion-tail", "4c6247964d06"),
        ("three-blind-mice", "14800ed0bf96"),
        ("scorpion-head", "ab43e2d00ba0"),
    ],
)
def test_the_numbers_that_the_shipped_networks_see_never_change(rules, digest):
    rows = [row for number in (1, 2, 3) for row in rows_along_a_game(number, rules)]
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:12] == digest
