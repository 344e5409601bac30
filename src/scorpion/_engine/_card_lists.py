"""Positions from lists of cards."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import TypeVar

from .._values._cards import Card, find_card
from .._values._checks import quoted, whole_number
from .._values._rules import Rules, as_rules
from ._engine import engine_for
from ._packing import CODE_OF, EMPTY, HIDDEN, TURN_DOWN
from ._position import Setup
from ._validation import Pile, Problems, checked_position

Cards = Iterable[Card | str | None]

_Item = TypeVar("_Item")
_MOST_ITEMS = 1000  # More than any game has, so that endless input is refused.


def position_from_cards(
    rules: Rules | str,
    columns: Iterable[Cards],
    face_down: Iterable[int] | None,
    tail: Cards,
    cells: Cards,
    cleared: Cards | None,
    *,
    unknown_cards: bool,
) -> Setup:
    engine = engine_for(as_rules(rules))
    problems = Problems()
    unknown = HIDDEN if unknown_cards else None
    piles = [
        _pile(f"column {number}", cards, unknown, problems)
        for number, cards in enumerate(_listed(columns), 1)
    ]
    if face_down is not None:
        counts = [whole_number(count, "each of face_down", 0) for count in _listed(face_down)]
        if len(counts) != len(piles):
            problems.add(f"face_down lists {len(counts)} columns, but there are {len(piles)}")
        for pile, count in zip(piles, counts, strict=False):
            if count > len(pile.cards):
                problems.add(f"{pile.name} has too few cards to hide {quoted(count)}")
            pile.cards = pile.cards[:count].translate(TURN_DOWN) + pile.cards[count:]
    return checked_position(
        engine,
        piles,
        _pile("the tail", tail, unknown, problems),
        _pile("the cells", cells, EMPTY, problems),
        None if cleared is None else _pile("the cleared cards", cleared, None, problems),
        problems,
    )


def _listed(items: Iterable[_Item]) -> list[_Item]:
    return list(itertools.islice(items, _MOST_ITEMS))


def _pile(name: str, cards: Cards, for_none: int | None, problems: Problems) -> Pile:
    codes = bytearray()
    for item in _listed(cards.split() if isinstance(cards, str) else cards):
        card = find_card(item) if isinstance(item, str) else item
        if isinstance(card, Card):
            codes.append(CODE_OF[card])
        elif item is None and for_none is not None:
            codes.append(for_none)
        else:
            problems.add(f"{quoted(item)} in {name} is not a card")
    return Pile(name, bytes(codes))
