"""None"""

from ._budget import DEFAULT_MAX_POSITIONS, Budget, checked_max_positions
from ._seating import loose_columns, seatings, to_moves
from ._solve import decide, verdict_of
from ._symmetry import position_key
from ._tighten import Position, intent, likewise

__all__ = [
    "DEFAULT_MAX_POSITIONS",
    "Budget",
    "Position",
    "checked_max_positions",
    "decide",
    "intent",
    "likewise",
    "loose_columns",
    "position_key",
    "seatings",
    "to_moves",
    "verdict_of",
]
