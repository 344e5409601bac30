"""Rows in an SQLite file.

Each transaction has a connection of its own. So threads and forks share none, nothing needs
closing, and between transactions the file is whole and alone.
"""

from __future__ import annotations

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from ._errors import StoreError
from ._rows import FORMAT, Rows

_APPLICATION = int.from_bytes(b"Scor", "big")
_PATIENCE_SECONDS = 30


class SqliteStorage:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = os.fspath(path)
        self._uri = Path(path).absolute().as_uri()
        with self._connection("rwc") as database:
            if _is_blank(database):
                self._create(database)
            database.execute("BEGIN")
            self._check_format(database)
            (health,) = database.execute("PRAGMA quick_check(1)").fetchone()
            if health != "ok":
                raise StoreError(f"{self.name} is damaged; restore it, or move it away")

    def _create(self, database: sqlite3.Connection) -> None:
        database.execute("BEGIN IMMEDIATE")
        # Another process may have been first. SQLite also takes a file of one byte for empty.
        if _is_blank(database) and not os.path.getsize(self.name):
            database.execute(
                "CREATE TABLE rows (folder TEXT, name TEXT, text TEXT NOT NULL, "
                "PRIMARY KEY (folder, name)) WITHOUT ROWID"
            )
            database.execute(f"PRAGMA application_id = {_APPLICATION}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
            database.execute("COMMIT")
        else:
            database.execute("ROLLBACK")

    def _check_format(self, database: sqlite3.Connection) -> None:
        if _pragma(database, "application_id") != _APPLICATION:
            raise StoreError(f"{self.name} is not a store of scorpion's; choose another file")
        if (version := _pragma(database, "user_version")) > FORMAT:
            raise StoreError(f"{self.name} is in format {version}, which needs a newer scorpion")

    @contextlib.contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Rows]:
        with self._connection("rw") as database:
            database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            self._check_format(database)
            yield _SqliteRows(database)
            database.execute("COMMIT")

    @contextlib.contextmanager
    def _connection(self, mode: str) -> Iterator[sqlite3.Connection]:
        """Closing it rolls back whatever was not committed."""
        try:
            database = sqlite3.connect(
                f"{self._uri}?mode={mode}",
                timeout=_PATIENCE_SECONDS,
                isolation_level=None,
                uri=True,
            )
            with contextlib.closing(database):
                database.execute("PRAGMA synchronous = EXTRA")  # A commit outlasts a power cut.
                database.execute("PRAGMA secure_delete = ON")  # A deleted name leaves no trace.
                yield database
        except sqlite3.Error as error:
            raise StoreError(f"cannot use {self.name}: {error}") from error


def _is_blank(database: sqlite3.Connection) -> bool:
    return not _pragma(database, "schema_version")


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])


class _SqliteRows:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute = database.execute

    def get(self, folder: str, name: str) -> str | None:
        found = self._execute("SELECT text FROM rows WHERE folder = ? AND name = ?", (folder, name))
        return next((text for (text,) in found.fetchall()), None)

    def all(self, folder: str) -> dict[str, str]:
        return dict(self._execute("SELECT name, text FROM rows WHERE folder = ?", (folder,)))

    def put(self, folder: str, name: str, text: str | None) -> None:
        if text is None:
            self._execute("DELETE FROM rows WHERE folder = ? AND name = ?", (folder, name))
        else:
            self._execute("INSERT OR REPLACE INTO rows VALUES (?, ?, ?)", (folder, name, text))
