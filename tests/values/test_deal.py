import random

import numpy as np
import pytest
from hypothesis import given

from scorpion import SCORPION, WASP, Card, Deal, DealError, GameState, strategies

from ..kit.positions import DECK, deal, in_suits


@pytest.mark.parametrize(
    ("number", "rules", "first_cards"),
    [
        (1, "scorpion", "JD 2D 9H JC 5D 7H"),
        (617, "double-scorpion", "KS 8C 5C 4D 4C 9D"),
        (32000, "scorpion", "7S 4D JS 8D 6D 3H"),
        ("ms2147483648", "scorpion", "QH QC 2H 6S 2S 3D"),
        ("ms8589934591", "scorpion", "TC 2S JS 5S 4D 6H"),
        (99999999999999999999, "triple-scorpion", "QS 7H 6D AS 9D 5C"),
    ],
)
def test_a_number_gives_the_same_deal_for_ever(number, rules, first_cards):
    assert " ".join(map(str, Deal.numbered(number, rules).cards[:6])) == first_cards


def test_a_number_may_be_text_or_a_numpy_integer():
    assert Deal.numbered(" 617 ") == Deal.numbered(np.int32(617)) == Deal.numbered("MS617")
    assert [Deal.numbered(n).number for n in ("617", "MS0617")] == [617, "ms617"]


def test_the_random_generator_changes_at_deal_32000():
    assert Deal.numbered(31999) == Deal.numbered("ms31999")
    assert Deal.numbered(32000) != Deal.numbered("ms32000")


@pytest.mark.parametrize(
    "number",
    [
        0,
        -1,
        "0",
        "-1",
        "ms0",
        "ms8589934592",
        10**20 + 1,
        "9" * 5000,
        "",
        "abc",
        "1.5",
        "#",
        1.0,
        True,
        None,
    ],
    ids=lambda number: repr(number)[:24],
)
def test_invalid_deal_numbers_are_refused(number):
    with pytest.raises(DealError):
        Deal.numbered(number)


def test_a_number_too_long_to_print_is_refused_too():
    with pytest.raises(DealError):
        Deal.numbered(10**5000)


def test_a_shuffled_deal_can_be_shared_by_its_number():
    shuffled = Deal.shuffled(WASP, rng=random.Random(1))
    assert shuffled == Deal.numbered(shuffled.number, WASP) == eval(repr(shuffled))
    assert shuffled == Deal.shuffled(WASP, rng=random.Random(1))
    assert Deal.shuffled() != Deal.shuffled()


def test_cards_are_dealt_row_by_row_passing_over_full_columns():
    rules = SCORPION.replace(sizes=[1, 25, 24], face_down=[0, 2, 0])
    state = GameState.from_deal(Deal(rules, DECK))
    assert [" ".join(map(str, column[:2])) for column in state.columns] == ["AC", "2C 4C", "3C 5C"]
    assert state.tail == (Card.parse("QS"), Card.parse("KS"))
    assert state.face_down == (0, 2, 0)


def test_a_deal_settles_at_once():
    assert deal(1, SCORPION.replace(face_down=[7] * 7)).face_down == (6,) * 7
    one_column = SCORPION.replace(sizes=[52], face_down=[0])
    assert GameState.from_deal(Deal(one_column, DECK[::-1])).status == "won"


def test_a_wrong_deck_names_the_cards():
    with pytest.raises(DealError, match="too many of: AC; missing: KS"):
        Deal(SCORPION, DECK[:-1] + DECK[:1])


@given(strategies.deals())
def test_deals_are_compared_by_rules_and_cards(dealt):
    assert Deal(dealt.rules, dealt.cards) == dealt
    assert sorted(dealt.cards) == sorted(in_suits(DECK * dealt.rules.decks, dealt.rules))


@pytest.mark.parametrize(
    ("rules", "first"), [("two-suits", "JH 2H 9H JS 5H"), ("one-suit", "JS 2S 9S JS 5S")]
)
def test_fewer_suits_deal_the_four_suit_layout_with_the_suits_changed(rules, first):
    dealt = Deal.numbered(1, rules)
    assert " ".join(map(str, dealt.cards[:5])) == first
    assert list(dealt.cards) == in_suits(Deal.numbered(1).cards, dealt.rules)
    with pytest.raises(DealError, match="too many of: AC"):
        Deal(rules, DECK)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("#617", 617),
        ("# 617", 617),
        ("#00012345678901234567", 12345678901234567),
        ("12345-67890", 1234567890),
        ("1,000,000", 10**6),
        ("#ms617", "ms617"),
    ],
)
def test_a_number_is_read_as_pysolfc_shows_and_takes_it(text, number):
    assert Deal.numbered(text).number == number


@pytest.mark.parametrize("rng", [0, 7, np.random.default_rng(1)], ids=["zero", "seed", "numpy"])
def test_an_rng_that_is_not_a_random_generator_is_refused(rng):
    with pytest.raises(TypeError, match=r"random\.Random\(1\)"):
        Deal.shuffled(rng=rng)
