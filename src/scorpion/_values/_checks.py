"""Argument checks that the public functions share, and helpers for their error messages."""

from __future__ import annotations

import functools
import inspect
import operator
import reprlib
from collections.abc import Callable, Sized
from typing import Any, TypeVar

from ._errors import InvalidValueError, NotationError

_Class = TypeVar("_Class", bound=type[Any])

_SHORT_REPR = reprlib.Repr()
_SHORT_REPR.maxstring = _SHORT_REPR.maxother = 60
_SHORT_REPR.maxlevel = 2


def quoted(value: object) -> str:
    """Return a short repr that is safe to put in a message, however large the value is."""
    try:
        return _SHORT_REPR.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def counted(count: int, noun: str) -> str:
    """Return a count with its English noun, such as ``1 card`` or ``2 cards``."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def counted_moves(moves: Sized) -> str:
    """Return a summary such as ``<40 moves>``, for a repr that the full list would swamp."""
    return f"<{counted(len(moves), 'move')}>" if len(moves) else "()"


def whole_number(
    value: Any,
    name: str,
    lowest: int,
    highest: int | None = None,
    error: type[InvalidValueError] = InvalidValueError,
) -> int:
    """Return any kind of integer as a plain int. Raise ``error`` unless it is within the bounds."""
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


def flag(value: object, name: str) -> bool:
    """Return an option that is on or off. Text is refused, because ``"false"`` would be true."""
    if value is not None and value not in (True, False):
        raise InvalidValueError(f"{name} must be True or False, not {quoted(value)}")
    return bool(value)


def require(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    """Raise ``TypeError`` unless the value has the given type, which ``wanted`` describes."""
    # The message names only the type, because the value's repr might reveal hidden cards.
    if not isinstance(value, kind):
        raise TypeError(f"expected {wanted}, not {type(value).__name__}")


def with_usage(usage: str) -> Callable[[_Class], _Class]:
    """Return a class decorator that shows ``usage`` if arguments do not fit the constructor.

    The constructor keeps its true signature, so type checkers and ``help()`` are not misled.
    """

    def decorate(cls: _Class) -> _Class:
        construct = cls.__init__

        @functools.wraps(construct)
        def __init__(self: object, /, *args: object, **kwargs: object) -> None:
            try:
                construct(self, *args, **kwargs)
            except TypeError as error:
                if _fits(construct, (self, *args), kwargs):
                    raise
                raise TypeError(usage) from error

        cls.__init__ = __init__
        return cls

    return decorate


def _fits(
    function: Callable[..., Any], args: tuple[object, ...], kwargs: dict[str, object]
) -> bool:
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except TypeError:
        return False
    return True


def require_rng(rng: object, method: str) -> None:
    # Only the method that the caller needs is checked, so the random module itself is accepted.
    if not hasattr(rng, method):
        raise TypeError(
            f"expected a random.Random, such as random.Random(1), not {type(rng).__name__}"
        )


def check_text(text: str, limit: int, what: str) -> None:
    """Raise an error unless the text is a string of at most ``limit`` characters."""
    require(text, str, f"{what} as text")
    if len(text) > limit:
        raise NotationError(f"too long for {what}: the limit is {limit:,} characters")
