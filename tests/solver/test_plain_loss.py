import random
from collections import Counter

from hypothesis import given

from scorpion import View
from scorpion.bots import hint, sample
from scorpion.solver import solve, why_lost

from ..kit import brute_force
from ..kit.positions import (
    any_states,
    case,
    deal,
    late_position,
    random_game,
    reshuffled,
    rngs,
    small_rules,
)


def test_two_face_up_cards_that_block_each_other_are_a_proof():
    view = View.parse(case("visible-knot-deal-13"))
    assert str(why_lost(view)) == "9♣ needs 10♣, which is under 8♠; 8♠ needs 9♠, which is under 9♣"
    found = hint(view)
    assert (found.knot, found.move in view.legal_moves()) == (why_lost(view), True)
    assert "the game is lost" in found.message
    assert hint(deal(5).view()).knot is None


def test_a_fifth_of_all_deals_are_plainly_lost_and_no_guess_at_them_can_be_won():
    rng = random.Random(1)
    views = [view for n in range(1, 1001) if why_lost(view := deal(n).view())]
    assert len(views) == 206
    for view in views:
        assert all(solve(sample(view, rng)).verdict == "unwinnable" for _ in range(10))


def test_it_is_never_wrong_under_any_rules_by_a_search_that_prunes_nothing():
    tally = Counter()
    for seed in range(2500):
        rng = random.Random(seed)
        view = random_game(late_position(small_rules(rng), rng, 20), rng, 2).state.view()
        if view.unseen and why_lost(view):
            for _ in range(3):
                try:
                    assert not brute_force.is_winnable(sample(view, rng), 300), view.to_text()
                except brute_force.TooBig:
                    break
                tally[view.status] += 1
    assert tally["playing"] > 50, tally


@given(any_states, rngs)
def test_the_knot_names_only_cards_in_sight_and_is_closed(state, rng):
    view = state.view()
    knot = why_lost(view)
    assert knot == why_lost(reshuffled(state, rng).view())
    in_sight = {None, *view.cells, *(card for column in view.columns for card in column)}
    for link in knot.links if knot else ():
        assert {link.card, link.needs, *link.blockers} <= in_sight
        assert set(link.blockers) <= {other.card for other in knot.links}


def test_even_a_knot_of_most_of_the_deck_is_short_to_read():
    knots = [solve(deal(n, "wasp-face-down"), max_positions=1).reason for n in range(1, 100)]
    assert max(len(knot.links) for knot in knots if knot) > 40
    assert max(len(str(knot)) for knot in knots if knot) < 400
