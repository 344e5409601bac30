"""The store of our own page and terminal, which has a single player."""

from __future__ import annotations

import os

from ._store import Store

LOCAL_PLAYER = "me"
_TIMEOUT = 60  # A long search holds up nobody else.


def open_local_store(path: str | os.PathLike[str] | None) -> Store:
    """Its daily deals are the public ones, so that friends who each run the game can compare."""
    return Store(path, timeout=_TIMEOUT, daily="public", allow=("export", "import", "delete"))
