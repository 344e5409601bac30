"""What a player may do with a game."""

from __future__ import annotations

import datetime
import time
from collections.abc import Callable

from .._play._events import Event
from .._play._game import Game, as_game
from .._play._position_base import position_of
from .._play._state import GameState
from .._play._view import View
from .._values._deal import Deal
from .._values._moves import Move
from .._values._rules import Rules, as_rules
from ..bots import Hint, hint
from ..coach import Odds, Review, review, safe_hint
from ..coach._odds import estimate_odds
from ..solver import TurningPoint, Verdict, last_winnable, solve, winnable_deal
from ..solver._visible_losses import DEAD_END_POSITIONS
from ._dealer import House, Options
from ._endings import are_plain, sure_ending
from ._notices import Notice, notice_for
from ._solution import solution_of
from .protocol import DealChoice


class Actions:
    """``Session`` without its JSON."""

    def __init__(
        self,
        game: Game | Deal | GameState | int | None = None,
        *,
        peeking: bool = True,
        sharing: bool = True,
        timeout: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._house = House(Options(peeking, sharing, timeout, clock))
        if game is None:
            self._sitting = self._house.seat(Game(winnable_deal()), "winnable")
        else:
            self.load(Game(game) if isinstance(game, int | str) else game)

    @property
    def game(self) -> Game:
        """The game. It knows the hidden cards; change it only through the session."""
        return self._sitting.game

    @property
    def game_id(self) -> str | None:
        """The game's id in the :class:`~scorpion.store.Store` that the session came from."""
        return self._sitting.id

    @property
    def view(self) -> View:
        """What the player sees now."""
        return self.game.state.view()

    @property
    def version(self) -> int:
        """A number that rises with each change to the game, to tell a late answer by."""
        return self._sitting.version

    @property
    def seconds(self) -> float:
        """The time played. It runs from a move until none is left, and is final at the win."""
        return self._sitting.watch.seconds

    @property
    def undos(self) -> int:
        """How many times the player has gone back in this game."""
        return self._sitting.undos

    @property
    def hints(self) -> int:
        """How many hints the player has had in this game."""
        return self._sitting.hints

    @property
    def unaided(self) -> bool:
        """False for good after any step back, hint, odds or peek that comes before the win.

        :meth:`finish` is an aid too, unless the ending is plain.
        """
        return self._sitting.unaided

    @property
    def _timeout(self) -> float | None:
        return self._house.options.timeout

    def pause(self) -> None:
        """Stop the clock until the next change to the game."""
        self._sitting.watch.stop()

    def tagged_game(self) -> Game:
        """A copy of the game to save, with the time, the counts and any aid in its tags.

        A session that starts from it takes them up again.
        """
        return self._sitting.tagged_game()

    def new_game(
        self,
        deal: DealChoice | Deal | GameState | int = "winnable",
        rules: Rules | str | None = None,
        *,
        date: datetime.date | None = None,
    ) -> None:
        """Deal another game, by default under the same rules.

        :param deal: ``"winnable"``, ``"easy"``, ``"medium"``, ``"hard"``, ``"any"``, ``"daily"``,
            a deal number, a :class:`~scorpion.Deal` or a position. A daily or a number needs
            sharing. A number may be text, though a type checker then takes it for a misspelt kind.
        :param date: the day of a daily deal; today by default.
        """
        if isinstance(deal, Deal | GameState):
            game = Game(deal, rules)
            self._sitting = self._house.seat(game, "numbered" if game.number else "loaded")
            return
        rules = self.game.state.rules if rules is None else as_rules(rules)
        self._sitting = self._house.deal(deal, rules, date)

    def load(self, game: Game | Deal | GameState) -> None:
        """Take up another game, or start one from a deal or a position."""
        self._sitting = self._house.seat(as_game(game), "loaded")

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Make a move, or the move that text such as ``"9h"`` means, and give its events.

        :raises IllegalMoveError: if it is not legal, and then nothing changes.
        """
        events = self.game.state.events(move)
        self.game.play(move)
        self._changed()
        return events

    def undo(self) -> None:
        """Take back the last move, or raise :class:`~scorpion.HistoryError`."""
        self.game.undo()
        self._sitting.undos += 1
        self._sitting.note_aid()
        self._changed()

    def redo(self) -> tuple[Event, ...]:
        """Make the last undone move again and give its events, or raise as :meth:`undo` does."""
        before = self.game.state
        events = before.events(self.game.redo())
        self._changed()
        return events

    def go_to(self, ply: int) -> None:
        """Step to a point of the game; 0 restarts it. Going back is an aid, but not an undo."""
        before = self.game.ply
        self.game.go_to(ply)
        if self.game.ply < before:
            self._sitting.note_aid()
        self._changed()

    def notice(self, *, max_positions: int = DEAD_END_POSITIONS) -> Notice | None:
        """Whether the game is won, stuck or plainly lost.

        :param max_positions: the budget for spotting a dead end.
        """
        return notice_for(self.game, max_positions, self._timeout)

    def hint(self, *, safe: bool = False) -> Hint:
        """A fair hint, or one that keeps the game winnable, which needs peeking."""
        if safe:
            self._peek()
            found = safe_hint(self.game.state, timeout=self._timeout)
        else:
            self._sitting.note_aid()
            found = hint(self.view, timeout=self._timeout)
        self._sitting.hints += found.move is not None
        return found

    def odds(self) -> Odds:
        """The player's chances, from what the player can see.

        If the session dealt the game as winnable, graded or daily, the player knows that too: they
        are then as :func:`~scorpion.coach.odds_given_winnable` gives them.
        """
        return self._odds_in(self.game)

    def _odds_in(self, game: Game) -> Odds:
        """The game is this one, or a copy of it that has gone back."""
        self._sitting.note_aid()
        known_winnable = game if self._sitting.was_dealt_winnable else None
        findings = self._house.options.findings
        return estimate_odds(game.state.view(), known_winnable, findings, timeout=self._timeout)

    def finish(self) -> tuple[Move, ...]:
        """Play out a win that needs no luck, and give its moves; none if there is no such win.

        It looks for one once the hidden cards can lie in at most 24 ways, as four do. It is no aid
        if the ending is *plain*: each move only puts a run in suit on its parent.
        """
        moves = tuple(sure_ending(self.game.state, self._timeout))
        if not are_plain(position_of(self.game.state), moves):
            self._sitting.note_aid()
        for move in moves:
            self.play(move)
        return moves

    def solution(self) -> Game | None:
        """A win from the last position known to have one, or ``None``. It needs peeking.

        It is a copy of the game, gone back to that position, with the winning moves to ``redo``.
        The session's own game stays as it is.
        """
        self._peek()
        return solution_of(self.game, self._timeout)

    def verdict(self) -> Verdict:
        """Whether the game can still be won. It needs peeking."""
        self._peek()
        return solve(self.game.state, timeout=self._timeout).verdict

    def take_back(self) -> TurningPoint | None:
        """Go back to where the game could last be won, if that is found. It needs peeking."""
        self._peek()
        point = last_winnable(self.game, timeout=self._timeout)
        if point is not None and point.move is not None:
            self._sitting.undos += 1
            self.go_to(point.ply)
        return point

    def review(self) -> Review:
        """A judgement of each move so far. It needs peeking."""
        self._peek()
        return review(self.game, timeout=self._timeout)

    def _peek(self) -> None:
        self._house.need_peeking()
        self._sitting.note_aid()

    def _changed(self) -> None:
        self._sitting.note_change(self._house.next_version())
