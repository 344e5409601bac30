"""The record of a game in a store, which knows the row that it came from."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from .._play._game import Game, moves_held
from .._values._errors import InvalidValueError
from ..session._record import GameRecord, Listing, Win
from ..session._timer import Timer
from ._rows import DailyRow, GameRow, date_of, new_row


class _Aid(NamedTuple):
    hints: int
    unaided: bool


@attrs.define(eq=False, kw_only=True)
class StoredRecord(GameRecord):
    id: str = ""
    practice: bool = False
    is_secret: bool = False
    #: The row as it was loaded or last saved, or None if the game is new.
    row: GameRow | None = None
    #: The day's deal, if the game is a new daily deal.
    daily: DailyRow | None = None
    #: The hints and the mark that are already saved, or that the game came with.
    saved_aid: _Aid = attrs.field(init=False)
    _after_last_change: Game = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.saved_aid = _Aid(self.hints, self.unaided)
        self._after_last_change = self.game.copy()

    @classmethod
    def from_row(cls, row: GameRow, game: Game, timer: Timer) -> StoredRecord:
        """Return the record of a row whose ``save`` has been replayed as ``game``."""
        return cls(
            game=game,
            kind=row.kind,
            date=date_of(row),
            dealt_at=row.dealt_at,
            timer=timer,
            version=row.version,
            undos=row.undos,
            hints=row.hints,
            unaided=bool(row.unaided),
            win=None if row.won_at is None else Win(row.moves, row.won_at),
            id=row.id,
            practice=bool(row.practice),
            is_secret=row.is_secret_at(timer.clock.wall()),
            row=row,
        )

    def to_row(self) -> GameRow:
        start = self.row.start_digest if self.row else ""
        return new_row(self, self.id, practice=self.practice, start=start)

    @property
    def listing(self) -> Listing:
        return Listing(self.id, self.practice, self.is_secret)

    def replay(self) -> Game:
        """Earlier releases let a player undo a win, which left the win as moves to redo."""
        whole = self.game.copy()
        whole.go_to(moves_held(whole))
        return whole if self.win and whole.is_won else self.game.copy()

    def record_change(self) -> None:
        super().record_change()
        self._after_last_change = self.game.copy()

    def require_no_direct_change(self) -> None:
        if self.game != self._after_last_change:
            raise InvalidValueError(
                "session.game was changed directly, so nothing was saved; use the session's own "
                "methods, such as session.play(move), or change session.game.copy()"
            )

    @property
    def is_changed(self) -> bool:
        return self.row is None or self.version != self.row.version

    @property
    def got_aid(self) -> bool:
        return (self.hints, self.unaided) != self.saved_aid

    @property
    def needs_saving(self) -> bool:
        timer, row = self.timer, self.row
        if row is None or self.is_changed or self.got_aid:
            return True
        # Time that is certain is saved once it has been shown, so that it can never be lost.
        has_aged = (timer.is_unpausable or timer.is_reported) and int(timer.seconds) > row.seconds
        return has_aged or timer.is_running != (row.running_at is not None)

    def note_saved(self, saved: GameRow) -> None:
        """Take what the save decided, so that the reply shows it."""
        if self.row is None or self.is_changed or saved.version == self.row.version:
            self.version, self.practice, self.row = saved.version, bool(saved.practice), saved
            self.hints, self.unaided = self.saved_aid = _Aid(saved.hints, bool(saved.unaided))
