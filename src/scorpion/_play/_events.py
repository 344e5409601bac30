"""What a move does, step by step, as records that a front end can animate either way."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from .._engine import CARD_OF, Engine, Position, is_idle, unpack
from .._values import Card, Cell, Column, Move, Tail, counted, spelled_out


class _WithWords:
    __slots__ = ()

    @property
    def message(self) -> str:
        """What happened, in words such as ``9♥ turns up in column 2``."""
        return _words(self)

    @property
    def spoken(self) -> str:
        """The message with its cards spelled out, for a screen reader."""
        return spelled_out(self.message)


@attrs.frozen
class CardsMoved(_WithWords):
    """Cards went from one place to another, lowest first. The row of a cell is 0."""

    cards: tuple[Card, ...]
    source: Column | Cell
    source_row: int
    target: Column | Cell
    target_row: int


@attrs.frozen
class TailDealt(_WithWords):
    """The tail was dealt face up: its first card on the first column, and so on."""

    cards: tuple[Card, ...]


@attrs.frozen
class CardTurnedUp(_WithWords):
    """A column's face-down top card turned up."""

    card: Card
    column: int
    row: int


@attrs.frozen
class RunFinished(_WithWords):
    """A run was finished, with its king at ``row``. If ``cleared``, it left the table."""

    cards: tuple[Card, ...]
    column: int
    row: int
    cleared: bool


@attrs.frozen
class RunBroken(_WithWords):
    """A finished run that stayed on the table was split or covered, and counts no more."""

    cards: tuple[Card, ...]
    column: int


@attrs.frozen
class GameWon(_WithWords):
    """The last run was finished."""


Event = CardsMoved | TailDealt | CardTurnedUp | RunFinished | RunBroken | GameWon


def _words(event: _WithWords) -> str:
    match event:
        case CardsMoved(cards, source, _, target):
            others = f", with {counted(len(cards) - 1, 'card')} on it," if len(cards) > 1 else ""
            return f"{cards[0].symbol}{others} moves from {source} to {target}"
        case TailDealt(cards):
            return "the tail deals " + ", ".join(card.symbol for card in cards)
        case CardTurnedUp(card, column):
            return f"{card.symbol} turns up in {Column(column)}"
        case RunFinished(cards, column, _, cleared):
            return f"the run of the {cards[0].symbol} is finished" + (
                " and cleared" if cleared else f" in {Column(column)}"
            )
        case RunBroken(cards, column):
            return f"the finished run of the {cards[0].symbol} in {Column(column)} is broken"
    return "the game is won"


def events_of(position: Position, move: Move) -> Iterator[Event]:
    """The events of a legal move: the move itself, broken runs, then each column settling."""
    engine, columns, spare = position
    moved, spare_after = engine.play(columns, spare, move, settle=lambda column: column)
    cards = unpack(position.moving_cards(move))
    source, target = move.source, move.target
    if isinstance(source, Tail) or target is None:
        yield TailDealt(cards)
    else:
        source_row = len(moved[source.index]) if isinstance(source, Column) else 0
        target_row = len(columns[target.index]) if isinstance(target, Column) else 0
        yield CardsMoved(cards, source, source_row, target, target_row)
    if is_idle(columns, move):
        return  # A finished run that slides is still the same finished run.

    changed = [index for index, column in enumerate(moved) if column != columns[index]]
    for index in changed:
        if engine.is_run(columns[index]):
            yield RunBroken(unpack(columns[index]), index)
    for index in changed:
        yield from _settling(engine, moved[index], index)
    if engine.is_won(tuple(map(engine.settle, moved)), spare_after):
        yield GameWon()


def _settling(engine: Engine, column: bytes, index: int) -> Iterator[Event]:
    while (after := engine.settle_once(column)) is not None:
        if len(after) == len(column):
            yield CardTurnedUp(CARD_OF[after[-1]], index, len(after) - 1)
        else:
            yield RunFinished(unpack(column[len(after) :]), index, len(after), cleared=True)
        column = after
    if engine.is_run(column):
        yield RunFinished(unpack(column), index, 0, cleared=False)
