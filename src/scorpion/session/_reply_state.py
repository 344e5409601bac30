"""The table in a reply: each place with its cards, the cleared runs, and where they all lie."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from .._engine._packing import CARD_OF, CODE_OF
from .._play._card_ids import CardIds
from .._play._game import Game
from .._play._position_base import position_of
from .._play._view import View
from .._values._cards import Card, Rank
from .._values._language import tr, tr_count
from .._values._moves import Cell, Column, Place, Tail
from ..render import Layout, Rect
from ._fields import Data
from ._replies import card_data, place_data

#: A place's cards, bottom first, each with its id.
_Pile = list[tuple[int | None, Card | None]]


def table_data(game: Game, table: Layout | None) -> Data:
    """Rectangles come only with a layout."""
    view = game.state.view()
    piles = _piles(view, game.card_ids)
    kin = _kin(view, piles)
    places = [
        {
            "place": place_data(place),
            "name": str(place),
            "spoken": view.describe_place(place),
            "rect": table and _rect(table.places[place]),
            "zone": _rect(table.zones[place]) if table and not isinstance(place, Tail) else None,
            "cards": [
                {
                    "id": number,
                    "card": card_data(card),
                    "spoken": card and _spoken(card, place, len(pile) - 1 - row),
                    "kin": kin[card],
                    "rect": table and _rect(table.cards[place][row]),
                }
                for row, (number, card) in enumerate(pile)
            ],
        }
        for place, pile in piles.items()
    ]
    size = table and {
        "width": table.width,
        "height": table.height,
        "runs": [_rect(rect) for rect in table.cleared],
        "labels": list(_labels(view, table)),
    }
    return {"places": places, "cleared": _cleared(game, table), "layout": size}


def _piles(view: View, ids: CardIds) -> dict[Place, _Pile]:
    piles: dict[Place, _Pile] = {}
    if view.rules.tail_size:
        piles[Tail()] = list(zip(ids.tail, view.tail, strict=True))
    for index, card in enumerate(view.cells):
        piles[Cell(index)] = [(ids.cells[index], card)] if card else []
    for index, column in enumerate(view.columns):
        piles[Column(index)] = list(zip(ids.columns[index], column, strict=True))
    return piles


def _kin(view: View, piles: dict[Place, _Pile]) -> dict[Card | None, list[int | None]]:
    """For each face in sight, the ids of its parents and children that are in sight too."""
    builds_on = position_of(view).engine.builds_on
    ids = defaultdict(list)
    for pile in piles.values():
        for number, card in pile:
            if card:
                ids[CODE_OF[card]].append(number)
    kin: dict[Card | None, list[int | None]] = {None: []}
    for code in ids:
        related = (other for other in ids if builds_on(code, other) or builds_on(other, code))
        kin[CARD_OF[code]] = [number for other in related for number in ids[other]]
    return kin


def _spoken(card: Card, place: Place, covering: int) -> str:
    if not covering:
        return tr("{card}, {place}, on top", card=card.name, place=place)
    return tr_count(
        "{card}, {place}, under {count} card",
        "{card}, {place}, under {count} cards",
        covering,
        card=card.name,
        place=place,
    )


def _cleared(game: Game, table: Layout | None) -> list[Data]:
    ids = game.card_ids
    # A game may start with runs gone already. Their cards have no ids.
    earlier = [((), card) for card in game.start.cleared if card.rank is Rank.KING]
    since = [(run, cards[0]) for run, cards in zip(ids.cleared, ids.cleared_cards, strict=True)]
    return [
        {"ids": list(run), "king": card_data(king), "rect": table and _rect(table.cleared[index])}
        for index, (run, king) in enumerate([*earlier, *since])
    ]


def _labels(view: View, table: Layout) -> Iterator[Data]:
    def label(words: str, rects: Sequence[Rect]) -> Data:
        left, right = min(rect.x for rect in rects), max(rect.x + rect.width for rect in rects)
        bottom = max(rect.y + rect.height for rect in rects)
        return {"text": words, "x": round((left + right) / 2, 2), "y": round(bottom, 2)}

    for place, rect in table.places.items():
        if isinstance(place, Tail):
            yield label(tr("Tail"), [rect, *table.cards[place]])
        elif isinstance(place, Cell):
            yield label(tr("Cell") if view.rules.refill_cells else tr("Reserve"), [rect])
    if table.cleared:
        yield label(tr("Runs"), table.cleared)


def _rect(rect: Rect) -> Data:
    return {name: round(length, 2) for name, length in rect._asdict().items()}
