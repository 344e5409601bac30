"""Rows of text, each with a name in a folder: all that a store needs of its storage."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator
from typing import Protocol

#: Of the rows' layout, wherever they are kept.
FORMAT = 1


class Rows(Protocol):
    """The rows within one transaction."""

    def get(self, folder: str, name: str) -> str | None: ...

    def all(self, folder: str) -> dict[str, str]: ...

    def put(self, folder: str, name: str, text: str | None) -> None:
        """None removes the row."""


class Storage(Protocol):
    #: For messages.
    name: str

    def transaction(self, *, writes: bool) -> contextlib.AbstractContextManager[Rows]:
        """All of it is kept or none, and no other that writes runs beside it."""


class MemoryStorage:
    name = "the store"

    def __init__(self) -> None:
        self._folders: dict[str, dict[str, str]] = {}
        self._lock = threading.Lock()
        self._replaced: dict[tuple[str, str], str | None] = {}

    @contextlib.contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Rows]:
        with self._lock:
            self._replaced = {}
            try:
                yield self
            except BaseException:
                for (folder, name), text in list(self._replaced.items()):
                    self.put(folder, name, text)
                raise

    def get(self, folder: str, name: str) -> str | None:
        return self._folders.get(folder, {}).get(name)

    def all(self, folder: str) -> dict[str, str]:
        return dict(self._folders.get(folder, {}))

    def put(self, folder: str, name: str, text: str | None) -> None:
        self._replaced.setdefault((folder, name), self.get(folder, name))
        if text is None:
            self._folders.get(folder, {}).pop(name, None)
        else:
            self._folders.setdefault(folder, {})[name] = text
