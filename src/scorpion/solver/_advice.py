"""The questions that a front end asks, answered with the solver."""

from __future__ import annotations

import random

import attrs

from .._play import Game, GameState, View, position_of, require_state, require_view, state_of
from .._values import (
    SCORPION,
    Deal,
    Move,
    NoWinnableDealError,
    Rules,
    as_rules,
    require,
    whole_number,
)
from ._budget import DEFAULT_MAX_POSITIONS, checked_max_positions
from ._searcher import Verdict
from ._solve import solve, verdict_of


def winnable_deal(
    rules: Rules | str = SCORPION,
    *,
    rng: random.Random | None = None,
    max_positions: int = 50_000,
    max_deals: int = 1000,
) -> Deal:
    """A random deal that the solver has won. Share it by its ``number``.

    :param max_positions: the budget for each deal tried.
    :raises NoWinnableDealError: if it wins none of ``max_deals`` deals.
    """
    rules = as_rules(rules)
    for _ in range(whole_number(max_deals, "max_deals", 1)):
        deal = Deal.shuffled(rules, rng=rng)
        if verdict_of(GameState.from_deal(deal), max_positions) is Verdict.WINNABLE:
            return deal
    raise NoWinnableDealError(f"found no winnable deal of {rules} in {max_deals:,} tries")


def winning_moves(
    state: GameState, *, max_positions: int = DEFAULT_MAX_POSITIONS
) -> tuple[Move, ...]:
    """The legal moves after which the solver still finds a win. **It sees the hidden cards.**

    :param max_positions: the budget for each move. One that it cannot decide is left out.
    """
    require_state(state)
    checked_max_positions(max_positions)
    return tuple(
        move
        for move in state.legal_moves()
        if verdict_of(state.apply(move), max_positions) is Verdict.WINNABLE
    )


@attrs.frozen
class TurningPoint:
    """The last position of a game that the solver can win."""

    #: How many moves lead to it: ``game.go_to(point.ply)`` undoes to there.
    ply: int
    state: GameState
    #: The move that was made from it, or ``None`` if it is the position now.
    move: Move | None
    #: Whether that move is proved to lose, rather than leading beyond the budget.
    proved: bool


def last_winnable(game: Game, *, max_positions: int = DEFAULT_MAX_POSITIONS) -> TurningPoint | None:
    """Where the game could last be won, and the move that threw it away.

    It is ``None`` if no such position is found, as when the deal was lost from the start.
    **It sees the hidden cards**, and leaves the game as it is.

    :param max_positions: the budget for each position tried.
    """
    require(game, Game, "a Game")
    # Every position before a winnable one is winnable, so bisect, starting with the likeliest.
    winnable, beyond, proved = -1, game.ply + 1, False
    ply, states = game.ply, game.states
    while beyond - winnable > 1:
        verdict = verdict_of(states[ply], max_positions)
        if verdict is Verdict.WINNABLE:
            winnable = ply
        else:
            beyond, proved = ply, verdict is Verdict.UNWINNABLE
        ply = (winnable + beyond) // 2
    if winnable < 0:
        return None
    move = game.moves[winnable] if winnable < game.ply else None
    return TurningPoint(winnable, states[winnable], move, proved)


def finishing_moves(
    view: View, *, max_positions: int = DEFAULT_MAX_POSITIONS
) -> tuple[Move, ...] | None:
    """Moves that win from here, or ``None`` while any card is hidden or no win is found."""
    require_view(view)
    checked_max_positions(max_positions)
    if view.tail or any(view.face_down):
        return None
    solution = solve(state_of(position_of(view)), max_positions=max_positions)
    return solution.moves if solution.verdict is Verdict.WINNABLE else None
