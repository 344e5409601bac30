"""One game with all that a session knows of it, and that as data."""

from __future__ import annotations

import copy
import datetime
import re
from typing import NamedTuple, get_args

import attrs

from .._play._game import Game
from .._play._position_base import Status
from .._values._checks import require
from .._values._errors import InvalidValueError, NotationError
from ._fields import Data, Fields
from ._stopwatch import Clock, Stopwatch
from .protocol import DealKind

_FORMAT = 1


class Win(NamedTuple):
    """The first time that a game was won. Stepping back afterwards does not take it away."""

    ply: int
    wall_time: float


@attrs.define(eq=False, kw_only=True)
class Sitting:
    game: Game
    kind: DealKind
    #: The day of a daily deal.
    date: datetime.date | None
    #: By wall time.
    dealt_at: float
    watch: Stopwatch
    version: int
    undos: int
    hints: int
    unaided: bool
    win: Win | None = None
    #: Its name in a store.
    id: str | None = None

    @classmethod
    def of(cls, game: Game, kind: DealKind, clock: Clock, version: int) -> Sitting:
        """It takes up the time and the counts in the game's tags."""
        require(game, Game, "a Game")
        undos, hints = _count_in(game, "Undos"), _count_in(game, "Hints")
        watch = Stopwatch(clock, float(_count_in(game, "Seconds")))
        sitting = cls(
            game=game,
            kind=kind,
            date=None,
            dealt_at=watch.wall_time(),
            watch=watch,
            version=version,
            undos=undos,
            hints=hints,
            unaided=not (undos or hints or game.can_redo or "Aided" in game.tags),
        )
        sitting._note_any_win()
        return sitting

    @property
    def was_dealt_winnable(self) -> bool:
        return self.kind in ("winnable", "easy", "medium", "hard", "daily")

    @property
    def has_move(self) -> bool:
        return self.game.can_undo or self.game.can_redo

    def note_change(self, version: int) -> None:
        self.version = version
        self._note_any_win()
        if self.win is None and self.game.state.status is Status.PLAYING:
            self.watch.start()
        else:
            self.watch.stop()

    def note_aid(self) -> None:
        if self.win is None:
            self.unaided = False

    def _note_any_win(self) -> None:
        if self.win is None and self.game.state.status is Status.WON:
            self.win = Win(self.game.ply, self.watch.wall_time())

    def tagged_game(self) -> Game:
        game = copy.copy(self.game)
        counts = {"Seconds": int(self.watch.seconds), "Undos": self.undos, "Hints": self.hints}
        game.tags.update({tag: str(count) for tag, count in counts.items() if count})
        if not (self.unaided or self.undos or self.hints):
            game.tags["Aided"] = "yes"
        return game

    def to_data(self) -> Data:
        return {
            "format": _FORMAT,
            "game": self.game.to_text(),
            "kind": self.kind,
            "date": self.date and self.date.isoformat(),
            "dealt_at": self.dealt_at,
            "seconds": self.watch.seconds,
            "running_at": self.watch.wall_time() if self.watch.is_running else None,
            "version": self.version,
            "undos": self.undos,
            "hints": self.hints,
            "unaided": self.unaided,
            "win": self.win and self.win._asdict(),
        }

    @classmethod
    def from_data(cls, data: object, clock: Clock) -> Sitting:
        try:
            return cls._read(Fields(data, "it"), clock)
        except InvalidValueError as error:
            raise NotationError(f"the data is not a session: {error}") from None

    @classmethod
    def _read(cls, fields: Fields, clock: Clock) -> Sitting:
        fields.check_format(_FORMAT)
        watch = Stopwatch(clock, fields.amount("seconds"))
        if fields.has("running_at"):
            watch.run_on_from(fields.moment("running_at"))
        win = fields.part("win") if fields.has("win") else None
        return cls(
            game=Game.parse(fields.required("game", str)),
            kind=fields.choice("kind", get_args(DealKind)),
            date=fields.date(),
            dealt_at=fields.moment("dealt_at"),
            watch=watch,
            version=fields.count("version"),
            undos=fields.count("undos"),
            hints=fields.count("hints"),
            unaided=fields.required("unaided", bool),
            win=Win(win.count("ply"), win.moment("wall_time")) if win else None,
        )


def _count_in(game: Game, tag: str) -> int:
    text = game.tags.get(tag, "")
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0
