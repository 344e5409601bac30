from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorpion import Cell, Column, InvalidValueError, Tail
from scorpion.render import card_svg, layout, svg

from ..kit.positions import DECK, any_states, deal, run, table


@given(any_states, st.sampled_from([(390, 700), (1280, 640), (320, 200), (4000, 90)]))
def test_every_card_lies_inside_and_can_be_hit(state, size):
    view, (width, height) = state.view(), size
    found = layout(view, width=width, height=height)
    counts = [len(found.cards[Column(index)]) for index in range(len(view.columns))]
    assert counts == list(map(len, view.columns))
    assert len(found.cards.get(Tail(), ())) == len(view.tail)
    for x, y, across, down in [
        *found.places.values(),
        *found.cleared,
        *sum(found.cards.values(), ()),
    ]:
        assert -1e-6 <= x <= width - across + 1e-6
        assert 0 <= y <= height - down + 1e-6
    for place, rects in found.cards.items():
        for row, (x, y, _, _) in [*enumerate(rects)] or [(None, found.places[place])]:
            assert found.at(x + 1e-4, y + 1e-4) == (place, row)
            assert found.zone_at(x + 1e-4, y + 1e-4) == (None if place == Tail() else place)
    assert found.at(-1, -1) is None


def test_a_long_column_is_squeezed_and_the_cards_keep_their_size():
    long = table(
        " ".join(f"{run(suit, 12)} K{suit}" for suit in "CDHS"), rules="scorpion-head"
    ).view()
    squeezed, usual = (
        layout(v, width=390, height=700) for v in (long, deal(1, "scorpion-head").view())
    )
    assert squeezed.places == usual.places
    assert squeezed.readable_height > 700 > usual.readable_height
    assert usual.at(*usual.places[Cell(1)][:2]) == (Cell(1), None)


@pytest.mark.parametrize("width", [0, -1, float("nan"), float("inf"), "390", True])
def test_an_invalid_size_is_refused(width):
    with pytest.raises(InvalidValueError, match="width"):
        layout(deal(1).view(), width=width, height=700)


def test_each_card_has_a_picture_of_its_own_and_four_colours_tell_the_suits_apart():
    pictures = {card_svg(card) for card in [None, *DECK]}
    assert len({ElementTree.fromstring(picture)[0].text for picture in pictures}) == 53
    for four_color, count in ((False, 2), (True, 4)):
        inks = {
            ElementTree.fromstring(card_svg(card, four_color=four_color))[2].get("fill")
            for card in DECK
        }
        assert len(inks) == count


def test_a_picture_marks_its_places_cards_and_cleared_runs():
    root = ElementTree.fromstring(svg(table("<AH> KH", run("H", 12, 2))))
    first = root.find(".//*[@data-place='column-0']")
    cards = [
        (card.get("data-row"), card.get("data-card")) for card in first.iterfind("*[@data-row]")
    ]
    assert cards == [("0", None), ("1", "KH")]
    assert [each.get("data-card") for each in root.iterfind("*[@class='run']")] == [
        "KC",
        "KD",
        "KS",
    ]
