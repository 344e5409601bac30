"""What a BOT argument stands for."""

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
from ..bots._arena._play import describe_fault


def bot_maker(text: str, seed: int | None, patience: float | None) -> Callable[[], Bot]:
    """For a name and any arguments, as in ``sampling samples=8`` or ``mybot:Tidy,depth=2``."""
    name, *settings = re.split(r"[\s,]+(?=\w+=)", text.strip())
    maker = _find(name)
    options = {key: _value(value) for key, _, value in (each.partition("=") for each in settings)}
    if name in BOTS:
        options.setdefault("seed", seed or 0)
    elif seed is not None and _takes_seed(maker):
        options.setdefault("seed", seed)
    make_bot: Callable[[], Bot] = functools.partial(maker, **options)
    # One is made first, in a worker, so that a mistake is reported once and not in every game.
    watch: Watchdog[Callable[[], Bot], str] = Watchdog(
        lambda _, loss: "", None if patience is None else checked_seconds(patience, "move_timeout")
    )
    for fault in ParallelMapper(None, 1, None).map(_fault_in_making, [make_bot], watch):
        if fault:
            raise InvalidValueError(f"cannot make {name}: {fault}")
    return make_bot


def _find(name: str) -> Callable[..., Bot]:
    if name in BOTS:
        return BOTS[name]
    if ":" not in name:
        raise InvalidValueError(f"{name!r} is not a bot; use {', '.join(BOTS)} or module:Name")
    # As `python -m` does, so that a bot in the working folder is found.
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        maker: Callable[..., Bot] = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise InvalidValueError(f"cannot make {name}: {_with_own_lines(error)}") from error
    if not callable(maker):
        raise InvalidValueError(f"{name} is not a bot's class, or a function that makes a bot")
    return maker


def _value(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def _takes_seed(maker: Callable[..., Bot]) -> bool:
    try:
        inspect.signature(maker).bind_partial(seed=0)
    except (TypeError, ValueError):
        return False
    return True


def _fault_in_making(make_bot: Callable[[], Bot]) -> str:
    heartbeat()
    try:
        return "" if hasattr(make_bot(), "choose") else "it has no choose(view)"
    except (Exception, SystemExit) as error:
        return _with_own_lines(error)


def _with_own_lines(error: BaseException) -> str:
    """The error, and the part of its traceback that is the bot's own code."""
    ours = os.path.dirname(os.path.dirname(__file__)), os.path.dirname(os.__file__) + os.sep, "<"
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    return "\n".join([describe_fault(error), *"".join(traceback.format_list(theirs)).splitlines()])
