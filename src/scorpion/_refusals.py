"""The sentence for each refusal. No sentence depends on a hidden card."""

from __future__ import annotations

import attrs

from ._engine import Engine
from ._move_errors import IllegalMoveError, Reason
from ._moves import Cell, Column, Move
from ._packing import CARD_OF, PACKED_DECK, Columns

_SENTENCES = {
    Reason.GAME_OVER: "the game is over",
    Reason.NO_SUCH_PLACE: "the table has no such column or cell",
    Reason.NO_CARD: "there is no card there",
    Reason.FACE_DOWN: "a face-down card cannot move",
    Reason.SAME_PLACE: "a card must move to another column or cell",
    Reason.NEEDS_KING: "only a king may fill an empty column",
    Reason.CELL_FULL: "that cell already holds a card",
    Reason.CELL_IS_RESERVE: "a reserve cell takes no card",
    Reason.NOT_TOP_CARD: "only a column's top card may go to a cell",
    Reason.NO_TAIL: "there is no tail to deal",
    Reason.TAIL_MUST_WAIT: "the tail must wait until the other moves have run out",
    Reason.NO_TARGET: "that card has nowhere to go",
}


@attrs.frozen
class Refusal:
    """Why a move or a click is refused. ``str()`` gives the sentence."""

    #: The rule that refuses it.
    reason: Reason
    #: The same as an English sentence, which never names a hidden card.
    message: str

    def __str__(self) -> str:
        return self.message


def refusal(reason: Reason) -> Refusal:
    return Refusal(reason, _SENTENCES[reason])


def as_error(refused: Refusal, move: Move | None = None) -> IllegalMoveError:
    return IllegalMoveError(refused.message, reason=refused.reason, move=move)


def explain(engine: Engine, columns: Columns, spare: bytes, move: Move) -> Refusal | None:
    reason = engine.why_illegal(columns, spare, move)
    if reason is None:
        return None
    if not engine.legal_moves(columns, spare):
        return refusal(Reason.GAME_OVER)
    if reason is not Reason.DOES_NOT_BUILD:
        return refusal(reason)
    card = moving_cards(columns, spare, move)[0]
    top = columns[move._route[3]][-1]
    return Refusal(
        reason,
        f"{CARD_OF[card].symbol} cannot go on {CARD_OF[top].symbol}: "
        f"it needs {parent_names(engine, card)}",
    )


def parent_names(engine: Engine, card: int) -> str:
    parents = [CARD_OF[code].symbol for code in PACKED_DECK if engine.builds_on(card, code)]
    return " or ".join(parents) or "an empty column"


def moving_cards(columns: Columns, spare: bytes, move: Move) -> bytes:
    """The cards that a move picks up, lowest first."""
    match move.source:
        case Column(index):
            return columns[index][-1 if move.row is None else move.row :]
        case Cell(index):
            return spare[index : index + 1]
    return spare
