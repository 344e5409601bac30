"""The record of one game: its moves, its clock and its counts."""

from __future__ import annotations

import contextvars
import datetime
import re
from typing import NamedTuple, TypeVar, get_args

import attrs

from .._play._game import Game
from .._values._errors import InvalidValueError, NotationError, ScorpionError
from .._values._language import tr
from ._fields import MAX_NUMBER, Data, Fields
from ._timer import Clock, Timer
from .protocol import DealKind

_FORMAT = 1
_Record = TypeVar("_Record", bound="GameRecord")

#: Whether the request that is being answered would rather be refused than get aid.
stays_unaided = contextvars.ContextVar("stays_unaided", default=False)


class WouldAidError(ScorpionError):
    """The request has ``stay_unaided``, and would have made the game aided."""


class Listing(NamedTuple):
    """What a store says about a game. The defaults are for a game that is in no store."""

    id: str | None = None
    #: Whether the statistics leave the game out.
    practice: bool = False
    #: Whether the game is a secret daily deal whose day has not ended.
    is_secret: bool = False


class Win(NamedTuple):
    """The first time that a game was won. Undoing moves afterwards does not take the win away."""

    ply: int
    wall_time: float


@attrs.define(eq=False, kw_only=True)
class GameRecord:
    """Everything that a session knows about its game."""

    game: Game
    kind: DealKind
    #: The day of a daily deal.
    date: datetime.date | None = None
    #: The wall time at which the game was dealt.
    dealt_at: float
    timer: Timer
    version: int = 0
    undos: int = 0
    hints: int = 0
    unaided: bool = True
    win: Win | None = None

    @classmethod
    def start(cls: type[_Record], game: Game, kind: DealKind, clock: Clock) -> _Record:
        """Return a new record, which continues from any time and counts in the game's tags."""
        undos, hints = _count_in_tag(game, "Undos"), _count_in_tag(game, "Hints")
        record = cls(
            game=game,
            kind=kind,
            dealt_at=float(clock.wall()),
            timer=Timer(clock, float(_count_in_tag(game, "Seconds"))),
            undos=undos,
            hints=hints,
            unaided=not (undos or hints or game.can_redo or "Aided" in game.tags),
        )
        record._record_any_win()
        return record

    @property
    def listing(self) -> Listing:
        return Listing()

    def replay(self) -> Game:
        """Return a copy of the game, with the moves made that a replay of it shows."""
        return self.game.copy()

    @property
    def was_dealt_winnable(self) -> bool:
        is_winnable_kind = self.kind in ("winnable", "easy", "medium", "hard", "daily")
        return is_winnable_kind or self.game.tags.get("Winnable") == "yes"

    @property
    def has_move(self) -> bool:
        """Whether a move has been made, even one that was then undone."""
        return self.game.can_undo or self.game.can_redo

    def record_change(self) -> None:
        """Update the version, the win and the timer after the game has changed."""
        self.version += 1
        self._record_any_win()
        if self.win is not None:
            self.timer.stop()
        elif self.game.is_over:
            self.timer.pause()
        else:
            self.timer.start()

    def record_presence(self) -> None:
        """Restart the paused clock of a game under way, because a player is playing it."""
        if self.has_move and self.win is None and not self.game.is_over:
            self.timer.start()

    def record_aid(self) -> None:
        """Mark the game as aided, unless it is won. Call this before the aid changes anything."""
        if self.win is None and self.unaided:
            if stays_unaided.get():
                raise WouldAidError(tr("that would mark this game as aided"))
            self.unaided = False

    def _record_any_win(self) -> None:
        if self.win is None and self.game.is_won:
            self.win = Win(self.game.ply, float(self.timer.clock.wall()))

    def tagged_game(self) -> Game:
        game = self.game.copy()
        counts = {"Seconds": int(self.timer.seconds), "Undos": self.undos, "Hints": self.hints}
        game.tags.update({tag: str(count) for tag, count in counts.items() if count})
        if not (self.unaided or self.undos or self.hints):
            game.tags["Aided"] = "yes"
        if self.was_dealt_winnable:
            game.tags["Winnable"] = "yes"
        return game

    def to_data(self) -> Data:
        seconds, running_at = self.timer.snapshot()
        # A count that was read at its limit and then grew must still be readable.
        return {
            "format": _FORMAT,
            "game": self.game.to_text(),
            "kind": self.kind,
            "date": self.date and self.date.isoformat(),
            "dealt_at": self.dealt_at,
            "seconds": min(seconds, MAX_NUMBER),
            "running_at": running_at,
            "version": min(self.version, MAX_NUMBER),
            "undos": min(self.undos, MAX_NUMBER),
            "hints": min(self.hints, MAX_NUMBER),
            "unaided": self.unaided,
            "win": self.win and self.win._asdict(),
        }

    @classmethod
    def from_data(cls, data: object, clock: Clock) -> GameRecord:
        try:
            return cls._read(Fields(data, "it"), clock)
        except InvalidValueError as error:
            raise NotationError(f"the data is not a session: {error}") from None

    @classmethod
    def _read(cls, fields: Fields, clock: Clock) -> GameRecord:
        fields.check_format(_FORMAT)
        timer = Timer(clock, fields.seconds("seconds"))
        if fields.has("running_at"):
            timer.resume_from(fields.timestamp("running_at"))
        win = fields.part("win") if fields.has("win") else None
        return cls(
            game=Game.parse(fields.required("game", str)),
            kind=fields.choice("kind", get_args(DealKind)),
            date=fields.date(),
            dealt_at=fields.timestamp("dealt_at"),
            timer=timer,
            version=fields.count("version"),
            undos=fields.count("undos"),
            hints=fields.count("hints"),
            unaided=fields.required("unaided", bool),
            win=Win(win.count("ply"), win.timestamp("wall_time")) if win else None,
        )


def _count_in_tag(game: Game, tag: str) -> int:
    text = game.tags.get(tag, "")
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0
