"""Positions and games as users hold them, with events, card ids and the picker."""

from ._card_ids import CardIds
from ._events import CardsMoved, CardTurnedUp, Event, GameWon, RunBroken, RunFinished, TailDealt
from ._game import Game
from ._picker import Picker, Selection
from ._position_base import Status, cleared_of, position_of, require_move
from ._state import GameState, apply, legal_moves, require_state, state_of
from ._view import View, require_view, unseen_of, view_of

__all__ = [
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
    "apply",
    "cleared_of",
    "legal_moves",
    "position_of",
    "require_move",
    "require_state",
    "require_view",
    "state_of",
    "unseen_of",
    "view_of",
]
