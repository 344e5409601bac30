"""The reasons for which a move is refused, and the errors that carry moves."""

from __future__ import annotations

from collections.abc import Iterable

from ._errors import InvalidValueError, NotationError
from ._moves import Move
from ._text_enum import TextEnum


class Reason(TextEnum):
    """Why a move is refused, in a form that a front end can translate."""

    GAME_OVER = "game-over"
    NO_SUCH_PLACE = "no-such-place"
    NO_CARD = "no-card"
    FACE_DOWN = "face-down"
    SAME_PLACE = "same-place"
    DOES_NOT_BUILD = "does-not-build"
    NEEDS_KING = "needs-king"
    CELL_FULL = "cell-full"
    CELL_IS_RESERVE = "cell-is-reserve"
    NOT_TOP_CARD = "not-top-card"
    NO_TAIL = "no-tail"
    TAIL_MUST_WAIT = "tail-must-wait"
    NO_TARGET = "no-target"


class AmbiguousMoveError(NotationError):
    """A typed move that could mean several legal moves."""

    #: The moves that it could mean.
    candidates: tuple[Move, ...]

    def __init__(self, message: str, *, text: str, candidates: Iterable[Move]) -> None:
        super().__init__(message, text=text)
        self.candidates = tuple(candidates)


class IllegalMoveError(InvalidValueError):
    """A move that the rules refuse. It never names a hidden card."""

    #: The rule that refuses it.
    reason: Reason
    #: The move, or ``None`` where typed text matched no move at all.
    move: Move | None

    def __init__(self, message: str, *, reason: Reason, move: Move | None = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.move = move
