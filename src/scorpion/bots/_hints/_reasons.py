"""A hint, with a reason that a player understands."""

from __future__ import annotations

import attrs

from ..._engine._packing import unpack
from ..._engine._position import Position
from ..._play._position_base import position_of
from ..._play._view import View
from ..._values._cards import Card, spelled_out
from ..._values._language import tr, translatable
from ..._values._moves import Cell, Column, Move
from ..._values._text_enum import TextEnum
from ...solver import Knot
from ...solver._search._lines import intent


class Purpose(TextEnum):
    """Why a hint is given. Each value is its phrase in English."""

    #: Nothing is hidden, and the solver has found a win after it.
    WINS = "leads to a win"
    #: It completes a run from king to ace.
    FINISHES_RUN = "finishes a run"
    #: It uncovers a face-down card.
    TURNS_UP = "turns up a card"
    #: It takes the last cards from a column.
    EMPTIES_COLUMN = "empties a column"
    #: It puts a card on a parent, and does none of the above.
    BUILDS = "builds towards a run"
    #: It goes to an empty column or a cell, to free the card that it lay on.
    UNCOVERS = "uncovers the card beneath"
    #: It takes a card from a cell to an empty column.
    FREES_CELL = "clears a cell"
    #: It deals the tail.
    DEALS = "brings the tail into play"
    #: It gains nothing in itself: it slides a column, or takes a card off a parent.
    PREPARES = "prepares a later move"
    #: Proved: the game is stuck, at a dead end, or lost with nothing hidden.
    NO_MOVE_HELPS = "no move helps"
    #: The search found no progress to make, but has not proved that there is none.
    NO_GAIN_FOUND = "no way forward was found"
    #: Only from :func:`~scorpion.coach.safe_hint`: it is proved that the game cannot be won.
    CANNOT_WIN = "the game cannot be won"
    #: Only from :func:`~scorpion.coach.safe_hint`: its search found no way to win.
    NO_WIN_KNOWN = "no way to win is known"
    #: There is nothing left to do.
    ALREADY_WON = "the game is won"


_SENTENCES = {
    Purpose.WINS: translatable("{move}: leads to a win"),
    Purpose.FINISHES_RUN: translatable("{move}: finishes a run"),
    Purpose.TURNS_UP: translatable("{move}: turns up a card"),
    Purpose.EMPTIES_COLUMN: translatable("{move}: empties a column"),
    Purpose.BUILDS: translatable("{move}: builds towards a run"),
    Purpose.UNCOVERS: translatable("{move}: uncovers the card beneath"),
    Purpose.FREES_CELL: translatable("{move}: clears a cell"),
    Purpose.DEALS: translatable("{move}: brings the tail into play"),
    Purpose.PREPARES: translatable("{move}: prepares a later move"),
    Purpose.NO_MOVE_HELPS: translatable("no move helps"),
    Purpose.NO_GAIN_FOUND: translatable("no way forward was found"),
    Purpose.CANNOT_WIN: translatable("the game cannot be won"),
    Purpose.NO_WIN_KNOWN: translatable("no way to win is known"),
    Purpose.ALREADY_WON: translatable("the game is won"),
}


@attrs.frozen
class Hint:
    """What :func:`hint` suggests. ``str()`` gives the message."""

    #: A legal move, or ``None`` if there is none to suggest.
    move: Move | None
    reason: Purpose
    #: Both in words, such as ``9♥ on 10♥: turns up a card``.
    message: str
    #: If the player can see that the game is lost, why. There may still be runs to score.
    knot: Knot | None = attrs.field(default=None, eq=False)
    #: The card to move, and then the card that it goes on if there is one.
    cards: tuple[Card, ...] = attrs.field(default=(), eq=False)
    #: The message with its cards spelled out, for a screen reader.
    spoken: str = attrs.field(init=False, eq=False, repr=False)

    @spoken.default
    def _in_the_language_of_the_message(self) -> str:
        return spelled_out(self.message)

    def __str__(self) -> str:
        return self.message


def with_move(view: View, move: Move, reason: Purpose | None = None) -> Hint:
    """By default, the reason is what the player can see the move do."""
    reason = reason or _purpose(position_of(view), move)
    cards = (
        ()
        if move.target is None
        else unpack(b"".join(filter(None, intent(position_of(view), move))))
    )
    return Hint(move, reason, tr(_SENTENCES[reason], move=view.describe(move)), cards=cards)


def without_move(reason: Purpose) -> Hint:
    return Hint(None, reason, tr(_SENTENCES[reason]))


def _purpose(position: Position, move: Move) -> Purpose:
    if move.target is None:
        return Purpose.DEALS
    after = position.after(move)
    lifts = position.is_idle(move) or position.is_lift(move)
    lands_on_card = isinstance(move.target, Column) and bool(position.columns[move.target.index])
    checks = {
        Purpose.FINISHES_RUN: after.finished_runs > position.finished_runs,
        Purpose.TURNS_UP: after.face_down < position.face_down,
        Purpose.EMPTIES_COLUMN: after.columns.count(b"") > position.columns.count(b""),
        Purpose.PREPARES: lifts,
        Purpose.BUILDS: lands_on_card,
        Purpose.FREES_CELL: isinstance(move.source, Cell),
    }
    return next((purpose for purpose, holds in checks.items() if holds), Purpose.UNCOVERS)
