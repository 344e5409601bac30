"""Positions and games as users hold them, with events, card ids and the picker."""

from ._card_ids import CardIds
from ._events import CardsMoved, CardTurnedUp, Event, GameWon, RunBroken, RunFinished, TailDealt
from ._game import Game, as_game
from ._picker import Picker, Selection
from ._position_base import Status, as_move, cleared_of, position_of
from ._state import (
    AnyPosition,
    GameState,
    WholePosition,
    apply,
    as_state,
    as_view,
    legal_moves,
    state_of,
)
from ._view import View, unseen_of, view_of

__all__ = [
    "AnyPosition",
    "CardIds",
    "CardTurnedUp",
    "CardsMoved",
    "Event",
    "Game",
    "GameState",
    "GameWon",
    "Picker",
    "RunBroken",
    "RunFinished",
    "Selection",
    "Status",
    "TailDealt",
    "View",
    "WholePosition",
    "apply",
    "as_game",
    "as_move",
    "as_state",
    "as_view",
    "cleared_of",
    "legal_moves",
    "position_of",
    "state_of",
    "unseen_of",
    "view_of",
]
