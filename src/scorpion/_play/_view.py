"""``View``: a position without its hidden cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._engine._engine import engine_for
from .._engine._packing import Columns, unpack, unpack_known
from .._engine._position import Position
from .._engine._validation import position_from_cards
from .._text._positions import read_position_text
from .._values._cards import Card
from .._values._checks import with_usage
from .._values._rules import Rules
from ._position_base import PositionBase


@with_usage(
    "to get a view, call game.view(), state.view() or View.parse(text); "
    "View(rules, columns) builds one from lists of cards"
)
class View(PositionBase):
    """A position as its player sees it, with ``None`` for each hidden card.

    A view holds no hidden card and no reference that leads to one, so it is safe to give to a bot
    or a browser. Views are immutable and hashable. Most callers get a view from :meth:`Game.view`,
    :meth:`GameState.view` or :meth:`parse`.

    >>> view = Game(1).view()
    >>> view.columns[0][2:4]
    (None, Card.parse('AS'))

    The constructor builds a view from lists of cards.

    :param rules: the rules, or their text, such as ``"wasp"``.
    :param columns: each column's cards, or their text, bottom card first, with ``None`` for each
        face-down card.
    :param tail: a ``None`` for each card in the tail.
    :param cells: a card or ``None`` for each cell. By default all cells are empty.
    :param cleared: the cards that have left the table. By default they are inferred, if only one
        answer is possible.
    :raises PositionError: if the position is invalid. The error lists every problem.
    """

    __slots__ = ("_cleared",)

    _cleared: bytes

    def __init__(
        self,
        rules: Rules | str,
        columns: Iterable[Iterable[Card | str | None]],
        *,
        tail: Iterable[Card | str | None] = (),
        cells: Iterable[Card | str | None] = (),
        cleared: Iterable[Card | str] | None = None,
    ) -> None:
        setup = position_from_cards(rules, columns, None, tail, cells, cleared, unknown_cards=True)
        _set_fields(self, *setup)

    @classmethod
    def parse(cls, text: str, rules: Rules | str | None = None) -> View:
        """Return the view that position text describes.

        :param text: position text, in which ``<??>`` stands for a hidden card. If the text names
            hidden cards, they are validated and then discarded.
        :param rules: the rules to use if the text has no ``Rules:`` line. If both are given, they
            must agree. If neither is given, the rules are Scorpion's.
        :raises PositionError: if the position is invalid. The error lists every problem.
        """
        return view_of(*read_position_text(text, rules, unknown_cards=True).setup)

    def to_text(self) -> str:
        """Return the view as text that :meth:`parse` reads, with ``??`` for each hidden card."""
        return self._masked_text()

    @property
    def columns(self) -> tuple[tuple[Card | None, ...], ...]:
        """Each column's cards, bottom first, with ``None`` for those face down."""
        return tuple(map(unpack_known, self._columns))

    @property
    def tail(self) -> tuple[None, ...]:
        """A ``None`` for each card that waits in the tail."""
        return () if self._engine.has_cells else (None,) * len(self._spare)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that must be face down or in the tail, sorted."""
        return tuple(sorted(unpack(unseen_of(self))))

    def _packed_cleared(self) -> bytes:
        return self._cleared

    def _key(self) -> tuple[Columns, bytes, bytes]:
        return self._columns, self._spare, self._cleared

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._key() == other._key() and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.rules, *self._key())

    def __str__(self) -> str:
        from ..render import text

        return text(self)

    def _repr_svg_(self) -> str:
        from ..render import svg

        return svg(self)


def _set_fields(view: View, position: Position, cleared: bytes) -> None:
    view._engine, view._columns, view._spare = position.masked()
    view._cleared = cleared


def view_of(position: Position, cleared: bytes) -> View:
    """Return the view of a position that is known to be valid."""
    view = object.__new__(View)
    _set_fields(view, position, cleared)
    return view


def unseen_of(view: View) -> bytes:
    """Return the cards that must be face down or in the tail, packed face up."""
    seen = b"".join(view._columns) + view._spare + view._cleared
    return view._engine.missing_cards(seen)


def _unpickle(rules: Rules, columns: Columns, spare: bytes, cleared: bytes) -> View:
    return view_of(Position(engine_for(rules), columns, spare), cleared)
