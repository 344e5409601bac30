"""Deals and their numbers."""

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

# PySolFC shows a number after a #, and takes one with its digits in groups. Groups shorter than
# three are refused, as 1.5 is no way to write 15.
DEAL_NUMBER = r"#?\s*((?i:ms))?([0-9]+(?:[-,._\s][0-9]{3,})*)"
_LONGEST_NUMBER = 200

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
    """The rules and an order of the cards. Deals with the same of both are equal.

    >>> deal = Deal.numbered(617)
    >>> deal.number, str(deal.cards[0])
    (617, '7D')
    >>> Deal(deal.rules, deal.cards) == deal
    True

    :param cards: every card, in the order dealt: row by row from the left, passing over
        full columns, and then the tail or the cells.
    :raises DealError: unless they are the cards that the rules play with.
    """

    #: The rules that it is dealt for.
    rules: Rules
    #: The cards, in the order dealt.
    cards: tuple[Card, ...]
    #: An ``int``, or text such as ``"ms617"``; ``None`` for an order of your own.
    number: int | str | None = attrs.field(eq=False, alias="_number")

    def __init__(
        self, rules: Rules | str, cards: Iterable[Card], *, _number: int | str | None = None
    ) -> None:
        rules = as_rules(rules)
        order = _checked_order(cards, rules)
        # attrs.evolve passes the old number, which stays only if it still gives these cards.
        is_numbered = _number is not None and Deal.numbered(_number, rules).cards == order
        self.__attrs_init__(rules, order, _number if is_numbered else None)

    __replace__ = attrs.evolve

    @classmethod
    def numbered(cls, number: int | str, rules: Rules | str = SCORPION) -> Deal:
        """The deal that PySolFC gives this number, the same on every Python for ever.

        :param number: from 1 to ``10**20``, or ``"ms1"`` to ``"ms8589934591"``. Text may be
            as PySolFC shows and takes it: ``"#617"``, ``"12345-67890"`` or ``"1,000,000"``.
        :raises DealError: for any other number.
        """
        rules = as_rules(rules)
        seed, number = _read_number(number)
        microsoft = isinstance(number, str) or seed < FIRST_TWISTER_NUMBER
        deck = list(unshuffled(rules, microsoft=microsoft))
        swaps = _microsoft_swaps if microsoft else _twister_swaps
        for here, there in swaps(seed, len(deck)):
            deck[here], deck[there] = deck[there], deck[here]
        deal = object.__new__(cls)
        deal.__attrs_init__(rules, tuple(reversed(deck)), number)
        return deal

    @classmethod
    def shuffled(cls, rules: Rules | str = SCORPION, *, rng: random.Random | None = None) -> Deal:
        """A random deal. It has a number, so it can be shared."""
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


def unshuffled(rules: Rules, *, microsoft: bool) -> tuple[Card, ...]:
    is_single = microsoft and rules.decks == 1
    return in_suits(_MICROSOFT_DECK if is_single else _PYSOL_DECK * rules.decks, rules)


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
    """The number, checked, as ``Deal.number`` gives it."""
    return _read_number(number)[1]


def deal_numbers(numbers: Iterable[int | str]) -> Iterator[int | str]:
    if isinstance(numbers, str) or not isinstance(numbers, Iterable):
        raise TypeError(f"expected deal numbers, such as range(1, 101), not {quoted(numbers)}")
    return map(deal_number, numbers)


def _read_number(number: int | str) -> tuple[int, int | str]:
    """The seed, and the number as ``Deal.number`` gives it: text only if it starts with ms."""
    if not isinstance(number, str):
        seed = whole_number(number, "a deal number", 1, LAST_NUMBER, DealError)
        return seed, seed
    match = re.fullmatch(DEAL_NUMBER, number.strip()) if len(number) < _LONGEST_NUMBER else None
    if match is None:
        sentence = translatable(
            "{text} is not a deal number; write up to 20 digits, such as 617 or ms617"
        )
        raise DealError(tr(sentence, text=quoted(number)))
    last = _LAST_MICROSOFT_NUMBER if match[1] else LAST_NUMBER
    seed = whole_number(int(re.sub("[^0-9]", "", match[2])), "a deal number", 1, last, DealError)
    return seed, f"ms{seed}" if match[1] else seed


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
    # Python promises to keep the results of random(), and not those of shuffle().
    draw = random.Random(seed).random
    for here in range(size - 1, 0, -1):
        yield here, int(draw() * (here + 1))
