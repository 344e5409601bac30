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

_SHARE_FOR_FAIR_HINT = 0.1  # The fair hint may use this share of the whole budget.


def safe_hint(
    state: WholePosition,
    *,
    max_positions: int = DEFAULT_MAX_POSITIONS,
    timeout: float | None = None,
) -> Hint:
    """Suggest a move after which the game can still be won. **It sees the hidden cards.**

    The suggestion is that of :func:`~scorpion.bots.hint` where possible. Following these hints
    never goes round in circles, and each hint gives a reason that a player can see.

    >>> print(safe_hint(Game(1)))
    the game cannot be won

    :param state: a state, a game, a deal or a session.
    :param max_positions: how many positions the whole call may search.
    :param timeout: seconds for the whole call.
    :return: a hint, which has no move if no win is known.
    :raises InvalidValueError: if a number is out of range.
    """
    state = as_state(state)
    budget = Budget(max_positions, Deadline(timeout))
    position, view = position_of(state), state.view()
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
        result = BudgetedSearcher(budget).decide_after(Guess(position, line), fair.move)
        if result.verdict is Verdict.WINNABLE:
            return fair
    first = shorten_line(position, line, budget.deadline)[0]
    if is_gain(position, first):
        return hint_with_move(view, first)
    move = GainSearch(b"", budget, must_win=True).towards_gain(position)
    return hint_with_move(view, move) if move else hint_without_move(Purpose.NO_GAIN_FOUND)
