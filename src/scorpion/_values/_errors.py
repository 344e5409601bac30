"""The library's exceptions. The two that refer to moves are in ``_move_errors``."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

_EXTRA_PACKAGES = {
    "gym": "gymnasium",
    "postgres": '"psycopg[binary,pool]"',
    "progress": "tqdm",
    "strategies": "hypothesis",
    "tzdata": "tzdata",
}


class ScorpionError(Exception):
    """The base of every error that the library raises."""

    def __reduce__(self) -> tuple[Any, ...]:
        # The default calls __init__ with the message alone, which loses the attributes.
        return _restore, (type(self), self.args), self.__dict__


def _restore(kind: type[ScorpionError], args: tuple[object, ...]) -> ScorpionError:
    error = kind.__new__(kind)
    error.args = args
    return error


class InvalidValueError(ScorpionError, ValueError):
    """An argument has an invalid value, such as a negative index or budget."""


class RulesError(InvalidValueError):
    """The rules cannot be parsed, or describe a game that cannot be played."""


class DealError(InvalidValueError):
    """A deal number is out of range, or the cards are not those that the rules use."""


class NotationError(InvalidValueError):
    """Text or data cannot be parsed."""

    #: The line that caused the error, counted from 1, or ``None`` if no single line did.
    line: int | None
    #: The text that caused the error.
    text: str

    def __init__(self, message: str, *, text: str = "", line: int | None = None) -> None:
        super().__init__(message if line is None else f"line {line}: {message}")
        self.line = line
        self.text = text


class PositionError(NotationError):
    """A position is invalid. ``line`` and ``text`` locate the first problem that has a line."""

    #: A sentence for each thing that is wrong.
    problems: tuple[str, ...]

    def __init__(self, problems: Iterable[str], *, text: str = "", line: int | None = None) -> None:
        self.problems = tuple(problems)
        super().__init__("; ".join(self.problems), text=text)
        self.line = line


class HistoryError(ScorpionError):
    """There is nothing to undo or redo, or no such point in a game."""


class NoWinnableDealError(ScorpionError):
    """None of the deals tried could be won."""


class MissingExtraError(ScorpionError, ImportError):
    """A feature needs an optional dependency that is not installed."""

    #: The name of the extra that installs the dependency.
    extra: str

    def __init__(self, feature: str, *, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra of scorpion-solitaire: "
            f'run pip install {_EXTRA_PACKAGES[extra]}, or pip install ".[{extra}]" in a checkout'
        )
        self.extra = extra


def publish_errors(module_name: str) -> None:
    """Make tracebacks show a public module's errors under that module's name."""
    module = sys.modules[module_name]
    for name in module.__all__:
        value = getattr(module, name)
        if isinstance(value, type) and issubclass(value, ScorpionError):
            value.__module__ = module_name
