"""Plays one game with one bot, and records how the game ended."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Awaitable
from traceback import format_exc
from typing import Protocol

import attrs

from ..._parallel._pool import heartbeat
from ..._play._game import Game, as_game
from ..._play._position_base import Status, as_legal_move
from ..._play._state import GameState, WholePosition
from ..._play._view import View
from ..._values._checks import counted_moves, quoted, whole_number
from ..._values._deal import Deal
from ..._values._errors import InvalidValueError, NotationError
from ..._values._move_errors import IllegalMoveError
from ..._values._moves import Move
from ..._values._text_enum import TextEnum

DEFAULT_MAX_MOVES = 10_000
_MAX_VISITS = 20


class Bot(Protocol):
    """A player: any object with a ``choose`` method.

    A bot may remember earlier views, so make a new bot for each game.

    :func:`play` and :func:`arena` also take a bot whose ``choose`` is ``async``.

    >>> class FirstMove:
    ...     def choose(self, view):
    ...         return view.legal_moves()[0]
    >>> play(FirstMove(), Game(1)).ending
    Ending.STUCK
    """

    def choose(self, view: View, /) -> Move | str | None:
        """Return a legal move, or ``None`` to give up.

        The move may be text, such as ``"9h"``.
        The method is called only while there is a legal move.

        :param view: what the player sees, which includes no hidden card.
        """


class AsyncBot(Protocol):
    def choose(self, view: View, /) -> Awaitable[Move | str | None]: ...


class Ending(TextEnum):
    """How a bot's game ended. Every ending except ``WON`` is a loss."""

    #: The bot finished every run.
    WON = "won"
    #: No legal move was left.
    STUCK = "stuck"
    #: The bot's ``choose`` returned ``None``.
    GAVE_UP = "gave-up"
    #: The bot came to one position more than 20 times, or ran out of moves.
    LOOPED = "looped"
    #: The bot returned something other than a legal move.
    ILLEGAL_MOVE = "illegal-move"
    #: The bot raised an error, or called ``sys.exit``.
    RAISED = "raised"
    #: A move took longer than the arena's ``move_timeout``.
    TIMED_OUT = "timed-out"
    #: The bot's process crashed or exited.
    DIED = "died"


@attrs.frozen
class Result:
    """How one game went. Results that differ only in time are equal."""

    #: The deal's number, if it has one and the bot played it from the first move.
    number: int | str | None
    ending: Ending
    #: What went wrong, if the game ended in a fault of the bot's.
    detail: str
    moves: tuple[Move, ...] = attrs.field(repr=counted_moves)
    finished_runs: int
    #: The time spent in ``choose``.
    seconds: float = attrs.field(eq=False)
    #: If the bot raised, the traceback as Python prints it.
    traceback: str = attrs.field(default="", eq=False, repr=False)
    #: The position before the first move.
    start: GameState | None = attrs.field(default=None, eq=False, repr=False)

    @property
    def won(self) -> bool:
        """Whether the bot won."""
        return self.ending is Ending.WON

    def to_game(self) -> Game:
        """Return the game with its moves made, to step through, save or review.

        The game holds the hidden cards.

        >>> result = play(BOTS["greedy"](), Game(1))
        >>> result.to_game().moves == result.moves
        True

        :raises InvalidValueError: if the result has no ``start``.
        """
        if self.start is None:
            raise InvalidValueError("this result does not hold the position that it began from")
        game = Game(
            self.start if self.number is None else Deal.numbered(self.number, self.start.rules)
        )
        for move in self.moves:
            game.play(move)
        return game


def play(
    bot: Bot | AsyncBot, start: WholePosition, *, max_moves: int = DEFAULT_MAX_MOVES
) -> Result:
    """Let a bot play a game to its end. A fault of the bot's loses the game and is not raised.

    >>> play(BOTS["greedy"](), Game(1)).won
    False

    :param bot: the player. It is handed only views, so it never sees a hidden card.
    :param start: a deal, a state, a game or a session. The bot starts from the current position
        of a game or a session, and does not change either.
    :param max_moves: the bot loses if the game has not ended after this many of its moves.
    :return: the result, with only the moves that the bot made.
    :raises TypeError: if ``bot`` has no ``choose``, or if ``start`` is a ``View``.
    """
    require_bot(bot)
    return play_out(bot, _new_game(start), whole_number(max_moves, "max_moves", 1), math.inf)


def _new_game(start: WholePosition) -> Game:
    """Return a new game at the current position of ``start``.

    The game keeps the deal's number only if no move has been made, because a result with a number
    is replayed from that deal.
    """
    game = as_game(start)
    if game.ply == 0 and game.number is not None:
        return Game(Deal.numbered(game.number, game.state.rules))
    return Game(game.state)


def require_bot(bot: object) -> None:
    if isinstance(bot, type) or not callable(getattr(bot, "choose", None)):
        raise TypeError(f"expected a bot, an object with choose(view), not {quoted(bot)}")


def result_of(
    game: Game, ending: Ending, detail: str = "", seconds: float = 0, trace: str = ""
) -> Result:
    runs = game.state.finished_runs
    return Result(game.number, ending, detail, game.moves, runs, seconds, trace, game.start)


def play_out(bot: Bot | AsyncBot, game: Game, max_moves: int, move_timeout: float) -> Result:
    """Play the bot's moves in ``game`` until the game ends or the bot fails."""
    seconds = 0.0
    visits: Counter[GameState] = Counter()

    def ended(ending: Ending, detail: str = "", trace: str = "") -> Result:
        return result_of(game, ending, detail, seconds, trace)

    while (status := game.state.status) is Status.PLAYING:
        visits[game.state] += 1
        if visits[game.state] > _MAX_VISITS:
            return ended(Ending.LOOPED, f"came to one position more than {_MAX_VISITS} times")
        if game.ply == max_moves:
            return ended(Ending.LOOPED, f"no end after {max_moves:,} moves")
        view, started = game.state.view(), time.perf_counter()
        try:
            move = _ask_bot(bot, view)
        except (Exception, SystemExit) as error:
            return ended(Ending.RAISED, describe_error(error), format_exc())
        elapsed = time.perf_counter() - started
        seconds += elapsed
        if elapsed > move_timeout:
            return ended(Ending.TIMED_OUT, timeout_message(move_timeout))
        if move is None:
            return ended(Ending.GAVE_UP)
        if not isinstance(move, Move | str):
            return ended(Ending.ILLEGAL_MOVE, f"{quoted(move)} is not a Move, or a move as text")
        try:
            legal = as_legal_move(game.state, move)
        except (IllegalMoveError, NotationError) as error:
            named = move if isinstance(move, Move) else quoted(move)
            return ended(Ending.ILLEGAL_MOVE, f"{named}: {error}")
        game.play(legal)
        heartbeat(legal)
    return ended(Ending.WON if status is Status.WON else Ending.STUCK)


def _ask_bot(bot: Bot | AsyncBot, view: View) -> object:
    answer = bot.choose(view)
    if not isinstance(answer, Awaitable):
        return answer
    from ._awaiting import wait_for  # asyncio is slow to import.

    return wait_for(answer)


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def timeout_message(move_timeout: float) -> str:
    return f"a move took more than {move_timeout:g} seconds"
