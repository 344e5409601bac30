"""The names that identify bots in an arena's results file. A run resumes by the bot's name."""

from __future__ import annotations

import ast
import contextlib
import functools
import hashlib
import inspect
import pickle
from collections.abc import Callable

from ..._values._errors import InvalidValueError
from .._players._catalog import BOTS

_MAX_LITERAL_LENGTH = 200
_PICKLE_PROTOCOL = 4


def bot_name(make_bot: Callable[..., object]) -> str:
    """Return the name that identifies this bot, with its arguments, in a results file."""
    if inspect.ismethod(make_bot):
        make_bot = functools.partial(make_bot.__func__, make_bot.__self__)
    if isinstance(make_bot, functools.partial):
        settings = [f"{key}={_label(value)}" for key, value in sorted(make_bot.keywords.items())]
        return " ".join([bot_name(make_bot.func), *map(_label, make_bot.args), *settings])
    for name, bot_class in BOTS.items():
        if make_bot is bot_class:
            return name
    name = getattr(make_bot, "__qualname__", "<unnamed>")
    if "<" in name:
        raise InvalidValueError(
            "to save its results, a bot needs a name: give name=, or use a class or a function "
            "that is defined at the top level of a module"
        )
    return f"{make_bot.__module__}:{name}"


def _label(argument: object) -> str:
    """Return the repr of a short literal, or the type and a digest of any other argument.

    The repr of other values is no use: an array's leaves out numbers, and an object's shows only
    its address.
    """
    text = repr(argument)
    with contextlib.suppress(ValueError, SyntaxError):
        if len(text) <= _MAX_LITERAL_LENGTH and ast.literal_eval(text) == argument:
            return text
    try:
        contents = pickle.dumps(argument, _PICKLE_PROTOCOL)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise InvalidValueError(
            f"to save its results, a bot needs name=, or arguments that can be pickled: {error}"
        ) from None
    return f"{type(argument).__name__}#{hashlib.sha256(contents).hexdigest()[:12]}"
