"""The rules of Scorpion solitaire and its family: deal, play, undo and win.

Start with ``Game()``, and use its ``legal_moves()``, ``play("9h")`` and ``undo()``. The rest is in
modules that are imported when you first use them:

- ``scorpion.solver.solve(game).verdict`` says whether a game can still be won.
- ``scorpion.bots.hint(game)`` suggests a move.
- ``scorpion.coach`` gives the odds, and reviews a game's moves.
- ``scorpion.render`` draws a position as text or SVG.
- ``scorpion.session`` and ``scorpion.store`` run games for a front end or a server.
"""

import typing as _typing

from ._modules import PUBLIC_NAMES as _PUBLIC_NAMES
from ._modules import import_on_use as _import_on_use
from ._play._card_ids import CardIds
from ._play._events import (
    CardsMoved,
    CardTurnedUp,
    Event,
    GameWon,
    RunBroken,
    RunFinished,
    TailDealt,
)
from ._play._game import Game
from ._play._picker import Picker, Selection
from ._play._position_base import Status
from ._play._state import GameState, apply, legal_moves
from ._play._view import View
from ._text._refusals import Refusal
from ._values._cards import Card, Rank, Suit
from ._values._deal import Deal
from ._values._errors import (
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
from ._values._errors import publish_errors as _publish_errors
from ._values._language import language
from ._values._move_errors import AmbiguousMoveError, Hindrance, IllegalMoveError, Reason
from ._values._moves import Cell, Column, Move, Place, Tail
from ._values._rules import (
    DOUBLE_SCORPION,
    FARMERS_WIFE,
    HOW_THEY_RUN,
    ONE_SUIT,
    SCORPION,
    SCORPION_HEAD,
    SCORPION_II,
    SCORPION_TAIL,
    THREE_BLIND_MICE,
    TRADITIONAL,
    TRIPLE_SCORPION,
    TWO_SUITS,
    VARIANTS,
    WASP,
    WASP_FACE_DOWN,
    WASP_II,
    Build,
    EmptyColumn,
    Rules,
    Runs,
    TailTiming,
)

__version__ = "2.1.0"

__all__ = [
    "DOUBLE_SCORPION",
    "FARMERS_WIFE",
    "HOW_THEY_RUN",
    "ONE_SUIT",
    "SCORPION",
    "SCORPION_HEAD",
    "SCORPION_II",
    "SCORPION_TAIL",
    "THREE_BLIND_MICE",
    "TRADITIONAL",
    "TRIPLE_SCORPION",
    "TWO_SUITS",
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
    "Hindrance",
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
    "language",
    "legal_moves",
]

_publish_errors(__name__)

if _typing.TYPE_CHECKING:
    from . import bots as bots
    from . import coach as coach
    from . import data as data
    from . import gym as gym
    from . import render as render
    from . import session as session
    from . import solver as solver
    from . import store as store
    from . import strategies as strategies
    from . import survey as survey
else:
    __getattr__ = _import_on_use

    def __dir__() -> list[str]:
        return sorted({*globals(), *_PUBLIC_NAMES})
