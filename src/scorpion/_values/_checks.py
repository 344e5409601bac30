"""Checks shared by everything that takes a value from outside."""

from __future__ import annotations

import functools
import operator
import reprlib
from collections.abc import Callable, Sized
from typing import Any, TypeVar

from ._errors import InvalidValueError, NotationError

_Class = TypeVar("_Class", bound=type[Any])

_QUOTER = reprlib.Repr()
_QUOTER.maxstring = _QUOTER.maxother = 60
_QUOTER.maxlevel = 2


def quoted(value: object) -> str:
    """A short repr, safe to put in a message whatever the value's size."""
    try:
        return _QUOTER.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def counted_moves(moves: Sized) -> str:
    """For a repr, in which a whole line of play would bury the rest."""
    return f"<{counted(len(moves), 'move')}>" if len(moves) else "()"


def whole_number(
    value: Any,
    name: str,
    lowest: int,
    highest: int | None = None,
    error: type[InvalidValueError] = InvalidValueError,
) -> int:
    """The value as a plain int, if it is any kind of integer within the bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise error(f"{name} must be a whole number, not {quoted(value)}")
    if number < lowest or (highest is not None and number > highest):
        bounds = f"at least {lowest:,}" if highest is None else f"from {lowest:,} to {highest:,}"
        raise error(f"{name} must be {bounds}, not {quoted(number)}")
    return number


def require(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    # Names the type alone: the value's repr might give hidden cards away.
    if not isinstance(value, kind):
        raise TypeError(f"expected {wanted}, not {type(value).__name__}")


def with_usage(usage: str) -> Callable[[_Class], _Class]:
    """Make a class answer a wrong call of its constructor by showing the calls that work.

    The constructor keeps its true signature, so type checkers and ``help()`` are not misled.
    """

    def decorate(cls: _Class) -> _Class:
        construct = cls.__init__

        @functools.wraps(construct)
        def __init__(self: object, /, *args: object, **kwargs: object) -> None:
            try:
                construct(self, *args, **kwargs)
            except TypeError as error:
                raise TypeError(usage) from error

        cls.__init__ = __init__
        return cls

    return decorate


def require_rng(rng: object, method: str) -> None:
    # Goes by the method that is used, so that the random module itself will do.
    if not hasattr(rng, method):
        raise TypeError(
            f"expected a random.Random, such as random.Random(1), not {type(rng).__name__}"
        )


def check_text(text: str, limit: int, what: str) -> None:
    require(text, str, f"{what} as text")
    if len(text) > limit:
        raise NotationError(f"too long for {what}: the limit is {limit:,} characters")
