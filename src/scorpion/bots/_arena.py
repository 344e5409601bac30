"""Bots measured over many deals."""

from __future__ import annotations

import functools
import math
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import Executor

import attrs

from .._batch import Z_95, Crew, wilson
from .._play import GameState
from .._values import (
    SCORPION,
    Deal,
    InvalidValueError,
    Rules,
    as_rules,
    counted,
    deal_numbers,
    quoted,
)
from ..solver import Verdict
from ..solver._door import DEFAULT_MAX_POSITIONS, checked_max_positions, verdict_of
from ._play import Bot, Ending, Result, describe_fault, play


@attrs.frozen
class Standing:
    """One bot's results over many deals. ``str()`` sums them up."""

    rules: Rules
    #: A result for each deal, in order.
    results: tuple[Result, ...] = attrs.field(repr=False)
    #: How many of the deals the bot or the solver won.
    winnable: int
    #: How many of the rest the solver could not decide.
    unknown: int

    @property
    def games(self) -> int:
        """How many deals were played."""
        return len(self.results)

    @property
    def wins(self) -> int:
        """How many were won."""
        return sum(result.won for result in self.results)

    @property
    def rate(self) -> float:
        """The share of the games that were won."""
        return self.wins / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for :attr:`rate`."""
        return wilson(self.wins, self.games)

    @property
    def share_of_winnable(self) -> float:
        """The share of the deals known to be winnable that were won."""
        return self.wins / max(self.winnable, 1)

    @property
    def runs_per_game(self) -> float:
        """The mean number of finished runs."""
        return sum(result.finished_runs for result in self.results) / max(self.games, 1)

    @property
    def seconds_per_move(self) -> float:
        """The time that the bot took, over the moves that it made."""
        moves = sum(len(result.moves) for result in self.results)
        return sum(result.seconds for result in self.results) / max(moves, 1)

    @property
    def endings(self) -> dict[Ending, int]:
        """How many games ended in each way that occurred."""
        counts = Counter(result.ending for result in self.results)
        return {ending: counts[ending] for ending in Ending if counts[ending]}

    def __str__(self) -> str:
        low, high = self.interval
        lines = [
            f"won {self.wins:,} of {self.games:,}: {self.rate:.1%} "
            f"(95% interval {low:.1%} to {high:.1%})",
            f"{self.share_of_winnable:.1%} of the {self.winnable:,} known to be winnable"
            + (f" ({self.unknown:,} more undecided)" if self.unknown else ""),
            f"{self.runs_per_game:.2f} runs a game, {self.seconds_per_move * 1000:.3g} ms a move",
            "endings: " + ", ".join(f"{count:,} {end}" for end, count in self.endings.items()),
        ]
        faults = [result for result in self.results if result.detail]
        lines += [f"first fault, in deal {fault.number}: {fault.detail}" for fault in faults[:1]]
        return "\n".join(lines)


def arena(
    make_bot: Callable[[], Bot],
    numbers: Iterable[int | str],
    rules: Rules | str = SCORPION,
    *,
    winnable_only: bool = False,
    max_positions: int = DEFAULT_MAX_POSITIONS,
    executor: Executor | None = None,
    on_result: Callable[[Result], object] | None = None,
    workers: int | None = None,
    timeout: float | None = None,
) -> Standing:
    """Play a new bot on each numbered deal.

    :param make_bot: a bot's class, or any function that makes one and can be pickled, such as
        ``functools.partial(BOTS["sampling"], seed=1)``.
    :param winnable_only: play only those of the deals that the solver wins.
    :param max_positions: the solver's budget for telling whether a deal is winnable.
    :param executor: where to play; by default, in a process for each core.
    :param on_result: called with each game's result, in order, as they come.
    :param workers: how many processes, if there is no executor.
    :param timeout: stop after this many seconds, with the games that are done.
    """
    if not callable(make_bot):
        raise TypeError(f"expected a bot's class, to make one a game, not {quoted(make_bot)}")
    rules = as_rules(rules)
    match = functools.partial(
        _match, make_bot, rules, winnable_only, checked_max_positions(max_positions)
    )
    results: list[Result] = []
    verdicts: Counter[Verdict] = Counter()
    for result, verdict in Crew(executor, workers, timeout).map(match, deal_numbers(numbers)):
        if result is not None:
            results.append(result)
            verdicts[verdict] += 1
            if on_result is not None:
                on_result(result)
    return Standing(rules, tuple(results), verdicts[Verdict.WINNABLE], verdicts[Verdict.UNKNOWN])


def _match(
    make_bot: Callable[[], Bot],
    rules: Rules,
    winnable_only: bool,
    max_positions: int,
    number: int | str,
) -> tuple[Result | None, Verdict]:
    deal = Deal.numbered(number, rules)
    verdict = functools.cache(lambda: verdict_of(GameState.from_deal(deal), max_positions))
    if winnable_only and verdict() is not Verdict.WINNABLE:
        return None, verdict()
    try:
        result = play(make_bot(), deal)
    except Exception as error:  # In making the bot: play() catches the rest.
        result = Result(number, Ending.RAISED, describe_fault(error), (), 0, 0.0)
    return result, Verdict.WINNABLE if result.won else verdict()


@attrs.frozen
class Comparison:
    """Two bots on the same deals. Only the deals that just one of them won tell them apart."""

    games: int
    #: The deals that only the first bot won.
    only_first: int
    #: The deals that only the second bot won.
    only_second: int

    @property
    def difference(self) -> float:
        """The first bot's win rate less the second's."""
        return (self.only_first - self.only_second) / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for :attr:`difference`: Wald's, with half a game added to each cell."""
        games, gap = self.games + 2, self.only_first - self.only_second
        spread = Z_95 * math.sqrt(self.only_first + self.only_second + 1 - gap**2 / games)
        return max(-1.0, (gap - spread) / games), min(1.0, (gap + spread) / games)

    def __str__(self) -> str:
        low, high = (100 * end for end in self.interval)
        return (
            f"{100 * self.difference:+.1f} points (95% interval {low:+.1f} to {high:+.1f}); of "
            f"{counted(self.games, 'deal')}, only the first won {self.only_first:,} and only the "
            f"second {self.only_second:,}"
        )


def compare(first: Standing, second: Standing) -> Comparison:
    """Pair two bots' results deal by deal, which is far sharper than comparing their rates.

    :raises InvalidValueError: unless they played the same deals under the same rules.
    """
    deals = [(s.rules, [result.number for result in s.results]) for s in (first, second)]
    if deals[0] != deals[1]:
        raise InvalidValueError("to be compared, bots must play the same deals and rules")
    pairs = Counter((a.won, b.won) for a, b in zip(first.results, second.results, strict=True))
    return Comparison(first.games, pairs[True, False], pairs[False, True])
