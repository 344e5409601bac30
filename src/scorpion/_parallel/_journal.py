"""Files of results, which one writer at a time adds lines to."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from .._values import InvalidValueError, NotationError, whole_number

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


def journal_line(**fields: object) -> bytes:
    return json.dumps(fields).encode() + b"\n"


class Entry(NamedTuple):
    """One line of a journal."""

    fields: dict[str, Any]
    line: bytes
    number: int

    @contextlib.contextmanager
    def reading(self) -> Iterator[defaultdict[str, Any]]:
        """The fields, with None for any that is absent. A wrong value is blamed on this line."""
        try:
            yield defaultdict(lambda: None, self.fields)
        except (ValueError, TypeError) as error:
            text = self.line.decode(errors="replace").strip()[:1000]
            raise NotationError(str(error), text=text, line=self.number) from None


class JournalFormat(NamedTuple):
    """JSON lines: a header, then a line for each deal. A last line cut short is not yet written."""

    kind: str
    version: int
    longest_line: int

    def header_line(self, **fields: object) -> bytes:
        return journal_line(**{f"scorpion_{self.kind}": self.version}, **fields)

    def read_header(self, file: BinaryIO) -> Entry | None:
        """None if the run never got as far as writing it."""
        line, key = file.readline(self.longest_line), f"scorpion_{self.kind}"
        opening = f'{{"{key}": '.encode()
        if self._is_cut_short(line) and opening.startswith(line[: len(opening)]):
            file.seek(0)
            return None
        header = self._entry(line, 1, key)
        with header.reading() as fields:
            version = whole_number(fields[key], "the format", 1)
            if version > self.version:
                raise InvalidValueError(f"format {version} needs a newer version of scorpion")
        return header

    def read_entries(self, file: BinaryIO) -> Iterator[Entry]:
        """Once they are all read, the file stands just after the last whole line."""
        for number, line in enumerate(iter(lambda: file.readline(self.longest_line), b""), 2):
            if self._is_cut_short(line):
                file.seek(-len(line), os.SEEK_CUR)
                return
            if not line.isspace():
                yield self._entry(line, number, "number")

    def _is_cut_short(self, line: bytes) -> bool:
        return len(line) < self.longest_line and not line.endswith(b"\n")

    def _entry(self, line: bytes, number: int, key: str) -> Entry:
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict) or key not in fields:
            with Entry({}, line, number).reading():
                raise InvalidValueError(f"not a line of {self.kind} results")
        return Entry(fields, line, number)


def check_same_deal(path: str, recorded: int | str, wanted: int | str) -> None:
    if recorded != wanted:
        raise InvalidValueError(
            f"{path} has deal {recorded} where this run has deal {wanted}; "
            "ask for the same deals, or use another file"
        )
