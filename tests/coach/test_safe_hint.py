import random
from collections import Counter

import pytest

from scorpion.bots import Purpose, hint
from scorpion.coach import safe_hint
from scorpion.solver import solve

from ..kit.positions import deal, late_position, small_rules


def follow(state, **budget):
    seen = set()
    while (found := safe_hint(state, **budget)).move:
        assert state not in seen, state.to_text()
        if state.rules.decks == 1 and state.rules.suits == 4:
            assert not any(card.symbol in found.message for card in state.view().unseen)
        seen.add(state)
        state = state.apply(found.move)
    return found.reason


@pytest.mark.parametrize("rules", ["scorpion", "traditional", "three-blind-mice"])
def test_following_safe_hints_wins_a_winnable_deal(rules):
    number = next(n for n in range(5, 99) if solve(deal(n, rules)).verdict == "winnable")
    assert follow(deal(number, rules), max_positions=3000) is Purpose.ALREADY_WON


def test_the_safe_hint_is_the_fair_hint_when_that_is_safe():
    assert safe_hint(deal(5)) == hint(deal(5).view())


def test_safe_hints_never_circle_and_always_win_where_builds_are_final():
    slid, endings = 0, Counter()
    for seed in range(400):
        rng = random.Random(seed)
        final = {"decks": 1, "suits": 4, "build": "suit", "empty_column": "king", "cells": 0}
        state = late_position(small_rules(rng, **final if seed % 8 else {}), rng, 6)
        solution = solve(state, max_positions=1000)
        if solution.verdict == "winnable":
            ending = follow(state, max_positions=3000)
            assert ending is Purpose.ALREADY_WON or not seed % 8, state.to_text()
            slid += any(state.is_idle(move) for move in solution.moves[:1])
            endings[ending] += 1
    assert slid
    assert endings[Purpose.ALREADY_WON] > 100


def test_with_no_win_known_the_hint_has_no_move_and_says_so():
    lost, unknown = safe_hint(deal(1)), safe_hint(deal(5), max_positions=2)
    assert (lost.move, lost.reason, lost.knot) == (None, Purpose.CANNOT_WIN, None)
    assert (unknown.move, str(unknown)) == (None, "no way to win is known")
