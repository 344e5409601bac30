"""The store that the terminal and the local page share."""

from __future__ import annotations

import copy
import os
from pathlib import Path
from typing import cast

from .._play._game import Game
from .._text._files import read_text
from ..store import Store
from ..store._local import LOCAL_PLAYER, LOCAL_TIMEOUT
from ..store._old_record import LONGEST_OLD_RECORD, take_in_old_record
from ..store._store import policy_of


def open_store() -> Store:
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(home or os.path.expanduser("~/.local/state")) / "scorpion"
    folder.mkdir(parents=True, exist_ok=True)
    store = Store(
        folder / "games.sqlite", timeout=LOCAL_TIMEOUT, allow=("export", "import", "delete")
    )
    old = folder / "web.json"
    if old.exists():
        take_in_old_record(
            policy_of(store), LOCAL_PLAYER, str(old), lambda: read_text(old, LONGEST_OLD_RECORD)
        )
    return store


def take_up(store: Store, game: Game, *, may_resume: bool) -> str | None:
    """Make it the current game, and give its id.

    A save of a game that is kept already resumes that, which would otherwise count as left.
    """
    for kept in store.games(LOCAL_PLAYER) if may_resume else ():
        may_be_it = kept.rules == game.state.rules and (kept.won or kept.moves == game.ply)
        if may_be_it and have_same_moves(kept.game, game):
            store.handle(LOCAL_PLAYER, {"do": "resume", "game": kept.id})
            return kept.id
    with store.session(LOCAL_PLAYER) as session:
        if game.number is None or game.can_undo or game.can_redo or game.tags:
            session.load(game)
        else:
            session.new_game(cast(int, game.number), game.state.rules)
    return session.game_id


def have_same_moves(one: Game, other: Game) -> bool:
    """Whether they are equal but for their tags."""
    return _untagged(one) == _untagged(other)


def _untagged(game: Game) -> Game:
    game = copy.copy(game)
    game.tags.clear()
    return game
