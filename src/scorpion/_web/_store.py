"""What the page keeps between visits, in a file, so that it outlasts the port and the browser."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._play import Game
from .._text import read_text, write_atomically
from .._values import InvalidValueError, NotationError, Rules
from ..session import Session
from ._exchange import game_of, snapshot_of

_LONGEST = 1_000_000


def default_store_path() -> Path:
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(home) if home else Path.home() / ".local" / "state") / "scorpion" / "web.json"


class Store:
    """The page's own record. Only its ``stamp``, ``game`` and ``previous`` are looked at here."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._save: tuple[str, Game] | None = None
        self.record: dict[str, Any] = {}
        if path.exists():
            try:
                self.record = _checked(json.loads(read_text(path, _LONGEST)))
            except (ValueError, RecursionError):
                raise NotationError(
                    f"{path} is damaged; mend it, or move it away to start afresh"
                ) from None

    @property
    def rules(self) -> Rules | None:
        """Those of the game on the table, if there is one."""
        game = self._game_in(self.record)
        return game.state.rules if game else None

    def open_with(self, game: Game, save_path: str | None) -> None:
        """Put the game on the table, unless it is under way there. A save is kept up to date."""
        kept = self._game_in(self.record)
        if (
            kept is None
            or kept.start != game.start
            or (save_path and kept.to_code() != game.to_code())
        ):
            self.record["previous"] = self.record.get("game")
            self.record["game"] = {"snapshot": snapshot_of(Session(game))}
        if save_path is not None:
            self._save = os.path.abspath(save_path), game
            self.record["game"]["file"] = self._save[0]

    def keep(self, record: object) -> None:
        """Requests can overtake each other, so the later stamp wins."""
        record = _checked(record)
        with self._lock:
            if record.get("stamp", 0) < self.record.get("stamp", 0):
                return
            self.record = record
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(record))
            if self._save and (game := self._game_in(record)):
                path, saved = self._save
                if record["game"].get("file") == path and game.start == saved.start:
                    game.tags.update({**saved.tags, **game.tags})
                    game.save(path)

    @staticmethod
    def _game_in(record: Mapping[str, Any]) -> Game | None:
        try:
            return game_of(record["game"]["snapshot"] or {})
        except (ValueError, TypeError, KeyError):
            return None


def _checked(record: object) -> dict[str, Any]:
    if not (isinstance(record, dict) and isinstance(record.get("stamp", 0), int)):
        raise InvalidValueError("not the page's record")
    return record
