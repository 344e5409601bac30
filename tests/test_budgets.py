"""Running out of positions or of time never gives a wrong answer.

The clock here moves a little each time that it is read, so a timeout strikes at the same point in
every run.
"""

import functools
import itertools
import random
import time
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorpion import Game, NoWinnableDealError
from scorpion.bots import BOTS, Purpose, arena, hint
from scorpion.coach import difficulty, graded_deal, odds, odds_given_winnable, review, safe_hint
from scorpion.solver import (
    finishing_moves,
    is_dead_end,
    last_winnable,
    move_verdicts,
    solve,
    winnable_deal,
    winning_moves,
)
from scorpion.survey import outcomes

from .kit.games import played
from .kit.positions import late_position, random_game, small_rules

LARGE = 20_000


def small_game(seed):
    rng = random.Random(seed)
    return random_game(late_position(small_rules(rng), rng, 8), rng, 4)


games = st.integers(0, 10**6).map(small_game) | st.builds(played, st.just(5), st.integers(0, 20))
limits = st.builds(dict, max_positions=st.integers(1, 300)) | st.builds(
    dict, timeout=st.integers(0, 300), max_positions=st.just(LARGE)
)


def limited(call, *arguments, **options):
    with mock.patch.object(time, "monotonic", itertools.count().__next__):
        return call(*arguments, **options)


@functools.cache
def truth(state):
    return solve(state, max_positions=LARGE).verdict


def assert_agrees(verdict, state):
    assert {verdict, truth(state)} != {"winnable", "unwinnable"}


def assert_wins(state, moves):
    assert functools.reduce(type(state).apply, moves, state).is_won


@given(games, limits)
def test_a_larger_budget_never_contradicts_the_solver(game, limit):
    state, solution = game.state, limited(solve, game, **limit)
    assert_agrees(solution.verdict, state)
    if solution.verdict == "winnable":
        assert_wins(state, solution.moves)
    for move, verdict in [*limited(move_verdicts, game, **limit).items()][:6]:
        assert_agrees(verdict, state.apply(move))
    for move in limited(winning_moves, game, **limit)[:6]:
        assert_agrees("winnable", state.apply(move))
    if point := limited(last_winnable, game, **limit):
        assert_agrees("winnable", point.state)
        if point.proved:
            assert_agrees("unwinnable", point.state.apply(point.move))
    if (moves := limited(finishing_moves, game, **limit)) is not None:
        assert_wins(state, moves)
    if limited(is_dead_end, game, **limit):
        assert is_dead_end(game, max_positions=LARGE)


@given(games, limits)
def test_a_larger_budget_never_contradicts_a_hint(game, limit):
    fair, safe = limited(hint, game, **limit), limited(safe_hint, game, **limit)
    for found in (fair, safe):
        if found.reason in (Purpose.NO_MOVE_HELPS, Purpose.CANNOT_WIN):
            assert_agrees("unwinnable", game.state)
        if found.reason is Purpose.WINS or (found is safe and found.move):
            assert_agrees("winnable", game.state.apply(found.move))


@settings(max_examples=40)
@given(games, limits)
def test_a_larger_budget_never_contradicts_what_the_coach_has_proved(game, limit):
    found = limited(review, game, **limit)
    assert_agrees(found.start, game.start)
    for ply, judged in enumerate(found.moves):
        verdicts = [truth(state) for state in game.states[ply : ply + 2]]
        if "unknown" not in (judged.judgement, *verdicts):
            has_lost = judged.judgement in ("mistake", "unlucky")
            assert has_lost == (verdicts == ["winnable", "unwinnable"])
    for estimate in (odds, odds_given_winnable):
        found = limited(estimate, game, **limit)
        if found.exact and found.known:
            full = estimate(game, max_positions=LARGE)
            assert full.interval[0] <= found.winnable <= full.interval[1]
    if level := limited(difficulty, game, **limit):
        assert level == difficulty(game)


@settings(max_examples=20)
@given(st.integers(0, 1000), limits)
def test_a_deal_that_is_found_within_a_limit_is_of_the_kind_that_was_asked_for(seed, limit):
    options = {"rng": random.Random(seed), "max_deals": 10, **limit}
    try:
        assert solve(limited(winnable_deal, **options))
        assert difficulty(limited(graded_deal, "hard", **options)) == "hard"
    except NoWinnableDealError:
        pass


def test_a_small_budget_for_many_deals_leaves_deals_unknown_and_never_wrong():
    found = [*outcomes(range(1, 40), max_positions=20, workers=1)]
    assert {outcome.verdict for outcome in found} >= {"unknown", "unwinnable"}
    for outcome in found:
        assert_agrees(outcome.verdict, Game(outcome.number).state)
    skipping = arena(BOTS["greedy"], [5], winnable_only=True, max_positions=20, workers=1)
    assert skipping.games == 0


@pytest.mark.slow
def test_few_risky_moves_are_called_good_under_any_limit():
    wins = [played(number) for number in range(1, 200) if solve(Game(number))][:12]
    risky = [
        (game, [ply for ply, move in enumerate(full.moves) if move.judgement == "risky"])
        for game in wins
        for full in [review(game, max_positions=10**7)]
    ]
    total = sum(len(plies) for _, plies in risky)
    assert total >= 10
    for limit in ({}, {"max_positions": 2000}, {"max_positions": 8000}, {"timeout": 5000}):
        good = 0
        for game, plies in risky:
            found = limited(review, game, **limit)
            good += sum(found.moves[ply].judgement == "good" for ply in plies)
        assert good <= total / 10, limit


@pytest.mark.slow
def test_few_odds_that_are_known_under_a_small_budget_miss_those_of_a_large_one():
    misses = []
    for number in range(1, 40):
        full = odds(Game(number), samples=400)
        for budget in (300, 1000, 3000):
            if (found := odds(Game(number), max_positions=budget)).known:
                misses.append(not found.interval[0] <= full.winnable <= found.interval[1])
    assert len(misses) > 40
    assert sum(misses) <= len(misses) / 10


def test_a_lost_deal_that_is_said_to_be_winnable_gets_no_certain_odds_from_a_small_budget():
    starts = (small_game(seed).start for seed in range(300))
    lost = [s for s in starts if len(s.view().unseen) < 3 and odds_given_winnable(s).winnable == 0]
    quick = [odds_given_winnable(start, max_positions=1) for start in lost]
    assert not all(found.known for found in quick)
    assert not any(found.known and found.winnable for found in quick)
