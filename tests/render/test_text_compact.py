import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorpion import VARIANTS, GameState, Rules, View
from scorpion.render import text

from ..kit.positions import (
    AWKWARD_RULES,
    any_states,
    deal,
    late_position,
    random_game,
    rngs,
    run,
    table,
)

SEVEN_COLUMNS = [rules for rules in VARIANTS.values() if len(rules.sizes) == 7]


def widest(state, **options):
    plain = re.sub("\x1b.*?m", "", text(state, compact=True, **options))
    return max(map(len, plain.splitlines()))


def test_the_compact_table():
    state = table("<AH> KH QH", "", run("H", 11, 5), tail="4H 3H 2H")
    assert text(state, compact=True, symbols=True).splitlines()[:10] == [
        "Rules: scorpion",
        f"3 of 4 runs, score {state.score}",
        "Tail: ## ## ##",
        "Cleared: clubs diamonds spades",
        "",
        "     1   2   3   4   5   6   7",
        " 1  ##  --  J♥  --  --  --  --",
        " 2  K♥     10♥",
        " 3  Q♥      9♥",
        " 4          8♥",
    ]


@pytest.mark.parametrize("rules", SEVEN_COLUMNS, ids=str)
def test_seven_columns_fit_in_thirty_characters_early_and_late(rules):
    rng = random.Random(1)
    for start in (deal(1, rules), *(late_position(rules, rng) for _ in range(20))):
        for state in (start, random_game(start, rng).state):
            assert widest(state) == widest(state, symbols=True, color=True, reveal=True) == 30


@pytest.mark.parametrize("rules", AWKWARD_RULES)
def test_long_rules_and_long_columns_fit_and_are_read_back(rules):
    state = deal(1, Rules.parse(rules))
    assert widest(state) == widest(state, symbols=True) == 30
    assert View.parse(text(state, compact=True, symbols=True)) == state.view()


@given(any_states, rngs, st.booleans(), st.booleans())
def test_the_compact_table_is_read_back(start, rng, symbols, color):
    for state in (start, random_game(start, rng).state):
        options = {"compact": True, "symbols": symbols, "color": color}
        assert View.parse(text(state, **options)) == state.view()
        assert GameState.parse(text(state, reveal=True, **options)) == state


def test_a_plus_continues_only_the_header_just_above_it():
    columns = f": {run('H', 13, 2)}\n: AH\n" + ":\n" * 5
    assert View.parse(f"Rules: wasp\n+ suits=4\n+ tail_timing=when-stuck\n{columns}").rules == (
        Rules.parse("wasp tail_timing=when-stuck")
    )
    assert View.parse(f"Rules: wasp\n\n+ a title\n{columns}").rules == Rules.parse("wasp")
