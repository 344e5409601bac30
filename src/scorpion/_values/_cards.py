"""Ranks, suits and cards, and the ways in which people write them."""

from __future__ import annotations

import enum
import functools
import re
from typing import Literal

import attrs

from ._checks import check_text, quoted, whole_number, with_usage
from ._errors import InvalidValueError, NotationError
from ._language import is_english, tr, translatable
from ._text_enum import TextEnum


class Rank(enum.IntEnum):
    """A card's rank, from ace (1) to king (13)."""

    #: The lowest rank, written ``A``. Nothing builds on it.
    ACE = 1
    #: Written ``2``.
    TWO = 2
    #: Written ``3``.
    THREE = 3
    #: Written ``4``.
    FOUR = 4
    #: Written ``5``.
    FIVE = 5
    #: Written ``6``.
    SIX = 6
    #: Written ``7``.
    SEVEN = 7
    #: Written ``8``.
    EIGHT = 8
    #: Written ``9``.
    NINE = 9
    #: Written ``T``, and shown as ``10``.
    TEN = 10
    #: Written ``J``.
    JACK = 11
    #: Written ``Q``.
    QUEEN = 12
    #: The highest rank, written ``K``. It builds on nothing.
    KING = 13

    def __repr__(self) -> str:
        return f"Rank.{self.name}"

    @property
    def symbol(self) -> str:
        """The rank as printed on a card: ``A``, ``2`` to ``10``, ``J``, ``Q`` or ``K``."""
        return str(self.value) if Rank.ACE < self < Rank.JACK else self.name[0]


class Suit(TextEnum):
    """A card's suit. Its value is its letter."""

    #: The black suit ♣.
    CLUBS = "C"
    #: The red suit ♦.
    DIAMONDS = "D"
    #: The red suit ♥.
    HEARTS = "H"
    #: The black suit ♠.
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's symbol, such as ``♥``."""
        return _SUIT_SYMBOLS[self][0]

    @property
    def is_red(self) -> bool:
        """Whether this is diamonds or hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)


_SUIT_SYMBOLS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.HEARTS: "♥♡❤", Suit.SPADES: "♠♤"}
_USAGE = 'to make a card, call Card.parse("KS") or Card(Rank.KING, Suit.SPADES)'
_MAX_CARD_TEXT_LENGTH = 1000
_RANK_LETTERS = " A23456789TJQK"
_RANK_NAMES = (
    translatable("ace"),
    translatable("two"),
    translatable("three"),
    translatable("four"),
    translatable("five"),
    translatable("six"),
    translatable("seven"),
    translatable("eight"),
    translatable("nine"),
    translatable("ten"),
    translatable("jack"),
    translatable("queen"),
    translatable("king"),
)
_SUIT_NAMES = {
    Suit.CLUBS: translatable("clubs"),
    Suit.DIAMONDS: translatable("diamonds"),
    Suit.HEARTS: translatable("hearts"),
    Suit.SPADES: translatable("spades"),
}
_UNICODE_SUIT_STARTS = {
    Suit.SPADES: 0x1F0A0,
    Suit.HEARTS: 0x1F0B0,
    Suit.DIAMONDS: 0x1F0C0,
    Suit.CLUBS: 0x1F0D0,
}


def _to_rank(value: Rank | int) -> Rank:
    if isinstance(value, str):
        raise InvalidValueError(f"a rank is a Rank or a number, not {quoted(value)}; {_USAGE}")
    return Rank(whole_number(value, "a rank", 1, 13))


def _to_suit(value: Suit | Literal["C", "D", "H", "S"]) -> Suit:
    if not isinstance(value, str) or value not in _SUIT_SYMBOLS:
        raise InvalidValueError(f"a suit is C, D, H or S, not {quoted(value)}")
    return Suit(value)


@with_usage(_USAGE)
@attrs.frozen(order=True, repr=False)
class Card:
    """A playing card. Cards are immutable and hashable, and sort by rank and then by suit.

    >>> card = Card.parse("10♥")
    >>> card == Card(Rank.TEN, Suit.HEARTS)
    True
    >>> str(card), card.symbol, card.name
    ('TH', '10♥', 'ten of hearts')

    :param rank: a :class:`Rank`, or a number from 1 (ace) to 13 (king).
    :param suit: a :class:`Suit`, or its letter.
    :raises InvalidValueError: if there is no such rank or suit.
    """

    rank: Rank = attrs.field(converter=_to_rank)
    suit: Suit = attrs.field(converter=_to_suit)

    @classmethod
    def parse(cls, text: str) -> Card:
        """Return the card that the text names.

        :param text: a card written like ``TH``, ``10h``, ``10♥``, ``♥10`` or ``ten of hearts``, or
            a Unicode playing card. Case is ignored.
        :raises NotationError: if the text is not a card.
        """
        check_text(text, _MAX_CARD_TEXT_LENGTH, "a card")
        words = " ".join(text.lower().split())
        card = find_card(abbreviate_card_names(words).removesuffix("."))
        if card is None:
            raise NotationError(
                f"{quoted(text)} is not a card; write a rank and a suit, such as TH or 10♥",
                text=text,
            )
        return card

    @property
    def symbol(self) -> str:
        """The card as people read it, such as ``10♥``."""
        return self.rank.symbol + self.suit.symbol

    @property
    def name(self) -> str:
        """The card as a screen reader should say it, such as ``ten of hearts``."""
        rank, suit = _RANK_NAMES[self.rank - 1], _SUIT_NAMES[self.suit]
        return tr("{rank} of {suit}", rank=tr(rank), suit=tr(suit))

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank] + self.suit.value

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
DECK_SIZE = len(DECK)
RUN_LENGTH = len(Rank)


def find_card(word: str) -> Card | None:
    """Return the card that a single word such as ``10h`` names, or None."""
    return _spellings().get(word.replace("\ufe0f", "").replace("\ufe0e", "").lower())


@functools.cache
def _spellings() -> dict[str, Card]:
    spellings = {}
    for card in DECK:
        for rank in (_RANK_LETTERS[card.rank], card.rank.symbol):
            spellings[(rank + card.suit.value).lower()] = card
            for sign in _SUIT_SYMBOLS[card.suit]:
                spellings[rank.lower() + sign] = spellings[sign + rank.lower()] = card
        # Unicode has a knight between the jack and the queen.
        spellings[chr(_UNICODE_SUIT_STARTS[card.suit] + card.rank + (card.rank > Rank.JACK))] = card
    return spellings


def abbreviate_card_names(words: str) -> str:
    """Replace each card's name in lower-case text by its short form, such as ``th``.

    Names are recognized in English and in the current language.
    """
    if not is_english():
        for card in DECK:
            words = words.replace(card.name.lower(), str(card).lower())

    def short_form(name: re.Match[str]) -> str:
        rank = _RANK_LETTERS[_RANK_NAMES.index(name[1]) + 1] if name[1] in _RANK_NAMES else name[1]
        return rank.lower() + name[2][0]

    ranks, suits = "|".join(_RANK_NAMES), "|".join(_SUIT_NAMES.values())
    return re.sub(rf"\b({ranks}|10|[2-9ajqk]) (?:of )?({suits})\b", short_form, words)


def spell_out_cards(words: str) -> str:
    """Replace each card's symbol in the text by its name, for a screen reader."""
    return re.sub(
        "(?:10|[2-9AJQK])[♣♦♥♠]", lambda symbol: _spellings()[symbol[0].lower()].name, words
    )
