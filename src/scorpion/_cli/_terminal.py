"""Output that adapts to a terminal, a pipe or a file: colour, symbols, wrapping and progress."""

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

_SYMBOLS_TO_LETTERS = str.maketrans({suit.symbol: suit.value for suit in Suit})
# A wrapped line continues under its own text, after any indent, "12." or "45%".
_LINE_START = re.compile(r" *(?:\d+\. |\S*[%?]  )?")
_PROCESS_ESCAPES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING.


def can_print_symbols(ascii_only: bool = False) -> bool:
    return not ascii_only and "utf" in (sys.stdout.encoding or "").lower()


def print_text(message: str, *, ascii_only: bool = False) -> None:
    """Print a message, with letters for the suits where their symbols cannot be used."""
    print(message if can_print_symbols(ascii_only) else message.translate(_SYMBOLS_TO_LETTERS))


def print_stderr(message: str) -> None:
    print(message, file=sys.stderr)


def terminal_width() -> int | None:
    """Return how many characters fit on a line now, or None for a pipe or a file."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def wrap(message: str, width: int | None, *, indent: int | None = None) -> str:
    """Break each line at spaces. A path or a link stays whole, so that it can be copied."""
    if width is None:
        return message
    return "\n".join(_wrap_line(line, width, indent) for line in message.split("\n"))


def _wrap_line(line: str, width: int, indent: int | None) -> str:
    if indent is None:
        start = _LINE_START.match(line)
        indent = start.end() if start else 0
    return textwrap.fill(
        line, width, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False
    )


def wrap_to_terminal(message: str) -> str:
    return wrap(message, terminal_width())


def wrap_list(items: list[str]) -> str:
    """Join the items with commas, and break lines only between items."""
    unbroken = [item.replace(" ", "\N{NO-BREAK SPACE}") for item in items]
    return wrap_to_terminal(", ".join(unbroken)).replace("\N{NO-BREAK SPACE}", " ")


def table_text(view: View | GameState, *, ascii_only: bool, reveal: bool = False) -> str:
    symbols = sys.stdout.isatty() and can_print_symbols(ascii_only)
    return text(view, symbols=symbols, color=_has_color(), reveal=reveal)


def fitted_table_text(view: View, *, ascii_only: bool) -> str:
    width = terminal_width()
    if width is None:
        return table_text(view, ascii_only=ascii_only)
    return text_within(view, width, symbols=can_print_symbols(ascii_only), color=_has_color())


def _has_color() -> bool:
    wants_color = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return sys.stdout.isatty() and wants_color and _enable_escape_codes()


def _enable_escape_codes() -> bool:
    """Ask a Windows console to accept escape codes, and return whether the terminal does."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        try:
            console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        except OSError:  # Some streams, such as IDLE's, claim to be terminals but have no console.
            return False
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        if not kernel.GetConsoleMode(console, ctypes.byref(mode)):
            return False
        return bool(kernel.SetConsoleMode(console, mode.value | _PROCESS_ESCAPES))
    return True


def is_closed_pipe(error: BaseException) -> bool:
    """Return whether an error means that the reader closed the pipe.

    Windows reports a closed pipe as EINVAL, which it also uses for a bad file name.
    """
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def format_duration(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def describe_error(error: Exception) -> str:
    if isinstance(error, PositionError) and len(error.problems) > 1:
        return "\n  ".join(["the position is wrong:", *error.problems])
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


@contextlib.contextmanager
def progress(total: int | None, unit: str) -> Iterator[Callable[[object], object]]:
    """Yield a function to call after each finished item, which advances a bar on a terminal."""
    try:
        from tqdm import tqdm
    except ImportError:
        if sys.stderr.isatty():
            print_stderr(str(MissingExtraError("A progress bar", extra="progress")))
        yield lambda _: None
    else:
        with tqdm(total=total, unit=unit, disable=None, leave=False) as bar:
            yield lambda _: bar.update()
