"""An identity for each physical card, followed through a game's events."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

import attrs

from .._values._cards import Card
from .._values._moves import Column
from ._events import CardsMoved, Event, RunFinished, TailDealt
from ._state import GameState


@attrs.frozen
class CardIds:
    """A stable id for each card, laid out like the position, so that a front end can track cards.

    Cards are numbered from 0 by where they lay at the start of the game. An id therefore reveals
    nothing about a hidden card, and identical cards from different decks have different ids.
    """

    #: The ids of the cards in ``state.columns``.
    columns: tuple[tuple[int, ...], ...]
    #: The ids of the cards in ``state.tail``.
    tail: tuple[int, ...]
    #: The ids of the cards in ``state.cells``.
    cells: tuple[int | None, ...]
    #: The runs cleared in this game, in the order they left, each from king to ace.
    cleared: tuple[tuple[int, ...], ...]
    #: The cards of those runs, in the same order as ``cleared``.
    cleared_cards: tuple[tuple[Card, ...], ...] = attrs.field(eq=False)


def initial_ids(state: GameState) -> CardIds:
    numbers = itertools.count()
    return CardIds(
        tuple(tuple(next(numbers) for _ in column) for column in state.columns),
        tuple(next(numbers) for _ in state.tail),
        tuple(None if card is None else next(numbers) for card in state.cells),
        cleared=(),
        cleared_cards=(),
    )


def ids_after(ids: CardIds, events: Iterable[Event]) -> CardIds:
    """Return where each id lies after the events of one move."""
    columns, cells = list(ids.columns), list(ids.cells)
    tail, cleared, faces = ids.tail, ids.cleared, ids.cleared_cards

    def take(column: int, row: int) -> tuple[int, ...]:
        taken, columns[column] = columns[column][row:], columns[column][:row]
        return taken

    for event in events:
        match event:
            case CardsMoved(_, source, row, target):
                if isinstance(source, Column):
                    moving = take(source.index, row)
                else:
                    card, cells[source.index] = cells[source.index], None
                    assert card is not None
                    moving = (card,)
                if isinstance(target, Column):
                    columns[target.index] += moving
                else:
                    cells[target.index] = moving[0]
            case TailDealt():
                for index, dealt in enumerate(tail):
                    columns[index] += (dealt,)
                tail = ()
            case RunFinished(cards, column, row, cleared=True):
                faces += (cards,)
                cleared += (take(column, row),)
    return CardIds(tuple(columns), tail, tuple(cells), cleared, faces)
