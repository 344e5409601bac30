"""The arena, which measures a bot over many deals."""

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
from ..._values._checks import flag, quoted, require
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
    describe_error,
    play_out,
    require_bot,
    result_of,
    timeout_message,
)
from ._results_file import ArenaSettings, resume_and_record
from ._schedule import Schedule
from ._standings import Match, Standing, standing_of

_MAX_NAME_LENGTH = 10_000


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
    """Play a new bot on each numbered deal, and return the bot's standing.

    The bot is given only views, so it never sees hidden cards. On the default pool, a bot that
    crashes its process or exits loses only that game.

    >>> arena(BOTS["greedy"], range(1, 61), winnable_only=True).games
    7

    :param make_bot: a bot's class, or any function that makes one, such as
        ``functools.partial(BOTS["sampling"], seed=1)``. Other processes may need to pickle it.
    :param numbers: the numbers of the deals to play.
    :param rules: the rules to play by, or their name.
    :param winnable_only: play only the deals that the solver wins.
    :param max_positions: the solver's budget for telling whether a deal is winnable.
    :param executor: where to play; by default, in a process for each core.
    :param on_result: called with each game's result, in order, as they come.
    :param workers: how many processes to use, if there is no executor.
    :param timeout: stop after this many seconds, with the games that are done. If that leaves a
        deal unplayed, the standing's :attr:`~Standing.is_complete` is false.
    :param move_timeout: a bot that takes more seconds than this over a move, or over being made,
        loses that game. It needs the default pool, as no executor can stop a call.
    :param path: a file to write each game to as it comes. The same call then resumes, and
        :func:`read_standings` reads it. Several bots can share one, in turn.
    :param name: the bot's name in that file. The default is made from ``make_bot`` and its
        arguments, so give a name if the arguments change as they are used, or cannot be pickled.
    :param retry: on resuming, play again the games in which the bot raised.
    :raises TypeError: if ``make_bot`` is not callable.
    :raises InvalidValueError: if an option is out of range, if the file holds other deals or
        settings, or if the bot needs a ``name`` and has none.
    :raises NotationError: if the file is damaged or from a newer version.
    :raises concurrent.futures.BrokenExecutor: if a worker process cannot start.
    """
    if name is not None:
        require(name, str, "the bot's name as text")
        if not name.strip() or len(name) > _MAX_NAME_LENGTH:
            raise InvalidValueError(f"a bot's name must have 1 to {_MAX_NAME_LENGTH:,} characters")
    if not callable(make_bot):
        raise TypeError(
            f"expected a bot's class, or a function that makes a bot, not {quoted(make_bot)}"
        )
    if move_timeout is not None:
        move_timeout = checked_seconds(move_timeout, "move_timeout")
        if executor is not None:
            raise InvalidValueError("move_timeout needs the default pool, not an executor")
    settings = ArenaSettings(
        as_rules(rules), flag(winnable_only, "winnable_only"), checked_max_positions(max_positions)
    )
    retry = flag(retry, "retry")
    runner = _MatchRunner(make_bot, settings, move_timeout)
    mapper = ParallelMapper(executor, workers, timeout)
    play_all = functools.partial(
        mapper.map, runner.play, watch=Watchdog(runner.recover, move_timeout)
    )
    schedule = Schedule(deal_numbers(numbers))
    if path is None:
        matches = play_all(schedule)
    else:
        name = name or bot_name(make_bot)
        matches = resume_and_record(os.fspath(path), settings, name, schedule, play_all, retry)
    played = []
    with contextlib.closing(matches):
        for match in matches:
            played.append(match)
            if match.result is not None and on_result is not None:
                on_result(match.result)
    return standing_of(settings.rules, played, is_complete=not schedule.has_more_than(len(played)))


class _MatchRunner(NamedTuple):
    """Plays one deal with a new bot, and asks the solver whether the deal was winnable."""

    make_bot: Callable[[], Bot | AsyncBot]
    settings: ArenaSettings
    move_timeout: float | None

    def play(self, number: int | str) -> Match:
        return self._match(number, self._play)

    def recover(self, number: int | str, failure: WorkerFailure) -> Match:
        """Return the match for a deal whose worker process died or timed out."""

        def replay_until_failure(game: Game) -> Result:
            for move in failure.notes:
                game.play(move)
            if failure.exit_code is None:
                return result_of(game, Ending.TIMED_OUT, timeout_message(self.move_timeout or 0))
            return result_of(game, Ending.DIED, f"its process ended with code {failure.exit_code}")

        return self._match(number, replay_until_failure)

    def _match(self, number: int | str, play: Callable[[Game], Result]) -> Match:
        game = Game(Deal.numbered(number, self.settings.rules))
        verdict = functools.cache(lambda: verdict_of(game.start, self.settings.max_positions))
        if self.settings.winnable_only and verdict() is not Verdict.WINNABLE:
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
        except (Exception, SystemExit) as error:
            # The error came from making the bot, since play_out catches the bot's other errors.
            return result_of(
                game, Ending.RAISED, describe_error(error), trace=traceback.format_exc()
            )
        finally:
            heartbeat(starts_clock=False)
