"""The reasons for which a move is refused, and the errors that carry moves."""

from __future__ import annotations

from collections.abc import Iterable

from ._cards import Card
from ._errors import InvalidValueError, NotationError
from ._moves import Move
from ._text_enum import TextEnum


class Reason(TextEnum):
    """The rule that makes a move illegal."""

    #: The game is won or stuck.
    GAME_OVER = "game-over"
    #: The rules have no such column or cell.
    NO_SUCH_PLACE = "no-such-place"
    #: There is no card at that row or in that cell.
    NO_CARD = "no-card"
    #: The card is face down.
    FACE_DOWN = "face-down"
    #: The card is in that column or cell already.
    SAME_PLACE = "same-place"
    #: The target's top card is not a parent of the card.
    DOES_NOT_BUILD = "does-not-build"
    #: The target is an empty column, which under these rules takes only a king.
    NEEDS_KING = "needs-king"
    #: The cell already holds a card.
    CELL_FULL = "cell-full"
    #: The cells are a reserve, which is never refilled.
    CELL_IS_RESERVE = "cell-is-reserve"
    #: A card with others on it cannot go to a cell.
    NOT_TOP_CARD = "not-top-card"
    #: The tail has been dealt, or the rules have none.
    NO_TAIL = "no-tail"
    #: The rules hold the tail back until the other moves have run out.
    TAIL_MUST_WAIT = "tail-must-wait"
    #: A card was chosen without a target, and no place takes it.
    NO_TARGET = "no-target"


class Hindrance(TextEnum):
    """What prevents a card from reaching its :term:`parent` or an empty column."""

    #: The card's parent is in another column, under other cards.
    COVERED = "covered"
    #: The card's parent is in a cell.
    IN_CELL = "in-cell"
    #: The card lies on its parent already.
    ALREADY_ON = "already-on"
    #: The card's parent is elsewhere in its own column.
    SAME_COLUMN = "same-column"
    #: The target is not the card's parent, or no parent is face up.
    NEEDS_PARENT = "needs-parent"
    #: The card is a king, which can go only to an empty column.
    NEEDS_EMPTY_COLUMN = "needs-empty-column"


class AmbiguousMoveError(NotationError):
    """A typed move that could mean several legal moves."""

    #: The moves that the text could mean.
    candidates: tuple[Move, ...]

    def __init__(self, message: str, *, text: str, candidates: Iterable[Move]) -> None:
        super().__init__(message, text=text)
        self.candidates = tuple(candidates)


class IllegalMoveError(InvalidValueError):
    """The rules do not allow a move. The error never names a hidden card."""

    #: The rule that the move breaks.
    reason: Reason
    #: The move, or ``None`` where typed text matched no move at all.
    move: Move | None
    #: The cards that the message names, starting with the card to be moved.
    cards: tuple[Card, ...]
    #: What is in the card's way, if the message says.
    hindrance: Hindrance | None

    def __init__(
        self,
        message: str,
        *,
        reason: Reason,
        move: Move | None = None,
        cards: Iterable[Card] = (),
        hindrance: Hindrance | None = None,
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.move = move
        self.cards = tuple(cards)
        self.hindrance = hindrance
