import random

import pytest
from hypothesis import given, settings

from scorpion import Game
from scorpion._engine._engine import engine_for
from scorpion._play._position_base import position_of
from scorpion._play._view import unseen_of
from scorpion.bots import BOTS, play
from scorpion.bots._players._line_score import LineScore
from scorpion.bots._players._line_search import best_lines
from scorpion.bots._players._line_weights import WEIGHTS, Weights, kind_of
from scorpion.bots._players._planner import _safest, planned_line
from scorpion.solver import solve
from scorpion.solver._budget import Budget
from scorpion.solver._guesses import random_guesses
from scorpion.solver._search._reversible import is_quickly_proved_lost

from ...kit.positions import any_states, deal, late_states, run, table

reversible = any_states.filter(lambda state: not engine_for(state.rules).builds_are_final)


@settings(max_examples=40)
@given(reversible)
def test_a_line_is_legal_and_only_its_last_move_shows_a_card(state):
    view = state.view()
    line = planned_line(position_of(view), unseen_of(view), 2, random.Random(0), Budget(600))
    for move in line:
        assert state.view().unseen == view.unseen
        state = state.apply(move)


@settings(max_examples=60)
@given(late_states.filter(lambda state: not engine_for(state.rules).builds_are_final))
def test_no_winnable_position_is_quickly_proved_lost(state):
    if is_quickly_proved_lost(position_of(state), Budget(1000)):
        assert solve(state, max_positions=2000).verdict != "winnable"


def test_the_counts_of_one_position():
    view = table("<AH> 5H 3H", "4H", "<2H> 6H KH", run("H", 12, 7), "").view()
    position = position_of(view)

    def count(name):
        weights = Weights(*(name == field for field in Weights._fields))
        score = LineScore(position.engine, unseen_of(view), weights)
        return score.of(position.columns, position.spare)

    found = {name: count(name) for name in Weights._fields if count(name)}
    assert found["placed"] == 39 + 5
    # 3 goes on 4, which uncovers 5; 4 goes on 5; 6 goes on 7; and the queen goes on the king.
    assert (found["build_now"], found["build_in_chain"]) == (3, 4)
    assert (found["king_on_a_card"], found["lower_card_of_suit_beneath"]) == (1, 1)
    assert (found["top_wants_unseen_card"], found["face_up_over_hidden"]) == (1, 4)
    assert "under_own_parent" not in found


def test_a_line_that_loses_the_guesses_gives_way_to_a_safe_one():
    overruled = 0
    for number in range(1, 13):
        view = deal(number, "two-suits").view()
        position, unseen, budget = position_of(view), unseen_of(view), Budget(10**6)
        lines = best_lines(position, unseen, WEIGHTS[kind_of(position.engine)], 30, budget)
        guess = next(random_guesses(position, unseen, random.Random(0)))

        def loses(line, guess=guess, budget=budget):
            for move in line.moves:
                guess = guess.after(move)
            return is_quickly_proved_lost(guess, budget)

        if safe := [line for line in lines if not loses(line)]:
            assert _safest(lines, {guess: 1}, budget) is safe[0]
            overruled += safe[0] is not lines[0]
    assert overruled


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["wasp-face-down", "scorpion-head", "two-suits"])
def test_planning_wins_more_than_the_network(rules):
    planned, learned = (
        sum(play(BOTS[name](), Game(number, rules)).won for number in range(1, 41))
        for name in ("sampling", "learned")
    )
    assert planned > learned


@pytest.mark.parametrize(
    ("rules", "number", "settings"),
    [("wasp tail_timing=when-stuck face_down=3,3,3,3,0,0,0", 3, {}), ("wasp", 1, {"timeout": 0})],
)
def test_a_search_that_finds_no_line_is_no_reason_to_give_up(rules, number, settings):
    assert play(BOTS["sampling"](**settings), Game(number, rules)).won
