"""A lock on a file that ends with the call or the process, whatever was forked meanwhile."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import TextIO

from .._values._errors import InvalidValueError

_held: set[int] = set()

if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, is_on: bool) -> None:
        # Windows keeps readers out of what is locked, so lock a byte far past the end.
        os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK if is_on else msvcrt.LK_UNLCK, 1)
        except PermissionError:
            raise BlockingIOError from None

else:

    def _set_lock(descriptor: int, is_on: bool) -> None:
        import fcntl  # Pyodide may lack it, and must still be able to import this module.

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if is_on else fcntl.LOCK_UN)


@contextlib.contextmanager
def locked(file: TextIO) -> Iterator[None]:
    """Where the system or a network drive has no locks, it goes on without."""
    descriptor = file.fileno()
    with contextlib.suppress(ImportError, OSError):
        try:
            _set_lock(descriptor, is_on=True)
        except BlockingIOError:
            raise InvalidValueError(
                f"another run is writing to {file.name}; wait for it, or use another file"
            ) from None
    _held.add(descriptor)
    try:
        yield
    finally:
        _held.discard(descriptor)
        with contextlib.suppress(ImportError, OSError):
            _set_lock(descriptor, is_on=False)


def _let_go_in_child() -> None:
    """A forked child shares its parent's locks, and would keep them if the parent were killed."""
    while _held:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), _held.pop())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go_in_child)
