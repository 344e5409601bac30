import random
from collections import Counter

import pytest

from scorpion import SCORPION, WASP, Deal, Game, GameState, Move, NoWinnableDealError
from scorpion._play._position_base import position_of
from scorpion.bots import BOTS, play
from scorpion.solver import (
    finishing_moves,
    is_dead_end,
    last_winnable,
    move_verdicts,
    solve,
    winnable_deal,
    winning_moves,
)
from scorpion.solver._move_verdicts import verdicts_after
from scorpion.solver._search import _searcher

from ..kit.brute_force import replays_to_a_win
from ..kit.positions import case, deal, late_position, random_game, run, small_rules, table


def test_a_winnable_deal_comes_with_a_number_that_deals_it():
    found = winnable_deal(rng=random.Random(1))
    assert solve(deal(found.number)).verdict == "winnable"
    assert found == winnable_deal(SCORPION, rng=random.Random(1))


def test_winnable_deal_gives_up_on_rules_that_cannot_be_won():
    with pytest.raises(NoWinnableDealError, match="20 tries"):
        winnable_deal("sizes=52 face_down=0", max_deals=20)


def test_the_winning_moves_are_those_that_keep_a_position_winnable():
    state = deal(5)
    keeping = [m for m in state.legal_moves() if solve(state.apply(m)).verdict == "winnable"]
    assert 0 < len(keeping) < len(state.legal_moves())
    assert list(winning_moves(state)) == keeping
    assert winning_moves(deal(1)) == ()


@pytest.mark.parametrize("seed", range(6))
def test_the_turning_point_is_the_last_winnable_position(seed):
    game = random_game(Deal.numbered(5), random.Random(seed), 100)
    moves, point = game.moves, last_winnable(game)
    assert (game.moves, point.move, point.proved) == (moves, moves[point.ply], True)
    game.go_to(point.ply)
    assert game.state == point.state
    assert solve(game.state).verdict == "winnable"
    assert solve(game.state.apply(point.move)).verdict == "unwinnable"
    assert last_winnable(game).move is None


def test_a_deal_lost_from_the_start_has_no_turning_point():
    game = Game(Deal.numbered(1))
    game.play(Move.parse("tail"))
    assert last_winnable(game) is None


def test_finishing_moves_are_offered_only_when_they_win_however_the_hidden_cards_lie():
    open_table = table("KH QH", "2H AH", run("H", 11, 3))
    assert replays_to_a_win(open_table, finishing_moves(open_table.view()))
    assert finishing_moves(table(f"<AH> <2H> {run('H', 12, 3)}", "KH").view()) is None
    forced = GameState.parse(case("finish-one-forced-hidden-card"))
    assert replays_to_a_win(forced, finishing_moves(forced.view()))
    twins = table(
        f"<AS> {run('S', 12, 2)}", f"<AS> {run('S', 12, 2)}", "KS", "KS", rules="one-suit"
    )
    assert replays_to_a_win(twins, finishing_moves(twins.view()))
    assert finishing_moves(GameState.from_deal(Deal.numbered(1, WASP)).view()) is None
    assert finishing_moves(table(f"KH {run('H', 11)} QH").view()) is None


def test_moves_that_only_go_round_in_circles_are_a_dead_end():
    rules = "double-scorpion sizes=52,52 face_down=0,0"
    down_to_four = f"<2H> <AH> <3H> {run('H', 13, 4)}"
    state = table(down_to_four, f"<2H> <AH> {run('H', 13, 3)}", rules=rules)
    assert state.status == "playing"
    assert is_dead_end(state.view())
    assert not is_dead_end(deal(1).view())
    assert not is_dead_end(table().view())


def test_a_dead_end_is_never_claimed_on_a_spent_budget():
    view = table(run("H", 4), run("H", 8, 5), run("H", 13, 9), rules=WASP).view()
    assert not is_dead_end(view, max_positions=1)


@pytest.mark.slow
def test_each_moves_verdict_is_that_of_the_position_after_it():
    tally = Counter()
    for seed in range(300):
        rng = random.Random(seed)
        state = late_position(small_rules(rng), rng, 10)
        verdicts = move_verdicts(state, max_positions=300)
        assert tuple(verdicts) == state.legal_moves()
        for move, verdict in list(verdicts.items())[:8]:
            alone = solve(state.apply(move), max_positions=300).verdict
            assert alone in (verdict, "unknown"), (state.to_text(), move)
            tally[verdict] += 1
    assert min(tally["winnable"], tally["unwinnable"]) > 100


def test_an_undecided_move_is_not_called_lost():
    state = deal(29, "scorpion-head")
    for budget in ({"max_positions": 50}, {"timeout": 0}):
        assert set(move_verdicts(state, **budget).values()) == {"unknown"}
        assert winning_moves(state, **budget) == ()


def test_by_default_the_positions_of_one_call_share_one_budget(monkeypatch):
    monkeypatch.setattr(_searcher, "DEFAULT_MAX_POSITIONS", 7000)
    rounds = _searcher.SearchRounds.for_call(None, None)
    verdicts = verdicts_after(position_of(deal(29, "scorpion-head")), rounds)
    assert (rounds.budget.spent, len(verdicts) > 20) == (7000, True)


def test_an_undecided_position_does_not_hide_a_later_win():
    game = Game(Deal.numbered(16, "farmers-wife"))
    for move in play(BOTS["greedy"](), game.state).moves:
        game.play(move)
    verdicts = [solve(state, max_positions=2000).verdict for state in game.states]
    last = max(ply for ply, verdict in enumerate(verdicts) if verdict == "winnable")
    assert "unknown" in verdicts[:last]
    assert last_winnable(game, max_positions=2000).ply == last >= 18


def test_what_each_search_gives_when_it_has_no_time():
    game = random_game(Deal.numbered(2, "wasp"), random.Random(1), 5)
    assert last_winnable(game, timeout=0) is None
    assert finishing_moves(table("KH QH", "2H AH", run("H", 11, 3)).view(), timeout=0) is None
    assert not is_dead_end(game.state.view(), timeout=0)
    with pytest.raises(NoWinnableDealError, match="in 0 seconds"):
        winnable_deal(timeout=0)
    assert solve(deal(5), timeout=10**400) == solve(deal(5))
