import copy
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs
import pytest
from hypothesis import given

import scorpion
from scorpion import WASP, Card, Deal, Game, GameState, Move, Picker, ScorpionError
from scorpion.solver import solve

from ..kit.positions import any_states, deal, play, random_game, run, table


def values():
    state, move = deal(1), Move.parse("tail")
    return [
        *(Card.parse("TH"), WASP, Deal.numbered(7), state, state.view(), move, Move.parse("c1>2")),
        *(state.events(move), Picker(state.view()), Game(state).card_ids, solve(state)),
    ]


def test_values_are_equal_and_hash_alike_in_another_process():
    script = (
        "import pickle, sys; from tests.play.test_value_semantics import values;"
        "sent = pickle.load(sys.stdin.buffer); assert set(sent) == set(values());"
        "assert sent[3].apply(sent[5]) == values()[3].apply(sent[5])"
    )
    subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(values()),
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "1"},
        check=True,
    )


@given(any_states)
def test_positions_survive_pickle_and_copy(state):
    for value in (state, state.view(), state.rules, state.legal_moves()):
        assert {pickle.loads(pickle.dumps(value)), copy.copy(value), copy.deepcopy(value)} == {
            value
        }


def test_equal_positions_reached_by_different_routes_are_equal():
    state = table(run("H", 13, 2), run("S", 13, 2), "AH", "AS", run("D", 13, 2), "AD")
    assert {play(state, "AH", "AS")} == {play(state, "AS", "AH")}


def test_positions_under_other_rules_differ():
    assert deal(1) != deal(1, "traditional")
    assert deal(1).view() != deal(1, "traditional").view()
    assert deal(1) != deal(1).view()


@pytest.mark.parametrize("name", ["columns", "rules", "anything"])
def test_positions_are_frozen(name):
    for value in (deal(1), deal(1).view()):
        with pytest.raises(AttributeError):
            setattr(value, name, ())


@pytest.mark.parametrize(
    "fail",
    [
        lambda: deal(1).apply(Move.parse("1.1>2")),
        lambda: GameState.parse("Rules: spider"),
        lambda: Card.parse("1X"),
        lambda: table(f"{run('H', 12, 4)} KH", tail="AH 2H 3H").parse_move("KH"),
        lambda: Deal.numbered(0),
    ],
)
def test_errors_about_values_are_value_errors_and_keep_their_facts_when_pickled(fail):
    with pytest.raises(ScorpionError) as caught:
        fail()
    error, copied = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError)
    assert (type(copied), str(copied), vars(copied)) == (type(error), str(error), vars(error))


def test_threads_can_share_states_even_while_the_move_tables_fill():
    rules = scorpion.DOUBLE_SCORPION.replace(sizes=[9] * 11, face_down=[1] * 11)
    state = deal(1, rules)

    def walk(seed):
        return random_game(state, random.Random(seed), 200).to_text()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(walk, range(40)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [walk(seed) for seed in range(40)]


def replaced(value, **changes):
    evolved = attrs.evolve(value, **changes)
    assert getattr(copy, "replace", type(value).__replace__)(value, **changes) == evolved
    return evolved


def test_a_changed_deal_keeps_its_number_only_while_that_deals_its_cards():
    dealt = Deal.numbered(5)
    assert (replaced(dealt, rules=WASP), replaced(dealt, rules="wasp").number) == (
        Deal.numbered(5, WASP),
        5,
    )
    assert replaced(dealt, cards=dealt.cards[::-1]).number is None
    with pytest.raises(scorpion.DealError, match="missing"):
        replaced(dealt, rules="double-scorpion")


def test_a_changed_picker_keeps_its_selection_only_on_the_same_view():
    holding = Picker(deal(1).view()).click(scorpion.Column(4), 5)
    assert replaced(holding) == holding
    assert replaced(holding, one_tap=True).selection == holding.selection
    assert replaced(holding, view=deal(2).view()) == Picker(deal(2).view())
