import itertools
import random

import pytest

from scorpion import VARIANTS, GameState, InvalidValueError, View
from scorpion.coach import odds

from ..kit import brute_force
from ..kit.positions import case, deal, late_position, reshuffled, small_rules, table


def every_way(state):
    pairs = list(zip(state.columns, state.face_down, strict=True))
    for order in set(itertools.permutations(state.view().unseen)):
        hidden = list(order)
        columns = [[hidden.pop() for _ in range(n)] + list(column[n:]) for column, n in pairs]
        yield GameState(
            state.rules, columns, face_down=state.face_down, tail=hidden, cells=state.cells
        )


def test_with_few_cards_hidden_the_odds_are_exact_and_match_a_search_that_prunes_nothing():
    mixed = 0
    for seed in range(400):
        rng = random.Random(seed)
        state = late_position(small_rules(rng), rng, 9)
        if not 2 <= len(state.view().unseen) <= 3:
            continue
        ways, found = list(every_way(state)), odds(state.view(), max_positions=3000)
        try:
            shares = {
                move: sum(
                    brute_force.is_winnable(way.apply(move) if move else way, 300) for way in ways
                )
                / len(ways)
                for move in (None, *state.legal_moves()[:3])
            }
        except brute_force.TooBig:
            continue
        assert found.exact == (not found.undecided) == (found.interval[0] == found.interval[1])
        for move, share in shares.items():
            low, high = found.interval_by_move[move] if move else found.interval
            assert low - 1e-9 <= share <= high + 1e-9
            assert low < high or (found.by_move[move] if move else found.winnable) == pytest.approx(
                share
            )
        mixed += 0 < shares[None] < 1
    assert mixed > 8


def test_the_odds_repeat_and_ignore_the_hidden_cards():
    found = odds(deal(5).view(), samples=60)
    assert found == odds(reshuffled(deal(5), random.Random(1)).view(), samples=60)
    assert (found.samples, found.undecided, found.exact) == (60, 0, False)
    assert found.interval[0] < found.winnable < found.interval[1]
    assert max(found.by_move.values()) <= found.winnable


def test_a_knot_in_sight_and_a_won_game_are_certain():
    lost = odds(View.parse(case("visible-knot-deal-13")))
    assert (lost.winnable, lost.exact, set(lost.by_move.values())) == (0, True, {0})
    assert str(odds(table().view())) == "exactly 100% can be won"


@pytest.mark.parametrize("name", VARIANTS)
def test_what_is_undecided_widens_the_interval_and_is_not_taken_for_lost(name):
    view = deal(5, name).view()
    for budget in ({"max_positions": 3}, {"timeout": 0}):
        found = odds(view, **budget)
        assert tuple(found.by_move) == view.legal_moves()
        assert found.interval[1] > 0.5
        assert not found.exact


def test_a_state_and_senseless_numbers_are_refused():
    with pytest.raises(TypeError, match="View"):
        odds(deal(5))
    with pytest.raises(InvalidValueError, match="samples"):
        odds(deal(5).view(), samples=0)
