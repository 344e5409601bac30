"""Merging the games that a session has changed into the rows that are stored now."""

from __future__ import annotations

import datetime
from typing import NamedTuple

import attrs

from ..session._record import GameRecord
from . import _queries
from ._dailies import find_own_try
from ._database import Transaction
from ._errors import StaleError
from ._players import PlayerId, lock_player
from ._resources import Resources
from ._rows import DailyRow, GameRow, timer_of

_ORDER_STEP = 0.001


class Progress(NamedTuple):
    """The fields that show whether a game needs saving."""

    version: int
    hints: int
    unaided: bool
    is_running: bool

    @classmethod
    def of(cls, record: GameRecord) -> Progress:
        return cls(record.version, record.hints, record.unaided, record.timer.is_running)


@attrs.define(eq=False)
class OpenGame:
    """A game that the session has held."""

    record: GameRecord
    #: The row that was loaded, or None if the game is new.
    row: GameRow | None
    #: The day's deal, if the game is a new daily deal.
    daily: DailyRow | None = None
    before: Progress = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.before = Progress.of(self.record)

    @property
    def is_changed(self) -> bool:
        return self.record.version != self.before.version

    @property
    def got_aid(self) -> bool:
        record = self.record
        return (record.hints, record.unaided) != (self.before.hints, self.before.unaided)

    @property
    def needs_saving(self) -> bool:
        # Time that is certain is saved once it has been shown, so that it can never be lost.
        timer = self.record.timer
        is_certain = timer.is_unpausable or timer.is_reported
        has_aged = self.row and is_certain and int(timer.seconds) > self.row.seconds
        return bool(has_aged) or Progress.of(self.record) != self.before


class GameWriter:
    """Writes one player's games within a transaction. It never replays or searches a game."""

    def __init__(self, resources: Resources, db: Transaction, player_id: PlayerId) -> None:
        self._resources, self._db = resources, db
        self._player_before = self._player = lock_player(db, player_id)
        self._number = self._player.number
        self._stored: dict[str, GameRow | None] = {}

    @property
    def current_game(self) -> str | None:
        return self._player.current_game

    def version_of(self, game_id: str) -> int | None:
        row = self._find(game_id)
        return row.version if row else None

    def write(self, game: OpenGame, ours: GameRow) -> GameRow:
        """Write a game whose row would now be ``ours``, and return the row that is stored."""
        if game.row is None:
            return self._insert(ours, game.daily)
        stored = self._find(ours.id)
        if stored is None or (game.is_changed and stored.version != game.row.version):
            raise stale_error()
        merged = _with_aid(stored, game)
        if game.is_changed:
            merged = self._with_moves(merged, ours)
        elif stored.version == game.row.version:
            was_paused_meanwhile = stored.running_at is None and game.row.running_at is not None
            merged = merged if was_paused_meanwhile else _with_clock(merged, ours)
        self._update(stored, merged)
        return merged

    def write_aid(self, game: OpenGame, unplayed: GameRow | None) -> None:
        stored = None
        if game.row is not None:
            stored = self._find(game.row.id)
        elif game.daily is not None and unplayed is not None:
            stored = find_own_try(self._db, self._number, game.daily)
            if stored is None:
                self._insert(unplayed, game.daily)
        if stored is not None:
            self._update(stored, _with_aid(stored, game))

    def make_current(self, game_id: str, *, is_time_reported: bool) -> None:
        previous = self.current_game
        if previous is not None and previous != game_id and (row := self._find(previous)):
            self._pause(row, is_time_reported)
        self._player = self._player._replace(current_game=game_id)

    def finish(self) -> None:
        _queries.update_player(self._db, self._player_before, self._player)

    def _find(self, game_id: str) -> GameRow | None:
        if game_id not in self._stored:
            self._stored[game_id] = _queries.find_game(self._db, self._number, game_id)
        return self._stored[game_id]

    def _update(self, stored: GameRow, row: GameRow) -> None:
        _queries.update_game(self._db, self._number, stored, row)
        self._stored[row.id] = row

    def _pause(self, row: GameRow, is_time_reported: bool) -> None:
        try:
            timer = timer_of(row, self._resources.limits.clock, is_reported=is_time_reported)
            timer.pause()
        except (ValueError, TypeError):  # A damaged row must not stop the player from leaving it.
            return
        seconds, running_at = timer.snapshot()
        self._update(row, row._replace(seconds=seconds, running_at=running_at))

    def _insert(self, row: GameRow, daily: DailyRow | None) -> GameRow:
        db, id_digest = self._db, self._player.id_digest
        if daily and find_own_try(db, self._number, daily):
            raise stale_error()
        order = self._next_order(row.dealt_at)
        row = row._replace(
            version=self._next_version(row.version),
            dealt_order=order,
            streak_order=order,
            practice=row.practice or _queries.has_played_start(db, self._number, row),
            may_rank=daily is not None
            and not _queries.has_deleted_try(db, id_digest, daily.date, daily.rules),
        )
        if row.won_at is not None:
            row = self._with_first_win(row, row.won_at)
        _queries.add_games(db, self._number, [row])
        self._stored[row.id] = row
        return row

    def _with_moves(self, stored: GameRow, ours: GameRow) -> GameRow:
        row = _with_clock(stored, ours)._replace(
            save=ours.save,
            has_move=ours.has_move,
            moves=ours.moves,
            won_at=ours.won_at,
            undos=ours.undos,
            version=self._next_version(ours.version),
        )
        # The same start may have been played in another game since this one was dealt.
        if row.has_move and not stored.has_move and not row.practice:
            row = row._replace(practice=_queries.has_played_start(self._db, self._number, row))
        if row.won_at is not None and stored.won_at is None:
            row = self._with_first_win(row, row.won_at)
        return row

    def _with_first_win(self, row: GameRow, won_at: float) -> GameRow:
        row = row._replace(streak_order=self._next_order(won_at))
        if row.date is None:
            return row
        daily = _queries.find_daily(self._db, row.date, row.rules)
        day = datetime.date.fromisoformat(row.date)
        if won_at >= (daily.ends_at if daily else self._resources.end_of(day)):
            return row
        row = row._replace(won_on_its_day=True)
        if not row.may_rank:
            return row
        return row._replace(board_seconds=row.seconds, board_whole_seconds=int(row.seconds))

    def _next_version(self, proposed: int) -> int:
        """Return a version above any that this player has used."""
        version = max(proposed, self._player.last_version + 1)
        self._player = self._player._replace(last_version=version)
        return version

    def _next_order(self, time: float) -> float:
        order = max(time, self._player.last_order + _ORDER_STEP)
        self._player = self._player._replace(last_order=order)
        return order


def _with_aid(stored: GameRow, game: OpenGame) -> GameRow:
    """Add the aid that was given in this session to any that was given elsewhere meanwhile."""
    new_hints = game.record.hints - game.before.hints
    return stored._replace(
        hints=stored.hints + new_hints, unaided=bool(stored.unaided and game.record.unaided)
    )


def _with_clock(stored: GameRow, ours: GameRow) -> GameRow:
    return stored._replace(seconds=max(stored.seconds, ours.seconds), running_at=ours.running_at)


def stale_error() -> StaleError:
    return StaleError("the game has changed since this session was opened, so nothing was saved")
