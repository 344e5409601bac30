"""A session on one of a player's games, and saving what that session did.

No lock is held until the save. It checks that each game's version is still the one that was loaded,
and raises ``StaleError`` if it is not. Hints and pauses do not change the version, so they are
merged with whatever else has happened.
"""

from __future__ import annotations

from ..session._endings import plain_ending
from ..session._record import GameRecord
from ..session._session import open_session, record_of
from . import _queries
from ._dealer import StoreDealer
from ._errors import StoreError, logger
from ._record import StoredRecord
from ._writer import GameWriter, stale_error


class StoredSession:
    """``opened`` is the game that the request named or, unless ``is_named``, the current game."""

    def __init__(self, dealer: StoreDealer, opened: GameRecord, *, is_named: bool = False) -> None:
        self._dealer, self._resources = dealer, dealer.resources
        self._opened, self._is_named = opened, is_named
        self._is_resumed = False
        self.session = open_session(opened, dealer)

    def resume(self) -> None:
        """Make the game the player's current game, when the session is saved."""
        self._is_resumed = True

    def save(self, *, was_playing: bool = True) -> None:
        """Write everything that the session did, or else raise and write nothing.

        Unless the client ``was_playing`` the game that it left, that game's clock runs on.
        """
        dealer, active = self._dealer, record_of(self.session)
        for record in dealer.records.values():
            record.require_no_direct_change()
        if not isinstance(active, StoredRecord):
            return
        becomes_current = dealer.has_dealt or self._is_resumed or active.is_changed
        if not (becomes_current or active.needs_saving):
            return
        records = [record for record in dealer.records.values() if not self._is_spare(record)]
        for record in records:
            if record is not active:
                _finish_if_plain(record)
                if was_playing:
                    record.timer.pause()
        rows = {record: record.to_row() for record in records}
        with self._resources.writing() as db:
            writer = GameWriter(self._resources, db, dealer.player_id)
            if becomes_current:
                self._check_nothing_came_between(writer)
            saved = {record: writer.write(record, row) for record, row in rows.items()}
            if becomes_current:
                # A client that reports its time may be one of several, each playing its own game.
                writer.make_current(active.id, pauses_previous=not dealer.is_time_reported)
            writer.finish()
        for record, row in saved.items():
            record.note_saved(row)

    def save_only_aid(self) -> None:
        """Write the aid that the player got, although the session's other changes are dropped."""
        records, player_id = self._dealer.records.values(), self._dealer.player_id
        aided = [record for record in records if record.got_aid and (record.row or record.daily)]
        if not aided:
            return
        try:
            with self._resources.writing() as db:
                has_new_daily = any(record.row is None for record in aided)
                if has_new_daily or _queries.find_player(db, player_id.digest):
                    writer = GameWriter(self._resources, db, player_id)
                    for record in aided:
                        writer.write_aid(record)
                    writer.finish()
        except StoreError as error:
            logger.error("a game could not be marked as aided: %s", error)

    def release(self) -> None:
        """Offer the saved games to the next request. The session must not be used afterwards."""
        for record in self._dealer.records.values():
            if record.row is not None and not record.is_changed:
                self._resources.replays.put(record.row.save, record.game)

    def _is_spare(self, record: StoredRecord) -> bool:
        """Return whether a newcomer's first game was dealt only so that the session had a game."""
        is_left = record is self._opened and record is not record_of(self.session)
        return is_left and record.row is None and not (record.has_move or record.got_aid)

    def _check_nothing_came_between(self, writer: GameWriter) -> None:
        if not self._is_named and writer.current_game != self._dealer.current_id:
            raise stale_error()
        row = self._opened.row if isinstance(self._opened, StoredRecord) else None
        if row and writer.version_of(row.id) != row.version:
            raise stale_error()


def _finish_if_plain(record: GameRecord) -> None:
    if record.win is None:
        for move in plain_ending(record.game.state) or ():
            record.game.play(move)
            record.record_change()
