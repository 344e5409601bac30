"""The tests that count parents and room, against a search that prunes nothing."""

import itertools
import random
from collections import Counter

import pytest

from scorpion._engine._position import Position
from scorpion._play._position_base import position_of
from scorpion.solver import Verdict, solve
from scorpion.solver._budget import Budget, OutOfBudget
from scorpion.solver._proofs._parking import Parking
from scorpion.solver._proofs._reachability import Reachability
from scorpion.solver._proofs._twins import TwinReachability

from ...kit import brute_force
from ...kit.brute_force import SCALE, unpruned_line
from ...kit.positions import deal, run, small_rules, table, tangled_position
from .competing_twins import competing_twins_position, rules_with_twins


def is_short_of_parents(position):
    twins = TwinReachability(*position)
    assert twins.is_lost() or not twins.has_knot()
    return twins.is_lost()


def is_short_of_room(position):
    return Parking(position).is_lost(Budget(50_000), random.Random(0))


def rules_with_parking(rng):
    cells = {"cells": rng.choice([1, 1, 2, 3]), "refill_cells": True}
    room = rng.choice([cells, {**cells, "empty_column": "king"}, {"empty_column": "any"}])
    return small_rules(rng, decks=1, suits=4, build="suit", **room)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make_rules", "is_lost"),
    [(rules_with_twins, is_short_of_parents), (rules_with_parking, is_short_of_room)],
)
def test_no_position_on_the_way_to_a_win_is_called_lost(make_rules, is_lost):
    tally = Counter()
    for seed in range(3000 * SCALE):
        rng = random.Random(seed)
        state = tangled_position(make_rules(rng), rng)
        start = position_of(state)
        try:
            line = unpruned_line(start, 1000 if is_lost(start) else 150)
        except OutOfBudget:
            continue
        if line is None:
            tally["only by counting"] += is_lost(start) and not Reachability(*start).is_lost()
            continue
        tally["won"] += 1
        for position in itertools.accumulate(line[:8], Position.after, initial=start):
            assert not is_lost(position), state.to_text()
    assert tally["won"] > 1000, tally
    assert tally["only by counting"] > 30, tally


@pytest.mark.parametrize(
    ("rules", "is_lost"),
    [
        ("farmers-wife", is_short_of_parents),
        ("two-suits", is_short_of_parents),
        ("how-they-run", is_short_of_room),
        ("wasp-face-down", is_short_of_room),
    ],
)
def test_no_position_of_a_whole_won_game_is_called_lost(rules, is_lost):
    wins = 0
    for number in range(1, 1 + 40 * SCALE):
        start = position_of(deal(number, rules))
        try:
            line = unpruned_line(start, 1500) or []
        except OutOfBudget:
            continue
        wins += bool(line)
        for position in itertools.accumulate(line[:-1], Position.after, initial=start):
            assert not (line and is_lost(position)), number
    assert wins >= 8


def test_counting_parents_often_decides_competing_twins_and_is_never_wrong():
    tally = Counter()
    for seed in range(1000 * SCALE):
        state = competing_twins_position(random.Random(seed))
        start = position_of(state)
        line = unpruned_line(start, 100_000)
        if line is None:
            has_knot = TwinReachability(*start).has_knot() or Reachability(*start).is_lost()
            tally["only by counting"] += is_short_of_parents(start) and not has_knot
            continue
        tally["won"] += 1
        for position in itertools.accumulate(line[:-1], Position.after, initial=start):
            assert not is_short_of_parents(position), state.to_text()
    assert tally["only by counting"] > 400 * SCALE, tally
    assert tally["won"] > 200 * SCALE, tally


def test_two_twins_cannot_share_the_one_parent_that_is_not_beneath_them():
    rules = "two-suits sizes=52,0,0 face_down=0,0,0"
    rest = f"{run('S', 4, 1)} {run('S', 4, 1)}"
    state = table(f"<6S> <5S> 5S {rest}", run("S", 13, 6), run("S", 13, 7), rules=rules)
    assert not Reachability(*position_of(state)).is_lost()
    assert is_short_of_parents(position_of(state))
    assert not brute_force.is_winnable(state)


@pytest.mark.parametrize(
    "state",
    [
        pytest.param(
            table(
                run("C", 9, 1),
                "<JC> <TC> <KC> QC",
                run("H"),
                f"{run('S')} KD QD JD",
                run("D", 10, 1),
                cells="-",
                rules="traditional sizes=51,0,0,0,0 face_down=0,0,0,0,0 cells=1 refill_cells=yes",
            ),
            id="a king takes no column that another may need first",
        ),
        pytest.param(
            table(
                "<5S> KS QS JS TS 9S 8S 6D 7D 5D AH",
                "<4H> 3C 2H 2D 2C 4C",
                "KH QH JH TH 9H 8H KD QD JD TD 9D 8D 2S 4D 6H",
                "<6S> <3S> <AS> KC QC JC TC 9C 8C AC 7C 7H 5C",
                "<6C> <3H> <5H> 7S 3D 4S",
                cells="AD -",
                rules="how-they-run runs=stay empty_column=any sizes=50,0,0,0,0"
                " face_down=0,0,0,0,0",
            ),
            id="a card gives up its column for a cell",
        ),
    ],
)
def test_wins_that_undercounting_room_would_miss_are_found(state):
    assert brute_force.replays_to_a_win(state, solve(state).moves)


@pytest.mark.parametrize(
    ("number", "rules", "verdict"),
    [
        (31, "double-scorpion", Verdict.WINNABLE),
        (57, "farmers-wife", Verdict.UNWINNABLE),
        (20014, "how-they-run", Verdict.UNWINNABLE),
    ],
)
def test_deals_that_no_plain_search_decides_take_a_tenth_of_the_budget(number, rules, verdict):
    assert solve(deal(number, rules), max_positions=20_000).verdict is verdict
