"""Find the move that lost a game. A *ply* is a position's index in the game's history."""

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

    #: How many moves lead to the position: ``game.go_to(point.ply)`` undoes to there.
    ply: int
    state: GameState
    #: The move that was made next, or ``None`` if this is the current position.
    move: Move | None
    #: Whether that move is proved to lose, as opposed to leading to an undecided position.
    proved: bool


def last_winnable(
    game: WholePosition, *, max_positions: int | None = None, timeout: float | None = None
) -> TurningPoint | None:
    """Find where a game could last be won. **This function sees the hidden cards.**

    The game is not changed.

    >>> game = Game(5)
    >>> game.play("tail")
    >>> point = last_winnable(game)
    >>> point.ply, point.move, point.proved
    (0, Move.parse('tail'), True)

    :param game: the game. A position or a deal counts as a game with no moves.
    :param max_positions: the budget for each position of the game. By default, they share 200,000.
    :param timeout: seconds for the whole call. If they run out, the result is the last win found so
        far.
    :returns: the last winnable position and the move made from it, or ``None`` if no winnable
        position is found, as when the deal was lost from the start.
    :raises TypeError: if the position is a :class:`~scorpion.View`, which lacks the hidden cards.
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
    """The bounds on where a game was lost. The plies between them are undecided."""

    #: The last ply that is known to be winnable, or -1.
    won: int
    #: The first ply that is known to be lost, or one past the end.
    lost: int

    def verdict_at(self, ply: int) -> Verdict:
        if ply <= self.won:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if ply >= self.lost else Verdict.UNKNOWN

    def losing_ply(self, moves_made: int) -> int | None:
        """Return the ply of the move that is proved to have lost the game, or None."""
        is_tight = self.lost == self.won + 1
        return self.won if is_tight and 0 <= self.won < moves_made else None


def locate_loss(states: Sequence[GameState], rounds: SearchRounds) -> LossBounds:
    """Bisect a game's positions for the point where it was lost.

    Every position before a winnable one is winnable, and every position after a lost one is lost.
    An undecided position says nothing about the others.
    """
    won, lost = -1, len(states)
    for _ in rounds:
        untried = list(range(won + 1, lost))
        # Until a loss is known, the last position is the most likely to settle the search.
        pick = len(untried) - 1 if lost == len(states) else len(untried) // 2
        while untried and not rounds.budget.is_spent:
            ply = untried.pop(pick)
            verdict = rounds.decide(position_of(states[ply])).verdict
            if verdict is Verdict.WINNABLE:
                won, untried = ply, untried[pick:]
            elif verdict is Verdict.UNWINNABLE:
                lost, untried = ply, untried[:pick]
            if verdict is Verdict.UNKNOWN:
                # The neighbours of an undecided position are likely to be just as hard.
                pick = _far_from(pick, len(untried))
            else:
                pick = len(untried) // 2
    return LossBounds(won, lost)


def _far_from(index: int, count: int) -> int:
    return (index + round(count * _GOLDEN_STEP)) % max(count, 1)
