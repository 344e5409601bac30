"""What the rows hold. Each record is stored as a JSON list of its fields, so their order is fixed.

=====================  ===========  ===================================================
Folder                 Name         Holds
=====================  ===========  ===================================================
``players``            a key        a ``Player``
``sittings KEY``       a game's id  a session's data
``entries KEY``        a game's id  an ``Entry``
``starts KEY``         a digest     for each game with that start, whether it has a move
``balances KEY``       a digest     a ``Balance``
``daily DATE RULES``   a key        a ``DailyTry``
``daily deals``        DATE RULES   the deal's number
=====================  ===========  ===================================================

A player's key is a digest of the name, so what outlasts a deletion names nobody.
"""

from __future__ import annotations

from typing import NamedTuple

from ..session._fields import Data
from ..session.protocol import DealKind


class Player(NamedTuple):
    #: The id of the current game.
    current: str | None
    #: The highest that any of the player's games has had.
    version: int
    #: The highest ``Origin.order`` so far.
    order: float
    settings: Data
    #: Whether the record of release 1.1's page has been taken in.
    has_old_record: bool


class Origin(NamedTuple):
    """What a store knows of a game beyond its session."""

    #: Games sort by this into the order of dealing. It is the wall time, but it always rises.
    order: float
    is_practice: bool
    #: Whether a win could be on the leaderboard.
    may_rank: bool


class Entry(NamedTuple):
    """A game in brief, so that lists and statistics need not replay it. It starts as ``Origin``."""

    order: float
    is_practice: bool
    may_rank: bool
    id: str
    rules: str
    kind: DealKind
    date: str | None
    has_move: bool
    moves: int
    won: bool
    won_on_its_day: bool
    seconds: float
    unaided: bool

    @property
    def origin(self) -> Origin:
        return Origin(self.order, self.is_practice, self.may_rank)


class Balance(NamedTuple):
    """Totals from release 1.1's page, which did not keep the games behind them."""

    rules: str
    played: int
    won: int
    streak: int
    best_streak: int
    best_seconds: float | None


class DailyTry(NamedTuple):
    """A player's game for one day and rules. It outlasts the game, so no second try ranks."""

    game: str
    #: The fields of a ``Placing``, if the game is on the board.
    placing: Data | None
