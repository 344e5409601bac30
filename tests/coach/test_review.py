import functools
import random
import re
from collections import Counter, defaultdict

import pytest

from scorpion import VARIANTS, Deal, Game
from scorpion.bots import hint, sample
from scorpion.coach import odds, review, safe_hint
from scorpion.coach._comparison import _sign_test
from scorpion.solver import solve

from ..kit.positions import deal, late_position, random_game, small_rules


def game_of(start, *moves):
    game = Game(start)
    for move in moves:
        game.play(game.state.parse_move(move))
    return game


def test_dealing_the_tail_at_once_is_a_mistake_with_a_better_move():
    found = review(game_of(Deal.numbered(5), "deal"))
    (judged,) = found.moves
    assert (found.start, found.losing_ply, judged.judgement) == ("winnable", 0, "mistake")
    assert deal(5).describe(judged.better) in judged.message
    assert found == review(game_of(Deal.numbered(5), "deal"))


@pytest.mark.slow
def test_the_same_bad_move_is_risky_where_it_happens_to_keep_the_win():
    judgements = Counter()
    for number in range(1, 120):
        if solve(game_of(deal(number), "deal").state).verdict == "winnable":
            judgements[review(game_of(deal(number), "deal")).moves[0].judgement] += 1
    assert set(judgements) == {"risky", "good"}


@functools.cache
def blind_wins(states, move):
    """How many of these states, which look alike, the best blind play wins after the move."""
    by_view = defaultdict(set)
    for state in states:
        if solve(after := state.apply(move)).verdict == "winnable":
            by_view[after.view()].add(after)
    return sum(
        1
        if len(alike) == 1
        else max(
            (blind_wins(frozenset(alike), m) for m in view.legal_moves() if not view.is_idle(m)),
            default=0,
        )
        for view, alike in by_view.items()
    )


@pytest.mark.slow
def test_a_losing_move_is_a_mistake_only_if_another_wins_more_for_a_player_who_cannot_peek():
    found = Counter()
    for seed in range(1500):
        rng = random.Random(seed)
        state = late_position(
            small_rules(rng, decks=1, suits=4, build="suit", empty_column="king", cells=0), rng, 9
        )
        if not 2 <= len(state.view().unseen) <= 4 or solve(state).verdict != "winnable":
            continue
        for move in state.legal_moves():
            if solve(state.apply(move)).verdict == "unwinnable":
                judged = review(game_of(state, str(move))).moves[0]
                ways = frozenset(sample(state.view(), rng) for _ in range(300))
                real = [m for m in state.legal_moves() if not state.is_idle(m)]
                wins = {m: blind_wins(ways, m) for m in {*real, move}}
                if judged.judgement == "mistake":
                    assert wins[judged.better] > wins[move]
                else:
                    assert judged.judgement == "unlucky"
                    assert max(wins.values()) < wins[move] + 0.1 * len(ways)
                found[judged.judgement] += 1
    assert min(found["unlucky"], found["mistake"]) > 0, found


@pytest.mark.parametrize("number", [500101, 500255])
def test_a_gamble_that_could_only_be_put_off_is_no_mistake(number):
    game = Game(Deal.numbered(number))
    while solve(game.state).verdict == "winnable":
        game.play(hint(game.state.view()).move)
    shares = odds(game.states[-2].view(), samples=400).by_move
    assert max(shares.values()) > 1.1 * shares[game.moves[-1]]
    assert review(game_of(game.states[-2], str(game.moves[-1]))).moves[0].judgement == "unlucky"


def test_a_deal_lost_from_the_start_says_so_and_blames_no_move():
    found = review(random_game(Deal.numbered(1), random.Random(1), 8))
    assert (found.start, found.losing_ply) == ("unwinnable", None)
    assert "lost from the start" in str(found)
    assert {move.judgement for move in found.moves} <= {"good", "risky"}


def test_judgements_agree_with_the_solver_and_a_forced_move_is_never_a_mistake():
    tally = Counter()
    for seed in range(150):
        rng = random.Random(seed)
        game = random_game(late_position(small_rules(rng), rng, 8), rng, 6)
        found, states = review(game, max_positions=4000), game.states
        for ply, judged in enumerate(found.moves):
            assert judged.move == game.moves[ply]
            assert (judged.better is not None) == (judged.judgement in ("mistake", "risky"))
            if judged.judgement != "unknown":
                verdicts = [
                    solve(state, max_positions=4000).verdict for state in states[ply : ply + 2]
                ]
                assert (verdicts == ["winnable", "unwinnable"]) == (
                    judged.judgement in ("mistake", "unlucky")
                )
            if sum(not states[ply].is_idle(move) for move in states[ply].legal_moves()) == 1:
                assert judged.judgement != "mistake"
            tally[judged.judgement] += 1
    assert min(tally["good"], 50 * tally["mistake"]) > 200, tally


def test_a_small_lead_is_not_significant():
    assert (_sign_test(3, 0), _sign_test(5, 5)) == (0.125, pytest.approx(0.623, abs=0.001))


@pytest.mark.parametrize("name", VARIANTS)
def test_with_no_time_or_budget_no_move_is_blamed(name):
    game = random_game(Deal.numbered(5, name), random.Random(1), 5)
    assert {move.judgement for move in review(game, timeout=0).moves} == {"unknown"}
    assert {move.judgement for move in review(game, max_positions=2).moves} <= {"good", "unknown"}


def test_the_review_says_when_the_better_move_would_also_have_lost():
    game, ply = Game(12662), 9
    while game.ply <= ply:
        game.play(safe_hint(game.state).move)
    judged = review(game).moves[ply]
    assert judged.judgement == "risky"
    assert solve(game.states[ply].apply(judged.better)).verdict == "unwinnable"
    assert judged.message.endswith("with these hidden cards it would have lost.")


def test_a_review_gives_counts_and_no_percentage_to_clash_with_the_odds():
    found = review(game_of(Deal.numbered(5), "deal"))
    assert "%" not in found.summary
    assert re.search(r"Of \d+ winnable .* it kept \d+ .* kept only \d+", found.summary)


def test_a_move_that_was_not_judged_in_time_is_not_named_in_notation():
    found = review(game_of(Deal.numbered(5), "5h"), timeout=0)
    assert found.moves[0].message == "There was no time to judge this move."


def test_a_risky_move_stays_risky_when_the_game_goes_on_to_a_win():
    game = game_of(Deal.numbered(12386), "tail")
    assert review(game).moves[0].judgement == "risky"
    for move in solve(game).moves:
        game.play(move)
    found = review(game)
    assert found.moves[0].judgement == "risky"
    assert "unknown" not in {move.judgement for move in found.moves}
    assert review(game, max_positions=1500).moves[0].judgement in ("risky", "unknown")
