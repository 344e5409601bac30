"""A file of results that one writer at a time adds lines to."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import BinaryIO

from .._values import InvalidValueError

if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO) -> None:
        # Windows keeps readers out of what is locked, so lock a byte far past the end.
        file.seek(2**31 - 2)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            raise BlockingIOError from None

else:

    def _lock(file: BinaryIO) -> None:
        import fcntl  # Pyodide may lack it, and must still be able to import this module.

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextlib.contextmanager
def open_journal(path: str) -> Iterator[BinaryIO]:
    """The file, at its start. The lock ends with the process, so a kill leaves none behind."""
    with open(path, "a+b") as file:
        try:
            _lock(file)
        except BlockingIOError:
            raise InvalidValueError(
                f"another run is writing to {path}; wait for it, or use another file"
            ) from None
        except (ImportError, OSError):
            pass  # Some systems and network drives have no locks.
        file.seek(0)
        yield file
