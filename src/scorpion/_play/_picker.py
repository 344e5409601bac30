"""Turning a player's clicks and drags into moves, independently of any GUI toolkit."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from .._engine._packing import DOWN, unpack
from .._text._refusals import Refusal, explain_between, refusal, why_nowhere
from .._values._cards import Card
from .._values._checks import flag, require
from .._values._move_errors import Reason
from .._values._moves import TAIL_MOVE, Cell, Column, Move, Place, Spot, Tail, as_row, move_between
from ._position_base import position_of
from ._state import AnyPosition, as_view
from ._view import View


@attrs.frozen
class Selection:
    """The cards that a player has picked up."""

    #: The column or cell in which the cards lie.
    place: Column | Cell
    #: The row of the lowest card, which is 0 in a cell.
    row: int
    #: The cards, lowest first.
    cards: tuple[Card, ...]


class _ClickResult(NamedTuple):
    """The result of the last click, and the view on which the click was made."""

    view: View
    selection: Selection | None = None
    move: Move | None = None
    refusal: Refusal | None = None


@attrs.frozen(init=False, repr=False, match_args=False)
class Picker:
    """Turns a player's clicks into moves, for any kind of front end.

    A picker is immutable, so each click returns a new picker. When :attr:`move` is set, play that
    move and create a picker for the new view. A picker never sees hidden cards.

    For dragging, call :meth:`click` where the drag starts and :meth:`drop` where it ends. For a
    keyboard, call :meth:`click` with the cursor's location.

    >>> picker = Picker(Game(1))
    >>> picker = picker.click(Column(4), 5)
    >>> picker.targets
    (Column(0),)
    >>> picker.click(Column(0)).move
    Move.parse('5.6>1')

    :param view: a view, or anything that has a position, such as a game.
    :param one_tap: whether a click moves the card at once. The preferred target is a card to build
        on, then an empty column, then a free cell. The leftmost wins a tie.
    """

    view: View
    one_tap: bool
    _last: _ClickResult = attrs.field(alias="_last")

    __match_args__ = ("view", "one_tap", "selection", "move", "refusal")

    def __init__(
        self, view: AnyPosition, *, one_tap: bool = False, _last: _ClickResult | None = None
    ) -> None:
        view = as_view(view)
        # attrs.evolve passes the last click, which means nothing on another view.
        self.__attrs_init__(
            view,
            flag(one_tap, "one_tap"),
            _last if _last and _last.view == view else _ClickResult(view),
        )

    __replace__ = attrs.evolve

    @property
    def selection(self) -> Selection | None:
        """The cards that are picked up, or ``None``."""
        return self._last.selection

    @property
    def move(self) -> Move | None:
        """The legal move that the last click completed, or ``None``."""
        return self._last.move

    @property
    def refusal(self) -> Refusal | None:
        """Why the last click was refused, or ``None``. A refusal also clears the selection."""
        return self._last.refusal

    @property
    def targets(self) -> tuple[Column | Cell, ...]:
        """The places to which the selected cards can move, in order of preference."""
        if self.selection is None:
            return ()
        spot = self.selection.place, self.selection.row
        return tuple(
            move.target
            for move in self.view.legal_moves()
            if move.target is not None and position_of(self.view).spot_of(move) == spot
        )

    def click(self, place: Place | None, row: int | None = None) -> Picker:
        """Return the picker after a click.

        If nothing is selected, the click selects the card and every card on it. If cards are
        selected, a click on another place moves them there. A click in the selection's own place
        selects another card, or clears the selection if the card is the same. A single click on the
        tail deals it. An illegal click sets :attr:`refusal` and raises no error.

        :param place: the column, cell or tail that was clicked. ``None`` stands for a click on the
            background, which clears the selection.
        :param row: the :term:`row` clicked in a column. The default is the top card.
        """
        row = as_row(row)
        if place is None:
            return self._with_result()
        require(place, (Column, Cell, Tail), "a Column, Cell, Tail or None")
        if isinstance(place, Tail):
            refused = self.view.why_illegal(TAIL_MOVE)
            return (
                self._with_result(refused=refused) if refused else self._with_result(move=TAIL_MOVE)
            )
        if self.selection is not None and place != self.selection.place:
            return self._move_to(self.selection, place)
        return self._pick_up(place, row)

    def drop(self, place: Place | None) -> Picker:
        """Return the picker after a drag is released.

        The result has a move, a refusal, or just a cleared selection. Unlike a click, a drop never
        deals the tail and never selects a card.

        >>> picker = Picker(Game(1)).click(Column(4), 5)
        >>> picker.drop(Column(0)).move, picker.drop(Tail()).move
        (Move.parse('5.6>1'), None)

        :param place: where the cards were released, or ``None`` for the background.
        """
        require(place, (Column, Cell, Tail, type(None)), "a Column, Cell, Tail or None")
        if (
            self.selection is None
            or place is None
            or isinstance(place, Tail)
            or place == self.selection.place
        ):
            return self._with_result()
        return self._move_to(self.selection, place)

    def _pick_up(self, place: Column | Cell, row: int | None) -> Picker:
        view = self.view
        if not view.legal_moves():
            return self._with_result(refused=refusal(Reason.GAME_OVER))
        cards = position_of(view).cards_at(place)
        if cards is None:
            return self._with_result(refused=refusal(Reason.NO_SUCH_PLACE))
        row = len(cards) - 1 if row is None else row
        if not 0 <= row < len(cards):
            return self._with_result(refused=refusal(Reason.NO_CARD))
        if cards[row] >= DOWN:
            return self._with_result(refused=refusal(Reason.FACE_DOWN))
        selection = Selection(place, row, unpack(cards[row:]))
        if selection == self.selection:
            return self._with_result()
        picker = self._with_result(selection=selection)
        if not self.one_tap:
            return picker
        if targets := picker.targets:
            return self._move_to(selection, targets[0])
        return self._with_result(refused=why_nowhere(position_of(view), Spot(place, row)))

    def _move_to(self, selection: Selection, target: Column | Cell) -> Picker:
        spot = Spot(selection.place, selection.row)
        if refused := explain_between(position_of(self.view), spot, target):
            return self._with_result(refused=refused)
        return self._with_result(move=move_between(*spot, target))

    def _with_result(
        self,
        *,
        selection: Selection | None = None,
        move: Move | None = None,
        refused: Refusal | None = None,
    ) -> Picker:
        return attrs.evolve(self, _last=_ClickResult(self.view, selection, move, refused))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
        return f"Picker({fields})"
