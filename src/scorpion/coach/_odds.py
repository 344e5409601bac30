"""The odds: the share of the hidden cards' arrangements in which the game can still be won."""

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
from .._values._language import clauses, tr, tr_count
from .._values._moves import Move
from ..solver import Verdict
from ..solver._budget import Budget
from ..solver._guesses import VerdictCache, every_guess, random_guesses
from ..solver._visible_losses import is_visibly_lost
from ._estimator import Estimate, OddsEstimator
from ._samples import Sample, repeatable_guesses, sample_without_knots

_DEFAULT_MAX_SAMPLES = 200
_MAX_DRAWS_GIVEN_WINNABLE = 20_000
# These are the default budgets. Where builds are final, searches are small enough for a player to
# wait for the answer.
_POSITIONS_IF_FINAL, _POSITIONS_IF_FINAL_GIVEN_WINNABLE = 6000, 20_000
_POSITIONS_OTHERWISE, _POSITIONS_PER_SAMPLE = 100_000, 500
# Sampling stops at an interval this wide. A usable guess costs more if the start must be winnable.
_TARGET_WIDTH, _TARGET_WIDTH_GIVEN_WINNABLE = 0.14, 0.28
_CERTAIN_WIN, _CERTAIN_LOSS = Estimate(1.0, (1.0, 1.0), True), Estimate(0.0, (0.0, 0.0), True)


@attrs.frozen(repr=False)
class Odds:
    """The result of :func:`odds`. Shares run from 0 to 1, and ``str()`` gives a summary."""

    #: The share that can be won, with an undecided guess as half a win. Show it only if ``known``.
    winnable: float
    #: The share's 95% interval. Undecided guesses count as lost at the low end, and as won at the
    #: high end.
    interval: tuple[float, float]
    #: The winnable share after each legal move. Show a share only if ``known_by_move`` allows it.
    by_move: Mapping[Move, float] = attrs.field(hash=False)
    #: The 95% interval of each share in ``by_move``.
    interval_by_move: Mapping[Move, tuple[float, float]] = attrs.field(hash=False)
    #: How many arrangements of the hidden cards were tried.
    samples: int
    #: How many of those arrangements the search could not decide.
    undecided: int
    #: Whether the share is exact. It is if every arrangement was tried and decided, or if a knot
    #: in plain sight loses them all.
    exact: bool
    #: Whether enough guesses were decided for ``winnable`` to be shown.
    known: bool = attrs.field(kw_only=True)
    #: Whether enough guesses were decided for each share in ``by_move`` to be shown.
    known_by_move: Mapping[Move, bool] = attrs.field(hash=False, kw_only=True)
    #: Whether only the arrangements in which the deal could be won were counted.
    given_winnable: bool = attrs.field(kw_only=True)

    def __repr__(self) -> str:
        low, high = self.interval
        estimate = f"winnable={self.winnable:.3f}, interval=({low:.3f}, {high:.3f})"
        return (
            f"Odds({estimate if self.known else 'known=False'}, samples={self.samples}, "
            f"undecided={self.undecided}, exact={self.exact}, given_winnable={self.given_winnable})"
        )

    def __str__(self) -> str:
        if not self.known:
            return tr("the search decided too few arrangements of the hidden cards")
        share = format_percent(self.winnable)
        if self.exact:
            return tr(
                "exactly {share} of the arrangements of the hidden cards can be won", share=share
            )
        low, high = map(format_percent, self.interval)
        estimate = tr(
            "about {share} ({low} to {high}) of the arrangements of the hidden cards can be won",
            share=share,
            low=low,
            high=high,
        )
        if not self.undecided:
            return estimate
        undecided = tr_count(
            "the search could not decide {undecided} of the {count} arrangement that it tried",
            "the search could not decide {undecided} of the {count} arrangements that it tried",
            self.samples,
            undecided=self.undecided,
        )
        return clauses(estimate, undecided)


def format_percent(share: float) -> str:
    """Format a share as a percentage, without ever rounding it to 0% or 100%."""
    shown = min(max(share, 0.01), 0.99) if 0 < share < 1 else share
    return tr("{number}%", number=round(100 * shown))


def odds(
    view: AnyPosition,
    *,
    samples: int | None = None,
    max_positions: int | None = None,
    timeout: float | None = None,
) -> Odds:
    """Estimate the share of the hidden cards' arrangements in which the game can be won.

    It sees no hidden card. The share is an upper bound on a real player's chances, because each
    arrangement is solved with all its cards known.

    >>> found = odds(Game(5))
    >>> found.known and found.by_move[Move.parse("tail")] < found.winnable < 0.5
    True

    :param view: a view, or anything that has one: a state, a game, a deal or a session.
    :param samples: how many arrangements to try. If there are no more than that, each is tried.
        By default, the call tries as many as the estimate needs, or all if there are at most 200.
    :param max_positions: how many positions the whole call may search. The default depends on the
        rules, and on ``samples`` if that is given.
    :param timeout: seconds for the whole call. The answer then uses the guesses tried so far.
    :return: the estimate for the position and for each legal move.
    :raises InvalidValueError: if a number is out of range.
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
    """Estimate the :func:`odds` for a player who was told that the deal can be won.

    It sees no hidden card. Only the arrangements in which the game's start could be won count. So
    the odds begin at 100%, and fall only through a gamble or a mistake.

    >>> game = Game(5)
    >>> print(odds_given_winnable(game))
    exactly 100% of the arrangements of the hidden cards can be won
    >>> game.play("tail")
    >>> odds_given_winnable(game).winnable < 0.7
    True

    :param game: a game or a session. A deal or a state counts as a game with no moves yet.
    :param samples: how many arrangements to try. If there are no more than that, each is tried.
        By default, the call tries as many as the estimate needs, or all if there are at most 200.
    :param max_positions: how many positions the whole call may search. The default depends on the
        rules, and on ``samples`` if that is given.
    :param timeout: seconds for the whole call. The answer then uses the guesses tried so far.
    :return: the estimate for the position and for each legal move.
    :raises InvalidValueError: if a number is out of range.
    """
    game = as_game(game)
    return estimate_odds(game.state.view(), game, VerdictCache(), samples, max_positions, timeout)


def estimate_odds(
    view: View,
    winnable_game: Game | None,
    cache: VerdictCache,
    samples: int | None = None,
    max_positions: int | None = None,
    timeout: float | None = None,
) -> Odds:
    """Estimate a view's odds, reusing and adding to the verdicts in ``cache``.

    If ``winnable_game`` is given, the estimate assumes that its start could be won.
    """
    masked, unseen = position_of(view), unseen_of(view)
    wanted = None if samples is None else whole_number(samples, "samples", 1)
    all_guesses = every_guess(masked, unseen, wanted or _DEFAULT_MAX_SAMPLES)
    given_winnable = winnable_game is not None
    if max_positions is None:
        sample_size = len(all_guesses) if all_guesses else wanted
        max_positions = _default_max_positions(masked, sample_size, given_winnable)
    budget = Budget(max_positions, Deadline(timeout))
    if is_visibly_lost(masked, unseen):
        by_move = dict.fromkeys(view.legal_moves(), _CERTAIN_LOSS)
        return _build_odds(_CERTAIN_LOSS, by_move, 0, 0, given_winnable=given_winnable)

    start = None if winnable_game is None else position_of(winnable_game.start)
    target_width = None
    if not (all_guesses or wanted):
        target_width = _TARGET_WIDTH_GIVEN_WINNABLE if given_winnable else _TARGET_WIDTH
    if all_guesses:
        sample = Sample(all_guesses, is_exhaustive=True)
    elif winnable_game is not None:
        drawn = repeatable_guesses(masked, unseen, unseen_of(winnable_game.start.view()))
        sample = Sample(itertools.islice(drawn, _MAX_DRAWS_GIVEN_WINNABLE))
    else:
        screened = None if wanted else sample_without_knots(masked, unseen, budget)
        sample = screened or Sample(random_guesses(masked, unseen, random.Random(0)))
    estimator = OddsEstimator(
        masked,
        sample,
        budget,
        cache,
        start=start,
        target_width=target_width,
        max_guesses=wanted or _DEFAULT_MAX_SAMPLES,
    )
    estimate, by_move = estimator.run()
    verdicts = estimator.verdicts
    # If every arrangement is tried and none is won, the deal may not be winnable after all.
    is_in_doubt = sample.is_exhaustive and not verdicts[Verdict.WINNABLE]
    if start and start.masked() == masked and not is_in_doubt:
        estimate = _CERTAIN_WIN
    tried = verdicts.total() + sample.knotted
    return _build_odds(
        estimate, by_move, tried, verdicts[Verdict.UNKNOWN], given_winnable=given_winnable
    )


def _default_max_positions(masked: Position, samples: int | None, given_winnable: bool) -> int:
    if samples is not None:
        return max(_POSITIONS_OTHERWISE, _POSITIONS_PER_SAMPLE * samples)
    if not masked.engine.builds_are_final:
        return _POSITIONS_OTHERWISE
    return _POSITIONS_IF_FINAL_GIVEN_WINNABLE if given_winnable else _POSITIONS_IF_FINAL


def _build_odds(
    estimate: Estimate,
    by_move: dict[Move, Estimate],
    tried: int,
    undecided: int,
    *,
    given_winnable: bool,
) -> Odds:
    low, high = estimate.interval
    return Odds(
        estimate.share,
        estimate.interval,
        {move: each.share for move, each in by_move.items()},
        {move: each.interval for move, each in by_move.items()},
        tried,
        undecided,
        exact=low == high,
        known=estimate.known,
        known_by_move={move: each.known for move, each in by_move.items()},
        given_winnable=given_winnable,
    )
