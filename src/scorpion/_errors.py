"""The exception tree, and the reasons for which a move is refused."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._moves import Move

_EXTRA_PACKAGES = {"gym": "gymnasium", "progress": "tqdm", "strategies": "hypothesis"}


class TextEnum(str, enum.Enum):
    """An enum that equals and prints as its text, on every supported Python."""

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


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


class ScorpionError(Exception):
    """The base of every error that the library raises."""

    def __reduce__(self) -> tuple[Any, ...]:
        # The default calls __init__ with the message alone, which loses the facts.
        return _restore, (type(self), self.args), self.__dict__


def _restore(kind: type[ScorpionError], args: tuple[object, ...]) -> ScorpionError:
    error = kind.__new__(kind)
    error.args = args
    return error


class InvalidValueError(ScorpionError, ValueError):
    """A value that makes no sense, such as a negative index or budget."""


class RulesError(InvalidValueError):
    """Rules that cannot be read or cannot be played."""


class DealError(InvalidValueError):
    """A deal number out of range, or cards that are not the rules' decks."""


class NotationError(InvalidValueError):
    """Text or data that cannot be read."""

    #: The 1-based line at fault, if there is one.
    line: int | None
    #: The text at fault.
    text: str

    def __init__(self, message: str, *, text: str = "", line: int | None = None) -> None:
        super().__init__(message if line is None else f"line {line}: {message}")
        self.line = line
        self.text = text


class PositionError(NotationError):
    """A wrong position. ``line`` and ``text`` locate the first problem that has a line."""

    #: A sentence for each thing that is wrong.
    problems: tuple[str, ...]

    def __init__(self, problems: Iterable[str], *, text: str = "", line: int | None = None) -> None:
        self.problems = tuple(problems)
        super().__init__("; ".join(self.problems), text=text)
        self.line = line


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


class HistoryError(ScorpionError):
    """There is nothing to undo or redo, or no such point in a game."""


class NoWinnableDealError(ScorpionError):
    """None of the deals tried could be won."""


class MissingExtraError(ScorpionError, ImportError):
    """A feature needs an optional dependency that is not installed."""

    #: The extra that brings it.
    extra: str

    def __init__(self, feature: str, *, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra of scorpion-solitaire: "
            f'run pip install {_EXTRA_PACKAGES[extra]}, or pip install ".[{extra}]" in a checkout'
        )
        self.extra = extra
