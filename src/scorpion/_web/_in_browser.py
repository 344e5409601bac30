"""The store of an exported site, under Pyodide.

The store is an ordinary SQLite file in Pyodide's memory. The browser keeps that file in IndexedDB,
cut into blocks, so that a move writes only the few blocks that it changed. ``blocks.js`` passes
them in both directions as JSON text: a list of ``[index, base64]``.
"""

from __future__ import annotations

import base64
import contextlib
import json
import sqlite3
from pathlib import Path

from .._values._errors import ScorpionError
from ..store import StaleError
from ..store._database import FORMAT
from ..store._local import LOCAL_PLAYER, open_local_store
from ..store._old_record import import_old_record
from ..store._players import PlayerId
from ..store._requests import PendingRequest
from ..store._store import resources_of

_BLOCK_SIZE = 4096  # This is the size of SQLite's pages.
_USER_VERSION = slice(60, 64)  # SQLite's header has the store's format number here.


class BrowserStore:
    def __init__(self, path: str) -> None:
        self._file = Path(path)
        #: The file as the browser's storage has it.
        self._stored = bytearray()
        self._pending: PendingRequest | None = None

    def take_blocks(self, blocks: str) -> None:
        """Apply the blocks that other tabs have written."""
        # A request can write before it finishes, as when it first deals a daily deal.
        if self._file.exists() and self._file.read_bytes() != self._stored:
            self._pending = None
        for index, text in sorted(json.loads(blocks)):
            start = index * _BLOCK_SIZE
            self._stored[start : start + _BLOCK_SIZE] = base64.b64decode(text)
        self._file.write_bytes(self._stored)

    def is_from_newer_release(self) -> bool:
        return int.from_bytes(self._stored[_USER_VERSION], "big") > FORMAT

    def changed_blocks(self) -> str:
        """Return the blocks to write, and count them as written."""
        content, stored = self._file.read_bytes(), self._stored
        changed = [
            [start // _BLOCK_SIZE, base64.b64encode(block).decode()]
            for start in range(0, len(content), _BLOCK_SIZE)
            if (block := content[start : start + _BLOCK_SIZE])
            != stored[start : start + _BLOCK_SIZE]
        ]
        self._stored = bytearray(content)
        return json.dumps(changed)

    def forget_blocks(self) -> None:
        """Assume nothing about the storage. If it turns out to be empty, it gets the whole file."""
        self._stored = bytearray()

    def open(self, old_rows: str) -> None:
        """Open the store. If it is new, first migrate any rows that release 1.2 kept."""
        if not self._stored:
            self._file.unlink(missing_ok=True)
            if rows := json.loads(old_rows):
                self._write_format_1(rows)
        self._is_new = not self._file.exists()
        self._store = open_local_store(self._file)

    def import_old_record(self, text: str) -> str | None:
        """Import release 1.1's record, and return the reason if that fails."""
        resources = resources_of(self._store)
        try:
            import_old_record(resources, LOCAL_PLAYER, "the earlier record", lambda: text)
        except ScorpionError as error:
            return str(error)
        return None

    def deal_to_a_newcomer(self, number: int) -> None:
        if self._is_new and not self._store.games(LOCAL_PLAYER, limit=1):
            self._store.handle(LOCAL_PLAYER, {"do": "new", "deal": number})

    def begin(self, request: str) -> None:
        """Run a request's search. Other tabs may write in the meantime."""
        player_id = PlayerId.of(LOCAL_PLAYER)
        self._pending = PendingRequest(resources_of(self._store), player_id, json.loads(request))
        self._pending.run()

    def finish(self) -> str | None:
        """Return the reply, or None if the request lost a race and must begin again."""
        with contextlib.suppress(StaleError):
            if self._pending is not None:
                return json.dumps(self._pending.finish())
        return None

    def _write_format_1(self, rows: list[list[str | None]]) -> None:
        with contextlib.closing(sqlite3.connect(self._file)) as database, database:
            database.execute("CREATE TABLE rows (folder, name, text, PRIMARY KEY (folder, name))")
            # Release 1.2 marked a deleted row by a text of null.
            kept = (row for row in rows if None not in row)
            database.executemany("INSERT INTO rows VALUES (?, ?, ?)", kept)
