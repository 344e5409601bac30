"""Find out whether a position can be won, how to win it, or why it is lost.

The functions that take a :class:`~scorpion.View` are fair: they do not see the hidden cards. The
other functions do see them.
"""

from ._move_verdicts import move_verdicts, winning_moves
from ._proofs._knots import Knot, Link, Obstacle
from ._search._searcher import Verdict
from ._solve import Solution, finishing_moves, solve, winnable_deal
from ._turning_point import TurningPoint, last_winnable
from ._visible_losses import is_dead_end, why_lost

__all__ = [
    "Knot",
    "Link",
    "Obstacle",
    "Solution",
    "TurningPoint",
    "Verdict",
    "finishing_moves",
    "is_dead_end",
    "last_winnable",
    "move_verdicts",
    "solve",
    "why_lost",
    "winnable_deal",
    "winning_moves",
]
