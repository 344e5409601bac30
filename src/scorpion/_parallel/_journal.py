"""Read, append to and lock the results files of surveys and the arena.

Such a file is called a *journal*. It holds JSON lines: a header, then a line for each deal.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from .._values._checks import whole_number
from .._values._errors import InvalidValueError, NotationError

_BYTE_ORDER_MARK = "\ufeff"

_locked_descriptors: set[int] = set()


class JournalFormat(NamedTuple):
    kind: str
    #: The highest format number that can be read. A new file has the number 1.
    newest: int
    longest_line: int
    #: The first key of each line after the header.
    first_key: str


class Entry(NamedTuple):
    """One line of a journal."""

    fields: dict[str, Any]
    line: str
    number: int

    @contextlib.contextmanager
    def reading(self) -> Iterator[defaultdict[str, Any]]:
        """Give the fields, with None for any that is absent.

        A ``ValueError`` or ``TypeError`` in the block becomes a ``NotationError`` for this line.
        """
        try:
            yield defaultdict(lambda: None, self.fields)
        except (ValueError, TypeError) as error:
            raise NotationError(
                str(error), text=self.line.strip()[:1000], line=self.number
            ) from None


class Journal:
    """An open results file. Read the header, then all the entries, and only then add entries.

    Nothing is ever removed from the file, except a last line that a kill cut short.
    """

    def __init__(self, file: TextIO, layout: JournalFormat) -> None:
        self._file, self._layout = file, layout
        self._header_key = f"scorpion_{layout.kind}"
        self._version = 1
        self._entries = self._read()
        #: The last line, if a kill cut it short. It is ASCII, so its length is also its size.
        self._partial_line = ""
        #: Whether the last line is complete except for its line break.
        self._lacks_newline = False

    def read_header(self) -> Entry | None:
        """Return the header, or None if the run never got as far as writing it."""
        header = next(self._entries, None)
        if header is None:
            self._repair_end()
            return None
        with header.reading() as fields:
            self._version = whole_number(fields[self._header_key], "the format", 1)
            if self._version > self._layout.newest:
                raise InvalidValueError(f"format {self._version} needs a newer version of scorpion")
        return header

    def read_entries(self) -> Iterator[Entry]:
        """Yield the entries after the header, then leave a writable file ready for more."""
        yield from self._entries
        self._repair_end()

    def add_header(self, **fields: object) -> None:
        self.add(**{self._header_key: self._version}, **fields)

    def add(self, **fields: object) -> None:
        self._file.write(json.dumps(fields) + "\n")
        self._file.flush()

    def upgrade_format(self, version: int) -> None:
        """Raise the header's format digit, so that old readers refuse the file."""
        if self._version >= version:
            return
        with Path(self._file.name).open("r+b") as file:
            digit = re.search(rb'"scorpion_\w+"\s*:\s*(\d)', file.read(self._layout.longest_line))
            assert digit is not None
            file.seek(digit.start(1))
            file.write(b"%d" % version)
        self._version = version

    def _read(self) -> Iterator[Entry]:
        """Yield the header and then each entry, and note how the file ends."""
        first_key = required_key = self._header_key
        lines = iter(lambda: self._file.readline(self._layout.longest_line), "")
        for number, line in enumerate(lines, 1):
            line = line.removeprefix(_BYTE_ORDER_MARK)
            is_last = len(line) < self._layout.longest_line and not line.endswith(("\n", "\r"))
            if is_last and _is_cut_short(line, first_key):
                self._partial_line = line
                return
            self._lacks_newline = is_last
            if line.strip():
                yield self._entry(line, number, required_key)
                first_key, required_key = self._layout.first_key, "number"

    def _repair_end(self) -> None:
        """Make a writable file ready for another line, once it has been read to its end."""
        if not self._file.writable():
            return
        if self._partial_line:
            size = os.fstat(self._file.fileno()).st_size
            self._file.truncate(size - len(self._partial_line))
        elif self._lacks_newline:
            self._file.write("\n")
        self._partial_line, self._lacks_newline = "", False

    def _entry(self, line: str, number: int, required_key: str) -> Entry:
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict) or required_key not in fields:
            with Entry({}, line, number).reading():
                raise InvalidValueError(f"not a line of {self._layout.kind} results")
        return Entry(fields, line, number)


def _is_cut_short(line: str, first_key: str) -> bool:
    """Return whether the line is only the start of a line that we would write.

    A power cut can leave zero bytes after it.
    """
    written, opening = line.rstrip("\0"), f'{{"{first_key}": '
    if not (written.isascii() and opening.startswith(written[: len(opening)])):
        return False
    try:
        json.JSONDecoder().raw_decode(written)
    except (ValueError, RecursionError):
        return True
    return False


@contextlib.contextmanager
def read_journal(path: str | os.PathLike[str], layout: JournalFormat) -> Iterator[Journal]:
    with open(path, encoding="utf-8", errors="replace", newline="") as file:
        yield Journal(file, layout)


@contextlib.contextmanager
def open_journal(path: str, layout: JournalFormat) -> Iterator[Journal]:
    """Open a journal for reading and then appending, and lock out other writers."""
    with open(path, "a+", encoding="utf-8", errors="replace", newline="") as file, _locked(file):
        file.seek(0)
        yield Journal(file, layout)


def check_same_deal(path: str, recorded: int | str, wanted: int | str) -> None:
    if recorded != wanted:
        raise InvalidValueError(
            f"{path} has deal {recorded} where this run has deal {wanted}; "
            "ask for the same deals, or use another file"
        )


if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, is_on: bool) -> None:
        # Windows does not let others read locked bytes, so lock a byte far past the end.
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
def _locked(file: TextIO) -> Iterator[None]:
    """Hold a lock on the file until the block or the process ends, whatever is forked meanwhile.

    Where the system or a network drive has no locks, the block runs without one.
    """
    descriptor = file.fileno()
    with contextlib.suppress(ImportError, OSError):
        try:
            _set_lock(descriptor, is_on=True)
        except BlockingIOError:
            raise InvalidValueError(
                f"another run is writing to {file.name}; wait for it, or use another file"
            ) from None
    _locked_descriptors.add(descriptor)
    try:
        yield
    finally:
        _locked_descriptors.discard(descriptor)
        with contextlib.suppress(ImportError, OSError):
            _set_lock(descriptor, is_on=False)


def _release_locks_in_child() -> None:
    """Drop the locks that a forked child shares, or they would outlive a killed parent."""
    while _locked_descriptors:
        with open(os.devnull, "rb") as null_file:
            os.dup2(null_file.fileno(), _locked_descriptors.pop())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_release_locks_in_child)
