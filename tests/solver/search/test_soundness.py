"""The solver against searches that prune nothing, and against recorded verdicts."""

import functools
import itertools
import os
import random
from collections import Counter

import pytest

from scorpion import Card, Game
from scorpion._engine._packing import pack
from scorpion._play._position_base import position_of
from scorpion._play._view import unseen_of
from scorpion.solver import Verdict, is_dead_end, solve
from scorpion.solver._budget import Budget, OutOfBudget
from scorpion.solver._guesses import random_guesses
from scorpion.solver._proofs._reachability import Reachability
from scorpion.solver._search import _exact
from scorpion.solver._search._searcher import Searcher

from ...kit import brute_force, recorded
from ...kit.brute_force import SCALE
from ...kit.positions import deal, late_position, play, random_game, run, small_rules, table

ONE_PARENT = {
    "decks": 1,
    "suits": 4,
    "build": "suit",
    "empty_column": "king",
    "refill_cells": False,
}


def decide(state, budget):
    return Searcher().decide(position_of(state), budget)


def compare_with_brute_force(count, cuts, **options):
    tally = Counter()
    for seed in range(count * SCALE):
        rng = random.Random(seed)
        state = late_position(small_rules(rng, **options), rng, cuts)
        verdict, moves = decide(state, Budget(5000))
        if verdict is Verdict.WINNABLE:
            # A line that replays settles it, so only losses need the slow search.
            assert brute_force.replays_to_a_win(state, moves), state.to_text()
            tally["won"] += 1
            continue
        try:
            assert not brute_force.is_winnable(state, 1000), state.to_text()
        except brute_force.TooBig:
            continue
        assert verdict is Verdict.UNWINNABLE, state.to_text()
        tally["knot" if solve(state).reason else "searched"] += 1
    return tally


def test_verdicts_match_an_unpruned_search_under_any_rules():
    tally = compare_with_brute_force(3000, cuts=12)
    assert min(tally["won"], tally["knot"]) > 300, tally
    assert tally["searched"] > 25, tally


@pytest.mark.slow
@pytest.mark.parametrize("peg_after", [-1, 60])
def test_verdicts_match_an_unpruned_search_where_each_card_has_one_parent(peg_after, monkeypatch):
    monkeypatch.setattr(_exact, "_PEG_THRESHOLD", peg_after)
    tally = compare_with_brute_force(3000, cuts=24, **ONE_PARENT)
    assert min(tally["won"], tally["knot"]) > 300, tally
    assert tally["searched"] > 25, tally


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        "scorpion face_down=1,1,0,0,0,0,0",
        "scorpion runs=stay face_down=0,0,0,0,0,0,0",
        "scorpion tail_timing=when-stuck face_down=0,0,1,1,0,0,0",
        "scorpion sizes=8,8,8,8,8,7 face_down=0,0,0,0,0,1",
        "scorpion sizes=10,10,10,10,8,0 face_down=1,0,1,0,0,0",
        "scorpion sizes=10,10,10,10,10 face_down=0,0,0,0,0 cells=2",
    ],
)
def test_the_search_that_drops_no_move_wins_nothing_that_the_exact_one_loses(rules):
    wanted, confirmed = 8 * SCALE, 0
    for state in itertools.islice(losses_that_take_a_search(rules), 20 * wanted):
        start = position_of(state)
        try:
            line = brute_force.unpruned_line(start, 500, functools.partial(has_knot, start.engine))
        except OutOfBudget:
            continue
        assert line is None, state.to_text()
        confirmed += 1
        if confirmed == wanted:
            break
    assert confirmed == wanted


def has_knot(engine, columns, spare):
    return Reachability(engine, columns, spare).is_lost()


def losses_that_take_a_search(rules):
    """Random play from a winnable deal, until the game is so plainly lost that a knot shows."""
    for number in range(1, 4000 * SCALE):
        state, rng = deal(number, rules), random.Random(number)
        verdict, line = decide(state, Budget(200))
        if verdict is not Verdict.WINNABLE:
            continue
        assert brute_force.replays_to_a_win(state, line), state.to_text()
        game = Game(state)
        for move in line[: number % 30]:
            game.play(move)
        losses = []
        for later in random_game(game.state, rng, 25).states:
            budget = Budget(200)
            if decide(later, budget).verdict is Verdict.UNWINNABLE:
                if budget.spent == 1:
                    break
                losses.append(later)
        yield from losses[-1:]


def test_a_reused_searcher_gives_the_same_verdicts_with_less_work():
    kept, rng, tally = Searcher(), random.Random(1), Counter()
    for _ in range(400 * SCALE):
        view = late_position(small_rules(rng, **ONE_PARENT), rng, 24).view()
        for guess in itertools.islice(random_guesses(position_of(view), unseen_of(view), rng), 8):
            budgets = Budget(20_000), Budget(20_000)
            verdict = kept.decide(guess, budgets[0]).verdict
            assert verdict == Searcher().decide(guess, budgets[1]).verdict
            tally.update({"kept": budgets[0].spent, "fresh": budgets[1].spent, verdict: 1})
    assert tally["kept"] < tally["fresh"]
    assert min(tally["winnable"], tally["unwinnable"]) > 300


@pytest.mark.parametrize(
    "number",
    [
        pytest.param(22188, id="the tail landing on its column wakes a build"),
        pytest.param(6612, id="a build sleeps through the tail only if out of its way"),
        pytest.param(17912, id="a blocked build is blamed on the cards between"),
        pytest.param(584, id="so is a knot"),
        pytest.param(3652, id="a sleeping build passes on its blame"),
    ],
)
def test_wins_that_unsound_pruning_would_miss_are_found(number):
    assert brute_force.replays_to_a_win(deal(number), solve(deal(number)).moves)


def test_a_build_wakes_if_the_king_beneath_it_can_slide_under_the_tail():
    # The tail must land on the ace of spades, so the three has to wait for the slide.
    hidden = "<6H> <7H> <8H> <9H> <TH> <JH> <QH> <6S> <9S> <KH>"
    columns = "7S", "KS QS JS TS 3S 2S AS", "5S 4S", f"{hidden} {run('H', 4, 1)}", "8S"
    state = table(*columns, tail="5H", rules="scorpion sizes=51,0,0,0,0 face_down=0,0,0,0,0")
    assert solve(play(state, "3S on 4S")).verdict is Verdict.UNWINNABLE
    assert brute_force.replays_to_a_win(state, solve(state).moves)


def test_a_build_wakes_if_its_parent_can_come_to_lie_on_a_tail_card():
    # The eight goes with the four onto the five, and must take the seven and six while it is there.
    columns = "KH 4H 2H", f"{run('S', 12, 1)} 5H", "JH 7H 6H", "<KS> <3H> <9H> <QH> <TH> AH"
    state = table(*columns, tail="8H", rules="scorpion sizes=51,0,0,0 face_down=0,0,0,0")
    assert not brute_force.is_winnable(play(state, "5H on 6H"))
    assert brute_force.is_winnable(state)
    (five,) = pack([Card.parse("5H")])
    assert _exact._blame_if_lost(*position_of(state), {five: 0}) is None


def test_a_loss_is_blamed_on_what_put_a_build_to_sleep_even_if_no_later_loss_is():
    position = position_of(table("KH QH", f"JH {run('H', 10, 1)}"))
    jack, blamed = pack([Card.parse("JH"), Card.parse("9H")])
    node = _exact._Node(0, position.columns, b"", (), {jack: 1 << blamed}, may_be_worse=False)
    children = _exact.ExactSearch(position.engine)._children(node, Budget(100))
    with pytest.raises(StopIteration) as stopped:
        next(children)
    assert stopped.value.value >> blamed & 1


@pytest.mark.parametrize("rules", ["scorpion", "traditional", "three-blind-mice"])
def test_no_move_wins_where_play_first_becomes_unwinnable(rules):
    rng, turning_points = random.Random(1), 0
    for number in range(100_000, 100_000 + 100 * SCALE):
        state = deal(number, rules)
        verdict = decide(state, Budget(2000))[0]
        while verdict is Verdict.WINNABLE and state.status == "playing":
            state = state.apply(rng.choice(state.legal_moves()))
            verdict = decide(state, Budget(2000))[0]
            turning_points += verdict is Verdict.UNWINNABLE
        if verdict is Verdict.UNWINNABLE:
            for move in state.legal_moves():
                assert decide(state.apply(move), Budget(2000))[0] != "winnable", state.to_text()
    assert turning_points


def test_a_column_that_can_be_emptied_frees_every_card_in_wasp():
    rules = "wasp sizes=52,0,0 face_down=0,0,0"
    state = table("3D 2D AD JD", "<KD> QD", run("D", 10, 4), rules=rules)
    assert solve(state).verdict is Verdict.WINNABLE


def test_dead_ends_match_an_unpruned_search():
    tally = Counter()
    for seed in range(1500 * SCALE):
        rng = random.Random(seed)
        state = random_game(late_position(small_rules(rng), rng, 14), rng, 6).state
        try:
            dead = state.status != "won" and not brute_force.has_way_forward(state)
        except brute_force.TooBig:
            continue
        assert is_dead_end(state.view()) == dead, state.to_text()
        tally[dead, state.status] += 1
    assert min(tally[True, "playing"], tally[True, "stuck"], tally[False, "playing"]) > 40


@recorded.needs_recordings
@pytest.mark.parametrize(
    "name", ["scorpion", "traditional", "wasp", "wasp-face-down", "three-blind-mice"]
)
def test_verdicts_match_the_recorded_ones(name):
    record = recorded.winnable()[name]
    last = record["last"] if os.environ.get("ALL_RECORDED_VERDICTS") else record["last"] // 10
    for number in range(record["first"], last + 1):
        state = deal(number, name)
        solution = solve(state)
        if solution.verdict is Verdict.WINNABLE:
            assert brute_force.replays_to_a_win(state, solution.moves)
        if number not in record["unknown"]:
            expected = "winnable" if number in record["winnable"] else "unwinnable"
            assert solution.verdict == expected, number
