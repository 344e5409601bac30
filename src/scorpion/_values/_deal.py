"""Deals, and the shuffles that turn a deal number into an order of cards.

The numbers match PySolFC's. A number that is below 32,000 or starts with ``ms`` seeds the random
generator of Microsoft FreeCell. Any other number seeds Python's Mersenne Twister.
"""

from __future__ import annotations

import itertools
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import attrs

from ._cards import DECK, DECK_SIZE, Card, Rank, Suit
from ._checks import quoted, require_rng, whole_number, with_usage
from ._errors import DealError
from ._language import tr, translatable
from ._rules import SCORPION, Rules, all_cards, as_rules, in_suits

FIRST_TWISTER_NUMBER = 32_000
LAST_NUMBER = 10**20  # PySolFC deals this one too, though it has 21 digits.
_LAST_MICROSOFT_NUMBER = 2**33 - 1

# PySolFC shows a number after a #, and accepts digits in groups. Groups of fewer than three
# digits are refused here, so that 1.5 is not read as 15.
DEAL_NUMBER = r"#?\s*((?i:ms))?([0-9]+(?:[-,._\s][0-9]{3,})*)"
_MAX_NUMBER_LENGTH = 200

_MICROSOFT_DECK = tuple(sorted(DECK))
_PYSOL_DECK = tuple(
    Card(rank, suit)
    for suit in (Suit.CLUBS, Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS)
    for rank in Rank
)


@with_usage(
    "to make a deal, call Deal.numbered(42) or Deal.shuffled(); "
    "Deal(rules, cards) takes an order of your own"
)
@attrs.frozen(init=False, repr=False)
class Deal:
    """A shuffled deck, together with the rules that it is dealt for.

    Most callers get a deal from :meth:`numbered` or :meth:`shuffled`. The constructor takes an
    order of your own. Two deals are equal if their rules and cards are equal. A deal reveals every
    card, including those that are dealt face down.

    >>> deal = Deal.numbered(617)
    >>> deal.number, str(deal.cards[0])
    (617, '7D')
    >>> Deal(deal.rules, deal.cards) == deal
    True

    :param rules: the rules, or their text, such as ``"wasp"``.
    :param cards: every card, in the order dealt. Cards are dealt row by row from the left, skipping
        columns that are full. The remaining cards go to the tail or the cells.
    :raises DealError: if the cards are not exactly those that the rules use.
    """

    #: The rules that the cards are dealt for.
    rules: Rules
    #: The cards, in the order dealt.
    cards: tuple[Card, ...]
    #: The deal's number: an ``int``, text such as ``"ms617"``, or ``None`` for your own order.
    number: int | str | None = attrs.field(eq=False, alias="_number")

    def __init__(
        self, rules: Rules | str, cards: Iterable[Card], *, _number: int | str | None = None
    ) -> None:
        if not isinstance(rules, Rules | str):
            raise TypeError("Deal() takes rules and cards; for a number, call Deal.numbered(42)")
        rules = as_rules(rules)
        order = _checked_order(cards, rules)
        # attrs.evolve passes the old number, which stays only if it still gives these cards.
        is_numbered = _number is not None and Deal.numbered(_number, rules).cards == order
        self.__attrs_init__(rules, order, _number if is_numbered else None)

    __replace__ = attrs.evolve

    @classmethod
    def numbered(cls, number: int | str, rules: Rules | str = SCORPION) -> Deal:
        """Return the deal with this number, which is the same deal as in PySolFC.

        A number gives the same cards on every version of Python and of this library.

        :param number: from 1 to ``10**20``, or from ``"ms1"`` to ``"ms8589934591"``. Text may use
            the forms that PySolFC shows and accepts: ``"#617"``, ``"12345-67890"`` or
            ``"1,000,000"``.
        :param rules: the rules to deal for, or their text.
        :raises DealError: if no deal has that number.
        """
        rules = as_rules(rules)
        seed, number = _read_number(number)
        microsoft = isinstance(number, str) or seed < FIRST_TWISTER_NUMBER
        deck = list(unshuffled_deck(rules, microsoft=microsoft))
        swaps = _microsoft_swaps if microsoft else _twister_swaps
        for here, there in swaps(seed, len(deck)):
            deck[here], deck[there] = deck[there], deck[here]
        deal = object.__new__(cls)
        deal.__attrs_init__(rules, tuple(reversed(deck)), number)
        return deal

    @classmethod
    def shuffled(cls, rules: Rules | str = SCORPION, *, rng: random.Random | None = None) -> Deal:
        """Return a random deal. The deal has a :attr:`number`, so it can be shared.

        :param rules: the rules to deal for, or their text.
        :param rng: the generator that picks the number. The default is the operating system's.
        """
        rng = random.SystemRandom() if rng is None else rng
        require_rng(rng, "randrange")
        return cls.numbered(rng.randrange(FIRST_TWISTER_NUMBER, LAST_NUMBER), rules)

    def __repr__(self) -> str:
        if self.number is None:
            return f"<Deal of {self.rules}: {' '.join(map(str, self.cards))}>"
        return f"Deal.numbered({self.number!r}, rules={str(self.rules)!r})"

    def _repr_svg_(self) -> str:
        from .._play._state import GameState

        return GameState.from_deal(self)._repr_svg_()


def unshuffled_deck(rules: Rules, *, microsoft: bool) -> tuple[Card, ...]:
    """Return the cards in the order that they have before a numbered shuffle."""
    uses_microsoft_deck = microsoft and rules.decks == 1
    return in_suits(_MICROSOFT_DECK if uses_microsoft_deck else _PYSOL_DECK * rules.decks, rules)


def _checked_order(cards: Iterable[Card], rules: Rules) -> tuple[Card, ...]:
    order = tuple(itertools.islice(cards, 2 * rules.decks * DECK_SIZE))
    for card in order:
        if not isinstance(card, Card):
            raise DealError(f"a deal is made of Card objects, not {quoted(card)}")
    found, wanted = Counter(order), Counter(all_cards(rules))
    problems = [
        f"{fault}: {' '.join(map(str, wrong))}"
        for fault, wrong in (("too many of", found - wanted), ("missing", wanted - found))
        if wrong
    ]
    if problems:
        raise DealError(f"the cards are not those of {rules}; {'; '.join(problems)}")
    return order


def deal_number(number: int | str) -> int | str:
    """Validate a deal number, and return it in the form that ``Deal.number`` has."""
    return _read_number(number)[1]


def deal_numbers(numbers: Iterable[int | str]) -> Iterator[int | str]:
    if isinstance(numbers, str) or not isinstance(numbers, Iterable):
        raise TypeError(f"expected deal numbers, such as range(1, 101), not {quoted(numbers)}")
    return map(deal_number, numbers)


def _read_number(number: int | str) -> tuple[int, int | str]:
    """Return the seed, and the value of ``Deal.number``, which is text only for ms numbers."""
    if not isinstance(number, str):
        seed = whole_number(number, "a deal number", 1, LAST_NUMBER, DealError)
        return seed, seed
    match = re.fullmatch(DEAL_NUMBER, number.strip()) if len(number) < _MAX_NUMBER_LENGTH else None
    if match is None:
        sentence = translatable(
            "{text} is not a deal number; write up to 20 digits, such as 617 or ms617"
        )
        raise DealError(tr(sentence, text=quoted(number)))
    prefix, digits = match.groups()
    last = _LAST_MICROSOFT_NUMBER if prefix else LAST_NUMBER
    seed = int(re.sub("[^0-9]", "", digits))
    seed = whole_number(seed, "a deal number", 1, last, DealError)
    return seed, f"ms{seed}" if prefix else seed


def _microsoft_swaps(seed: int, size: int) -> Iterator[tuple[int, int]]:
    state = seed
    for here in range(size - 1, 0, -1):
        state = (214013 * state + 2531011) % 2**32
        high = state >> 16
        if seed < 2**31:
            high &= 0x7FFF
        elif seed < 2**32:
            high |= 0x8000
        else:
            high += 1
        yield here, high % (here + 1)


def _twister_swaps(seed: int, size: int) -> Iterator[tuple[int, int]]:
    # Python keeps the results of random() stable across versions, but not those of shuffle().
    draw = random.Random(seed).random
    for here in range(size - 1, 0, -1):
        yield here, int(draw() * (here + 1))
