"""``solve`` and its answer."""

from __future__ import annotations

import attrs

from .._moves import Move
from .._state import GameState, require_state
from .._text_enum import TextEnum
from . import _best_first
from ._budget import DEFAULT_MAX_POSITIONS, Budget, OutOfBudget
from ._exact import ExactSearch
from ._knots import Knot, find_knot
from ._reach import Reach
from ._seating import to_moves
from ._tighten import tighten


class Verdict(TextEnum):
    """Whether a player who could see every card can win."""

    #: A winning line was found.
    WINNABLE = "winnable"
    #: It is proved that there is none.
    UNWINNABLE = "unwinnable"
    #: The budget ran out first.
    UNKNOWN = "unknown"


@attrs.frozen
class Solution:
    """What :func:`solve` found."""

    verdict: Verdict
    #: The moves that win, if the position is winnable; otherwise empty.
    moves: tuple[Move, ...]
    #: Why it is lost, where that can be seen without trying any move.
    reason: Knot | None
    #: How many positions the search looked at.
    positions: int


def solve(
    state: GameState, *, max_positions: int = DEFAULT_MAX_POSITIONS, timeout: float | None = None
) -> Solution:
    """Whether the position can be won, and how. **It sees the hidden cards.**

    >>> solution = solve(GameState.from_deal(Deal.numbered(5)))
    >>> solution.verdict
    Verdict.WINNABLE

    :param max_positions: how many positions to look at. With no timeout, the same position
        and budget always give the same answer.
    :param timeout: how many seconds to search for.
    """
    require_state(state)
    budget = Budget(max_positions, timeout)
    position = state._engine, state._columns, state._spare
    verdict, line = decide(state, budget)
    reason = find_knot(Reach(*position)) if verdict is Verdict.UNWINNABLE else None
    return Solution(verdict, tuple(tighten(*position, line)), reason, budget.spent)


def decide(state: GameState, budget: Budget) -> tuple[Verdict, list[Move]]:
    """The verdict and a winning line as found, without the polish that ``solve`` adds."""
    engine, columns, spare = state._engine, state._columns, state._spare
    try:
        if engine.builds_are_final:
            steps = ExactSearch(engine).run(columns, spare, budget)
            line = None if steps is None else to_moves(engine, columns, spare, steps)
        else:
            line = _best_first.search(engine, columns, spare, budget)
    except OutOfBudget:
        return Verdict.UNKNOWN, []
    return (Verdict.UNWINNABLE, []) if line is None else (Verdict.WINNABLE, line)


def verdict_of(state: GameState, max_positions: int) -> Verdict:
    return decide(state, Budget(max_positions))[0]
