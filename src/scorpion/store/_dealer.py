"""Opens, deals and copies one player's games for a session. It writes no game."""

from __future__ import annotations

import contextlib
import datetime
import secrets

from .._play._game import Game, moves_held
from .._values._checks import quoted
from .._values._deal import Deal
from .._values._errors import HistoryError, NoWinnableDealError
from .._values._language import tr
from .._values._rules import SCORPION, Rules
from ..session._dealer import Dealer, as_date
from ..session._limits import Limits, SwitchedOffError
from ..session._record import GameRecord
from ..session._timer import Timer
from ..session.protocol import DealKind
from . import _queries
from ._dailies import daily_row, find_own_try
from ._errors import StoreError
from ._players import PlayerId
from ._record import StoredRecord
from ._resources import Resources
from ._rows import GameRow, digest, timer_of

_MAX_COPIES = 20  # Each copy of a deal that is compared with a link must be replayed.


class StoreDealer(Dealer):
    def __init__(
        self, resources: Resources, player_id: PlayerId, limits: Limits, *, is_time_reported: bool
    ) -> None:
        super().__init__(limits, resources.clock, resources.verdicts)
        self.resources, self.player_id = resources, player_id
        #: Whether the client reports the time played, so that no time is guessed for any game.
        self.is_time_reported = is_time_reported
        #: The player's current game, when ``open`` was called.
        self.current_id: str | None = None
        #: Every game that the session has held, by its id.
        self.records: dict[str, StoredRecord] = {}
        #: Whether the player has asked for a game, which then becomes the current one.
        self.has_dealt = False
        self._first_rules = limits.rules[0] if limits.rules else SCORPION

    def open(self, game_id: str | None) -> StoredRecord | None:
        """Return the game with that id, or else the current game if there is one.

        :raises HistoryError: if the player has no game with that id.
        :raises StoreError: if the game is damaged, or the database cannot be read.
        """
        with self.resources.reading() as db:
            player = _queries.find_player(db, self.player_id.digest)
            self.current_id = player.current_game if player else None
            wanted = self.current_id if game_id is None else game_id
            row = _queries.find_game(db, player.number, wanted) if player and wanted else None
        if row is None and game_id is not None:
            raise HistoryError(f"this player has no game {quoted(game_id)}")
        return row and self._record_of(row)

    def first_game(self) -> GameRecord:
        try:
            record = self.deal("winnable", self._first_rules)
        except NoWinnableDealError:
            record = self.deal("any", self._first_rules)
        record.version = 1  # An unsaved deal has version 0, and a move for one must be stale.
        return record

    def unsaved_game(self) -> GameRecord:
        """Return a deal for the state of a reply that has no game to show."""
        return super().start(Game(Deal.shuffled(self._first_rules)), "any")

    def start(self, game: Game, kind: DealKind) -> StoredRecord:
        self.limits.check_length(moves_held(game))
        record = StoredRecord.start(game.copy(), kind, self.clock)
        record.id = secrets.token_hex(8)
        record.practice = record.has_move or game.number is None
        self.records[record.id], self.has_dealt = record, True
        return record

    def daily(self, date: datetime.date | None, rules: Rules) -> GameRecord:
        date = as_date(date or self.resources.today)
        daily = daily_row(self.resources, date, rules, self.limits.seconds_left)
        if not daily.is_secret:
            self.limits.require_sharing()
        with self.resources.reading() as db:
            player = _queries.find_player(db, self.player_id.digest)
            row = player and find_own_try(db, player.number, daily, self.resources.now())
        unsaved = (record for record in self.records.values() if record.daily == daily)
        if record := self._record_of(row) if row else next(unsaved, None):
            self.has_dealt = True
            return record
        record = self.start(Game(daily.deal_number, rules), "daily")
        record.date, record.daily = date, daily
        if daily.is_secret and record.dealt_at < daily.ends_at:
            record.is_secret = True
            record.timer = Timer(self.clock, unpausable_until=daily.ends_at)
            record.timer.resume_from(record.dealt_at)
        return record

    def find_own(self, game: Game) -> GameRecord | None:
        """A link to a deal goes back to any game of it, and one with moves only to those moves."""
        start, ply = digest(game.start.to_text()), game.ply if moves_held(game) else None
        with self.resources.reading() as db:
            player = _queries.find_player(db, self.player_id.digest)
            if player is None:
                return None
            now = self.resources.now()
            rows = _queries.games_with_start(db, player.number, start, ply, now, _MAX_COPIES)
        for row in rows:
            with contextlib.suppress(ValueError, TypeError, StoreError):  # The game is damaged.
                if ply is None or Game.parse(row.save).moves == game.moves:
                    self.has_dealt = True
                    return self._record_of(row)
        return None

    def record_to_change(self, record: GameRecord) -> GameRecord:
        """A won game never changes, so play continues in a practice copy of it."""
        assert isinstance(record, StoredRecord)
        record.require_no_direct_change()
        if record.win is None:
            return record
        if record.is_secret:
            raise SwitchedOffError(tr("a daily deal that is won cannot change until its day ends"))
        copy = self.start(record.game, "winnable" if record.kind == "daily" else record.kind)
        copy.win, copy.practice, copy.unaided = None, True, False
        return copy

    def _record_of(self, row: GameRow) -> StoredRecord:
        if row.id not in self.records:
            resources = self.resources
            try:
                timer = timer_of(row, self.clock, is_reported=self.is_time_reported)
                game = resources.replays.take(row.save)
            except (ValueError, TypeError) as error:
                name = resources.database.name
                raise StoreError(f"game {row.id} in {name} is damaged") from error
            self.records[row.id] = StoredRecord.from_row(row, game, timer)
        return self.records[row.id]
