"""Joins each card's id, face and rectangle, for a front end that moves cards about."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple, Protocol

import attrs

from .._engine._packing import CARD_OF
from .._play._card_ids import CardIds
from .._play._game import Game
from .._play._position_base import position_of
from .._play._view import View
from .._values._cards import Card, Rank
from .._values._checks import require
from .._values._errors import InvalidValueError
from .._values._moves import Cell, Column, Place, Tail
from ._layout import Layout, Rect


@attrs.frozen
class Sprite:
    """One card as it is to be drawn."""

    #: A number that the card keeps for the whole game, as in :attr:`.Game.card_ids`.
    id: int
    #: The card's face, or ``None`` while the card is hidden.
    card: Card | None
    #: Where the card lies.
    rect: Rect
    #: The column, the cell or the tail that holds the card, or ``None`` if it is cleared.
    place: Place | None
    #: The card's :term:`row` in that place, or ``None`` if it is cleared.
    row: int | None


class HasGame(Protocol):
    @property
    def game(self) -> Game: ...


def sprites(game: Game | HasGame, table: Layout) -> tuple[Sprite, ...]:
    """Return a sprite for every card, in drawing order. It shows no hidden card.

    >>> game = Game(5)
    >>> last = sprites(game, layout(game, width=390, height=700))[-1]
    >>> last.id, last.card.symbol, last.place, last.row
    (48, '9♠', Column(6), 6)

    :param game: a game or a session. A single position does not know which card went where.
    :param table: the layout of the game's current position.
    :raises InvalidValueError: if the layout has other numbers of cards in its places.
    """
    played = getattr(game, "game", game)
    require(played, Game, "a Game or a Session, because a card's id comes from the game's moves")
    require(table, Layout, "a Layout, as in sprites(game, layout(game, width=800, height=600))")
    assert isinstance(played, Game)
    piles = piles_of(played.view(), played.card_ids)
    counts = {place: len(pile) for place, pile in piles.items()}
    if counts != {place: len(rects) for place, rects in table.cards.items()}:
        raise InvalidValueError("the layout is for another position; make a new one after a move")

    cleared = [
        Sprite(card_id, card, rect, None, None)
        for run, rect in zip(cleared_runs(played), table.cleared, strict=False)
        for card_id, card in zip(run.ids[::-1], run.cards[::-1], strict=True)
    ]
    on_the_table = [
        Sprite(card_id, CARD_OF.get(code), table.cards[place][row], place, row)
        for place, pile in piles.items()
        for row, (card_id, code) in enumerate(pile)
    ]
    return (*cleared, *on_the_table)


#: A place's cards in the order of their rows, each as its id and its code in the view.
Pile = list[tuple[int, int]]


def piles_of(view: View, ids: CardIds) -> dict[Place, Pile]:
    position = position_of(view)
    piles: dict[Place, Pile] = {}
    if view.rules.tail_size:
        piles[Tail()] = list(zip(ids.tail, position.tail, strict=True))
    for index, (card_id, code) in enumerate(zip(ids.cells, position.cells, strict=True)):
        piles[Cell(index)] = [] if card_id is None else [(card_id, code)]
    for index, column in enumerate(position.columns):
        piles[Column(index)] = list(zip(ids.columns[index], column, strict=True))
    return piles


class ClearedRun(NamedTuple):
    """A run that has left the table, from its king to its ace."""

    ids: tuple[int, ...]
    cards: tuple[Card, ...]
    left_before_the_start: bool


def cleared_runs(game: Game) -> list[ClearedRun]:
    """Return the runs in the order in which they left. Those of the start get the last ids."""
    by_rank: dict[Rank, list[Card]] = defaultdict(list)
    for card in game.start.cleared:
        by_rank[card.rank].append(card)
    earlier = list(zip(*(by_rank[rank] for rank in reversed(Rank)), strict=True))
    first_id = len(Rank) * (game.rules.total_runs - len(earlier))
    runs = []
    for cards in earlier:
        runs.append(ClearedRun(tuple(range(first_id, first_id + len(cards))), cards, True))
        first_id += len(cards)
    ids = game.card_ids
    since = zip(ids.cleared, ids.cleared_cards, strict=True)
    return runs + [ClearedRun(run_ids, cards, False) for run_ids, cards in since]
