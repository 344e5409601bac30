"""A game with its clock and counts, and what a player may do with it."""

from __future__ import annotations

import copy
import datetime
import re
import time
from collections.abc import Callable

from .._play import Event, Game, Status, View
from .._values import (
    Deal,
    DealError,
    Move,
    Rules,
    ScorpionError,
    as_rules,
    checked_seconds,
    quoted,
    require,
)
from ..bots import Hint, hint
from ..coach import Level, Odds, Review, daily_deal, graded_deal, odds, review, safe_hint
from ..solver import TurningPoint, Verdict, finishing_moves, last_winnable, solve, winnable_deal
from ..solver._door import DEAD_END_POSITIONS
from ._notices import Notice, notice_for

_TAGS = ("Seconds", "Undos", "Hints")


class SwitchedOffError(ScorpionError):
    """The session's host has switched off peeking or sharing, and this needs it."""


class Host:
    """``Session`` without its JSON."""

    def __init__(
        self,
        game: Game | None = None,
        *,
        peeking: bool = True,
        sharing: bool = True,
        timeout: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        checked_seconds(timeout)
        self._peeking, self._sharing, self._timeout, self._clock = peeking, sharing, timeout, clock
        self._version = 0
        self._sit_down(Game(winnable_deal()) if game is None else game)

    def _sit_down(self, game: Game) -> None:
        require(game, Game, "a Game")
        self._game = game
        self._since: float | None = None  # When the clock was last started, if it is running.
        counts = [game.tags.get(tag, "") for tag in _TAGS]
        seconds, self._undos, self._hints = (
            int(n) if re.fullmatch("[0-9]{1,9}", n) else 0 for n in counts
        )
        self._seconds = float(seconds)
        self._version += 1

    @property
    def game(self) -> Game:
        """The game. It knows the hidden cards; change it only through the session."""
        return self._game

    @property
    def view(self) -> View:
        """What the player sees now."""
        return self._game.state.view()

    @property
    def version(self) -> int:
        """A number that rises with each change to the game, to tell a late answer by."""
        return self._version

    @property
    def seconds(self) -> float:
        """The time played. The clock starts with a move, and stops when no move is left."""
        return self._seconds + (0 if self._since is None else self._clock() - self._since)

    @property
    def undos(self) -> int:
        """How many times the player has gone back in this game."""
        return self._undos

    @property
    def hints(self) -> int:
        """How many hints the player has had in this game."""
        return self._hints

    def pause(self) -> None:
        """Stop the clock until the next change to the game."""
        self._seconds, self._since = self.seconds, None

    def tagged_game(self) -> Game:
        """A copy of the game to save, with the time and counts in its tags.

        A session that starts from it takes them up again.
        """
        game = copy.copy(self._game)
        for tag, count in zip(_TAGS, (int(self.seconds), self._undos, self._hints), strict=True):
            if count:
                game.tags[tag] = str(count)
        return game

    def new_game(
        self,
        deal: int | str = "winnable",
        rules: Rules | str | None = None,
        *,
        date: datetime.date | None = None,
    ) -> None:
        """Deal another game, by default under the same rules.

        :param deal: ``"winnable"``, ``"easy"``, ``"medium"``, ``"hard"``, ``"any"``, ``"daily"``
            or a deal number. The last two need sharing.
        :param date: the day of a daily deal; today by default.
        """
        rules = self._game.state.rules if rules is None else as_rules(rules)
        kind = deal.strip().lower() if isinstance(deal, str) else deal
        if kind == "winnable":
            dealt = winnable_deal(rules, timeout=self._timeout)
        elif kind == "any":
            dealt = Deal.shuffled(rules)
        elif kind in tuple(Level):
            dealt = graded_deal(str(kind), rules, timeout=self._timeout)
        elif isinstance(kind, str) and kind.isalpha() and kind != "daily":
            raise DealError(
                f"{quoted(deal)} is not a kind of deal; use winnable, easy, medium, hard, any, "
                "daily or a number"
            )
        else:
            self._need_sharing()
            dealt = (
                daily_deal(date or datetime.date.today(), rules)
                if kind == "daily"
                else Deal.numbered(deal, rules)
            )
        self._sit_down(Game(dealt))

    def load(self, game: Game) -> None:
        """Take up another game."""
        self._sit_down(game)

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make a move, and give its events.

        :raises IllegalMoveError: if it is not legal, and then nothing changes.
        """
        events = self._game.state.events(move)
        self._game.play(move)
        self._changed()
        return events

    def undo(self) -> None:
        """Take back the last move, or raise :class:`~scorpion.HistoryError`."""
        self._game.undo()
        self._undos += 1
        self._changed()

    def redo(self) -> tuple[Event, ...]:
        """Make the last undone move again and give its events, or raise as :meth:`undo` does."""
        before = self._game.state
        events = before.events(self._game.redo())
        self._changed()
        return events

    def go_to(self, ply: int) -> None:
        """Step to a point of the game, as in a replay; 0 restarts it. This counts as no undo."""
        self._game.go_to(ply)
        self._changed()

    def notice(self, *, max_positions: int = DEAD_END_POSITIONS) -> Notice | None:
        """Whether the game is won, stuck or plainly lost.

        :param max_positions: the budget for spotting a dead end.
        """
        return notice_for(self._game, max_positions, self._timeout)

    def hint(self, *, safe: bool = False) -> Hint:
        """A fair hint, or one that keeps the game winnable, which needs peeking."""
        if safe:
            self._need_peeking()
        found = (
            safe_hint(self._game.state, timeout=self._timeout)
            if safe
            else hint(self.view, timeout=self._timeout)
        )
        self._hints += found.move is not None
        return found

    def odds(self) -> Odds:
        """The player's chances, from what the player can see."""
        return odds(self.view, timeout=self._timeout)

    def finish(self) -> tuple[Move, ...]:
        """Play out a win that needs no luck, and give its moves; none if there is no such win."""
        moves = finishing_moves(self.view, timeout=self._timeout) or ()
        for move in moves:
            self.play(move)
        return moves

    def verdict(self) -> Verdict:
        """Whether the game can still be won. It needs peeking."""
        self._need_peeking()
        return solve(self._game.state, timeout=self._timeout).verdict

    def take_back(self) -> TurningPoint | None:
        """Go back to where the game could last be won, if that is found. It needs peeking."""
        self._need_peeking()
        point = last_winnable(self._game, timeout=self._timeout)
        if point is not None and point.move is not None:
            self._undos += 1
            self.go_to(point.ply)
        return point

    def review(self) -> Review:
        """A judgement of each move so far. It needs peeking."""
        self._need_peeking()
        return review(self._game, timeout=self._timeout)

    def _changed(self) -> None:
        self._version += 1
        self.pause()
        if self._game.state.status is Status.PLAYING:
            self._since = self._clock()

    def _need_peeking(self) -> None:
        if not self._peeking:
            raise SwitchedOffError("that looks at the hidden cards, which is switched off here")

    def _need_sharing(self) -> None:
        if not self._sharing:
            raise SwitchedOffError("that gives the deal away, which is switched off here")
