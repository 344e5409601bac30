import inspect
import itertools
import random
import sys

import pytest
from hypothesis import given

from scorpion import VARIANTS, Card, IllegalMoveError, InvalidValueError
from scorpion.solver import Link, Obstacle, Verdict, solve

from ..kit.brute_force import replays_to_a_win
from ..kit.positions import any_states, deal, late_position, small_rules, table

HARD = deal(3, "triple-scorpion")


def assert_no_detour(state, moves):
    states = [state]
    for move in moves:
        states.append(states[-1].apply(move))
    assert states[-1].status == "won"
    for index, here in enumerate(states):
        assert here not in states[index + 1 :]
        assert not {here.apply(move) for move in here.legal_moves()} & set(states[index + 2 :])
    for index, here in enumerate(states[:-1]):
        try:
            wins_without_this_move = replays_to_a_win(here, moves[index + 1 :])
        except IllegalMoveError:
            continue
        assert not wins_without_this_move


@pytest.mark.parametrize("name", VARIANTS)
def test_every_preset_has_a_deal_that_is_won_without_a_detour(name):
    states = (deal(number, name) for number in range(1, 60))
    solved = ((state, solve(state, max_positions=5000)) for state in states)
    state, solution = next(pair for pair in solved if pair[1].verdict == "winnable")
    assert solution.reason is None
    assert_no_detour(state, solution.moves)


def test_a_solutions_repr_counts_its_moves():
    solution = solve(deal(5))
    assert f"WINNABLE, moves=<{len(solution.moves)} moves>" in repr(solution)


def test_late_positions_are_won_without_a_detour():
    wins = 0
    for seed in range(500):
        rng = random.Random(seed)
        state = late_position(small_rules(rng), rng, 10)
        solution = solve(state, max_positions=2000)
        if solution.verdict is Verdict.WINNABLE:
            assert_no_detour(state, solution.moves)
            wins += 1
    assert wins > 100


@pytest.mark.slow
def test_kings_are_slid_for_the_tail_when_nothing_else_wins():
    slid = 0
    for seed in range(4000):
        rng = random.Random(seed)
        rules = small_rules(rng, decks=1, suits=4, build="suit", empty_column="king", cells=0)
        state = late_position(rules, rng, 5)
        solution = solve(state)
        if solution.moves and state.is_idle(solution.moves[0]):
            assert_no_detour(state, solution.moves)
            others = [move for move in state.legal_moves() if not state.is_idle(move)]
            slid += all(solve(state.apply(move)).verdict == "unwinnable" for move in others)
    assert slid


def test_a_won_position_needs_no_move():
    for rules in ("scorpion", "wasp"):
        solution = solve(table(rules=rules))
        assert (solution.verdict, solution.moves) == ("winnable", ())


@pytest.mark.parametrize("state", [deal(5), HARD], ids=["exact", "best-first"])
def test_out_of_budget_is_unknown(state):
    solution = solve(state, max_positions=10)
    assert (solution.verdict, solution.moves, solution.positions) == ("unknown", (), 10)
    assert solve(state, timeout=0).verdict is Verdict.UNKNOWN


def test_the_same_budget_gives_the_same_answer():
    assert solve(deal(2, "wasp")) == solve(deal(2, "wasp"))


@pytest.mark.parametrize(
    "budget", [{"max_positions": 0}, {"timeout": -1}, {"timeout": float("nan")}]
)
def test_an_invalid_budget_is_refused(budget):
    with pytest.raises(InvalidValueError):
        solve(deal(1), **budget)


def test_a_view_cannot_be_solved():
    with pytest.raises(TypeError, match="GameState"):
        solve(deal(1).view())


def test_the_search_does_not_recurse():
    limit, states = sys.getrecursionlimit(), [deal(5), deal(2, "wasp")]
    sys.setrecursionlimit(len(inspect.stack()) + 40)
    try:
        verdicts = [solve(state).verdict for state in states]
    finally:
        sys.setrecursionlimit(limit)
    assert verdicts == ["winnable"] * 2


def test_the_knot_is_data_and_a_sentence():
    knot = solve(deal(1)).reason
    assert str(knot) == "K♠, 4♣, 3♠ and 8♠ are locked together, and none can move first"
    four, five, three = map(Card.parse, ["4C", "5C", "3S"])
    assert knot.links[1] == Link(four, Obstacle.COVERED, five, (three,))


@given(any_states)
def test_each_link_of_a_knot_can_be_checked_against_the_table(state):
    knot = solve(state, max_positions=1).reason
    stacked = {pair for column in state.columns for pair in itertools.pairwise(column)}
    for link in knot.links if knot else ():
        assert set(link.blockers) <= {other.card for other in knot.links}
        match link.obstacle:
            case Obstacle.FACE_DOWN:
                assert (link.card, *link.blockers) in stacked
                assert link.card in state.view().unseen
            case Obstacle.COVERED:
                assert (link.needs, *link.blockers) in stacked
            case Obstacle.IN_CELL:
                assert link.needs in state.cells
            case Obstacle.ABOVE:
                assert any(
                    link.needs in c[c.index(link.card) :] for c in state.columns if link.card in c
                )
            case Obstacle.NO_EMPTY_COLUMN:
                assert link.blockers == tuple(column[0] for column in state.columns)
            case Obstacle.NO_FREE_CELL:
                assert link.blockers == state.cells
            case Obstacle.RUN_UNFINISHED:
                assert link.card.rank == 13
        assert link.needs is None or link.needs.rank == link.card.rank + 1
