import numpy as np
import pytest

from scorpion import Card, InvalidValueError, NotationError, Rank, Suit

from ..kit.positions import DECK


@pytest.mark.parametrize(
    "text",
    [
        "TH",
        "10H",
        "th",
        "Th",
        "T♥",
        "10♥",
        "10♡",
        "♥10",
        "10♥\ufe0f",
        "♥\ufe0f10",
        "\U0001f0ba",
        " TH\n",
    ],
)
def test_every_spelling_of_a_card_is_read(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize(
    ("character", "card"), [("🂡", "AS"), ("🂻", "JH"), ("🃍", "QD"), ("🃞", "KC")]
)
def test_unicode_cards_skip_the_knight(character, card):
    assert str(Card.parse(character)) == card


@pytest.mark.parametrize("text", ["", "1H", "11H", "TX", "H", "TH TH", "\U0001f0bc", "\U0001f0a0"])
def test_text_that_is_not_a_card_is_refused_and_quoted(text):
    with pytest.raises(NotationError) as caught:
        Card.parse(text)
    assert caught.value.text == text


def test_each_written_form_reads_back():
    for card in DECK:
        assert Card.parse(str(card)) == Card.parse(card.symbol) == eval(repr(card)) == card


def test_a_card_has_a_spoken_name():
    assert Card.parse("QS").name == "queen of spades"


def test_plain_and_numpy_values_make_a_card():
    assert Card(np.int64(10), "H").rank is Rank.TEN


@pytest.mark.parametrize(("rank", "suit"), [(0, "H"), (14, "H"), (1, "X"), (1.0, "H"), (1, [])])
def test_an_invalid_rank_or_suit_is_refused(rank, suit):
    with pytest.raises(InvalidValueError):
        Card(rank, suit)


def test_every_card_is_read_by_its_name():
    for card in (Card(rank, suit) for rank in Rank for suit in Suit):
        assert Card.parse(card.name) == Card.parse(card.name.title()) == card


@pytest.mark.parametrize("text", ["9 of hearts", " nine  hearts ", "9h.", "9❤️"])
def test_a_card_is_read_as_it_is_written_in_a_chat(text):
    assert Card.parse(text) == Card.parse("9H")
