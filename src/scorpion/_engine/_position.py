"""The packed position that internal code works on, and how a deal is laid out as one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from .._values._deal import Deal
from .._values._move_errors import Reason
from .._values._moves import (
    BETWEEN_COLUMNS,
    DEAL_TAIL,
    TO_CELL,
    Cell,
    Column,
    Move,
    Place,
    Spot,
    move_between,
    route_of,
)
from .._values._rules import Rules
from ._engine import Engine, engine_for, is_idle, why_not_carried
from ._packing import EMPTY, MASK_HIDDEN, TURN_DOWN, Columns, count_face_down, pack

_Card = TypeVar("_Card")


class Position(NamedTuple):
    """A valid, settled position together with the engine for its rules.

    A position is *whole* if it comes from a ``GameState``, and *masked* if it comes from a
    ``View``. In a masked position each face-down card is ``HIDDEN``, and becomes ``UNKNOWN_FACE``
    when a move turns it up. Hot loops unpack the position, and call the engine directly with
    ``columns`` and ``spare``.
    """

    engine: Engine
    #: Each column, bottom card first.
    columns: Columns
    #: The tail (face down) or the cells (face up, or ``EMPTY``). No game has both.
    spare: bytes

    @property
    def tail(self) -> bytes:
        return b"" if self.engine.has_cells else self.spare

    @property
    def cells(self) -> bytes:
        return self.spare if self.engine.has_cells else b""

    @property
    def is_won(self) -> bool:
        return self.engine.is_won(self.columns, self.spare)

    @property
    def finished_runs(self) -> int:
        return self.engine.finished_runs(self.columns, self.spare)

    @property
    def face_down(self) -> int:
        """How many cards lie face down in the columns."""
        return count_face_down(b"".join(self.columns))

    @property
    def cards_in_play(self) -> int:
        return sum(map(len, self.columns)) + len(self.spare) - self.spare.count(EMPTY)

    @property
    def on_parents(self) -> int:
        """How many cards lie on a face-up card that they build on."""
        builds_on = self.engine.builds_on
        return sum(sum(map(builds_on, column[1:], column)) for column in self.columns)

    def legal_moves(self) -> tuple[Move, ...]:
        return self.engine.legal_moves(self.columns, self.spare)

    def after(self, move: Move) -> Position:
        """Return the position after a move that is known to be legal."""
        engine, columns, spare = self
        columns, spare = engine.play(columns, spare, move)
        return Position(engine, columns, spare)

    def masked(self) -> Position:
        """Return the position as a player sees it, with each face-down card ``HIDDEN``."""
        columns = tuple([column.translate(MASK_HIDDEN) for column in self.columns])
        return Position(self.engine, columns, self.spare.translate(MASK_HIDDEN))

    def why_illegal(self, move: Move) -> Reason | None:
        return self.engine.why_illegal(self.columns, self.spare, move)

    def why_not_between(self, spot: Spot, target: Column | Cell) -> Reason | None:
        """Return why the card at a spot cannot go to the target, or None if it can."""
        if reason := self.why_illegal(move_between(*spot, target)):
            return reason
        pile = self.cards_at(spot.place) or b""
        return why_not_carried(target, cards_on_top=len(pile) - 1 - spot.row)

    def is_idle(self, move: Move) -> bool:
        return is_idle(self.columns, move)

    def non_idle_moves(self) -> list[Move]:
        return [move for move in self.legal_moves() if not self.is_idle(move)]

    def is_lift(self, move: Move) -> bool:
        return self.engine.is_lift(self.columns, move)

    def cards_at(self, place: Place) -> bytes | None:
        """Return the cards in a place, or None if the table has no such place."""
        match place:
            case Column(index):
                return self.columns[index] if index < len(self.columns) else None
            case Cell(index):
                cell = self.cells[index : index + 1]
                return cell.strip(bytes([EMPTY])) if cell else None
        return self.tail

    def moving_cards(self, move: Move) -> bytes:
        """Return the cards that a move picks up, lowest first."""
        kind, source, row, _ = route_of(move)
        if kind == BETWEEN_COLUMNS:
            return self.columns[source][row:]
        if kind == TO_CELL:
            return self.columns[source][-1:]
        return self.spare if kind == DEAL_TAIL else self.spare[source : source + 1]

    def spot_of(self, move: Move) -> Spot | None:
        """Return where the lowest card of a move lies, or None if the move deals the tail."""
        match move.source:
            case Column(index):
                top = len(self.columns[index]) - 1
                return Spot(move.source, top if move.row is None else move.row)
            case Cell():
                return Spot(move.source, 0)
        return None


class Setup(NamedTuple):
    """A position and its cleared cards, which cannot be derived from a masked position."""

    position: Position
    cleared: bytes


def lay_out(deal: Deal) -> Position:
    """Return the settled position before the first move."""
    rules = deal.rules
    engine = engine_for(rules)
    piles, left_over = deal_columns(pack(deal.cards), rules)
    columns = tuple(
        engine.settle(bytes(pile[:hidden]).translate(TURN_DOWN) + bytes(pile[hidden:]))
        for pile, hidden in zip(piles, rules.face_down, strict=True)
    )
    rest = bytes(left_over)
    spare = rest.ljust(rules.cells, bytes([EMPTY])) if rules.cells else rest.translate(TURN_DOWN)
    return Position(engine, columns, spare)


def deal_columns(cards: Iterable[_Card], rules: Rules) -> tuple[list[list[_Card]], list[_Card]]:
    """Deal row by row, skipping full columns. Return the columns and the cards left over."""
    cards = iter(cards)
    piles: list[list[_Card]] = [[] for _ in rules.sizes]
    for row in range(max(rules.sizes)):
        for pile, size in zip(piles, rules.sizes, strict=True):
            if row < size:
                pile.append(next(cards))
    return piles, list(cards)
