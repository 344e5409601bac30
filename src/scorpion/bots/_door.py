"""What the outer layers use of the bots, beyond their public names."""

from ._arena._play import describe_fault
from ._features._knot_risks import KnotRisks
from ._features._merit import is_harmless, merit
from ._features._row_maker import RowMaker
from ._hints._hints import blind_chances, fair_hint
from ._hints._reasons import with_move, without_move
from ._players._gains import Pathfinder, is_gain
from ._players._memory import Memory
from ._players._simple import best_first

__all__ = [
    "KnotRisks",
    "Memory",
    "Pathfinder",
    "RowMaker",
    "best_first",
    "blind_chances",
    "describe_fault",
    "fair_hint",
    "is_gain",
    "is_harmless",
    "merit",
    "with_move",
    "without_move",
]
