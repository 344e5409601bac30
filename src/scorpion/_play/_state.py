"""A whole position, hidden cards included."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._engine import Columns, Position, engine_for, lay_out, position_from_cards, unpack
from .._text import as_error, read_position_text, write_position
from .._values import Card, Deal, IllegalMoveError, Move, Rules, require
from ._events import Event, events_of
from ._position_base import PositionBase, position_of, require_move
from ._view import View, view_of

_new = object.__new__


def legal_moves(state: GameState | View) -> tuple[Move, ...]:
    """The same as :meth:`GameState.legal_moves`.

    >>> [str(move) for move in legal_moves(GameState.from_deal(Deal.numbered(5)))]
    ['6.1>1', '1.4>3', '3.5>5', 'tail']
    """
    try:
        return state._engine.legal_moves(state._columns, state._spare)
    except AttributeError:
        require_state(state)
        raise


def apply(state: GameState, move: Move) -> GameState:
    """The position after a move, once the table has settled. The old one is untouched.

    >>> state = GameState.from_deal(Deal.numbered(5))
    >>> len(apply(state, Move.parse("tail")).tail), len(state.tail)
    (0, 3)

    :raises IllegalMoveError: if the move is not legal there.
    """
    if type(state) is not GameState or type(move) is not Move:
        require_state(state)
        require_move(move)
    engine = state._engine
    position = engine.play_checked(state._columns, state._spare, move)
    if position is None:
        raise state._illegal(move)
    after = _new(GameState)
    after._engine = engine
    after._columns, after._spare = position
    return after


class GameState(PositionBase):
    """A position: frozen, hashable and cheap to keep, with no history.

    It knows the hidden cards. ``str`` and ``repr`` mask them, but :attr:`columns`,
    :attr:`tail`, :meth:`to_text` and :meth:`events` do not; give players a :meth:`view`.

    >>> state = GameState.from_deal(Deal.numbered(1))
    >>> state.apply(state.parse_move("7D")).columns[0][-3:]
    (Card.parse('8D'), Card.parse('7D'), Card.parse('8C'))

    The constructor builds a position from lists of cards, for puzzles and tests. It need not
    be reachable from a deal, and it settles at once.

    :param columns: each column's cards, or their text, bottom card first.
    :param face_down: how many cards lie face down in each column; none by default.
    :param cells: a card or ``None`` for each cell; all empty by default.
    :param cleared: the cards that have left; by default, whichever whole runs are absent.
    :raises PositionError: naming everything that is wrong.
    """

    __slots__ = ()

    def __init__(
        self,
        rules: Rules | str,
        columns: Iterable[Iterable[Card | str]],
        *,
        face_down: Iterable[int] | None = None,
        tail: Iterable[Card | str] = (),
        cells: Iterable[Card | str | None] = (),
        cleared: Iterable[Card | str] | None = None,
    ) -> None:
        setup = position_from_cards(
            rules, columns, face_down, tail, cells, cleared, unknown_cards=False
        )
        self._engine, self._columns, self._spare = setup.position

    @classmethod
    def from_deal(cls, deal: Deal) -> GameState:
        """The position before the first move."""
        require(deal, Deal, "a Deal, such as Deal.numbered(1)")
        return state_of(lay_out(deal))

    @classmethod
    def parse(cls, text: str, rules: Rules | str | None = None) -> GameState:
        """Read position text.

        :param rules: the rules, if the text has no ``Rules:`` line; otherwise they must agree
            with it. With neither, the rules are Scorpion's.
        :raises PositionError: naming everything that is wrong.
        """
        return state_of(read_position_text(text, rules, unknown_cards=False).setup.position)

    def to_text(self) -> str:
        """Position text, hidden cards included, which :meth:`parse` reads back."""
        return write_position(position_of(self), self._packed_cleared())

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """Each column's cards, bottom first, face-down ones included."""
        return tuple(map(unpack, self._columns))

    @property
    def tail(self) -> tuple[Card, ...]:
        """The cards that wait in the tail, in the order they will fall."""
        return () if self._engine.has_cells else unpack(self._spare)

    apply = apply

    def events(self, move: Move) -> tuple[Event, ...]:
        """What the move would do, in order.

        They name the cards that turn up, so a server sends them only once the move is made.

        :raises IllegalMoveError: if the move is not legal here.
        """
        if not self.is_legal(move):
            raise self._illegal(move)
        return tuple(events_of(position_of(self), move))

    def view(self) -> View:
        """What the player sees."""
        return view_of(position_of(self), self._packed_cleared())

    def _illegal(self, move: Move) -> IllegalMoveError:
        refused = self.why_illegal(move)
        assert refused is not None
        return as_error(refused, move)

    def _packed_cleared(self) -> bytes:
        cards = b"".join(self._columns) + self._spare.replace(b"\0", b"")
        if len(cards) == self._engine.card_count:
            return b""
        return self._engine.missing_cards(cards)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameState):
            return NotImplemented
        return (
            self._columns == other._columns
            and self._spare == other._spare
            and (self._engine is other._engine or self.rules == other.rules)
        )

    def __hash__(self) -> int:
        return hash((self._columns, self._spare))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.rules, self._columns, self._spare)

    def __str__(self) -> str:
        return str(self.view())

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()


def state_of(position: Position) -> GameState:
    """The state of a whole position."""
    state = _new(GameState)
    state._engine, state._columns, state._spare = position
    return state


def _unpickle(rules: Rules, columns: Columns, spare: bytes) -> GameState:
    return state_of(Position(engine_for(rules), columns, spare))


def require_state(state: object) -> None:
    require(state, GameState, "a GameState, such as GameState.from_deal(deal) or game.state")
