"""A saved game that follows the game on the table."""

from __future__ import annotations

import contextlib
import os

from .._play._game import Game
from .._text._files import read_text, write_atomically
from .._text._saves import LONGEST_SAVE
from .._values._errors import InvalidValueError
from ..session import Session
from ._saving import have_same_moves


class SaveFile:
    def __init__(self, path: str, text: str | None) -> None:
        """The text is what was read from it, or None for a file that is yet to be made."""
        self.path, self._text = path, text
        self._game = None if text is None else Game.parse(text)

    def is_at(self, path: str) -> bool:
        return os.path.realpath(path) == os.path.realpath(self.path)

    def is_behind(self, session: Session) -> bool:
        return self._game is None or not have_same_moves(self._game, session.game)

    def update(self, session: Session) -> None:
        if self.is_behind(session):
            self.write(session)

    def write(self, session: Session) -> None:
        self._check_unchanged()
        game = session.tagged_game()
        # The file's own tags stay, though the kept game may not have them.
        for name, value in self._game.tags.items() if self._game else ():
            if name not in ("Seconds", "Undos", "Hints"):
                game.tags[name] = value
        text = game.to_text()
        write_atomically(self.path, text)
        self._text, self._game = text, game

    def _check_unchanged(self) -> None:
        if self._text is None and os.path.exists(self.path):
            raise InvalidValueError(f"{self.path} already exists; open it, or choose another name")
        with contextlib.suppress(FileNotFoundError):
            if read_text(self.path, LONGEST_SAVE) != self._text:
                raise InvalidValueError(
                    f"something else has changed {self.path}, so it is left as it is"
                )
