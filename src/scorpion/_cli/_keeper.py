"""Keeping the terminal's game in the store, and playing on if that fails."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .._play._game import Game
from .._values._errors import HistoryError, ScorpionError
from ..session import Session
from ..store import KeptGame, Store, StoreError
from ..store._local import LOCAL_PLAYER
from ._saving import open_store, take_up
from ._terminal import explain, fitted, note


class Keeper:
    def __init__(self) -> None:
        self._game_id: str | None = None
        self._latest: Session | None = None
        try:
            self._store = open_store()
        except (ScorpionError, OSError) as error:
            self._give_up(error)

    @contextlib.contextmanager
    def session(self) -> Iterator[Session]:
        """The game on this table, as it is now. What the block does to it is kept."""
        with contextlib.ExitStack() as block:
            try:
                opened = block.enter_context(self._open())
            except (StoreError, HistoryError) as error:  # The game may have been deleted.
                self._give_up(error)
                opened = block.enter_context(self._open())
            yield opened
            try:
                block.close()
            except StoreError as error:
                self._latest = opened
                self._give_up(error)
            else:
                self._latest, self._game_id = opened, opened.game_id

    def take_up(self, game: Game, *, may_resume: bool) -> None:
        try:
            self._game_id = take_up(self._store, game, may_resume=may_resume)
        except StoreError as error:
            self._give_up(error)
            self._game_id = take_up(self._store, game, may_resume=False)

    def games(self) -> list[KeptGame]:
        return self._store.games(LOCAL_PLAYER)

    def resume(self, game_id: str) -> None:
        self._store.handle(LOCAL_PLAYER, {"do": "resume", "game": game_id})
        self._game_id = game_id

    def _open(self) -> contextlib.AbstractContextManager[Session]:
        return self._store.session(LOCAL_PLAYER, game=self._game_id)

    def _give_up(self, error: Exception) -> None:
        advice = "You can play on, but only `save FILE` will keep a game."
        note(fitted(f"Warning: {explain(error)}. {advice}"))
        self._store, self._game_id = Store(timeout=None), None
        if self._latest is not None:
            self._game_id = take_up(self._store, self._latest.tagged_game(), may_resume=False)
