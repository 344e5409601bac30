"""Saves the local player's games: automatically in the store, and on request in a file.

The terminal game and the local web page share one store.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

from .._play._game import Game
from .._text._files import read_text, write_atomically
from .._text._saves import MAX_SAVE_LENGTH
from .._values._errors import HistoryError, InvalidValueError, ScorpionError
from ..session import Session
from ..session._requests import resume_own
from ..store import KeptGame, Store, StoreError
from ..store._local import LOCAL_PLAYER, open_local_store
from ..store._old_record import MAX_OLD_RECORD_LENGTH, import_old_record
from ..store._store import resources_of
from ._terminal import describe_error, print_stderr, wrap_to_terminal


def open_store() -> Store:
    """Open the local store, and import the older ``web.json`` if there is one."""
    folder = _state_home() / "scorpion"
    # The XDG specification asks for this mode, which mkdir would not give to missing parents.
    for each in (*reversed(folder.parents), folder):
        if not each.exists():
            each.mkdir(mode=0o700, exist_ok=True)
    store = open_local_store(folder / "games.sqlite")
    old = folder / "web.json"
    if old.exists():
        import_old_record(
            resources_of(store),
            LOCAL_PLAYER,
            str(old),
            lambda: read_text(old, MAX_OLD_RECORD_LENGTH),
        )
    return store


def _state_home() -> Path:
    # The XDG specification says to ignore a relative path.
    xdg = Path(os.environ.get("XDG_STATE_HOME", ""))
    if xdg.is_absolute():
        return xdg
    return Path(os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.local/state"))


def open_deal_or_link(store: Store, game: Game) -> str | None:
    """Go back to the player's own game as a link does, or else start this one. Return its id."""
    with store.session(LOCAL_PLAYER) as session:
        if not resume_own(session, game):
            _start(session, game)
    return session.game_id


def open_save(store: Store, game: Game) -> str | None:
    """Make a saved game the current game, and return its id.

    Only the very same game is resumed, because the file is then rewritten with that game's moves.
    """
    for kept in store.games(LOCAL_PLAYER):
        may_match = kept.rules == game.rules and (kept.won or kept.moves == game.ply)
        if may_match and have_same_moves(kept.game, game):
            store.handle(LOCAL_PLAYER, {"do": "resume", "game": kept.id})
            return kept.id
    return open_as_new(store, game)


def open_as_new(store: Store, game: Game) -> str | None:
    with store.session(LOCAL_PLAYER) as session:
        _start(session, game)
    return session.game_id


def _start(session: Session, game: Game) -> None:
    if game.number is None or game.can_undo or game.can_redo or game.tags:
        session.load(game)
    else:
        session.new_game(cast(int, game.number), game.rules)


def have_same_moves(one: Game, other: Game) -> bool:
    """Return whether two games are equal apart from their tags."""
    return _untagged(one) == _untagged(other)


def _untagged(game: Game) -> Game:
    game = game.copy()
    game.tags.clear()
    return game


class Autosave:
    """Saves the terminal's game in the store. If the store fails, play continues in memory."""

    def __init__(self) -> None:
        self._game_id: str | None = None
        self._latest: Session | None = None
        try:
            self._store = open_store()
        except (ScorpionError, OSError) as error:
            self._fall_back_to_memory(error)

    @contextlib.contextmanager
    def session(self) -> Iterator[Session]:
        """Yield an up-to-date session of the terminal's game, and save it when the block ends."""
        with contextlib.ExitStack() as stack:
            try:
                opened = stack.enter_context(self._open())
            except (StoreError, HistoryError) as error:  # The game may have been deleted.
                self._fall_back_to_memory(error)
                opened = stack.enter_context(self._open())
            yield opened
            try:
                stack.close()
            except StoreError as error:
                self._latest = opened
                self._fall_back_to_memory(error)
            else:
                self._latest, self._game_id = opened, opened.game_id

    def open_game(self, game: Game, open_in: Callable[[Store, Game], str | None]) -> None:
        try:
            self._game_id = open_in(self._store, game)
        except StoreError as error:
            self._fall_back_to_memory(error)
            self._game_id = open_in(self._store, game)

    def games(self) -> list[KeptGame]:
        return self._store.games(LOCAL_PLAYER)

    def resume(self, game_id: str) -> None:
        self._store.handle(LOCAL_PLAYER, {"do": "resume", "game": game_id})
        self._game_id = game_id

    def _open(self) -> contextlib.AbstractContextManager[Session]:
        return self._store.session(LOCAL_PLAYER, game=self._game_id)

    def _fall_back_to_memory(self, error: Exception) -> None:
        advice = "You can play on, but only `save FILE` will keep a game."
        print_stderr(wrap_to_terminal(f"Warning: {describe_error(error)}. {advice}"))
        self._store, self._game_id = open_local_store(None), None
        if self._latest is not None:
            self._game_id = open_as_new(self._store, self._latest.tagged_game())


class SaveFile:
    """A file that is rewritten as the game changes, unless something else has changed the file."""

    def __init__(self, path: str, text: str | None) -> None:
        """``text`` is what was read from the file, or None if the file does not exist yet."""
        self.path, self._text = path, text
        self._game = None if text is None else Game.parse(text)

    def is_at(self, path: str) -> bool:
        return os.path.realpath(path) == os.path.realpath(self.path)

    def is_outdated(self, session: Session) -> bool:
        return self._game is None or not have_same_moves(self._game, session.game)

    def update(self, session: Session) -> None:
        if self.is_outdated(session):
            self.write(session)

    def write(self, session: Session) -> None:
        self._check_unchanged()
        game = session.tagged_game()
        # The file keeps its own tags, even if the game in the store lacks them.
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
            if read_text(self.path, MAX_SAVE_LENGTH) != self._text:
                raise InvalidValueError(
                    f"something else has changed {self.path}, so it is left as it is"
                )
