"""Merging the games that a session has changed into the rows that are stored now."""

from __future__ import annotations

import datetime

import attrs

from .._play._game import Game
from . import _queries
from ._dailies import find_own_try
from ._database import Transaction
from ._errors import StaleError
from ._players import PlayerId, lock_player
from ._record import StoredRecord
from ._resources import Resources
from ._rows import DailyRow, GameRow, timer_of

_ORDER_STEP = 0.001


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

    def write(self, game: StoredRecord, ours: GameRow) -> GameRow:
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

    def write_aid(self, game: StoredRecord) -> None:
        """Write only a game's aid. A new daily deal is stored as dealt, to carry the mark."""
        if game.row is None and game.daily is not None:
            stored = find_own_try(self._db, self._number, game.daily, game.dealt_at)
            if stored is None:
                self._insert(_unplayed_row(game), game.daily)
        else:
            stored = self._find(game.id)
        if stored is not None:
            self._update(stored, _with_aid(stored, game))

    def make_current(self, game_id: str, *, pauses_previous: bool) -> None:
        previous = self.current_game
        if pauses_previous and previous and previous != game_id and (row := self._find(previous)):
            self._pause(row)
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

    def _pause(self, row: GameRow) -> None:
        try:
            timer = timer_of(row, self._resources.clock)
            timer.pause()
        except (ValueError, TypeError):  # A damaged row must not stop the player from leaving it.
            return
        seconds, running_at = timer.snapshot()
        self._update(row, row._replace(seconds=seconds, running_at=running_at))

    def _insert(self, row: GameRow, daily: DailyRow | None) -> GameRow:
        db, id_digest = self._db, self._player.id_digest
        if daily and find_own_try(db, self._number, daily, row.dealt_at):
            raise stale_error()
        order = self._next_order(row.dealt_at)
        row = row._replace(
            version=self._next_version(row.version),
            dealt_order=order,
            streak_order=order,
            practice=row.practice or self._has_played_start(row),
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
            row = row._replace(practice=self._has_played_start(row))
        if row.won_at is not None and stored.won_at is None:
            row = self._with_first_win(row, row.won_at)
        return row

    def _has_played_start(self, row: GameRow) -> bool:
        now = self._resources.now()
        if row.is_secret_at(now):
            return False
        return _queries.has_played_start(self._db, self._number, row, now)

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


def _with_aid(stored: GameRow, game: StoredRecord) -> GameRow:
    """Add the aid that was given in this session to any that was given elsewhere meanwhile."""
    new_hints = game.hints - game.saved_aid.hints
    return stored._replace(
        hints=stored.hints + new_hints, unaided=bool(stored.unaided and game.unaided)
    )


def _with_clock(stored: GameRow, ours: GameRow) -> GameRow:
    """Take the clock that has counted further. Mixing the two would count some time twice."""
    is_timed_win = ours.won_at is not None and stored.won_at is None and ours.unpausable_until
    if is_timed_win or ours.seconds >= stored.seconds:
        return stored._replace(seconds=ours.seconds, running_at=ours.running_at)
    if ours.running_at is None or stored.running_at is None:
        return stored._replace(running_at=ours.running_at)
    return stored


def _unplayed_row(game: StoredRecord) -> GameRow:
    unplayed = Game(game.game.number, game.game.rules)
    row = attrs.evolve(game, game=unplayed, win=None, undos=0).to_row()
    running_at = None if row.unpausable_until is None else game.dealt_at
    return row._replace(seconds=0.0, running_at=running_at)


def stale_error() -> StaleError:
    return StaleError("the game has changed since this session was opened, so nothing was saved")
