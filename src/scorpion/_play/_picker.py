"""Click to move, with no toolkit in it."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from .._engine._packing import DOWN, unpack
from .._text._refusals import Refusal, explain_between, refusal, why_nowhere
from .._values._cards import Card
from .._values._checks import require
from .._values._move_errors import Reason
from .._values._moves import TAIL_MOVE, Cell, Column, Move, Place, Spot, Tail, as_row, move_between
from ._position_base import position_of
from ._state import AnyPosition, as_view
from ._view import View


@attrs.frozen
class Selection:
    """The cards that a player has picked up."""

    #: Where they lie.
    place: Column | Cell
    #: The row of the lowest; 0 in a cell.
    row: int
    #: The cards, lowest first.
    cards: tuple[Card, ...]


class _Click(NamedTuple):
    """What came of the last click on a view."""

    view: View
    selection: Selection | None = None
    move: Move | None = None
    refusal: Refusal | None = None


@attrs.frozen(init=False, repr=False, match_args=False)
class Picker:
    """Turns clicks into moves. It is a value: each click gives a new one.

    Once :attr:`move` is set, play it and make a picker for the new view. A drag is a click
    where it starts and a :meth:`drop` where it ends; a keyboard clicks wherever its cursor is.

    >>> picker = Picker(GameState.from_deal(Deal.numbered(1)).view())
    >>> picker = picker.click(Column(4), 5)
    >>> picker.targets
    (Column(0),)
    >>> picker.click(Column(0)).move
    Move.parse('5.6>1')

    :param one_tap: move a clicked card at once to the obvious target: a card to build on,
        else an empty column, else a free cell, and the leftmost of those.
    """

    view: View
    one_tap: bool
    _last: _Click = attrs.field(alias="_last")

    __match_args__ = ("view", "one_tap", "selection", "move", "refusal")

    def __init__(
        self, view: AnyPosition, *, one_tap: bool = False, _last: _Click | None = None
    ) -> None:
        view = as_view(view)
        # attrs.evolve passes the last click, which means nothing on another view.
        self.__attrs_init__(view, one_tap, _last if _last and _last.view == view else _Click(view))

    __replace__ = attrs.evolve

    @property
    def selection(self) -> Selection | None:
        """The cards in hand, if any."""
        return self._last.selection

    @property
    def move(self) -> Move | None:
        """The legal move that the last click completed, if it did."""
        return self._last.move

    @property
    def refusal(self) -> Refusal | None:
        """Why the last click was refused, if it was. The cards in hand are then put back."""
        return self._last.refusal

    @property
    def targets(self) -> tuple[Column | Cell, ...]:
        """The places that would take the cards in hand, the most obvious first."""
        if self.selection is None:
            return ()
        spot = self.selection.place, self.selection.row
        return tuple(
            move.target
            for move in self.view.legal_moves()
            if move.target is not None and position_of(self.view).spot_of(move) == spot
        )

    def click(self, place: Place | None, row: int | None = None) -> Picker:
        """The picker after a click.

        With nothing in hand, it picks up the card with everything on it. With cards in hand,
        it moves them to the place; in their own place it picks another card, or puts the same
        one back. The tail is dealt by one click.

        :param place: ``None`` for a click on nothing, which puts the cards back.
        :param row: the card clicked in a column, from 0 at the bottom; the top one by default.
        """
        row = as_row(row)
        if place is None:
            return self._with()
        require(place, (Column, Cell, Tail), "a Column, Cell, Tail or None")
        if isinstance(place, Tail):
            refused = self.view.why_illegal(TAIL_MOVE)
            return self._with(refused=refused) if refused else self._with(move=TAIL_MOVE)
        if self.selection is not None and place != self.selection.place:
            return self._put(self.selection, place)
        return self._pick_up(place, row)

    def drop(self, place: Place | None) -> Picker:
        """The picker after a drag is released: a move, a refusal, or the cards put back.

        Unlike a click, it never deals the tail and never picks a card up.

        >>> picker = Picker(GameState.from_deal(Deal.numbered(1)).view()).click(Column(4), 5)
        >>> picker.drop(Column(0)).move, picker.drop(Tail()).move
        (Move.parse('5.6>1'), None)
        """
        require(place, (Column, Cell, Tail, type(None)), "a Column, Cell, Tail or None")
        if (
            self.selection is None
            or place is None
            or isinstance(place, Tail)
            or place == self.selection.place
        ):
            return self._with()
        return self._put(self.selection, place)

    def _pick_up(self, place: Column | Cell, row: int | None) -> Picker:
        view = self.view
        if not view.legal_moves():
            return self._with(refused=refusal(Reason.GAME_OVER))
        cards = position_of(view).cards_at(place)
        if cards is None:
            return self._with(refused=refusal(Reason.NO_SUCH_PLACE))
        row = len(cards) - 1 if row is None else row
        if not 0 <= row < len(cards):
            return self._with(refused=refusal(Reason.NO_CARD))
        if cards[row] >= DOWN:
            return self._with(refused=refusal(Reason.FACE_DOWN))
        selection = Selection(place, row, unpack(cards[row:]))
        if selection == self.selection:
            return self._with()
        holding = self._with(selection=selection)
        if not self.one_tap:
            return holding
        if targets := holding.targets:
            return self._put(selection, targets[0])
        return self._with(refused=why_nowhere(position_of(view), Spot(place, row)))

    def _put(self, selection: Selection, target: Column | Cell) -> Picker:
        spot = Spot(selection.place, selection.row)
        if refused := explain_between(position_of(self.view), spot, target):
            return self._with(refused=refused)
        return self._with(move=move_between(*spot, target))

    def _with(
        self,
        *,
        selection: Selection | None = None,
        move: Move | None = None,
        refused: Refusal | None = None,
    ) -> Picker:
        return attrs.evolve(self, _last=_Click(self.view, selection, move, refused))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
        return f"Picker({fields})"
