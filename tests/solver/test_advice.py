import random

import pytest

from scorpion import SCORPION, WASP, Deal, Game, GameState, Move, NoWinnableDealError
from scorpion.solver import (
    finishing_moves,
    is_dead_end,
    last_winnable,
    solve,
    winnable_deal,
    winning_moves,
)

from ..kit.brute_force import replays_to_a_win
from ..kit.positions import deal, random_game, run, table


def test_a_winnable_deal_comes_with_a_number_that_deals_it():
    found = winnable_deal(rng=random.Random(1))
    assert solve(deal(found.number)).verdict == "winnable"
    assert found == winnable_deal(SCORPION, rng=random.Random(1))


def test_rules_that_cannot_be_won_end_the_looking():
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


def test_finishing_moves_are_offered_only_when_nothing_is_hidden_and_they_win():
    open_table = table("KH QH", "2H AH", run("H", 11, 3))
    assert replays_to_a_win(open_table, finishing_moves(open_table.view()))
    assert finishing_moves(table(f"<AH> {run('H', 12, 2)}", "KH").view()) is None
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
