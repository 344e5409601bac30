"""Turns a BOT argument into a function that makes the bot."""

from __future__ import annotations

import ast
import functools
import inspect
import os
import pkgutil
import re
import sys
import traceback
from collections.abc import Callable

from .._parallel._mapper import ParallelMapper
from .._parallel._pool import Watchdog, heartbeat
from .._values._deadline import checked_seconds
from .._values._errors import InvalidValueError
from ..bots import BOTS, Bot
from ..bots._arena._play import describe_error


def bot_factory(text: str, seed: int | None, move_timeout: float | None) -> Callable[[], Bot]:
    """Return a factory for text such as ``sampling samples=8`` or ``mybot:Tidy,depth=2``."""
    name, *settings = re.split(r"[\s,]+(?=\w+=)", text.strip())
    factory = _find_factory(name)
    pairs = (setting.partition("=") for setting in settings)
    options = {key: _parse_value(value) for key, _, value in pairs}
    if name in BOTS:
        options.setdefault("seed", seed or 0)
    elif seed is not None and _takes_seed(factory):
        options.setdefault("seed", seed)
    make_bot: Callable[[], Bot] = functools.partial(factory, **options)
    # A worker makes one bot first, so that a mistake is reported once and not in every game.
    watch: Watchdog[Callable[[], Bot], str] = Watchdog(
        lambda _, failure: "",
        None if move_timeout is None else checked_seconds(move_timeout, "move_timeout"),
    )
    for fault in ParallelMapper(None, 1, None).map(_check_factory, [make_bot], watch):
        if fault:
            raise InvalidValueError(f"cannot make {name}: {fault}")
    return make_bot


def _find_factory(name: str) -> Callable[..., Bot]:
    if name in BOTS:
        return BOTS[name]
    if ":" not in name:
        raise InvalidValueError(f"{name!r} is not a bot; use {', '.join(BOTS)} or module:Name")
    # Like `python -m`, add the working folder to the path, so that a bot there is found.
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        factory: Callable[..., Bot] = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise InvalidValueError(f"cannot make {name}: {_describe_with_traceback(error)}") from error
    if not callable(factory):
        raise InvalidValueError(f"{name} is not a bot's class, or a function that makes a bot")
    return factory


def _parse_value(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def _takes_seed(factory: Callable[..., Bot]) -> bool:
    try:
        inspect.signature(factory).bind_partial(seed=0)
    except (TypeError, ValueError):
        return False
    return True


def _check_factory(make_bot: Callable[[], Bot]) -> str:
    """Make one bot, and return what went wrong, or an empty string if nothing did."""
    heartbeat()
    try:
        return "" if hasattr(make_bot(), "choose") else "it has no choose(view) method"
    except (Exception, SystemExit) as error:
        return _describe_with_traceback(error)


def _describe_with_traceback(error: BaseException) -> str:
    """Describe an error, with the part of its traceback that is in the bot's own code."""
    library_paths = (
        os.path.dirname(os.path.dirname(__file__)),
        os.path.dirname(os.__file__) + os.sep,
        "<",
    )
    frames = traceback.extract_tb(error.__traceback__)
    bot_frames = [frame for frame in frames if not frame.filename.startswith(library_paths)]
    return "\n".join(
        [describe_error(error), *"".join(traceback.format_list(bot_frames)).splitlines()]
    )
