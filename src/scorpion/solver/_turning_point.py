"""The move that lost a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from .._play._game import as_game
from .._play._position_base import position_of
from .._play._state import GameState, WholePosition
from .._values._moves import Move
from ._search._searcher import SearchRounds, Verdict

_GOLDEN_STEP = 0.618  # Steps of this share of a range, wrapping round, spread evenly over it.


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


def last_winnable(
    game: WholePosition, *, max_positions: int | None = None, timeout: float | None = None
) -> TurningPoint | None:
    """Where the game could last be won, and the move that lost it. **It sees the hidden cards.**

    It is ``None`` if no such position is found, as when the deal was lost from the start. The game
    is left as it is.

    >>> game = Game(Deal.numbered(5))
    >>> game.play(Move.parse("tail"))
    >>> point = last_winnable(game)
    >>> point.ply, point.move, point.proved
    (0, Move.parse('tail'), True)

    :param max_positions: the budget for each position. By default, they share 200,000.
    :param timeout: seconds for the whole call. It then gives the last win found so far.
    """
    game = as_game(game)
    states = game.states
    won, lost = locate_loss(states, SearchRounds.for_call(max_positions, timeout))
    if won < 0:
        return None
    if won == game.ply:
        return TurningPoint(won, states[won], None, proved=False)
    return TurningPoint(won, states[won], game.moves[won], proved=lost == won + 1)


class LossBounds(NamedTuple):
    """The plies between these two are undecided."""

    #: The last that is known to be winnable, or -1.
    won: int
    #: The first that is known to be lost, or one past the end.
    lost: int

    def verdict_at(self, ply: int) -> Verdict:
        if ply <= self.won:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if ply >= self.lost else Verdict.UNKNOWN

    def losing_ply(self, moves_made: int) -> int | None:
        """That of the move which is proved to have thrown the win away, if one is."""
        is_tight = self.lost == self.won + 1
        return self.won if is_tight and 0 <= self.won < moves_made else None


def locate_loss(states: Sequence[GameState], rounds: SearchRounds) -> LossBounds:
    """All before a winnable position are winnable, and all after a lost one lost, so bisect. An
    undecided position says nothing about the others."""
    won, lost = -1, len(states)
    for _ in rounds:
        untried = list(range(won + 1, lost))
        pick = (
            len(untried) - 1 if lost == len(states) else len(untried) // 2
        )  # The end is likeliest.
        while untried and not rounds.budget.is_spent:
            ply = untried.pop(pick)
            verdict = rounds.decide(position_of(states[ply])).verdict
            if verdict is Verdict.WINNABLE:
                won, untried = ply, untried[pick:]
            elif verdict is Verdict.UNWINNABLE:
                lost, untried = ply, untried[:pick]
            # After a failure, try far from it: its neighbours are likely to be as hard.
            pick = (
                len(untried) // 2
                if verdict is not Verdict.UNKNOWN
                else _far_from(pick, len(untried))
            )
    return LossBounds(won, lost)


def _far_from(index: int, count: int) -> int:
    return (index + round(count * _GOLDEN_STEP)) % max(count, 1)
