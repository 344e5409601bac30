"""Bots measured over many deals."""

from __future__ import annotations

import contextlib
import functools
import math
import os
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import NamedTuple

from ..._parallel._mapper import ParallelMapper
from ..._parallel._pool import Watchdog, WorkerFailure, heartbeat
from ..._play._game import Game
from ..._values._checks import quoted, require
from ..._values._deadline import checked_seconds
from ..._values._deal import Deal, deal_numbers
from ..._values._errors import InvalidValueError
from ..._values._rules import SCORPION, Rules, as_rules
from ...solver import Verdict
from ...solver._budget import DEFAULT_MAX_POSITIONS, checked_max_positions
from ...solver._solve import verdict_of
from ._bot_names import bot_name
from ._play import (
    DEFAULT_MAX_MOVES,
    AsyncBot,
    Bot,
    Ending,
    Result,
    describe_fault,
    play_out,
    require_bot,
    result_of,
    too_slow,
)
from ._results_file import Terms, recorded
from ._schedule import Schedule
from ._standings import Match, Standing, standing_of

_LONGEST_NAME = 10_000


def arena(
    make_bot: Callable[[], Bot | AsyncBot],
    numbers: Iterable[int | str],
    rules: Rules | str = SCORPION,
    *,
    winnable_only: bool = False,
    max_positions: int = DEFAULT_MAX_POSITIONS,
    executor: Executor | None = None,
    on_result: Callable[[Result], object] | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    move_timeout: float | None = None,
    path: str | os.PathLike[str] | None = None,
    name: str | None = None,
    retry: bool = False,
) -> Standing:
    """Play a new bot on each numbered deal.

    On the default pool, a bot that crashes its process or exits loses that game alone.

    >>> arena(BOTS["greedy"], range(1, 61), winnable_only=True).games
    7

    :param make_bot: a bot's class, or any function that makes one, such as
        ``functools.partial(BOTS["sampling"], seed=1)``. Other processes may need to pickle it.
    :param winnable_only: play only those of the deals that the solver wins.
    :param max_positions: the solver's budget for telling whether a deal is winnable.
    :param executor: where to play; by default, in a process for each core.
    :param on_result: called with each game's result, in order, as they come.
    :param workers: how many processes, if there is no executor.
    :param timeout: stop after this many seconds, with the games that are done. If that leaves a
        deal unplayed, the standing's :attr:`~Standing.is_complete` is false.
    :param move_timeout: a bot that takes more seconds than this over a move, or over being made,
        loses that game. It needs the default pool, as no executor can stop a call.
    :param path: a file to write each game to as it comes. The same call then resumes, and
        :func:`read_standings` reads it. Several bots can share one, in turn.
    :param name: what the bot is known by in that file. By default it is the name of ``make_bot``
        with its arguments, so give one if those change as they are used, or cannot be pickled.
    :param retry: on resuming, play again the games in which the bot raised.
    :raises concurrent.futures.BrokenExecutor: if a worker process cannot start.
    """
    if name is not None:
        require(name, str, "the bot's name as text")
        if not name.strip() or len(name) > _LONGEST_NAME:
            raise InvalidValueError(f"a bot's name must have 1 to {_LONGEST_NAME:,} characters")
    if not callable(make_bot):
        raise TypeError(f"expected a bot's class, to make one a game, not {quoted(make_bot)}")
    if move_timeout is not None:
        move_timeout = checked_seconds(move_timeout, "move_timeout")
        if executor is not None:
            raise InvalidValueError("move_timeout needs the default pool, not an executor")
    terms = Terms(as_rules(rules), bool(winnable_only), checked_max_positions(max_positions))
    referee, mapper = (
        _Referee(make_bot, terms, move_timeout),
        ParallelMapper(executor, workers, timeout),
    )
    play_all = functools.partial(
        mapper.map, referee.play, watch=Watchdog(referee.settle, move_timeout)
    )
    todo = Schedule(deal_numbers(numbers))
    matches = (
        play_all(todo)
        if path is None
        else recorded(os.fspath(path), terms, name or bot_name(make_bot), todo, play_all, retry)
    )
    done = []
    with contextlib.closing(matches):
        for match in matches:
            done.append(match)
            if match.result is not None and on_result is not None:
                on_result(match.result)
    return standing_of(terms.rules, done, is_complete=not todo.has_more_than(len(done)))


class _Referee(NamedTuple):
    make_bot: Callable[[], Bot | AsyncBot]
    terms: Terms
    move_timeout: float | None

    def play(self, number: int | str) -> Match:
        return self._match(number, self._play)

    def settle(self, number: int | str, loss: WorkerFailure) -> Match:
        """The match of a deal whose worker was lost."""

        def as_far_as_it_got(game: Game) -> Result:
            for move in loss.notes:
                game.play(move)
            if loss.exit_code is None:
                return result_of(game, Ending.TIMED_OUT, too_slow(self.move_timeout or 0))
            return result_of(game, Ending.DIED, f"its process ended with code {loss.exit_code}")

        return self._match(number, as_far_as_it_got)

    def _match(self, number: int | str, play: Callable[[Game], Result]) -> Match:
        game = Game(Deal.numbered(number, self.terms.rules))
        verdict = functools.cache(lambda: verdict_of(game.start, self.terms.max_positions))
        if self.terms.winnable_only and verdict() is not Verdict.WINNABLE:
            return Match(number, verdict(), None)
        result = play(game)
        return Match(number, Verdict.WINNABLE if result.won else verdict(), result)

    def _play(self, game: Game) -> Result:
        heartbeat()
        try:
            bot = self.make_bot()
            require_bot(bot)
            heartbeat()
            limit = math.inf if self.move_timeout is None else self.move_timeout
            return play_out(bot, game, DEFAULT_MAX_MOVES, limit)
        except (Exception, SystemExit) as error:  # In making the bot: play_out catches the rest.
            return result_of(
                game, Ending.RAISED, describe_fault(error), trace=traceback.format_exc()
            )
        finally:
            heartbeat(starts_clock=False)
