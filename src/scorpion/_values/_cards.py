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

    #: The lowest, written ``A``. Nothing builds on it.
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
    #: The highest, written ``K``. It builds on nothing.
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
        """The suit's sign, such as ``♥``."""
        return _SIGNS[self][0]

    @property
    def is_red(self) -> bool:
        """Whether this is diamonds or hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)


_SIGNS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.HEARTS: "♥♡❤", Suit.SPADES: "♠♤"}
_USAGE = 'to make a card, call Card.parse("KS") or Card(Rank.KING, Suit.SPADES)'
_LONGEST_CARD_TEXT = 1000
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
_UNICODE_ROWS = {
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
    if not isinstance(value, str) or value not in _SIGNS:
        raise InvalidValueError(f"a suit is C, D, H or S, not {quoted(value)}")
    return Suit(value)


@with_usage(_USAGE)
@attrs.frozen(order=True, repr=False)
class Card:
    """A playing card. Cards sort by rank, then by suit.

    >>> card = Card.parse("10♥")
    >>> card == Card(Rank.TEN, Suit.HEARTS)
    True
    >>> str(card), card.symbol, card.name
    ('TH', '10♥', 'ten of hearts')
    """

    rank: Rank = attrs.field(converter=_to_rank)
    suit: Suit = attrs.field(converter=_to_suit)

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read ``TH``, ``10h``, ``10♥``, ``♥10``, ``ten of hearts`` or a Unicode playing card.

        :raises NotationError: if the text is no card.
        """
        check_text(text, _LONGEST_CARD_TEXT, "a card")
        card = find_card(with_card_codes(" ".join(text.lower().split())).removesuffix("."))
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
    return _spellings().get(word.replace("\ufe0f", "").replace("\ufe0e", "").lower())


@functools.cache
def _spellings() -> dict[str, Card]:
    spellings = {}
    for card in DECK:
        for rank in (_RANK_LETTERS[card.rank], card.rank.symbol):
            spellings[(rank + card.suit.value).lower()] = card
            for sign in _SIGNS[card.suit]:
                spellings[rank.lower() + sign] = spellings[sign + rank.lower()] = card
        # Unicode has a knight between the jack and the queen.
        spellings[chr(_UNICODE_ROWS[card.suit] + card.rank + (card.rank > Rank.JACK))] = card
    return spellings


def with_card_codes(words: str) -> str:
    """Lower-case words with each card's name, in English or the language in force, as its code."""
    if not is_english():
        for card in DECK:
            words = words.replace(card.name.lower(), str(card).lower())

    def code(name: re.Match[str]) -> str:
        rank = _RANK_LETTERS[_RANK_NAMES.index(name[1]) + 1] if name[1] in _RANK_NAMES else name[1]
        return rank.lower() + name[2][0]

    ranks, suits = "|".join(_RANK_NAMES), "|".join(_SUIT_NAMES.values())
    return re.sub(rf"\b({ranks}|10|[2-9ajqk]) (?:of )?({suits})\b", code, words)


def spelled_out(words: str) -> str:
    """The words with each card's symbol replaced by its name, for a screen reader."""
    return re.sub(
        "(?:10|[2-9AJQK])[♣♦♥♠]", lambda symbol: _spellings()[symbol[0].lower()].name, words
    )
