"""What a store needs from a database. Only connecting and locking differ between the two kinds."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

#: The number of the tables' layout. Format 1 was a single table of JSON rows.
FORMAT = 2


class Transaction(Protocol):
    """Runs SQL whose parameters are written like ``:name``. A bool is stored as 0 or 1."""

    #: The words that make a SELECT lock its rows until the transaction ends.
    row_lock: str
    #: The type of a primary key that the database numbers by itself.
    auto_number: str

    def select(self, sql: str, /, **values: object) -> Iterator[Any]:
        """Return the rows, as tuples."""

    def execute(self, sql: str, /, **values: object) -> int:
        """Return how many rows were changed."""

    def execute_many(self, sql: str, rows: Iterable[Mapping[str, object]]) -> None: ...

    def table_names(self) -> set[str]:
        """Return the tables in the place where this store's tables are, or would be created."""

    def protect(self, tables: Iterable[str]) -> None:
        """Keep new tables from any other role that gets rights to them by default."""

    def lock_schema(self) -> None:
        """Wait for any other process that is creating, migrating or filling this store."""

    def continue_player_numbers(self) -> None:
        """Make new players' numbers follow the numbers that were inserted explicitly."""


class Database(Protocol):
    #: What messages call the database. It never holds a password.
    name: str
    #: Only an SQLite file can be in format 1.
    may_be_format_1: bool

    def transaction(self, *, writes: bool) -> contextlib.AbstractContextManager[Transaction]:
        """Commit if the block ends normally. A transaction that only reads sees one snapshot.

        :raises StoreError: for any failure of the database.
        """

    def close(self) -> None: ...
