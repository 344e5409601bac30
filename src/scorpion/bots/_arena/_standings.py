"""Summarises a bot's results, and compares two bots."""

from __future__ import annotations

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from ..._parallel._intervals import Z_95, wilson_interval
from ..._values._checks import counted
from ..._values._errors import InvalidValueError
from ..._values._rules import Rules
from ...solver import Verdict
from ._play import Ending, Result


@attrs.frozen(repr=False)
class Standing:
    """One bot's results over many deals. ``str()`` sums them up."""

    rules: Rules
    #: A result for each deal, in order.
    results: tuple[Result, ...]
    #: How many of the deals the bot or the solver won.
    winnable: int
    #: How many of the rest the solver could not decide.
    unknown: int
    #: False if the arena stopped before its last deal, as it does when its ``timeout`` passes.
    is_complete: bool = True

    @property
    def games(self) -> int:
        """How many deals were played."""
        return len(self.results)

    @property
    def wins(self) -> int:
        """How many games the bot won."""
        return sum(result.won for result in self.results)

    @property
    def rate(self) -> float:
        """The share of the games that were won; 0 if there were none."""
        return self.wins / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for :attr:`rate`."""
        return wilson_interval(self.wins, self.games)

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
        """The mean time that the bot took for a move."""
        moves = sum(len(result.moves) for result in self.results)
        return sum(result.seconds for result in self.results) / max(moves, 1)

    @property
    def endings(self) -> dict[Ending, int]:
        """How many games ended in each way that occurred."""
        counts = Counter(result.ending for result in self.results)
        return {ending: counts[ending] for ending in Ending if counts[ending]}

    def rows(self) -> list[dict[str, Any]]:
        """Return a flat record for each game, in the form that ``pandas.DataFrame`` takes.

        The deal's number is text, since a float would round it. ``moves`` is a count.

        >>> row = arena(BOTS["greedy"], [1]).rows()[0]
        >>> list(row)
        ['number', 'rules', 'won', 'ending', 'moves', 'finished_runs', 'seconds', 'detail']
        """
        return [
            {
                "number": str(result.number),
                "rules": str(self.rules),
                "won": result.won,
                "ending": result.ending.value,
                "moves": len(result.moves),
                "finished_runs": result.finished_runs,
                "seconds": result.seconds,
                "detail": result.detail,
            }
            for result in self.results
        ]

    def __repr__(self) -> str:
        endings = {ending.value: count for ending, count in self.endings.items()}
        incomplete = "" if self.is_complete else ", is_complete=False"
        return (
            f"Standing(rules={self.rules!r}, wins={self.wins}, games={self.games}, "
            f"winnable={self.winnable}, unknown={self.unknown}, endings={endings}{incomplete})"
        )

    def __str__(self) -> str:
        lines = self._figures() if self.games else ["no games were played"]
        if not self.is_complete:
            lines.insert(0, "incomplete: the arena stopped before it had played every deal")
        faults = [result for result in self.results if result.detail]
        if faults:
            lines.append(f"first fault, in deal {faults[0].number}: {faults[0].detail}")
            lines += faults[0].traceback.splitlines()
        return "\n".join(lines)

    def _figures(self) -> list[str]:
        low, high = self.interval
        of_winnable = f"{self.share_of_winnable:.1%} of the {self.winnable:,} known to be winnable"
        return [
            f"won {self.wins:,} of {self.games:,}: {self.rate:.1%} "
            f"(95% interval {low:.1%} to {high:.1%})",
            (of_winnable if self.winnable else "no deal is known to be winnable")
            + (f" ({self.unknown:,} more undecided)" if self.unknown else ""),
            f"{self.runs_per_game:.2f} runs a game, {self.seconds_per_move * 1000:.3g} ms a move",
            "endings: " + ", ".join(f"{count:,} {end}" for end, count in self.endings.items()),
        ]


class Match(NamedTuple):
    """One deal of an arena."""

    number: int | str
    verdict: Verdict
    #: None if the deal was skipped, because it is not known to be winnable.
    result: Result | None


def standing_of(rules: Rules, matches: Iterable[Match], *, is_complete: bool) -> Standing:
    played = [(match.result, match.verdict) for match in matches if match.result]
    verdicts = Counter(verdict for _, verdict in played)
    results = tuple(result for result, _ in played)
    winnable, unknown = verdicts[Verdict.WINNABLE], verdicts[Verdict.UNKNOWN]
    return Standing(rules, results, winnable, unknown, is_complete)


@attrs.frozen(repr=False)
class Comparison:
    """Two bots' results on the same deals.

    Only the deals that exactly one bot won say which bot is better.
    """

    #: How many deals both bots played.
    games: int
    #: The deals that only the first bot won.
    only_first: int
    #: The deals that only the second bot won.
    only_second: int

    @property
    def difference(self) -> float:
        """The first bot's win rate minus the second's."""
        return (self.only_first - self.only_second) / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for :attr:`difference`: Wald's, with half a game added to each cell."""
        games, gap = self.games + 2, self.only_first - self.only_second
        spread = Z_95 * math.sqrt(self.only_first + self.only_second + 1 - gap**2 / games)
        return max(-1.0, (gap - spread) / games), min(1.0, (gap + spread) / games)

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"Comparison(difference={self.difference:.3f}, interval=({low:.3f}, {high:.3f}), "
            f"games={self.games}, only_first={self.only_first}, only_second={self.only_second})"
        )

    def __str__(self) -> str:
        if not self.games:
            return "no games were played"
        low, high = (100 * end for end in self.interval)
        return (
            f"{100 * self.difference:+.1f} points (95% interval {low:+.1f} to {high:+.1f}); of "
            f"{counted(self.games, 'deal')}, only the first won {self.only_first:,} and only the "
            f"second {self.only_second:,}"
        )


def compare(first: Standing, second: Standing) -> Comparison:
    """Compare two bots deal by deal, which is far more precise than comparing their win rates.

    Only the deals that both bots played count, so either standing may be incomplete.

    >>> first, second = (arena(BOTS[name], range(1, 61)) for name in ("greedy", "random"))
    >>> paired = compare(first, second)
    >>> paired.only_first - paired.only_second == first.wins - second.wins
    True

    :param first: the standing of the bot whose lead is measured.
    :param second: the standing of the bot that it is measured against.
    :return: the comparison, whose ``games`` says how many deals were paired.
    :raises InvalidValueError: if the rules differ, or if games were played but none by both.
    """
    if first.rules != second.rules:
        raise InvalidValueError(
            f"to be compared, bots must play the same rules, not {first.rules} and {second.rules}"
        )
    pairs = Counter((a.won, b.won) for a, b in _paired_results(first, second))
    if not pairs and (first.games or second.games):
        raise InvalidValueError("to be compared, bots must play some of the same deals")
    return Comparison(pairs.total(), pairs[True, False], pairs[False, True])


def _paired_results(first: Standing, second: Standing) -> Iterator[tuple[Result, Result]]:
    """Yield both results for each deal. A repeated deal is paired in the order of play."""
    unpaired: defaultdict[int | str | None, deque[Result]] = defaultdict(deque)
    for result in second.results:
        unpaired[result.number].append(result)
    for result in first.results:
        if unpaired[result.number]:
            yield result, unpaired[result.number].popleft()
