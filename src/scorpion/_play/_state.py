"""``GameState``, and the functions that convert a public function's argument to a position."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol, SupportsIndex, TypeAlias

from .._engine._engine import engine_for
from .._engine._packing import Columns, unpack
from .._engine._position import Position, lay_out
from .._engine._validation import position_from_cards
from .._text._positions import read_position_text, write_position
from .._text._refusals import as_error
from .._values._cards import Card
from .._values._checks import with_usage
from .._values._deal import Deal
from .._values._errors import RulesError
from .._values._moves import Move
from .._values._rules import SCORPION, VARIANTS, Rules, as_rules
from ._events import Event, events_of
from ._position_base import PositionBase, as_legal_move, as_move, position_of
from ._view import View, view_of

_new = object.__new__


def legal_moves(state: AnyPosition) -> tuple[Move, ...]:
    """Return every legal move, as :meth:`GameState.legal_moves` does.

    >>> [str(move) for move in legal_moves(Game(5))]
    ['6.1>1', '1.4>3', '3.5>5', 'tail']

    :param state: a state or a view, or anything that has one.
    """
    # Checking the type first would add 1% to each step of a game.
    try:
        return state._engine.legal_moves(state._columns, state._spare)  # type: ignore[union-attr]
    except AttributeError:
        pass
    return as_view(state).legal_moves()


def apply(state: WholePosition, move: Move | str) -> GameState:
    """Return the position after a move. The old position, or the game that has it, is unchanged.

    >>> state = GameState.from_deal(5)
    >>> len(apply(state, "tail").tail), len(state.tail)
    (0, 3)

    :param move: a move, or text for :meth:`GameState.parse_move`.
    :raises IllegalMoveError: if the move is not legal there.
    :raises NotationError: if the text is not a move, or could mean several.
    """
    if type(state) is not GameState or type(move) is not Move:
        state = as_state(state)
        move = as_move(state, move)
    engine = state._engine
    position = engine.play_checked(state._columns, state._spare, move)
    if position is None:
        refusal = state.why_illegal(move)
        assert refusal is not None
        raise as_error(refusal, move)
    after = _new(GameState)
    after._engine = engine
    after._columns, after._spare = position
    return after


@with_usage(
    "to deal a position, call GameState.from_deal(5), and to read one, GameState.parse(text); "
    "GameState(rules, columns) builds one from lists of cards"
)
class GameState(PositionBase):
    """A complete position, including the hidden cards.

    A state is immutable, hashable and small. It has no history; use :class:`Game` for undo and
    redo.

    ``str`` and ``repr`` mask the hidden cards, but :attr:`columns`, :attr:`tail`, :meth:`to_text`
    and :meth:`events` reveal them. Give players a :meth:`view` instead.

    >>> state = GameState.from_deal(1)
    >>> state.apply("7D").columns[0][-3:]
    (Card.parse('8D'), Card.parse('7D'), Card.parse('8C'))

    The constructor builds a position from lists of cards, for puzzles and tests. The position need
    not be reachable from a deal. As after a move, face-down top cards turn up at once, and finished
    runs leave the table if the rules clear them.

    :param rules: the rules, or their text, such as ``"wasp"``.
    :param columns: each column's cards, or their text, bottom card first.
    :param face_down: how many cards lie face down in each column. By default all are face up.
    :param tail: the cards of the tail, in the order they will be dealt.
    :param cells: a card or ``None`` for each cell. By default all cells are empty.
    :param cleared: the cards that have left the table. By default these are the whole runs that are
        absent.
    :raises PositionError: if the position is invalid. The error lists every problem.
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
    def from_deal(cls, deal: Deal | int | str, rules: Rules | str | None = None) -> GameState:
        """Return the position before the first move.

        :param deal: a deal, or its number.
        :param rules: the rules to deal a number for; Scorpion's by default.
        :raises DealError: if no deal has that number.
        :raises RulesError: if ``deal`` is a :class:`Deal` for other rules.
        """
        return state_of(lay_out(as_deal(deal, rules)))

    @classmethod
    def parse(cls, text: str, rules: Rules | str | None = None) -> GameState:
        """Return the position that the text describes. The text must name every hidden card.

        :param text: position text, such as :meth:`to_text` writes.
        :param rules: the rules to use if the text has no ``Rules:`` line. If both are given, they
            must agree. If neither is given, the rules are Scorpion's.
        :raises PositionError: if the position is invalid. The error lists every problem.
        """
        return state_of(read_position_text(text, rules, unknown_cards=False).setup.position)

    def to_text(self) -> str:
        """Return the position as text that :meth:`parse` reads, including the hidden cards."""
        return write_position(position_of(self), self._packed_cleared())

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """Each column's cards, bottom first, face-down ones included."""
        return tuple(map(unpack, self._columns))

    @property
    def tail(self) -> tuple[Card, ...]:
        """The cards in the tail, in the order they will be dealt. Players cannot see them."""
        return () if self._engine.has_cells else unpack(self._spare)

    apply = apply

    def events(self, move: Move | str) -> tuple[Event, ...]:
        """Return the steps that a move would cause, in order, without playing the move.

        The events name the cards that turn up, so a server should send them only after the move is
        played.

        :param move: a move, or text for :meth:`parse_move`.
        :raises IllegalMoveError: if the move is not legal here.
        """
        return tuple(events_of(position_of(self), as_legal_move(self, move)))

    def view(self) -> View:
        """Return the position as the player sees it, without the hidden cards."""
        return view_of(position_of(self), self._packed_cleared())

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
    """Wrap a valid, unmasked position in a ``GameState``."""
    state = _new(GameState)
    state._engine, state._columns, state._spare = position
    return state


def _unpickle(rules: Rules, columns: Columns, spare: bytes) -> GameState:
    return state_of(Position(engine_for(rules), columns, spare))


class HasState(Protocol):
    """An object that is at one position, such as a ``Game``."""

    @property
    def state(self) -> GameState: ...


class HasGame(Protocol):
    """An object that holds a game, such as a ``Session``."""

    @property
    def game(self) -> HasState: ...


WholePosition: TypeAlias = GameState | Deal | HasState | HasGame
AnyPosition: TypeAlias = View | WholePosition


def as_state(source: WholePosition) -> GameState:
    """Return the whole position that a public function's argument stands for."""
    if isinstance(source, View):
        raise TypeError(
            "this needs the hidden cards, which a View does not have; pass the GameState or the "
            "Game, or a random arrangement from scorpion.bots.sample(view, rng)"
        )
    if isinstance(source, Deal):
        return GameState.from_deal(source)
    game = getattr(source, "game", source)
    state = getattr(game, "state", game)
    if not isinstance(state, GameState):
        raise TypeError(
            "expected a position, such as Game(5), game.state or Deal.numbered(5), "
            f"not {type(source).__name__}"
        )
    return state


def as_view(source: AnyPosition) -> View:
    """Return what a player sees of a public function's argument. Fair functions start here."""
    return source if isinstance(source, View) else as_state(source).view()


def as_deal(deal: Deal | int | str, rules: Rules | str | None) -> Deal:
    """Return the deal itself, or the deal of that number under the rules."""
    if isinstance(deal, Deal):
        check_same_rules(deal.rules, rules)
        return deal
    if isinstance(deal, Rules) or (isinstance(deal, str) and deal in VARIANTS):
        raise TypeError(
            f'the deal comes before the rules, as in Game(5, "{deal}"); '
            f'for a shuffled deal, call Game(rules="{deal}")'
        )
    if not isinstance(deal, str | SupportsIndex):
        raise TypeError(
            f"expected a deal, such as 5 or Deal.shuffled(), not {type(deal).__name__}; to start "
            "from a game's position, call Game(game.state)"
        )
    return Deal.numbered(deal, SCORPION if rules is None else rules)


def check_same_rules(own: Rules, requested: Rules | str | None) -> None:
    """Refuse a ``rules`` argument that contradicts the deal or the position beside it."""
    if requested is not None and as_rules(requested) != own:
        raise RulesError(
            f"the cards are dealt for {own}, but rules says {requested}; leave rules out, or deal "
            f'for those rules with Deal.numbered(5, "{requested}")'
        )
