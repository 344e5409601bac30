import random
from collections import Counter

import pytest
from hypothesis import given

from scorpion import VARIANTS, Game, View
from scorpion.bots import hint, sample
from scorpion.session import Session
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
    run,
    small_rules,
    table,
    tangled_position,
)

MOST_WORDS = 16


def test_two_face_up_cards_that_block_each_other_are_a_proof():
    view = View.parse(case("visible-knot-deal-13"))
    assert str(why_lost(view)) == "9♣ needs 10♣, which is under 8♠; 8♠ needs 9♠, which is under 9♣"
    assert [str(card) for card in why_lost(view).cards] == ["9C", "8S"]
    found = hint(view)
    assert (found.knot, found.move in view.legal_moves()) == (why_lost(view), True)
    assert found.message.startswith(f"the game is lost: {found.knot}. If you want to play on, try ")
    assert hint(deal(5).view()).knot is None


def test_a_fifth_of_all_deals_are_plainly_lost_and_no_guess_at_them_can_be_won():
    rng = random.Random(1)
    views = [view for n in range(1, 1001) if why_lost(view := deal(n).view())]
    assert len(views) == 206
    for view in views:
        assert all(solve(sample(view, rng)).verdict == "unwinnable" for _ in range(10))


def test_an_unpruned_search_confirms_visible_losses_under_any_rules():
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
    assert max(len(str(knot).split()) for knot in knots if knot) <= MOST_WORDS


def test_of_two_obstacles_to_a_move_the_knot_takes_the_one_with_fewer_cards():
    # 3♠ is under A♠ as well, which would make a third card.
    knot = why_lost(table(f"{run('S', 13, 5)} 2S 4S 3S AS").view())
    assert str(knot) == "2♠ and 4♠ are locked together, and neither can move first"


@pytest.mark.parametrize("rules", VARIANTS)
def test_what_a_player_is_told_of_a_loss_is_short(rules):
    for seed in range(40):
        state = tangled_position(VARIANTS[rules], random.Random(seed))
        if knot := why_lost(state.view()):
            assert len(str(knot).split()) <= MOST_WORDS
            assert str(knot).startswith(knot.cards[0].symbol)
            notice = Session(Game(state)).notice(max_positions=1)
            assert len(notice.message.split()) <= MOST_WORDS + 5


def test_each_card_is_waited_for_by_an_earlier_one_and_none_ever_moves():
    checked = 0
    for seed in range(600):
        rng = random.Random(seed)
        state = tangled_position(small_rules(rng, decks=1, suits=4), rng)
        for knot in filter(None, (why_lost(state.view()), solve(state, max_positions=1).reason)):
            for index, card in enumerate(knot.cards[1:], 1):
                earlier = [link for link in knot.links if link.card in knot.cards[:index]]
                assert any(card in link.blockers for link in earlier)
            for later in random_game(state, rng, 15).states:
                for move in later.legal_moves():
                    assert move.target is None or later.events(move)[0].cards[0] not in knot.cards
            checked += 1
    assert checked > 100
