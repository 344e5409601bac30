"""The rows of the tables as named tuples, and converting a game's record to and from its row.

``schema.sql`` says what each column means.
"""

from __future__ import annotations

import datetime
import functools
import hashlib
import re
from typing import NamedTuple, get_args

from .._values._rules import Rules
from ..session._record import GameRecord
from ..session._timer import Clock, Timer
from ..session.protocol import DealKind

GAME_ID = re.compile("[0-9a-f]{16}")
#: The range of times that a store accepts, which is from the year 1653 to the year 5138.
MIN_TIME, MAX_TIME = -(10**10), 10**11
MAX_SECONDS = 10**10

parse_rules = functools.lru_cache(maxsize=64)(Rules.parse)


class PlayerRow(NamedTuple):
    number: int
    id_digest: str
    id: str | None
    name: str | None
    listed: bool
    current_game: str | None
    last_version: int
    last_order: float
    settings: str


class GameRow(NamedTuple):
    """A row of ``scorpion_games``, without its player."""

    id: str
    rules: str
    kind: DealKind
    date: str | None
    deal_number: str | None
    start_digest: str
    dealt_at: float
    won_at: float | None
    has_move: bool
    moves: int
    seconds: float
    running_at: float | None
    unpausable_until: float | None
    version: int
    undos: int
    hints: int
    unaided: bool
    practice: bool
    save: str
    dealt_order: float = 0.0
    streak_order: float = 0.0
    won_on_its_day: bool = False
    may_rank: bool = False
    board_seconds: float | None = None
    board_whole_seconds: int | None = None

    def is_secret_at(self, now: float) -> bool:
        """Return whether this is a secret daily deal whose day has not ended."""
        return isinstance(self.unpausable_until, float | int) and now < self.unpausable_until


class DailyRow(NamedTuple):
    date: str
    rules: str
    deal_number: str
    is_secret: bool
    ends_at: float


class OldTotals(NamedTuple):
    """A row of ``scorpion_old_totals``, without its player and its digest."""

    rules: str
    played: int
    won: int
    streak: int
    best_streak: int
    best_seconds: float | None


def digest(text: str) -> str:
    """Return the digest by which players and starts are looked up. Stored rows depend on it."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:24]


def new_row(record: GameRecord, game_id: str, *, practice: bool, start: str = "") -> GameRow:
    """Return a row for a record. The columns that depend on other games have their defaults.

    ``start`` is the start's digest if that is known, which saves 4% of a stored move's time.
    """
    game = record.game
    seconds, running_at = record.timer.snapshot()
    return GameRow(
        id=game_id,
        rules=str(game.start.rules),
        kind=record.kind,
        date=record.date.isoformat() if record.date else None,
        deal_number=None if game.number is None else str(game.number),
        start_digest=start or digest(game.start.to_text()),
        dealt_at=record.dealt_at,
        won_at=record.win.wall_time if record.win else None,
        has_move=record.has_move,
        moves=record.win.ply if record.win else game.ply,
        seconds=min(seconds, MAX_SECONDS),
        running_at=running_at,
        unpausable_until=record.timer.unpausable_until,
        version=record.version,
        undos=record.undos,
        hints=record.hints,
        unaided=record.unaided,
        practice=practice,
        save=game.to_text(),
    )


def check_row(row: GameRow) -> None:
    """Raise ``ValueError`` or ``TypeError`` if a column other than ``save`` is damaged."""
    parse_rules(row.rules)
    date_of(row)
    times = (row.dealt_at, row.won_at or 0, row.running_at or 0, row.unpausable_until or 0)
    counts = (row.moves, row.version, row.undos, row.hints)
    if (
        row.kind not in get_args(DealKind)
        or not all(MIN_TIME <= time <= MAX_TIME for time in times)
        or not all(type(count) is int for count in counts)
        or not 0 <= row.seconds <= MAX_SECONDS
    ):
        raise ValueError("a column has an impossible value")


def date_of(row: GameRow) -> datetime.date | None:
    return None if row.date is None else datetime.date.fromisoformat(row.date)


def timer_of(row: GameRow, clock: Clock, *, is_reported: bool = False) -> Timer:
    """Return a row's timer, or raise as ``check_row`` does."""
    check_row(row)
    timer = Timer(clock, row.seconds, row.unpausable_until)
    timer.is_reported = is_reported
    if row.running_at is not None:
        timer.resume_from(row.running_at)
    return timer
