"""What the page asks of the library, the same over HTTP and in a Pyodide worker.

Nothing is kept between requests: each carries its game as a *snapshot*, and gets one back. So a
long search runs beside the table, on a copy, and can never change the game that is on it.
"""

from __future__ import annotations

import json
from typing import Any

from .._play import Game
from .._values import Deal, ScorpionError
from ..session import Session

_USUAL_SECONDS = 8
# The odds are asked for after every move, and a hint may be waiting behind them.
_SECONDS = {"odds": 1.5, "new": 60}
_COUNTS = ("seconds", "undos", "hints")


def exchange(text: str) -> str:
    """From ``{"snapshot": ..., "request": ...}`` to a session's reply with the new snapshot."""
    try:
        message = json.loads(text)
        timeout = _SECONDS.get(message["request"]["do"], _USUAL_SECONDS)
        session = Session(game_of(message["snapshot"]), timeout=timeout)
        reply = session.handle(message["request"])
        reply["snapshot"] = snapshot_of(session)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        words = str(error) if isinstance(error, ScorpionError) else "the request cannot be read"
        reply = {"ok": False, "error": {"type": "bad-request", "message": words, "spoken": words}}
    return json.dumps(reply)


def game_of(snapshot: Any) -> Game:
    """With no snapshot, any game will do: the page then asks for a new one, or loads one."""
    if snapshot is None:
        return Game(Deal.numbered(1))
    game = Game.from_code(snapshot["code"])
    game.tags.update({name.capitalize(): str(snapshot[name]) for name in _COUNTS if snapshot[name]})
    return game


def snapshot_of(session: Session) -> dict[str, object]:
    return {
        "code": session.game.to_code(),
        **{name: int(getattr(session, name)) for name in _COUNTS},
    }
