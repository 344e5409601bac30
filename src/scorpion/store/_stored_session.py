"""Loading a player's game into a session, and saving what the session did.

No lock is held in between. The save checks that each game's version is still the one that was
loaded, and raises ``StaleError`` if it is not. Hints and pauses do not change the version, so they
are merged with whatever else has happened.
"""

from __future__ import annotations

import contextlib
import datetime
import secrets

import attrs

from .._play._game import Game, moves_held
from .._values._checks import quoted
from .._values._deal import Deal
from .._values._errors import HistoryError, NoWinnableDealError
from .._values._rules import Rules
from ..session import Session
from ..session._dealer import as_date, deal_game
from ..session._endings import plain_ending
from ..session._record import GameRecord
from ..session._session import open_session, record_of
from ..session._timer import Timer
from ..session.protocol import DealKind
from . import _queries
from ._dailies import daily_row, find_own_try, secrecy_check
from ._database import Transaction
from ._errors import StoreError, logger
from ._players import PlayerId
from ._resources import Resources
from ._rows import DailyRow, GameRow, digest, new_row, record_from_row, timer_of
from ._writer import GameWriter, OpenGame, Progress, stale_error

_MAX_COPIES = 20  # Each copy of a deal that is compared with a link must be replayed.


class StoredSession:
    """A session on one of a player's games. It is also the dealer of that session."""

    def __init__(
        self, resources: Resources, player_id: PlayerId, *, is_time_reported: bool = False
    ) -> None:
        """Start with an unsaved deal, until ``load`` or ``deal_first_game`` replaces it."""
        self._resources, self._player_id = resources, player_id
        #: Whether the client reports the time played, so that no time is guessed for any game.
        self._is_time_reported = is_time_reported
        self._games: dict[str | None, OpenGame] = {}
        self._opened: OpenGame | None = None
        #: The player's current game at the time of loading.
        self._current_id: str | None = None
        self._was_game_named = self._has_dealt = self._is_resumed = False
        self._session: Session | None = None

    @property
    def session(self) -> Session:
        if self._session is None:
            deal = Deal.shuffled(self._resources.first_rules)
            self._open(GameRecord.start(Game(deal), "any", self._resources.limits.clock))
        assert self._session is not None
        return self._session

    def load(self, game_id: str | None) -> bool:
        """Load the game with that id, or else the current game. Return False if there is none.

        :raises HistoryError: if the player has no game with that id.
        :raises StoreError: if the game is damaged, or the database cannot be read.
        """
        with self._resources.reading() as db:
            player = _queries.find_player(db, self._player_id.digest)
            self._current_id = player.current_game if player else None
            wanted = self._current_id if game_id is None else game_id
            row = _queries.find_game(db, player.number, wanted) if player and wanted else None
            is_secret = self._is_secret(db, row)
        if row is None:
            if game_id is not None:
                raise HistoryError(f"this player has no game {quoted(game_id)}")
            return False
        self._opened = self._track(row, is_secret)
        self._was_game_named = game_id is not None
        self._open(self._opened.record)
        return True

    def deal_first_game(self) -> None:
        limits, rules = self._resources.limits, self._resources.first_rules
        try:
            record = deal_game(self, limits, "winnable", rules)
        except NoWinnableDealError:
            record = deal_game(self, limits, "any", rules)
        record.version = 1
        self._opened = self._games[record.id] = OpenGame(record, None)
        self._open(record)

    @property
    def is_first_game(self) -> bool:
        return self._opened is not None and self._opened.row is None

    def resume(self) -> None:
        """Make the loaded game the player's current game, when the session is saved."""
        self._is_resumed = record_of(self.session).is_current = True

    def start(self, game: Game, kind: DealKind) -> GameRecord:
        record = GameRecord.start(game, kind, self._resources.limits.clock)
        self._resources.limits.check_length(moves_held(game))
        record.id = secrets.token_hex(8)
        record.practice = record.has_move or game.number is None
        self._games[record.id] = OpenGame(record, None)
        self._has_dealt = True
        return record

    def daily(self, date: datetime.date | None, rules: Rules) -> GameRecord:
        date = as_date(date or self._resources.today)
        daily = daily_row(self._resources, date, rules)
        if not daily.is_secret:
            self._resources.limits.require_sharing()
        under_way = self._daily_under_way(daily)
        record = under_way.record if under_way else self._start_daily(daily, date, rules)
        self._has_dealt = record.is_current = True
        return record

    def find_own(self, game: Game) -> GameRecord | None:
        start = digest(game.start.to_text())
        with self._resources.reading() as db:
            player = _queries.find_player(db, self._player_id.digest)
            rows = (
                _queries.games_with_start(db, player.number, start, _MAX_COPIES) if player else []
            )
            is_secret = secrecy_check(db, self._resources.now())
        for row in rows:
            with contextlib.suppress(ValueError, TypeError, StoreError):  # The game is damaged.
                own = Game.parse(row.save)
                own.go_to(moves_held(own))
                if own.moves[: game.ply] == game.moves:
                    record = self._track(row, is_secret(row)).record
                    self._has_dealt = record.is_current = True
                    return record
        return None

    def save(self) -> None:
        """Write everything that the session did, or else raise and write nothing."""
        opened, active = self._opened, record_of(self.session)
        if active.id is None:
            return
        changes_current = self._has_dealt or self._is_resumed or bool(opened and opened.is_changed)
        if not changes_current and not (opened and opened.needs_saving):
            return
        if changes_current:
            self._leave_other_games(active)
        rows = {game: new_row(game.record) for game in self._games.values()}
        with self._resources.writing() as db:
            writer = GameWriter(self._resources, db, self._player_id)
            if changes_current:
                self._check_nothing_came_between(writer)
            saved = {game: writer.write(game, row) for game, row in rows.items()}
            if changes_current:
                writer.make_current(active.id, is_time_reported=self._is_time_reported)
            writer.finish()
        for game, row in saved.items():
            _update_record(game, row)

    def save_only_aid(self) -> None:
        """Write the aid that the player got, although the session's other changes are dropped."""
        aided = [game for game in self._games.values() if game.got_aid]
        unsaved_dailies = {
            game: self._unplayed_row(game) for game in aided if game.row is None and game.daily
        }
        if not unsaved_dailies and not any(game.row for game in aided):
            return
        try:
            with self._resources.writing() as db:
                if _queries.find_player(db, self._player_id.digest) or unsaved_dailies:
                    writer = GameWriter(self._resources, db, self._player_id)
                    for game in aided:
                        writer.write_aid(game, unsaved_dailies.get(game))
                    writer.finish()
        except StoreError as error:
            logger.error("a game could not be marked as aided: %s", error)

    def release(self) -> None:
        """Offer the saved games to the next request. The session must not be used afterwards."""
        for game in self._games.values():
            if game.row is not None and not game.is_changed:
                self._resources.replays.put(game.row.save, game.record.game)

    def _open(self, record: GameRecord) -> None:
        self._session = open_session(record, self._resources.limits, self)

    def _is_secret(self, db: Transaction, row: GameRow | None) -> bool:
        return bool(row and row.date and secrecy_check(db, self._resources.now())(row))

    def _track(self, row: GameRow, is_secret: bool) -> OpenGame:
        """Return the row's game, which is opened only if the session does not hold it yet."""
        if row.id in self._games:
            return self._games[row.id]
        resources = self._resources
        try:
            timer = timer_of(row, resources.limits.clock, is_reported=self._is_time_reported)
            record = record_from_row(row, resources.replays.take(row.save), timer)
        except (ValueError, TypeError) as error:
            raise StoreError(f"game {row.id} in {resources.database.name} is damaged") from error
        record.is_secret = is_secret
        record.is_current = row.id == self._current_id
        self._games[row.id] = OpenGame(record, row)
        return self._games[row.id]

    def _daily_under_way(self, daily: DailyRow) -> OpenGame | None:
        for game in self._games.values():
            if game.daily and (game.daily.date, game.daily.rules) == (daily.date, daily.rules):
                return game
        with self._resources.reading() as db:
            player = _queries.find_player(db, self._player_id.digest)
            row = find_own_try(db, player.number, daily) if player else None
            is_secret = self._is_secret(db, row)
        return None if row is None else self._track(row, is_secret)

    def _start_daily(self, daily: DailyRow, date: datetime.date, rules: Rules) -> GameRecord:
        record = self.start(Game(daily.deal_number, rules), "daily")
        record.date = date
        record.is_secret = bool(daily.is_secret) and record.dealt_at < daily.ends_at
        if record.is_secret:
            record.timer = Timer(self._resources.limits.clock, unpausable_until=daily.ends_at)
            record.timer.start()
        self._games[record.id] = OpenGame(record, None, daily)
        return record

    def _leave_other_games(self, active: GameRecord) -> None:
        """Pause the other games. A new deal first finishes those that have a plain ending."""
        opened = self._opened
        if opened and self.is_first_game and opened.record is not active:
            if not opened.needs_saving:  # It was dealt only so that the session had a game.
                del self._games[opened.record.id]
        if self._has_dealt and self._was_game_named and self._current_id not in self._games:
            self._track_current_game()
        for game in self._games.values():
            record = game.record
            if record is active:
                continue
            if self._has_dealt and record.win is None:
                for move in plain_ending(record.game.state) or ():
                    record.game.play(move)
                    record.record_change()
            record.timer.pause()

    def _track_current_game(self) -> None:
        with self._resources.reading() as db:
            player = _queries.find_player(db, self._player_id.digest)
            row = player and _queries.find_game(db, player.number, self._current_id or "")
        if row:
            # A damaged game must not stop the player from leaving it.
            with contextlib.suppress(StoreError):
                self._track(row, is_secret=False)

    def _check_nothing_came_between(self, writer: GameWriter) -> None:
        opened = self._opened
        if not self._was_game_named and writer.current_game != self._current_id:
            raise stale_error()
        if opened and opened.row and writer.version_of(opened.row.id) != opened.row.version:
            raise stale_error()

    def _unplayed_row(self, game: OpenGame) -> GameRow:
        """Return a new daily deal's row as it was dealt, with the aid that the player got."""
        record = game.record
        unplayed = Game(record.game.number, record.game.start.rules)
        row = new_row(attrs.evolve(record, game=unplayed, win=None, undos=0))
        running_at = None if row.unpausable_until is None else record.dealt_at
        return row._replace(seconds=0.0, running_at=running_at)


def _update_record(game: OpenGame, saved: GameRow) -> None:
    """Give the session's record what the save decided, so that the reply shows it."""
    record = game.record
    if game.row is None or game.is_changed or saved.version == game.row.version:
        record.version, record.practice = saved.version, bool(saved.practice)
        record.hints, record.unaided = saved.hints, bool(saved.unaided)
        game.row, game.before = saved, Progress.of(record)
