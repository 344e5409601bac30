"""The sentence for each refusal. No sentence depends on a hidden card."""

from __future__ import annotations

import attrs

from .._engine import CARD_OF, Engine, Position
from .._values import (
    Card,
    Cell,
    Column,
    IllegalMoveError,
    Move,
    Reason,
    Spot,
    move_between,
    route_of,
    spelled_out,
)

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
    #: The cards that the sentence names, in its order: the one to be moved first.
    cards: tuple[Card, ...] = attrs.field(default=(), eq=False)

    @property
    def spoken(self) -> str:
        """The sentence with its cards spelled out, for a screen reader."""
        return spelled_out(self.message)

    def __str__(self) -> str:
        return self.message


def refusal(reason: Reason) -> Refusal:
    return Refusal(reason, _SENTENCES[reason])


def as_error(refused: Refusal, move: Move | None = None) -> IllegalMoveError:
    return IllegalMoveError(refused.message, reason=refused.reason, move=move)


def explain(position: Position, move: Move) -> Refusal | None:
    return _in_words(position, move, position.why_illegal(move))


def explain_between(position: Position, spot: Spot, target: Column | Cell) -> Refusal | None:
    """As ``explain``, for a card that was picked before its target was."""
    return _in_words(position, move_between(*spot, target), position.why_not_between(spot, target))


def _in_words(position: Position, move: Move, reason: Reason | None) -> Refusal | None:
    if reason is None:
        return None
    if not position.legal_moves():
        return refusal(Reason.GAME_OVER)
    if reason is not Reason.DOES_NOT_BUILD:
        return refusal(reason)
    card = position.moving_cards(move)[0]
    top = position.columns[route_of(move).target][-1]
    return Refusal(
        reason,
        f"{CARD_OF[card].symbol} cannot go on {CARD_OF[top].symbol}: "
        f"it needs {_parent_names(position.engine, card)}",
        (CARD_OF[card], CARD_OF[top], *_parents(position.engine, card)),
    )


def why_nowhere(engine: Engine, card: int) -> Refusal:
    return Refusal(
        Reason.NO_TARGET,
        f"{CARD_OF[card].symbol} has nowhere to go: it needs {_parent_names(engine, card)}"
        + ("" if engine.lanes[card] not in engine.child_of else " on top of another column"),
        (CARD_OF[card], *_parents(engine, card)),
    )


def _parents(engine: Engine, card: int) -> list[Card]:
    return [CARD_OF[code] for code in engine.faces if engine.builds_on(card, code)]


def _parent_names(engine: Engine, card: int) -> str:
    return " or ".join(parent.symbol for parent in _parents(engine, card)) or "an empty column"
