"""The share of the ways the hidden cards could lie that can still be won."""

from __future__ import annotations

import itertools
import random
from collections import Counter
from collections.abc import Mapping

import attrs

from .._engine import Position, alike_moves
from .._parallel import wilson
from .._play import View, position_of, require_view, unseen_of
from .._values import Deadline, Move, whole_number
from ..solver import Verdict
from ..solver._door import Budget, Finding, GuessPool, Trials, every_guess, guesses, is_plainly_lost

_USUAL_SAMPLES = 200
# The default budgets. Where builds are final a search is small, and the answer is waited for.
_POSITIONS_IF_FINAL, _POSITIONS_OTHERWISE = 2200, 100_000
_SHARE_FOR_POSITION = 0.6  # Of the budget. The rest goes on the moves.


@attrs.frozen
class Odds:
    """What :func:`odds` found. Shares run from 0 to 1, and ``str()`` sums them up."""

    #: The share that can be won, among the guesses that were decided; a half if none was.
    winnable: float
    #: Its 95% interval, with undecided guesses lost at the low end and won at the high end.
    interval: tuple[float, float]
    #: The share after each legal move.
    by_move: Mapping[Move, float] = attrs.field(hash=False)
    #: The interval of each of those.
    interval_by_move: Mapping[Move, tuple[float, float]] = attrs.field(hash=False, repr=False)
    #: How many ways for the hidden cards to lie were tried.
    samples: int
    #: How many of them the search could not decide.
    undecided: int
    #: Whether there is nothing left to estimate: every way was tried and decided, or a knot in
    #: plain sight loses them all.
    exact: bool

    def __str__(self) -> str:
        if self.exact:
            return f"exactly {self.winnable:.0%} can be won"
        low, high = self.interval
        undecided = f", {self.undecided:,} undecided" if self.undecided else ""
        guesses = "1 guess" if self.samples == 1 else f"{self.samples:,} guesses"
        return (
            f"about {self.winnable:.0%} can be won ({low:.0%} to {high:.0%}; {guesses}{undecided})"
        )


def odds(
    view: View,
    *,
    samples: int | None = None,
    max_positions: int | None = None,
    timeout: float | None = None,
) -> Odds:
    """The share of the ways the hidden cards could lie in which the game can be won. It is fair.

    This is a ceiling for a real player, since each way is solved with all its cards known.

    >>> found = odds(GameState.from_deal(Deal.numbered(5)).view(), samples=200)
    >>> found.by_move[Move.parse("tail")] < found.winnable < 0.5
    True

    :param samples: how many ways to try. If there are no more than that, it tries each. By
        default it tries up to 200, as the budget allows.
    :param max_positions: the budget for the whole call. The default suits the rules and, if it is
        given, ``samples``.
    :param timeout: seconds for the whole call. It then answers from the guesses tried so far.
    """
    require_view(view)
    masked, unseen, moves = position_of(view), unseen_of(view), view.legal_moves()
    wanted = _USUAL_SAMPLES if samples is None else whole_number(samples, "samples", 1)
    everything = every_guess(masked, unseen, wanted)
    if max_positions is None:
        is_quick = samples is None and everything is None and masked.engine.builds_are_final
        max_positions = _POSITIONS_IF_FINAL if is_quick else _POSITIONS_OTHERWISE
    budget = Budget(max_positions, Deadline(timeout))
    if is_plainly_lost(masked, unseen):
        return Odds(
            0.0, (0.0, 0.0), dict.fromkeys(moves, 0.0), dict.fromkeys(moves, (0.0, 0.0)), 0, 0, True
        )

    trials = Trials(budget, max(1, budget.whole // len(everything)) if everything else None)
    drawn = everything or itertools.islice(guesses(masked, unseen, random.Random(0)), wanted)

    def has_had_its_share() -> bool:
        return not everything and (
            budget.spent >= _SHARE_FOR_POSITION * budget.whole or budget.is_spent
        )

    pool = GuessPool()
    verdicts = pool.fill(
        drawn,
        lambda guess: Finding(Verdict.WINNABLE, []) if guess.is_won else trials.decide(guess),
        has_had_its_share,
    )
    return _summed_up(verdicts, _try_moves(masked, pool, trials), is_census=everything is not None)


def _try_moves(masked: Position, pool: GuessPool, trials: Trials) -> dict[Move, Counter[Verdict]]:
    """For each legal move, its verdicts in the guesses that can be won, while the budget lasts."""
    tallies: dict[Move, Counter[Verdict]] = {move: Counter() for move in masked.legal_moves()}
    alike = alike_moves(masked, tallies)
    for guess in pool:
        if trials.budget.is_spent:
            break
        for moves in alike:
            verdict = trials.after(guess, moves[0]).verdict
            for move in moves:
                tallies[move][verdict] += 1
    return tallies


def _summed_up(
    verdicts: Counter[Verdict], after: dict[Move, Counter[Verdict]], *, is_census: bool
) -> Odds:
    tried, won, undecided = verdicts.total(), verdicts[Verdict.WINNABLE], verdicts[Verdict.UNKNOWN]

    def interval(least: int, most: int) -> tuple[float, float]:
        if is_census:
            return least / tried, most / tried
        return wilson(least, tried)[0], wilson(most, tried)[1]

    share = _share_won(verdicts)
    return Odds(
        share,
        interval(won, won + undecided),
        {move: share * _share_won(tally) for move, tally in after.items()},
        {
            move: interval(tally[Verdict.WINNABLE], won + undecided - tally[Verdict.UNWINNABLE])
            for move, tally in after.items()
        },
        tried,
        undecided,
        is_census and not undecided,
    )


def _share_won(verdicts: Counter[Verdict]) -> float:
    decided = verdicts[Verdict.WINNABLE] + verdicts[Verdict.UNWINNABLE]
    return verdicts[Verdict.WINNABLE] / decided if decided else 0.5
