"""The names that identify bots in an arena's results file.

A run resumes only if the bot has the same name as before, so a name must be the same in every
release. A name includes a digest of the pickle of each argument that is not a short literal, and a
pickle records the module of each class and function. This module therefore pickles the library's
own classes and functions under fixed names, those of release 1.2, wherever they are defined now.

The pickle of a built-in bot also records the names of its attributes and of its parts' attributes.
Renaming one of those changes the name of any bot that takes a built-in bot as an argument.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import hashlib
import inspect
import io
import pickle
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from ..._values._errors import InvalidValueError
from ...solver._guesses import Guess, GuessPool
from .._players._catalog import BOTS
from .._players._simple import SeenPositions

_MAX_LITERAL_LENGTH = 200
_PICKLE_PROTOCOL = 4
_PICKLE_BATCH_SIZE = 1000
# The module and name in release 1.2 of each private class that a bot holds and that has moved.
_ORIGINAL_NAMES: dict[object, tuple[str, str]] = {
    SeenPositions: ("scorpion.bots._players._memory", "Memory"),
    GuessPool: ("scorpion.solver._guess_pool", "GuessPool"),
    Guess: ("scorpion.solver._guess_pool", "Guess"),
}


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
    return ":".join(_fixed_name(make_bot) or (make_bot.__module__, name))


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
        contents = _pickle_with_fixed_names(argument)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise InvalidValueError(
            f"to save its results, a bot needs name=, or arguments that can be pickled: {error}"
        ) from None
    return f"{type(argument).__name__}#{hashlib.sha256(contents).hexdigest()[:12]}"


def _fixed_name(value: Any) -> tuple[str, str] | None:
    """Return the module and name to record for a class or function, or None to record its own.

    A public class or function, and each method of a public class, belongs to its public module.
    """
    module = getattr(value, "__module__", None) or ""
    if not module.startswith("scorpion."):
        return None
    if value in _ORIGINAL_NAMES:
        return _ORIGINAL_NAMES[value]
    package = module.split(".")[1]
    public = sys.modules["scorpion" if package.startswith("_") else f"scorpion.{package}"]
    name = getattr(value, "__qualname__", "")
    is_public = name.partition(".")[0] in getattr(public, "__all__", ())
    return (public.__name__, name) if is_public else None


def _pickle_with_fixed_names(value: object) -> bytes:
    contents = pickle.dumps(value, _PICKLE_PROTOCOL)
    if b"scorpion." not in contents:  # There is nothing to rename, so skip the slow pickler.
        return contents
    file = io.BytesIO()
    _FixedNamePickler(file, _PICKLE_PROTOCOL).dump(value)
    return file.getvalue()


# Only the pure Python pickler lets a subclass choose the name that is written for a class.
_PythonPickler: Any = pickle._Pickler


class _FixedNamePickler(_PythonPickler):  # type: ignore[misc]
    """Writes the same bytes as ``pickle.dumps``, but with fixed names. They are never loaded."""

    def save_global(self, value: object, name: str | None = None) -> None:
        fixed_name = _fixed_name(value)
        if fixed_name is None:
            super().save_global(value, name)
            return
        for part in fixed_name:
            self.save(part)
        self.write(pickle.STACK_GLOBAL)
        self.memoize(value)

    # The base class ends a long list or dict differently from `pickle.dumps`.

    def save_list(self, items: list[object]) -> None:
        if len(items) <= _PICKLE_BATCH_SIZE:
            super().save_list(items)
            return
        self.write(pickle.EMPTY_LIST)
        self.memoize(items)
        for start in range(0, len(items), _PICKLE_BATCH_SIZE):
            self._save_batch(items[start : start + _PICKLE_BATCH_SIZE], pickle.APPENDS)

    def save_dict(self, mapping: dict[object, object]) -> None:
        if len(mapping) < _PICKLE_BATCH_SIZE:
            super().save_dict(mapping)
            return
        self.write(pickle.EMPTY_DICT)
        self.memoize(mapping)
        pairs = list(mapping.items())
        # If the last batch is full, an empty batch follows it.
        for start in range(0, len(pairs) + 1, _PICKLE_BATCH_SIZE):
            batch = pairs[start : start + _PICKLE_BATCH_SIZE]
            self._save_batch([part for pair in batch for part in pair], pickle.SETITEMS)

    def _save_batch(self, items: list[object], opcode: bytes) -> None:
        self.write(pickle.MARK)
        for item in items:
            self.save(item)
        self.write(opcode)

    dispatch = _PythonPickler.dispatch | {
        FunctionType: save_global,
        list: save_list,
        dict: save_dict,
    }
