"""Writing to a terminal, a pipe or a file, as suits each."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable, Iterator

from .._play import GameState, View
from .._values import MissingExtraError, PositionError, Suit
from ..render import text

_LETTERS = str.maketrans({suit.symbol: suit.value for suit in Suit})


def has_symbols(ascii_only: bool = False) -> bool:
    return not ascii_only and "utf" in (sys.stdout.encoding or "").lower()


def say(words: str, *, ascii_only: bool = False) -> None:
    print(words if has_symbols(ascii_only) else words.translate(_LETTERS))


def note(words: str) -> None:
    print(words, file=sys.stderr)


def picture(view: View | GameState, *, ascii_only: bool, reveal: bool = False) -> str:
    on_terminal = sys.stdout.isatty()
    color = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return text(view, symbols=on_terminal and has_symbols(ascii_only), color=color, reveal=reveal)


def clock_time(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def explain(error: Exception) -> str:
    if isinstance(error, PositionError) and len(error.problems) > 1:
        return "\n  ".join(["the position is wrong:", *error.problems])
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


@contextlib.contextmanager
def progress(total: int | None, unit: str) -> Iterator[Callable[[object], object]]:
    """A function to call for each thing done. It draws a bar on a terminal."""
    try:
        from tqdm import tqdm
    except ImportError:
        if sys.stderr.isatty():
            note(str(MissingExtraError("A progress bar", extra="progress")))
        yield lambda _: None
    else:
        with tqdm(total=total, unit=unit, disable=None, leave=False) as bar:
            yield lambda _: bar.update()
