"""Writing to a terminal, a pipe or a file, as suits each."""

from __future__ import annotations

import contextlib
import errno
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator

from .._play._state import GameState
from .._play._view import View
from .._values._cards import Suit
from .._values._errors import MissingExtraError, PositionError
from ..render import text
from ..render._text import text_within

_LETTERS = str.maketrans({suit.symbol: suit.value for suit in Suit})
# A line that wraps goes on under its text, past any indent, "12." or "45%".
_LINE_START = re.compile(r" *(?:\d+\. |\S*[%?]  )?")
_PROCESS_ESCAPES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING.


def has_symbols(ascii_only: bool = False) -> bool:
    return not ascii_only and "utf" in (sys.stdout.encoding or "").lower()


def say(words: str, *, ascii_only: bool = False) -> None:
    print(words if has_symbols(ascii_only) else words.translate(_LETTERS))


def note(words: str) -> None:
    print(words, file=sys.stderr)


def terminal_width() -> int | None:
    """How many characters fit on a line now. A pipe or a file has no limit."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def wrapped(words: str, width: int | None, *, indent: int | None = None) -> str:
    """Break each line at spaces. A path or a link stays whole, so that it can be copied."""
    if width is None:
        return words
    return "\n".join(_wrapped_line(line, width, indent) for line in words.split("\n"))


def _wrapped_line(line: str, width: int, indent: int | None) -> str:
    if indent is None:
        start = _LINE_START.match(line)
        indent = start.end() if start else 0
    return textwrap.fill(
        line, width, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False
    )


def fitted(words: str) -> str:
    return wrapped(words, terminal_width())


def fitted_list(items: list[str]) -> str:
    """Join the items with commas, and break lines only between items."""
    unbroken = [item.replace(" ", "\N{NO-BREAK SPACE}") for item in items]
    return fitted(", ".join(unbroken)).replace("\N{NO-BREAK SPACE}", " ")


def picture(view: View | GameState, *, ascii_only: bool, reveal: bool = False) -> str:
    symbols = sys.stdout.isatty() and has_symbols(ascii_only)
    return text(view, symbols=symbols, color=_has_color(), reveal=reveal)


def fitted_picture(view: View, *, ascii_only: bool) -> str:
    width = terminal_width()
    if width is None:
        return picture(view, ascii_only=ascii_only)
    return text_within(view, width, symbols=has_symbols(ascii_only), color=_has_color())


def _has_color() -> bool:
    wants_color = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return sys.stdout.isatty() and wants_color and _turn_on_escapes()


def _turn_on_escapes() -> bool:
    """Whether the terminal now takes escape sequences. A Windows console has to be asked."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        if not kernel.GetConsoleMode(console, ctypes.byref(mode)):
            return False
        return bool(kernel.SetConsoleMode(console, mode.value | _PROCESS_ESCAPES))
    return True


def is_closed_pipe(error: BaseException) -> bool:
    """Windows reports one as EINVAL, as it does a bad file name."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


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
