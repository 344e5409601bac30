"""Events: the steps of a move, which a front end can animate forwards or backwards."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from .._engine._engine import Engine, is_idle
from .._engine._packing import CARD_OF, unpack
from .._engine._position import Position
from .._values._cards import Card, spell_out_cards
from .._values._language import listed, tr, tr_count, translatable
from .._values._moves import Cell, Column, Move, Tail


class _EventBase:
    __slots__ = ()

    @property
    def message(self) -> str:
        """What happened, in words such as ``9♥ turns up in column 2``."""
        return _describe(self)

    @property
    def spoken(self) -> str:
        """The message with its cards spelled out, for a screen reader."""
        return spell_out_cards(self.message)


@attrs.frozen
class CardsMoved(_EventBase):
    """Cards went from one place to another, lowest first. The row of a cell is 0."""

    cards: tuple[Card, ...]
    source: Column | Cell
    source_row: int
    target: Column | Cell
    target_row: int


@attrs.frozen
class TailDealt(_EventBase):
    """The tail was dealt face up: its first card on the first column, and so on."""

    cards: tuple[Card, ...]


@attrs.frozen
class CardTurnedUp(_EventBase):
    """A column's face-down top card turned up."""

    card: Card
    column: int
    row: int


@attrs.frozen
class RunFinished(_EventBase):
    """A run was finished, with its king at ``row``. If ``cleared``, it left the table."""

    cards: tuple[Card, ...]
    column: int
    row: int
    cleared: bool


@attrs.frozen
class RunBroken(_EventBase):
    """A finished run that stayed on the table was split or covered, and counts no more."""

    cards: tuple[Card, ...]
    column: int


@attrs.frozen
class GameWon(_EventBase):
    """The last run was finished."""


Event = CardsMoved | TailDealt | CardTurnedUp | RunFinished | RunBroken | GameWon


def _describe(event: _EventBase) -> str:
    match event:
        case CardsMoved([card], source, _, target):
            sentence = translatable("{card} moves from {source} to {target}")
            return tr(sentence, card=card.symbol, source=source, target=target)
        case CardsMoved([card, *others], source, _, target):
            return tr_count(
                "{card}, with {count} card on it, moves from {source} to {target}",
                "{card}, with {count} cards on it, moves from {source} to {target}",
                len(others),
                card=card.symbol,
                source=source,
                target=target,
            )
        case TailDealt(cards):
            return tr("the tail deals {cards}", cards=listed(card.symbol for card in cards))
        case CardTurnedUp(card, column):
            return tr("{card} turns up in {column}", card=card.symbol, column=Column(column))
        case RunFinished([king, *_], cleared=True):
            return tr("the run of the {king} is finished and cleared", king=king.symbol)
        case RunFinished([king, *_], column):
            sentence = translatable("the run of the {king} is finished in {column}")
            return tr(sentence, king=king.symbol, column=Column(column))
        case RunBroken([king, *_], column):
            sentence = translatable("the finished run of the {king} in {column} is broken")
            return tr(sentence, king=king.symbol, column=Column(column))
    return tr("the game is won")


def events_of(position: Position, move: Move) -> Iterator[Event]:
    """Yield a legal move's events: the move itself, broken runs, then each column's settling."""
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
        yield from _settling_events(engine, moved[index], index)
    if engine.is_won(tuple(map(engine.settle, moved)), spare_after):
        yield GameWon()


def _settling_events(engine: Engine, column: bytes, index: int) -> Iterator[Event]:
    while (after := engine.settle_once(column)) is not None:
        if len(after) == len(column):
            yield CardTurnedUp(CARD_OF[after[-1]], index, len(after) - 1)
        else:
            yield RunFinished(unpack(column[len(after) :]), index, len(after), cleared=True)
        column = after
    if engine.is_run(column):
        yield RunFinished(unpack(column), index, 0, cleared=False)
