"""The share of the ways the hidden cards could lie that can still be won."""

from __future__ import annotations

import itertools
import random
from collections.abc import Mapping

import attrs

from .._engine._position import Position
from .._play._game import Game, as_game
from .._play._position_base import position_of
from .._play._state import AnyPosition, WholePosition, as_view
from .._play._view import View, unseen_of
from .._values._checks import whole_number
from .._values._deadline import Deadline
from .._values._language import tr, tr_count
from .._values._moves import Move
from ..solver import Verdict
from ..solver._budget import Budget
from ..solver._guesses import VerdictCache, every_guess, random_guesses
from ..solver._visible_losses import is_visibly_lost
from ._estimator import Figure, Poll
from ._samples import Draw, lasting_guesses, sifted_draw

_MOST_SAMPLES = 200
_MOST_DRAWN_FOR_WINNABLE_STARTS = 20_000
# The default budgets. Where builds are final a search is small, and the answer is waited for.
_POSITIONS_IF_FINAL, _POSITIONS_IF_FINAL_GIVEN_WINNABLE = 6000, 20_000
_POSITIONS_OTHERWISE, _POSITIONS_A_SAMPLE = 100_000, 500
# How wide an interval to aim for. Guesses that count are dearer if the start must be winnable.
_AIM, _AIM_GIVEN_WINNABLE = 0.14, 0.28
_CERTAIN_WIN, _CERTAIN_LOSS = Figure(1.0, (1.0, 1.0), True), Figure(0.0, (0.0, 0.0), True)


@attrs.frozen(repr=False)
class Odds:
    """What :func:`odds` found. Shares run from 0 to 1, and ``str()`` sums them up."""

    #: The share that can be won, with an undecided guess as half a win. Show it only if ``known``.
    winnable: float
    #: Its 95% interval, with undecided guesses lost at the low end and won at the high end.
    interval: tuple[float, float]
    #: The share after each legal move. Show one only if ``known_by_move`` says so.
    by_move: Mapping[Move, float] = attrs.field(hash=False)
    #: The interval of each of those.
    interval_by_move: Mapping[Move, tuple[float, float]] = attrs.field(hash=False)
    #: How many ways for the hidden cards to lie were tried.
    samples: int
    #: How many of them the search could not decide.
    undecided: int
    #: Whether there is nothing left to estimate: every way was tried and decided, or a knot in
    #: plain sight loses them all.
    exact: bool
    #: False if too few guesses were decided to give a figure.
    known: bool = attrs.field(kw_only=True)
    #: The same for each legal move.
    known_by_move: Mapping[Move, bool] = attrs.field(hash=False, kw_only=True)
    #: Whether only the ways in which the deal could be won were counted.
    given_winnable: bool = attrs.field(kw_only=True)

    def __repr__(self) -> str:
        low, high = self.interval
        figure = f"winnable={self.winnable:.3f}, interval=({low:.3f}, {high:.3f})"
        return (
            f"Odds({figure if self.known else 'known=False'}, samples={self.samples}, "
            f"undecided={self.undecided}, exact={self.exact}, given_winnable={self.given_winnable})"
        )

    def __str__(self) -> str:
        if not self.known:
            return tr("too few guesses were decided to give a figure")
        share = percent(self.winnable)
        if self.exact:
            return tr("exactly {share} can be won", share=share)
        low, high = map(percent, self.interval)
        figures = {"share": share, "low": low, "high": high, "undecided": self.undecided}
        if self.undecided:
            return tr_count(
                "about {share} can be won ({low} to {high}; {count} guess, {undecided} undecided)",
                "about {share} can be won ({low} to {high}; {count} guesses, "
                "{undecided} undecided)",
                self.samples,
                **figures,
            )
        return tr_count(
            "about {share} can be won ({low} to {high}; {count} guess)",
            "about {share} can be won ({low} to {high}; {count} guesses)",
            self.samples,
            **figures,
        )


def percent(share: float) -> str:
    """It is 0% or 100% only if the share is."""
    shown = min(max(share, 0.01), 0.99) if 0 < share < 1 else share
    return tr("{number}%", number=round(100 * shown))


def odds(
    view: AnyPosition,
    *,
    samples: int | None = None,
    max_positions: int | None = None,
    timeout: float | None = None,
) -> Odds:
    """The share of the ways the hidden cards could lie in which the game can be won. It is fair.

    This is a ceiling for a real player, since each way is solved with all its cards known.

    >>> found = odds(GameState.from_deal(Deal.numbered(5)).view())
    >>> found.known and found.by_move[Move.parse("tail")] < found.winnable < 0.5
    True

    :param samples: how many ways to try. If there are no more than that, it tries each. By
        default it tries as many as the figure needs, or each of up to 200.
    :param max_positions: the budget for the whole call. The default suits the rules and, if it is
        given, ``samples``.
    :param timeout: seconds for the whole call. It then answers from the guesses tried so far.
    """
    view = as_view(view)
    return estimate_odds(view, None, VerdictCache(), samples, max_positions, timeout)


def odds_given_winnable(
    game: WholePosition,
    *,
    samples: int | None = None,
    max_positions: int | None = None,
    timeout: float | None = None,
) -> Odds:
    """As :func:`odds`, for a player who was told that the deal can be won. It is fair.

    Only the ways in which the game's start could be won count. So the odds begin at 100%, and fall
    only by a gamble or a mistake.

    >>> game = Game(Deal.numbered(5))
    >>> print(odds_given_winnable(game))
    exactly 100% can be won
    >>> game.play(Move.parse("tail"))
    >>> odds_given_winnable(game).winnable < 0.7
    True
    """
    game = as_game(game)
    return estimate_odds(game.state.view(), game, VerdictCache(), samples, max_positions, timeout)


def estimate_odds(
    view: View,
    winnable_game: Game | None,
    findings: VerdictCache,
    samples: int | None = None,
    max_positions: int | None = None,
    timeout: float | None = None,
) -> Odds:
    """The odds of a view, given that its game could be won at the start if that is given."""
    masked, unseen = position_of(view), unseen_of(view)
    wanted = None if samples is None else whole_number(samples, "samples", 1)
    everything = every_guess(masked, unseen, wanted or _MOST_SAMPLES)
    given = winnable_game is not None
    if max_positions is None:
        max_positions = _usual_positions(masked, len(everything) if everything else wanted, given)
    budget = Budget(max_positions, Deadline(timeout))
    if is_visibly_lost(masked, unseen):
        by_move = dict.fromkeys(view.legal_moves(), _CERTAIN_LOSS)
        return _summed_up(_CERTAIN_LOSS, by_move, 0, 0, given_winnable=given)

    start = None if winnable_game is None else position_of(winnable_game.start)
    aim = None if everything or wanted else _AIM_GIVEN_WINNABLE if given else _AIM
    if everything:
        draw = Draw(everything, is_census=True)
    elif winnable_game is not None:
        drawn = lasting_guesses(masked, unseen, unseen_of(winnable_game.start.view()))
        draw = Draw(itertools.islice(drawn, _MOST_DRAWN_FOR_WINNABLE_STARTS))
    else:
        sifted = None if wanted else sifted_draw(masked, unseen, budget)
        draw = sifted or Draw(random_guesses(masked, unseen, random.Random(0)))
    poll = Poll(masked, draw, budget, findings, start=start, aim=aim, most=wanted or _MOST_SAMPLES)
    figure, by_move = poll.run()
    if start and start.masked() == masked and figure != _CERTAIN_LOSS:
        figure = _CERTAIN_WIN
    verdicts = poll.verdicts
    tried = verdicts.total() + draw.knotted
    return _summed_up(figure, by_move, tried, verdicts[Verdict.UNKNOWN], given_winnable=given)


def _usual_positions(masked: Position, samples: int | None, given_winnable: bool) -> int:
    if samples is not None:
        return max(_POSITIONS_OTHERWISE, _POSITIONS_A_SAMPLE * samples)
    if not masked.engine.builds_are_final:
        return _POSITIONS_OTHERWISE
    return _POSITIONS_IF_FINAL_GIVEN_WINNABLE if given_winnable else _POSITIONS_IF_FINAL


def _summed_up(
    figure: Figure, by_move: dict[Move, Figure], tried: int, undecided: int, *, given_winnable: bool
) -> Odds:
    low, high = figure.interval
    return Odds(
        figure.share,
        figure.interval,
        {move: each.share for move, each in by_move.items()},
        {move: each.interval for move, each in by_move.items()},
        tried,
        undecided,
        exact=low == high,
        known=figure.known,
        known_by_move={move: each.known for move, each in by_move.items()},
        given_winnable=given_winnable,
    )
