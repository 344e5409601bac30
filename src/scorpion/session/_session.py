"""``Session``: one game, and everything that a player can do with it."""

from __future__ import annotations

import datetime
import threading
from collections.abc import Callable
from typing import Any

from .._play._events import Event
from .._play._game import Game, as_game
from .._play._position_base import as_legal_move
from .._play._state import GameState
from .._play._view import View
from .._values._checks import flag, with_usage
from .._values._deal import Deal
from .._values._errors import InvalidValueError
from .._values._moves import Move
from .._values._rules import Rules, as_rules
from ..bots import Hint, hint
from ..coach import Odds, Review, review, safe_hint
from ..coach._odds import estimate_odds
from ..render import svg
from ..solver import TurningPoint, Verdict, last_winnable, solve, winnable_deal
from ..solver._guesses import VerdictCache
from ..solver._visible_losses import DEAD_END_POSITIONS
from ._dealer import Dealer
from ._endings import certain_ending, plain_ending
from ._limits import Limits
from ._notices import Notice, notice_for
from ._record import GameRecord
from ._requests import (
    COMMANDS,
    REFUSALS,
    build_reply,
    in_requested_language,
    read_request,
    refusal_data,
    run_command,
)
from ._timer import Clock
from .protocol import DealChoice, DealKind, Reply


class _Lock:
    """Keeps a search from copying a game in the middle of a change. It is never held for long."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def __reduce__(self) -> tuple[type[_Lock], tuple[()]]:
        return _Lock, ()  # A real lock cannot be copied or pickled.


@with_usage(
    "call Session(), Session(deal) or Session(game), with the options peeking, sharing, timeout "
    'and clock; for other rules, call Session(Game(rules="wasp")), and for a secret or a '
    "database, scorpion.store.Store(path, secret=...)"
)
class Session:
    """One game with what a front end needs around it: undo, hints, the coach, a clock and counts.

    Call its methods, or give :meth:`handle` the JSON from a page. Play in one thread. Any other
    thread may call :meth:`hint`, :meth:`odds`, :meth:`verdict`, :meth:`review` and :meth:`solution`
    meanwhile, and gets the answer for the position at the time of its call.

    >>> session = Session(Game(5))
    >>> session.play("5H")[1].message
    '3♣ turns up in column 1'
    >>> session.handle({"do": "undo"})["state"]["ply"]
    0

    :param game: a game, a deal, a deal's number or a position. The default is a winnable deal of
        Scorpion.
    :param peeking: whether to allow the calls that look at the hidden cards: reviews, verdicts,
        safe hints, solutions and :meth:`take_back`.
    :param sharing: whether to allow what gives the deal away: its number, share codes, saves, and
        deals that are chosen by number or date.
    :param timeout: the most seconds that any one search may take.
    :param clock: a function that returns the wall time in seconds, in place of the system's clocks.
    """

    def __init__(
        self,
        game: Game | Deal | GameState | int | None = None,
        *,
        peeking: bool = True,
        sharing: bool = True,
        timeout: float | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        limits = Limits(peeking=peeking, sharing=sharing, timeout=timeout)
        self._dealer = Dealer(limits, Clock.of(clock), VerdictCache())
        self._lock = _Lock()
        if game is None:
            self._record: GameRecord = self._dealer.start(Game(winnable_deal()), "winnable")
        else:
            start = Game(game) if isinstance(game, int | str) else as_game(game)
            self._record = self._dealer.start(start, "loaded")
        self._record.version = 1

    @property
    def _limits(self) -> Limits:
        return self._dealer.limits

    @property
    def game(self) -> Game:
        """The game, which knows the hidden cards. Change it only through the session."""
        return self._record.game

    @property
    def game_id(self) -> str | None:
        """The game's id, if the session came from a :class:`~scorpion.store.Store`."""
        return self._record.listing.id

    @property
    def view(self) -> View:
        """What the player sees now."""
        return self.game.view()

    @property
    def version(self) -> int:
        """A number that rises with each change to the game. Use it to recognise a late answer."""
        return self._record.version

    @property
    def seconds(self) -> float:
        """The time played. It starts at the first move, and it is final once the game is won."""
        return self._record.timer.seconds

    @property
    def undos(self) -> int:
        """How many times the player has gone back in this game."""
        return self._record.undos

    @property
    def hints(self) -> int:
        """How many hints the player has had in this game."""
        return self._record.hints

    @property
    def unaided(self) -> bool:
        """Whether the player has had no help before winning.

        Going back, a hint, the odds and any look at the hidden cards count as help. So does
        :meth:`finish`, unless the ending is plain.
        """
        return self._record.unaided

    def pause(self) -> None:
        """Stop the clock until the next change to the game."""
        self._record.timer.pause()

    def tagged_game(self) -> Game:
        """Return a copy of the game to save, with the time, the counts and any aid in its tags.

        A session that starts from the copy continues with the same time, counts and odds.
        """
        return self._record.tagged_game()

    def new_game(
        self,
        deal: DealChoice | Deal | GameState | int = "winnable",
        rules: Rules | str | None = None,
        *,
        date: datetime.date | None = None,
    ) -> None:
        """Deal another game.

        :param deal: ``"winnable"``, ``"easy"``, ``"medium"``, ``"hard"``, ``"any"``, ``"daily"``,
            a deal number, a :class:`~scorpion.Deal` or a position. A number may also be text,
            although a type checker then takes it for a misspelt kind.
        :param rules: the rules to deal for; by default, those of the current game.
        :param date: the day of a daily deal; by default, today.
        :raises SwitchedOffError: for a number or a public daily deal, if sharing is off.
        :raises NoWinnableDealError: if no such deal is found within the timeout.
        """
        if isinstance(deal, Deal | GameState):
            game = Game(deal, rules)
            self._start(game, "numbered" if game.number else "loaded")
        else:
            rules = self.game.state.rules if rules is None else as_rules(rules)
            self._switch_to(self._dealer.deal(deal, rules, date))

    def load(self, game: Game | Deal | GameState) -> None:
        """Continue another game, or start one from a deal or a position. A store takes a copy."""
        self._start(as_game(game), "loaded")

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Make a move, and return its events. After an error, the game is unchanged.

        :param move: a move, or text such as ``"9h"``.
        :raises IllegalMoveError: if the move is not legal.
        :raises NotationError: if the text is no move, or could mean several.
        """
        move = as_legal_move(self.game.state, move)
        self._limits.check_length(self.game.ply + 1)
        events = self.game.state.events(move)
        with self._lock:
            record = self._record_to_change()
            record.game.play(move)
            record.record_change()
        return events

    def undo(self) -> None:
        """Take back the last move.

        :raises HistoryError: if there is no move to take back.
        """
        game = self.game.copy()
        game.undo()
        self._follow(game, undos=1)

    def redo(self) -> tuple[Event, ...]:
        """Make the last undone move again, and return its events.

        :raises HistoryError: if no move has been undone.
        """
        game = self.game.copy()
        events = self.game.state.events(game.redo())
        self._follow(game)
        return events

    def go_to(self, ply: int) -> None:
        """Undo or redo until that many moves are made. Going back is an aid, but not an undo.

        :raises HistoryError: if the game has never come that far.
        """
        game = self.game.copy()
        game.go_to(ply)
        if game.ply != self.game.ply or self._record.win is None:
            self._follow(game)

    def notice(self, *, max_positions: int = DEAD_END_POSITIONS) -> Notice | None:
        """Return a notice if the game is won, stuck or visibly lost. It sees no hidden card.

        :param max_positions: the budget for spotting a dead end.
        """
        return notice_for(self.game, max_positions, self._limits.seconds_left)

    def hint(self, *, safe: bool = False) -> Hint:
        """Suggest a move from what the player can see.

        :param safe: look at the hidden cards, and suggest only a move that keeps the game winnable.
        :raises SwitchedOffError: for a safe hint, if peeking is off.
        """
        record, game = self._begin_aid(peeks=flag(safe, "safe"))
        timeout = self._limits.seconds_left
        found = safe_hint(game, timeout=timeout) if safe else hint(game.view(), timeout=timeout)
        with self._lock:
            record.hints += found.move is not None
        return found

    def odds(self) -> Odds:
        """Return the player's chances, from what the player can see.

        If the session dealt the game as winnable, graded or daily, the player knows that it could
        be won. The odds are then those of :func:`~scorpion.coach.odds_given_winnable`.
        """
        return self._odds_at(None)

    def finish(self) -> tuple[Move, ...]:
        """Play out a win that needs no luck, and return its moves; none if there is no such win.

        The search starts once the hidden cards can lie in at most 24 ways, as four cards can.
        Finishing is an aid unless the ending is *plain*: however the hidden cards lie, each move
        only puts a run in suit on the card that it builds on.
        """
        plain = plain_ending(self.game.state)
        moves = tuple(plain or certain_ending(self.game.state, self._limits.seconds_left))
        if moves:
            if not plain:
                self._record.record_aid()
            self._limits.check_length(self.game.ply + len(moves))
        for move in moves:
            self.play(move)
        return moves

    def solution(self) -> Game | None:
        """Return a win from the last position that is known to have one, or ``None``.

        The result is a copy of the game, gone back to that position, with the winning moves ready
        to ``redo``. The session's own game is unchanged.

        :raises SwitchedOffError: if peeking is off.
        """
        _, won = self._begin_aid(peeks=True)
        point = last_winnable(won, timeout=self._limits.seconds_left)
        if point is None:
            return None
        found = solve(point.state, timeout=self._limits.seconds_left)
        if found.verdict is not Verdict.WINNABLE:
            return None
        won.go_to(point.ply)
        for move in found.moves:
            won.play(move)
        won.go_to(point.ply)
        return won

    def verdict(self) -> Verdict:
        """Return whether the game can still be won.

        :raises SwitchedOffError: if peeking is off.
        """
        _, game = self._begin_aid(peeks=True)
        return solve(game, timeout=self._limits.seconds_left).verdict

    def take_back(self) -> TurningPoint | None:
        """Go back to where the game could last be won, and return that point if one is found.

        :raises SwitchedOffError: if peeking is off.
        """
        _, game = self._begin_aid(peeks=True)
        point = last_winnable(game, timeout=self._limits.seconds_left)
        if point is not None and point.move is not None:
            game.go_to(point.ply)
            self._follow(game, undos=1)
        return point

    def review(self) -> Review:
        """Judge each move so far.

        :raises SwitchedOffError: if peeking is off.
        """
        with self._lock:
            record, _ = self._begin_aid(peeks=not self._limits.may_review(self._record))
            game = record.replay()
        return review(game, timeout=self._limits.seconds_left)

    def handle(self, request: object) -> Reply:
        """Answer a request such as ``{"do": "undo"}``. :doc:`/protocol` lists the requests.

        A bad request raises nothing. The reply's ``ok`` is then false, its ``error`` says why, and
        the game is unchanged.
        """
        with in_requested_language(request):
            try:
                fields = read_request(request, COMMANDS)
                if fields.has("game"):
                    raise InvalidValueError("'game' is for a store; a session has only one game")
                data = run_command(self, fields, COMMANDS)
            except REFUSALS as error:
                data = refusal_data(error)
            return build_reply(self, request, data)

    def to_data(self) -> dict[str, Any]:
        """Return the session, without its options, as JSON data. The data holds the hidden cards.

        >>> session = Session(Game(5))
        >>> _ = session.hint()
        >>> Session.from_data(session.to_data()).unaided
        False
        """
        return self._record.to_data()

    @classmethod
    def from_data(
        cls,
        data: object,
        *,
        peeking: bool = True,
        sharing: bool = True,
        timeout: float | None = None,
        clock: Callable[[], float] | None = None,
    ) -> Session:
        """Return the session that :meth:`to_data` wrote, in this process or any other.

        If its clock was running, the time since then is added, up to five minutes. The options
        are those of the constructor.

        :raises NotationError: if the data is damaged or from a newer version.
        """
        record = GameRecord.from_data(data, Clock.of(clock))
        session = cls(record.game, peeking=peeking, sharing=sharing, timeout=timeout, clock=clock)
        session._record = record
        return session

    def _start(self, game: Game, kind: DealKind) -> None:
        self._limits.check_rules(game.state.rules)
        self._switch_to(self._dealer.start(game, kind))

    def _switch_to(self, record: GameRecord) -> None:
        # A store's dealer may return a daily deal that is already under way, with its version.
        if not record.version:
            record.version = self._record.version + 1
        with self._lock:
            self._record = record

    def _record_to_change(self) -> GameRecord:
        self._switch_to(self._dealer.record_to_change(self._record))
        return self._record

    def _follow(self, moved: Game, undos: int = 0) -> None:
        """Go to the ply that a copy of the game has reached. A step that failed changed nothing."""
        with self._lock:
            record = self._record_to_change()
            if moved.ply < record.game.ply:
                record.record_aid()
            record.game.go_to(moved.ply)
            record.undos += undos
            record.record_change()

    def _odds_at(self, earlier: Game | None) -> Odds:
        """Return the odds in this session's game, or in a copy of it that has gone back."""
        record, current = self._begin_aid(peeks=False)
        game = earlier or current
        known_winnable = game if record.was_dealt_winnable else None
        verdicts, timeout = self._dealer.verdicts, self._limits.seconds_left
        return estimate_odds(game.view(), known_winnable, verdicts, timeout=timeout)

    def _begin_aid(self, *, peeks: bool) -> tuple[GameRecord, Game]:
        """Mark the game as aided. Return its record, and a copy to search while play goes on."""
        with self._lock:
            record = self._record
            if peeks:
                self._limits.require_peeking(record)
            record.record_aid()
            return record, record.game.copy()

    def _repr_svg_(self) -> str:
        return svg(self.view)


def open_session(record: GameRecord, dealer: Dealer) -> Session:
    """Return a session that continues a store's record."""
    session = object.__new__(Session)
    session._record, session._dealer, session._lock = record, dealer, _Lock()
    return session


def record_of(session: Session) -> GameRecord:
    return session._record
