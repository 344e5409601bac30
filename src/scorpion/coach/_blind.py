"""Where builds are final: what each move is worth to a player who cannot peek.

A move that only puts off a gamble keeps every guess winnable, since the solver sees the cards. The
player is no better off for it.
"""

from __future__ import annotations

from .._engine._position import Position
from .._engine._symmetry import distinct_moves, position_key
from .._values._moves import Move
from ..bots._features._heuristic import is_harmless
from ..bots._hints import fair_win_chances
from ..solver._certain_win import group_by_view
from ..solver._guesses import BudgetedSearcher, Guess

_CLEAR_GAIN = 1.05  # Times the chance that the move played leaves.


def likely_better(
    masked: Position, unseen: bytes, played: Move, rivals: list[Move], trials: BudgetedSearcher
) -> list[Move]:
    """The rivals that a hint rates clearly above the move played."""
    chances = fair_win_chances(masked, unseen, trials.budget.deadline)
    by_result = {position_key(*masked.after(move)): chances[move] for move in chances}
    to_beat = _CLEAR_GAIN * by_result.get(position_key(*masked.after(played)), 0.0)
    return [rival for rival in rivals if chances.get(rival, 0.0) >= to_beat]


def surely_better(
    guesses: list[Guess], played: Move, rivals: list[Move], trials: BudgetedSearcher
) -> list[Move]:
    """The rivals that win more of these guesses, which are all that can be won; the best first."""
    player = _BestPlayer(trials)
    wins = {move: player.wins_after(guesses, move) for move in (played, *rivals)}
    better = [rival for rival in rivals if wins[rival] > wins[played]]
    return sorted(better, key=lambda rival: -wins[rival])


class _BestPlayer:
    """It must make the same move in all the guesses that look alike."""

    def __init__(self, trials: BudgetedSearcher) -> None:
        self._trials = trials
        self._known: dict[frozenset[Position], int] = {}

    def wins_after(self, guesses: list[Guess], move: Move) -> int:
        winnable = []
        for guess in guesses:
            after, line = guess.position.after(move), self._trials.after(guess, move).line
            if line or after.is_won:
                winnable.append(Guess(after, line))
        return sum(self._wins(masked, alike) for masked, alike in group_by_view(winnable).items())

    def _wins(self, masked: Position, guesses: list[Guess]) -> int:
        if len(guesses) == 1:
            return 1
        key = frozenset(guess.position for guess in guesses)
        if key not in self._known:
            moves = masked.non_idle_moves()
            harmless = [move for move in moves if is_harmless(masked, move)]
            most = 0
            for move in harmless[:1] or distinct_moves(masked, moves):
                if most < len(guesses) and not self._trials.budget.is_spent:
                    most = max(most, self.wins_after(guesses, move))
            self._known[key] = most
        return self._known[key]
