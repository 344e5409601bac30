"""``solve`` and its answer."""

from __future__ import annotations

import attrs

from .._play._position_base import position_of
from .._play._state import GameState, WholePosition, as_state
from .._values._checks import counted_moves
from .._values._deadline import Deadline
from .._values._moves import Move
from ._budget import DEFAULT_MAX_POSITIONS, Budget
from ._proofs._knot_search import find_knot
from ._proofs._knots import Knot
from ._proofs._reach import Reach
from ._search._searcher import Searcher, Verdict
from ._search._tighten import tighten


@attrs.frozen
class Solution:
    """What :func:`solve` found."""

    verdict: Verdict
    #: The moves that win, if the position is winnable; otherwise empty.
    moves: tuple[Move, ...] = attrs.field(repr=counted_moves)
    #: Why it is lost, where that can be seen without trying any move.
    reason: Knot | None
    #: How many positions the search looked at.
    positions: int


def solve(
    state: WholePosition,
    *,
    max_positions: int = DEFAULT_MAX_POSITIONS,
    timeout: float | None = None,
) -> Solution:
    """Whether the position can be won, and how. **It sees the hidden cards.**

    >>> solution = solve(GameState.from_deal(Deal.numbered(5)))
    >>> solution.verdict
    Verdict.WINNABLE

    :param max_positions: how many positions to look at. With no timeout, the same position
        and budget always give the same answer.
    :param timeout: how many seconds the call may take. If they run out, the verdict is unknown,
        or the winning line keeps some of its detours.
    """
    state = as_state(state)
    budget = Budget(max_positions, Deadline(timeout))
    position = position_of(state)
    verdict, line = Searcher().decide(position, budget)
    reason = find_knot(Reach(*position)) if verdict is Verdict.UNWINNABLE else None
    return Solution(verdict, tuple(tighten(position, line, budget.deadline)), reason, budget.spent)


def verdict_of(state: GameState, max_positions: int) -> Verdict:
    return Searcher().decide(position_of(state), Budget(max_positions)).verdict
