"""The thousand guesses at once, against the solver's reachability in each."""

import random
from collections import Counter

from scorpion._engine._packing import DOWN
from scorpion._play._position_base import position_of
from scorpion._play._view import unseen_of
from scorpion._values._moves import TAIL_MOVE
from scorpion.bots import BOTS, features, play
from scorpion.bots._features._knot_risks import KnotRisks
from scorpion.solver._guesses import with_hidden_cards
from scorpion.solver._proofs._reachability import Reachability

from ...kit.positions import deal, late_position, random_game, run, small_rules, table

ONE_PARENT = {"decks": 1, "suits": 4, "build": "suit", "empty_column": "king"}


def views(count):
    for seed in range(count):
        rng = random.Random(seed)
        if seed % 2:
            start = deal(seed, rng.choice(["scorpion", "traditional", "three-blind-mice"]))
        else:
            start = late_position(small_rules(rng, refill_cells=False, **ONE_PARENT), rng, 24)
        yield random_game(start, rng, rng.randrange(8)).state.view()


def guess(masked, unseen, bit):
    slots = KnotRisks(unseen).guesses.by_slot
    order = [next(card for card, held in enumerate(slot) if held >> bit & 1) for slot in slots]
    return with_hidden_cards(masked, bytes([unseen[card] | DOWN for card in order]))


def test_each_bit_says_whether_its_guess_has_a_knot():
    tally = Counter()
    for view in views(500):
        masked, unseen = position_of(view), unseen_of(view)
        at_best, if_dealt = (KnotRisks(unseen).unknotted(masked, is_dealt=d) for d in (False, True))
        for bit in range(min(6, KnotRisks(unseen).guesses.every.bit_count())):
            whole = guess(masked, unseen, bit)
            dealt = whole.after(TAIL_MOVE) if whole.tail else whole
            expected = not Reachability(*whole).is_lost(), not Reachability(*dealt).is_lost()
            assert (at_best >> bit & 1, if_dealt >> bit & 1) == expected, view
            tally[expected] += 1
    assert min(tally[True, True], tally[True, False], tally[False, False]) > 50, tally


def test_the_cached_answer_after_a_harmless_move_equals_a_fresh_one():
    for view in views(150):
        before, unseen = position_of(view), unseen_of(view)
        kept = KnotRisks(unseen)
        for move in (move for move in view.legal_moves() if move.target):
            after = before.after(move)
            kept.risks(before, move, after)
            for is_dealt in (False, True):
                fresh = KnotRisks(unseen).unknotted(after, is_dealt=is_dealt)
                assert kept.unknotted(after, is_dealt=is_dealt) == fresh, (view, move)


def test_a_king_slides_only_to_make_the_tail_less_risky():
    game = play(BOTS["learned"](), deal(109)).to_game()
    slides = [
        features(state.view())[state.legal_moves().index(move)]
        for state, move in zip(game.states, game.moves, strict=False)
        if state.is_idle(move)
    ]
    assert slides
    assert all(row.tail_gain > 0 and row.risk == 0 for row in slides)


def test_a_sure_loss_has_a_risk_of_100_and_hope_is_0_unless_builds_are_final():
    doomed = table("6H AH 5H 4H", "3H 2H", run("H", 13, 8), "7H")
    row = features(doomed.view())[doomed.legal_moves().index(doomed.parse_move("3H on 4H"))]
    assert (row.hope, row.risk) == (100, 100)
    assert {row.hope for row in features(deal(1, "wasp-face-down").view())} == {0}


def test_looking_ahead_wins_deals_that_the_network_alone_loses():
    for number in (5, 37):
        assert not play(BOTS["learned"](), deal(number)).won
        assert play(BOTS["sampling"](samples=8), deal(number)).won
