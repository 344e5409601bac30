"""Solve one position, find a winnable deal, or finish a game."""

from __future__ import annotations

import random
from collections.abc import Callable

import attrs

from .._engine._position import Position, lay_out
from .._play._position_base import position_of
from .._play._state import AnyPosition, GameState, WholePosition, as_state, as_view
from .._values._checks import counted_moves, whole_number
from .._values._deadline import Deadline
from .._values._deal import Deal
from .._values._errors import InvalidValueError, NoWinnableDealError
from .._values._moves import Move
from .._values._rules import SCORPION, Rules, as_rules
from ._budget import DEFAULT_MAX_POSITIONS, Budget
from ._guesses import only_guess
from ._proofs._knot_search import find_knot
from ._proofs._knots import Knot
from ._proofs._reachability import Reachability
from ._search._lines import shorten_line
from ._search._searcher import Searcher, Verdict


@attrs.frozen
class Solution:
    """The result of :func:`solve`.

    A solution is true if the position is winnable, and false if it is unwinnable. If the verdict
    is unknown, testing its truth raises :class:`~scorpion.InvalidValueError`.
    """

    verdict: Verdict
    #: The moves that win, if the position is winnable; otherwise empty.
    moves: tuple[Move, ...] = attrs.field(repr=counted_moves)
    #: Why the position is lost, if that can be seen without trying any move.
    reason: Knot | None
    #: How many positions the search looked at.
    positions: int

    def __bool__(self) -> bool:
        if self.verdict is Verdict.UNKNOWN:
            raise InvalidValueError(
                "the search reached its limit, so this solution is neither true nor false; "
                "check its verdict, which is winnable, unwinnable or unknown"
            )
        return self.verdict is Verdict.WINNABLE


def solve(
    state: WholePosition,
    *,
    max_positions: int = DEFAULT_MAX_POSITIONS,
    timeout: float | None = None,
) -> Solution:
    """Find out whether a position can be won, and how. **This function sees the hidden cards.**

    >>> solve(Game(5)).verdict
    Verdict.WINNABLE

    :param state: the position, or a deal or a game.
    :param max_positions: how many positions to look at. With no timeout, the same position and
        budget always give the same answer.
    :param timeout: how many seconds the call may take. If they run out, the verdict is unknown, or
        the winning line keeps some of its detours.
    :returns: the verdict, with the winning moves or any reason for the loss.
    :raises TypeError: if the position is a :class:`~scorpion.View`, which lacks the hidden cards.
    """
    state = as_state(state)
    budget = Budget(max_positions, Deadline(timeout))
    position = position_of(state)
    verdict, line = Searcher().decide(position, budget)
    reason = find_knot(Reachability(*position)) if verdict is Verdict.UNWINNABLE else None
    moves = shorten_line(position, line, budget.deadline)
    return Solution(verdict, tuple(moves), reason, budget.spent)


def verdict_of(state: GameState, max_positions: int) -> Verdict:
    return Searcher().decide(position_of(state), Budget(max_positions)).verdict


def winnable_deal(
    rules: Rules | str = SCORPION,
    *,
    rng: random.Random | None = None,
    max_positions: int = 50_000,
    max_deals: int = 1000,
    timeout: float | None = None,
) -> Deal:
    """Return a random deal that the solver, which sees the hidden cards, has won.

    You can share the deal by its ``number``.

    >>> import random
    >>> deal = winnable_deal("wasp", rng=random.Random(1))
    >>> solve(deal).verdict
    Verdict.WINNABLE

    :param rules: the rules, or the name of a preset.
    :param rng: the random generator that picks the deals. Pass a seeded one to repeat a result.
    :param max_positions: how many positions to look at in each deal.
    :param max_deals: how many deals to try.
    :param timeout: seconds for the whole call.
    :raises NoWinnableDealError: if the solver wins none of ``max_deals`` deals, or none in
        ``timeout`` seconds.
    """

    def is_winnable(start: Position, deadline: Deadline) -> bool:
        found = Searcher().decide(start, Budget(max_positions, deadline))
        return found.verdict is Verdict.WINNABLE

    return find_deal(
        as_rules(rules), is_winnable, kind="winnable", rng=rng, max_deals=max_deals, timeout=timeout
    )


def find_deal(
    rules: Rules,
    is_wanted: Callable[[Position, Deadline], bool],
    *,
    kind: str,
    rng: random.Random | None,
    max_deals: int,
    timeout: float | None,
) -> Deal:
    """Shuffle until a deal's start is wanted. The error names the ``kind`` if no deal is."""
    deadline = Deadline(timeout)
    for _ in range(whole_number(max_deals, "max_deals", 1)):
        deal = Deal.shuffled(rules, rng=rng)
        if is_wanted(lay_out(deal), deadline):
            return deal
        if deadline.has_passed:
            raise NoWinnableDealError(f"found no {kind} deal of {rules} in {timeout} seconds")
    raise NoWinnableDealError(f"found no {kind} deal of {rules} in {max_deals:,} tries")


def finishing_moves(
    view: AnyPosition, *, max_positions: int = DEFAULT_MAX_POSITIONS, timeout: float | None = None
) -> tuple[Move, ...] | None:
    """Return moves that win however the hidden cards lie. This function does not see those cards.

    Such moves are looked for only once the hidden cards, if any, all play alike. For a "Finish for
    me" button, :meth:`.Session.finish` finds more wins, because it can react to the cards that turn
    up.

    >>> finishing_moves(View.parse(": KH QH JH TH 9H 8H 7H 6H 5H 4H 3H\\n: ?? 2H" + "\\n:" * 5))
    (Move.parse('2.2>1'), Move.parse('2.1>1'))

    :param view: what the player sees. A position, a deal or a game is reduced to its view.
    :param max_positions: how many positions to look at.
    :param timeout: seconds for the whole call.
    :returns: the moves, or ``None`` if the hidden cards still differ or no win is found within the
        limits.
    """
    view = as_view(view)
    budget = Budget(max_positions, Deadline(timeout))
    position = only_guess(view)
    if position is None:
        return None
    verdict, line = Searcher().decide(position, budget)
    if verdict is not Verdict.WINNABLE:
        return None
    return tuple(shorten_line(position, line, budget.deadline))
