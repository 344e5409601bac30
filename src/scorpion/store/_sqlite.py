"""A store in SQLite: in a file, or in memory."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import threading
import urllib.parse
import weakref
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath
from typing import Any

from ._database import FORMAT, Transaction
from ._errors import StoreError

_APPLICATION_ID = int.from_bytes(b"Scor", "big")
_LOCK_TIMEOUT = 30


class SqliteFile:
    """Each transaction has its own connection, so threads and forked processes share none.

    The file uses SQLite's rollback journal. In WAL mode, a copy of the file alone would be an
    incomplete backup, and versions of SQLite up to 3.51.2 can corrupt it with several writers.
    """

    may_be_format_1 = True

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = os.fspath(path)
        self._uri = file_uri(Path(path).absolute())
        self._is_closed = False
        # SQLite would take a file of one byte for an empty database, and overwrite it.
        if os.path.isfile(path) and os.path.getsize(path) == 1:
            raise self._not_a_store()
        with self._connect("rwc") as connection:
            connection.execute("BEGIN")
            self._check_contents(_SqliteTransaction(connection))

    @contextlib.contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Transaction]:
        if self._is_closed:
            raise StoreError(f"{self.name} is closed")
        with self._connect("rw") as connection:
            if writes:
                connection.execute("PRAGMA synchronous = EXTRA")  # A commit survives a power cut.
                connection.execute("PRAGMA fullfsync = ON")  # On macOS, it needs this too.
                connection.execute("PRAGMA secure_delete = ON")  # A deleted id leaves no trace.
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield _SqliteTransaction(connection)
            connection.execute("COMMIT")

    def close(self) -> None:
        self._is_closed = True

    @contextlib.contextmanager
    def _connect(self, mode: str) -> Iterator[sqlite3.Connection]:
        """Closing the connection rolls back whatever was not committed."""
        with _as_store_error(self.name):
            connection = sqlite3.connect(
                f"{self._uri}?mode={mode}", timeout=_LOCK_TIMEOUT, isolation_level=None, uri=True
            )
            with contextlib.closing(connection):
                connection.text_factory = _decode
                yield connection

    def _check_contents(self, transaction: Transaction) -> None:
        tables = transaction.table_names()
        columns = [row[1] for row in transaction.select("PRAGMA table_info(rows)")]
        is_format_1 = columns == ["folder", "name", "text"]
        if tables and "scorpion_meta" not in tables and not is_format_1:
            raise self._not_a_store()
        ((version,),) = transaction.select("PRAGMA user_version")
        if version > FORMAT:
            raise StoreError(f"{self.name} is in format {version}, which needs a newer scorpion")
        ((health,),) = transaction.select("PRAGMA quick_check(1)")
        if health != "ok":
            raise StoreError(f"{self.name} is damaged; restore it, or move it away")

    def _not_a_store(self) -> StoreError:
        return StoreError(f"{self.name} is not a store of scorpion's; choose another file")


class SqliteMemory:
    """The threads of one process take turns on a single connection."""

    name = "the store"
    may_be_format_1 = False

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._connection = sqlite3.connect(
            ":memory:", isolation_level=None, check_same_thread=False
        )
        weakref.finalize(self, self._connection.close)

    @contextlib.contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Transaction]:
        with self._lock, _as_store_error(self.name), self._connection:
            self._connection.execute("BEGIN")
            yield _SqliteTransaction(self._connection)

    def close(self) -> None:
        with self._lock:
            self._connection.close()


class _SqliteTransaction:
    row_lock = ""  # A write transaction already locks the whole database.
    auto_number = "INTEGER PRIMARY KEY"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def select(self, sql: str, /, **values: object) -> Iterator[Any]:
        return iter(self._connection.execute(sql, values).fetchall())

    def execute(self, sql: str, /, **values: object) -> int:
        return self._connection.execute(sql, values).rowcount

    def execute_many(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None:
        self._connection.executemany(sql, rows)

    def table_names(self) -> set[str]:
        return {name for (name,) in self.select("SELECT name FROM sqlite_master")}

    def protect(self, tables: Iterable[str]) -> None:
        """SQLite has no roles."""

    def lock_schema(self) -> None:
        # Release 1.2 reads these two, and then refuses the file as one from a newer version.
        self.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        self.execute(f"PRAGMA user_version = {FORMAT}")

    def continue_player_numbers(self) -> None:
        """SQLite does this by itself."""


def file_uri(path: PurePath) -> str:
    """Return a URI with no host. SQLite refuses the one that ``as_uri`` gives a network path."""
    text = path.as_posix()
    rooted = text if text.startswith("/") else f"/{text}"
    return f"file://{urllib.parse.quote(os.fsencode(rooted), safe='/:')}"


def _decode(text: bytes) -> str:
    # One row with damaged text must not fail a query that reads many rows.
    return text.decode(errors="replace")


@contextlib.contextmanager
def _as_store_error(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"cannot use {name}: {error}") from error
