"""A hint that peeks, so that it never throws a win away."""

from __future__ import annotations

from .._play._position_base import position_of
from .._play._state import WholePosition, as_state
from .._values._deadline import Deadline
from ..bots import Hint, Purpose
from ..bots._hints import fair_hint, hint_with_move, hint_without_move
from ..bots._players._gain_search import GainSearch, is_gain
from ..solver import Verdict
from ..solver._budget import DEFAULT_MAX_POSITIONS, Budget
from ..solver._guesses import BudgetedSearcher, Guess
from ..solver._search._lines import shorten_line
from ..solver._search._searcher import Searcher

_SHARE_FOR_FAIR_HINT = 0.1  # Of the budget.


def safe_hint(
    state: WholePosition,
    *,
    max_positions: int = DEFAULT_MAX_POSITIONS,
    timeout: float | None = None,
) -> Hint:
    """A move after which the game can still be won. **It sees the hidden cards.**

    It prefers what :func:`~scorpion.bots.hint` would say, never goes round in circles, and gives a
    reason that a player can see. With no win known, it has no move.

    >>> print(safe_hint(GameState.from_deal(Deal.numbered(1))))
    the game cannot be won

    :param max_positions: the budget for the whole call.
    :param timeout: seconds for the whole call.
    """
    state = as_state(state)
    budget, position, view = (
        Budget(max_positions, Deadline(timeout)),
        position_of(state),
        state.view(),
    )
    if position.is_won:
        return hint_without_move(Purpose.ALREADY_WON)
    verdict, line = Searcher().decide(position, budget)
    if verdict is not Verdict.WINNABLE:
        return hint_without_move(
            Purpose.CANNOT_WIN if verdict is Verdict.UNWINNABLE else Purpose.NO_WIN_KNOWN
        )
    with budget.share_of_whole(_SHARE_FOR_FAIR_HINT):
        fair = fair_hint(view, budget)
    if fair.move and is_gain(position, fair.move):
        if (
            BudgetedSearcher(budget).after(Guess(position, line), fair.move).verdict
            is Verdict.WINNABLE
        ):
            return fair
    first = shorten_line(position, line, budget.deadline)[0]
    move = (
        first
        if is_gain(position, first)
        else GainSearch(b"", budget, must_win=True).towards_gain(position)
    )
    return hint_with_move(view, move) if move else hint_without_move(Purpose.NO_GAIN_FOUND)
