"""The base class of ``GameState`` and ``View``, with everything that needs no hidden card.

The fields of these classes are private to this package. Other code reads them through
``position_of``, ``cleared_of`` and ``unseen_of``, and creates a state with ``state_of``.
"""

from __future__ import annotations

from .._engine._engine import POINTS_PER_RUN, Engine, is_idle
from .._engine._packing import Columns, count_face_down, unpack, unpack_known
from .._engine._position import Position
from .._text._moves import describe_move, describe_place, read_typed_move
from .._text._positions import write_position
from .._text._refusals import Refusal, as_error, explain
from .._values._cards import Card
from .._values._checks import flag, require
from .._values._move_errors import IllegalMoveError
from .._values._moves import Cell, Column, Move, Place, Tail
from .._values._rules import Rules
from .._values._text_enum import TextEnum


class Status(TextEnum):
    """Whether a game is still being played, is won or is stuck.

    A game that can no longer be won may still be ``PLAYING``, because only a search can tell.
    """

    #: There is a legal move.
    PLAYING = "playing"
    #: Every run is finished.
    WON = "won"
    #: The game is not won, the tail is gone, and only idle moves or none are left.
    STUCK = "stuck"


class PositionBase:
    # These are plain slots with read-only properties, as a frozen attrs class is slower to create.
    __slots__ = ("_columns", "_engine", "_spare")

    _engine: Engine
    _columns: Columns
    _spare: bytes

    def _packed_cleared(self) -> bytes:
        raise NotImplementedError

    @property
    def rules(self) -> Rules:
        """The rules being played."""
        return self._engine.rules

    @property
    def cells(self) -> tuple[Card | None, ...]:
        """The card in each cell, or ``None`` for an empty one."""
        return unpack_known(self._spare) if self._engine.has_cells else ()

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards lie face down in each column, from :term:`row` 0 on."""
        return tuple(map(count_face_down, self._columns))

    @property
    def cleared(self) -> tuple[Card, ...]:
        """The cards that have left the table, sorted."""
        return tuple(sorted(unpack(self._packed_cleared())))

    @property
    def finished_runs(self) -> int:
        """How many runs have left the table or, if runs stay, have a column to themselves."""
        return self._engine.finished_runs(self._columns, self._spare)

    @property
    def score(self) -> int:
        """The score, which is 100 for each finished run."""
        return POINTS_PER_RUN * self.finished_runs

    @property
    def status(self) -> Status:
        """Whether the game is still being played, is won or is stuck."""
        if self.is_won:
            return Status.WON
        return Status.PLAYING if self.legal_moves() else Status.STUCK

    @property
    def is_won(self) -> bool:
        """Whether every run is finished."""
        return self._engine.is_won(self._columns, self._spare)

    @property
    def is_over(self) -> bool:
        """Whether the game is won or stuck, so that no move is legal."""
        return not self.legal_moves()

    def legal_moves(self) -> tuple[Move, ...]:
        """Return every legal move. There are none once the game is won or stuck.

        The order is fixed: builds, moves to empty columns, moves to cells, the tail, and idle
        moves last. Within each kind they go by target, then source (columns before cells),
        then row.
        """
        return self._engine.legal_moves(self._columns, self._spare)

    def is_legal(self, move: Move | str) -> bool:
        """Return whether the move is among :meth:`legal_moves`.

        :param move: a move, or text for :meth:`parse_move`.
        :raises NotationError: if the text is not a move, or could mean several.
        """
        if not isinstance(move, Move):
            return self.why_illegal(move) is None
        return self._engine.why_illegal(self._columns, self._spare, move) is None

    def is_idle(self, move: Move | str) -> bool:
        """Return whether the move is legal and :term:`idle`.

        An idle move slides a whole column into an empty one, or goes from cell to cell.

        :param move: a move, or text for :meth:`parse_move`.
        :raises NotationError: if the text is not a move, or could mean several.
        """
        return self.is_legal(move) and is_idle(self._columns, as_move(self, move))

    def why_illegal(self, move: Move | str) -> Refusal | None:
        """Return why the move is refused, or ``None`` if it is legal.

        :param move: a move, or text for :meth:`parse_move`.
        :raises NotationError: if the text is not a move, or could mean several.
        """
        try:
            move = as_move(self, move)
        except IllegalMoveError as error:
            return Refusal(error.reason, str(error), error.cards, hindrance=error.hindrance)
        return explain(position_of(self), move)

    def moved_cards(self, move: Move | str) -> tuple[Card, ...]:
        """Return the cards that a legal move carries, starting with the card that is picked up.

        Dealing the tail gives an empty tuple, because the tail's cards are hidden.

        >>> [card.symbol for card in Game(5).state.moved_cards("Jc")]
        ['J♣', 'Q♦', '6♥']

        :param move: a move, or text for :meth:`parse_move`.
        :raises IllegalMoveError: if the move is not legal here.
        """
        move = as_legal_move(self, move)
        return () if isinstance(move.source, Tail) else unpack(position_of(self).moving_cards(move))

    def parse_move(self, text: str) -> Move:
        """Return the legal move that a player's text means.

        :param text: a move as people type it, such as ``9H``, ``9h on 10h``, ``2>4`` or ``deal``.
        :raises NotationError: if the text is not a move.
        :raises IllegalMoveError: if the move is not legal here.
        :raises AmbiguousMoveError: if the text could mean several legal moves.
        """
        return read_typed_move(position_of(self), text)

    def describe(self, move: Move | str, *, spoken: bool = False) -> str:
        """Describe a legal move in words, such as ``9♥ on 10♥``, that :meth:`parse_move` reads.

        If :term:`twins` make those words ambiguous, the description also names the places: ``9♥
        from column 5 on 10♥ in column 1``, or ``9♥ from row 3 of column 5 …`` if the twins share a
        column.

        :param move: a move, or text for :meth:`parse_move`.
        :param spoken: whether to spell out the cards and places, for a screen reader.
        :raises IllegalMoveError: if the move is not legal here.
        """
        return describe_move(position_of(self), as_move(self, move), spoken=flag(spoken, "spoken"))

    def describe_place(self, place: Place) -> str:
        """Describe what a player sees in a place, for a screen reader.

        :param place: a column, a cell or the tail.
        :raises IllegalMoveError: if the table has no such column or cell.
        """
        require(place, (Column, Cell, Tail), "a Column, Cell or Tail")
        return describe_place(position_of(self), place)

    def _masked_text(self) -> str:
        return write_position(position_of(self).masked(), self._packed_cleared())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {' | '.join(self._masked_text().splitlines())}>"


def position_of(table: PositionBase) -> Position:
    """Return a state's whole position, or a view's masked one."""
    return Position(table._engine, table._columns, table._spare)


def cleared_of(table: PositionBase) -> bytes:
    """Return the cards that have left the table, packed and sorted."""
    return table._packed_cleared()


def as_move(table: PositionBase, move: Move | str) -> Move:
    """Return the move itself, or the legal move that its text means in this position."""
    if isinstance(move, Move):
        return move
    require(move, str, 'a Move, or text such as "9h"')
    return table.parse_move(move)


def as_legal_move(table: PositionBase, move: Move | str) -> Move:
    """Return what ``as_move`` does, but raise ``IllegalMoveError`` for an illegal move."""
    move = as_move(table, move)
    if refusal := explain(position_of(table), move):
        raise as_error(refusal, move)
    return move
