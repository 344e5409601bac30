import itertools

import pytest
from hypothesis import given

import scorpion
from scorpion import (
    DOUBLE_SCORPION,
    SCORPION,
    THREE_BLIND_MICE,
    VARIANTS,
    WASP,
    Rules,
    RulesError,
    Runs,
    strategies,
)

from ..kit.positions import deal

# name: decks, columns, cards face down, tail, cells, then the options that differ.
PRESETS = {
    "scorpion": (1, 7, 12, 3, 0, {}),
    "traditional": (1, 7, 12, 3, 0, {"runs": "stay", "tail_timing": "when-stuck"}),
    "wasp": (1, 7, 0, 3, 0, {"empty_column": "any"}),
    "double-scorpion": (2, 10, 20, 4, 0, {}),
    "three-blind-mice": (1, 10, 9, 0, 2, {}),
    "scorpion-ii": (1, 7, 9, 3, 0, {}),
    "wasp-face-down": (1, 7, 12, 3, 0, {"empty_column": "any"}),
    "wasp-ii": (1, 7, 9, 3, 0, {"empty_column": "any"}),
    "scorpion-tail": (1, 7, 12, 3, 0, {"build": "alternate-color"}),
    "triple-scorpion": (3, 13, 25, 0, 0, {}),
    "farmers-wife": (1, 10, 9, 0, 2, {"build": "alternate-color"}),
    "how-they-run": (1, 10, 9, 0, 2, {"refill_cells": True}),
    "scorpion-head": (1, 7, 16, 0, 4, {"refill_cells": True}),
    "one-suit": (1, 7, 12, 3, 0, {"suits": 1}),
    "two-suits": (1, 7, 12, 3, 0, {"suits": 2}),
}


def test_the_presets_are_these_fifteen():
    assert list(VARIANTS) == list(PRESETS)


@pytest.mark.parametrize("name", PRESETS)
def test_released_presets_never_change(name):
    rules, (*shape, options) = VARIANTS[name], PRESETS[name]
    assert getattr(scorpion, name.upper().replace("-", "_")) is rules
    assert [
        rules.decks,
        len(rules.sizes),
        sum(rules.face_down),
        rules.tail_size,
        rules.cells,
    ] == shape
    for option in ("runs", "tail_timing", "empty_column", "build", "refill_cells", "suits"):
        assert getattr(rules, option) == options.get(option, getattr(SCORPION, option))
    assert str(rules) == name


def test_rules_with_the_same_options_are_equal():
    rules = SCORPION.replace(runs="stay", tail_timing="when-stuck")
    assert {rules} == {scorpion.TRADITIONAL}
    assert rules.runs is Runs.STAY


def test_replace_builds_other_table_layouts():
    assert deal(1, DOUBLE_SCORPION.replace(sizes=[11] * 4 + [10] * 6)).tail == ()
    assert deal(1, THREE_BLIND_MICE.replace(face_down=[3] * 3 + [0] * 7)).face_down[0] == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sizes": [8] * 7}, "too many cards"),
        ({"sizes": [6] * 7}, "longer than the table"),
        ({"cells": 2}, "both cells and a tail"),
        ({"sizes": [17] * 3, "face_down": [0] * 3, "runs": "stay"}, "need a column each"),
        ({"sizes": [10] * 5}, "face_down lists 7"),
        ({"face_down": [8] + [0] * 6}, "column 1 cannot hide 8"),
        ({"sizes": itertools.repeat(2)}, "1 to 20 columns"),
        ({"sizes": 7}, "a number for each column"),
        ({"suits": 3}, "4, 2 or 1"),
        ({"suits": 1, "build": "alternate-color"}, "cannot alternate"),
        ({"decks": 5}, "decks must be from 1 to 4"),
        ({"cells": 9}, "cells must be from 0 to 8"),
        ({"runs": "keep"}, "clear or stay"),
        ({"refill_cells": "no"}, "yes or no"),
        ({"colour": "red"}, "not an option"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(options, cause):
    with pytest.raises(RulesError, match=cause):
        SCORPION.replace(**options)


@given(strategies.rules())
def test_rules_text_reads_back(rules):
    assert Rules.parse(str(rules)) == eval(repr(rules)) == rules


@pytest.mark.parametrize(
    "text",
    [
        "wasp runs=stay face_down=1,1,1,0,0,0,0",
        "  Wasp  RUNS = stay, face-down = 1, 1, 1, 0, 0, 0, 0",
        "runs=stay empty_column=any face_down=1,1,1,0,0,0,0",
    ],
)
def test_rules_are_read_as_people_type_them(text):
    assert Rules.parse(text) == WASP.replace(runs="stay", face_down=[1, 1, 1, 0, 0, 0, 0])


def test_a_preset_may_be_written_as_its_title():
    assert Rules.parse("Farmer's Wife") == scorpion.FARMERS_WIFE


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not a preset"), ("spider", "not a preset"), ("runs=stay runs=clear", "twice")],
)
def test_wrong_rules_text_names_the_cause(text, cause):
    with pytest.raises(RulesError, match=cause):
        Rules.parse(text)


def test_every_preset_has_a_title_that_names_it():
    assert all(Rules.parse(rules.title) == rules for rules in VARIANTS.values())
    assert (scorpion.FARMERS_WIFE.title, scorpion.WASP_II.title) == ("Farmer's Wife", "Wasp II")
    assert WASP.replace(runs="stay").title == "Wasp (runs=stay)"


@given(strategies.rules())
def test_the_description_says_what_each_option_does(rules):
    told = rules.describe()
    for words, applies in {
        "stays on the table": rules.runs == "stay",
        "must wait": rules.tail_timing == "when-stuck" and rules.tail_size,
        "only a king": rules.empty_column == "king",
        "other colour": rules.build == "alternate-color",
        "spades": rules.suits < 4,
        "free cell": rules.cells and rules.refill_cells,
        "reserve cell": rules.cells and not rules.refill_cells,
        f"The tail holds {rules.tail_size} ": rules.tail_size,
        f"build {rules.total_runs} runs": True,
    }.items():
        assert (words in told) == bool(applies), words
