"""A store under Pyodide. Its rows are a copy of the browser's, which the worker keeps in step."""

from __future__ import annotations

import json
import time

from .._values._errors import ScorpionError
from ..session._dealer import Options
from ..store import StaleError
from ..store._config import Policy
from ..store._local import LOCAL_PLAYER, LOCAL_TIMEOUT
from ..store._old_record import take_in_old_record
from ..store._requests import Exchange
from ..store._rows import MemoryStorage


class _Copy(MemoryStorage):
    def __init__(self) -> None:
        super().__init__()
        #: The folder and name of each row that the browser has yet to be given.
        self.changed: set[tuple[str, str]] = set()
        self.has_had_rows = False

    def put(self, folder: str, name: str, text: str | None) -> None:
        super().put(folder, name, text)
        self.changed.add((folder, name))
        self.has_had_rows = True


class BrowserStore:
    """All that goes in or out is JSON text. A row is a list of its folder, name and text."""

    def __init__(self) -> None:
        self._storage = _Copy()
        options = Options(peeking=True, sharing=True, timeout=LOCAL_TIMEOUT, clock=time.time)
        allowed = frozenset({"export", "import", "delete"})
        self._policy = Policy(self._storage, options, allowed=allowed)

    def take_rows(self, rows: str) -> None:
        """Those that others have written."""
        for folder, name, text in json.loads(rows):
            self._storage.put(folder, name, text)
        self._storage.changed.clear()

    def changed_rows(self) -> str:
        changed = self._storage.changed
        return json.dumps([[*key, self._storage.get(*key)] for key in changed])

    def take_in_old_record(self, text: str) -> str | None:
        """Gives the reason if it cannot be."""
        try:
            take_in_old_record(self._policy, LOCAL_PLAYER, "the earlier record", lambda: text)
        except ScorpionError as error:
            return str(error)
        return None

    def deal_to_a_newcomer(self, number: int) -> None:
        if not self._storage.has_had_rows:
            Exchange(self._policy, LOCAL_PLAYER, {"do": "new", "deal": number}).finish()

    def begin(self, request: str) -> None:
        self._exchange = Exchange(self._policy, LOCAL_PLAYER, json.loads(request))

    def finish(self) -> str | None:
        """The reply, or None if the request lost a race and must begin again."""
        try:
            return json.dumps(self._exchange.finish())
        except StaleError:
            return None
