import itertools
import random
import re

import pytest
from hypothesis import given

from scorpion import VARIANTS, Cell, Column, Rules, Tail
from scorpion.render import text, text_layout

from ..kit.positions import (
    AWKWARD_RULES,
    any_states,
    deal,
    late_position,
    random_game,
    reshuffled,
    rngs,
    table,
)

STYLES = [
    {"symbols": symbols, "compact": compact}
    for symbols, compact in itertools.product([False, True], repeat=2)
]


def piles(view):
    found = {Column(index): column for index, column in enumerate(view.columns)}
    found |= {Cell(index): (card,) if card else () for index, card in enumerate(view.cells)}
    if view.rules.tail_size:
        found[Tail()] = view.tail
    return found


def written_in(lines, rect):
    assert rect.height == 1
    return lines[rect.y][rect.x : rect.x + rect.width].strip()


def check_match(view, style):
    lines, found = text(view, **style).splitlines(), text_layout(view, **style)
    assert (found.width, found.height) == (max(map(len, lines)), len(lines))
    assert found.cards.keys() == found.places.keys() == piles(view).keys()
    hits = {}
    for place, cards in piles(view).items():
        faces = [(c.symbol if style["symbols"] else str(c)) if c else "##" for c in cards]
        assert [written_in(lines, rect) for rect in found.cards[place]] == faces
        rects = dict(enumerate(found.cards[place]))
        if not cards and place != Tail():
            assert written_in(lines, found.places[place]) == "--"
            rects = {None: found.places[place]}
        for row, (x, y, width, _) in rects.items():
            assert found.zone_at(x, y) == (None if place == Tail() else place)
            hits |= {(x + step, y): (place, row) for step in range(width)}
    assert {point: found.at(*point) for point in hits} == hits
    assert len(found.cleared) == len(view.cleared) // 13
    for rect in found.cleared:
        assert re.fullmatch("K.|clubs|diamonds|hearts|spades", written_in(lines, rect))


@pytest.mark.parametrize("style", STYLES, ids=str)
@pytest.mark.parametrize("rules", [*VARIANTS, *AWKWARD_RULES])
def test_each_cards_rectangle_holds_its_text_and_is_hit_in_every_variant(rules, style):
    rules, rng = Rules.parse(rules), random.Random(1)
    for start in (deal(1, rules), late_position(rules, rng), late_position(rules, rng)):
        check_match(start.view(), style)
        check_match(random_game(start, rng).state.view(), style)


@given(any_states, rngs)
def test_the_layout_matches_the_text_under_any_rules(start, rng):
    check_match(random_game(start, rng).state.view(), rng.choice(STYLES))


@given(any_states, rngs)
def test_hidden_cards_do_not_change_the_layout(state, rng):
    style = rng.choice(STYLES)
    assert text_layout(state, **style) == text_layout(reshuffled(state, rng), **style)


def test_a_ten_in_a_cell_moves_the_next_cell_of_the_compact_table_with_symbols():
    state = table("KH QH JH 8H 7H 6H 5H 4H 3H 2H AH", rules="scorpion-head", cells="TH 9H -- --")
    letters = text_layout(state, compact=True)
    symbols = text_layout(state, compact=True, symbols=True)
    assert symbols.places[Cell(1)].x == letters.places[Cell(1)].x + 1


def test_headings_numbers_and_a_dealt_tail_are_not_hit():
    state = deal(5)
    found = text_layout(state.apply(state.parse_move("tail")))
    first = found.places[Column(0)]
    assert found.at(0, 0) is found.at(2, first.y) is found.at(first.x, first.y - 1) is None
    assert found.zone_at(first.x, first.y - 1) == Column(0)
