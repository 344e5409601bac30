"""The rules of Scorpion solitaire and its family: deal, play, undo and win."""

from ._card_ids import CardIds
from ._cards import Card, Rank, Suit
from ._deal import Deal
from ._errors import (
    DealError,
    HistoryError,
    InvalidValueError,
    MissingExtraError,
    NotationError,
    NoWinnableDealError,
    PositionError,
    RulesError,
    ScorpionError,
)
from ._events import CardsMoved, CardTurnedUp, Event, GameWon, RunBroken, RunFinished, TailDealt
from ._game import Game
from ._move_errors import AmbiguousMoveError, IllegalMoveError, Reason
from ._moves import Cell, Column, Move, Place, Tail
from ._picker import Picker, Selection
from ._refusals import Refusal
from ._rules import Build, EmptyColumn, Rules, Runs, TailTiming
from ._state import GameState, apply, legal_moves
from ._table import Status
from ._variants import (
    DOUBLE_SCORPION,
    FARMERS_WIFE,
    HOW_THEY_RUN,
    SCORPION,
    SCORPION_HEAD,
    SCORPION_II,
    SCORPION_TAIL,
    THREE_BLIND_MICE,
    TRADITIONAL,
    TRIPLE_SCORPION,
    VARIANTS,
    WASP,
    WASP_FACE_DOWN,
    WASP_II,
)
from ._view import View

__version__ = "1.0.0"

__all__ = [
    "DOUBLE_SCORPION",
    "FARMERS_WIFE",
    "HOW_THEY_RUN",
    "SCORPION",
    "SCORPION_HEAD",
    "SCORPION_II",
    "SCORPION_TAIL",
    "THREE_BLIND_MICE",
    "TRADITIONAL",
    "TRIPLE_SCORPION",
    "VARIANTS",
    "WASP",
    "WASP_FACE_DOWN",
    "WASP_II",
    "AmbiguousMoveError",
    "Build",
    "Card",
    "CardIds",
    "CardTurnedUp",
    "CardsMoved",
    "Cell",
    "Column",
    "Deal",
    "DealError",
    "EmptyColumn",
    "Event",
    "Game",
    "GameState",
    "GameWon",
    "HistoryError",
    "IllegalMoveError",
    "InvalidValueError",
    "MissingExtraError",
    "Move",
    "NoWinnableDealError",
    "NotationError",
    "Picker",
    "Place",
    "PositionError",
    "Rank",
    "Reason",
    "Refusal",
    "Rules",
    "RulesError",
    "RunBroken",
    "RunFinished",
    "Runs",
    "ScorpionError",
    "Selection",
    "Status",
    "Suit",
    "Tail",
    "TailDealt",
    "TailTiming",
    "View",
    "apply",
    "legal_moves",
]
