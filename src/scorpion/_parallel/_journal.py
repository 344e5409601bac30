"""Journal."""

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


class JournalFormat(NamedTuple):
    kind: str
    #: The highest format number that can be read. A new file has the number 1.
    newest: int
    longest_line: int
    #: The key that each line after the header is written with first.
    first_key: str


class Entry(NamedTuple):
    """One line of a journal."""

    fields: dict[str, Any]
    line: str
    number: int

    @contextlib.contextmanager
    def reading(self) -> Iterator[defaultdict[str, Any]]:
        """The fields, with None for any that is absent. A wrong value is blamed on this line."""
        try:
            yield defaultdict(lambda: None, self.fields)
        except (ValueError, TypeError) as error:
            raise NotationError(
                str(error), text=self.line.strip()[:1000], line=self.number
            ) from None


class Journal:
    """Read the header, then all the entries, and only then add any.

    Nothing is ever removed but a last line that a kill cut short.
    """

    def __init__(self, file: TextIO, layout: JournalFormat) -> None:
        self._file, self._layout = file, layout
        self._header_key = f"scorpion_{layout.kind}"
        self._version = 1
        self._entries = self._read()

    def read_header(self) -> Entry | None:
        """None if the run never got as far as writing it."""
        header = next(self._entries, None)
        if header is not None:
            with header.reading() as fields:
                self._version = whole_number(fields[self._header_key], "the format", 1)
                if self._version > self._layout.newest:
                    raise InvalidValueError(
                        f"format {self._version} needs a newer version of scorpion"
                    )
        return header

    def read_entries(self) -> Iterator[Entry]:
        return self._entries

    def add_header(self, **fields: object) -> None:
        self.add(**{self._header_key: self._version}, **fields)

    def add(self, **fields: object) -> None:
        self._file.write(json.dumps(fields) + "\n")
        self._file.flush()

    def raise_format(self, version: int) -> None:
        """Change the one digit, so that older readers refuse the file and do not misread it."""
        if self._version >= version:
            return
        with Path(self._file.name).open("r+b") as file:
            digit = re.search(rb'"scorpion_\w+"\s*:\s*(\d)', file.read(self._layout.longest_line))
            assert digit is not None
            file.seek(digit.start(1))
            file.write(b"%d" % version)
        self._version = version

    def _read(self) -> Iterator[Entry]:
        """A writer that reads to the end leaves the file ready for another line."""
        first_key = needed_key = self._header_key
        lines = iter(lambda: self._file.readline(self._layout.longest_line), "")
        for number, line in enumerate(lines, 1):
            line = line.removeprefix(_BYTE_ORDER_MARK)
            is_last = len(line) < self._layout.longest_line and not line.endswith(("\n", "\r"))
            if is_last and _is_cut_short(line, first_key):
                if self._file.writable():
                    self._file.truncate(os.fstat(self._file.fileno()).st_size - len(line))
                return
            if line.strip():
                yield self._entry(line, number, needed_key)
                first_key, needed_key = self._layout.first_key, "number"
            if is_last and self._file.writable():
                self._file.write("\n")

    def _entry(self, line: str, number: int, needed_key: str) -> Entry:
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict) or needed_key not in fields:
            with Entry({}, line, number).reading():
                raise InvalidValueError(f"not a line of {self._layout.kind} results")
        return Entry(fields, line, number)


def _is_cut_short(line: str, first_key: str) -> bool:
    """Whether it is the start of a line as we write them. A power cut can leave zeros after it."""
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
    """To read and then add to, for one writer at a time."""
    with open(path, "a+", encoding="utf-8", errors="replace", newline="") as file, locked(file):
        file.seek(0)
        yield Journal(file, layout)


def check_same_deal(path: str, recorded: int | str, wanted: int | str) -> None:
    if recorded != wanted:
        raise InvalidValueError(
            f"{path} has deal {recorded} where this run has deal {wanted}; "
            "ask for the same deals, or use another file"
        )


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
