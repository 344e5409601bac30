"""The solver as the rest of the library sees it: the only private module here that others import.

A ``Searcher`` decides whole positions within a ``Budget``, and ``guesses`` makes whole positions
from a view.
"""

from ._budget import DEFAULT_MAX_POSITIONS, Budget, checked_max_positions
from ._dead_end import leads_nowhere
from ._disorder import Disorder
from ._guesses import guesses
from ._lines import made_first
from ._plain_loss import is_plainly_lost
from ._searcher import Searcher
from ._seating import ways_to_deal
from ._solve import verdict_of
from ._tighten import tighten

__all__ = [
    "DEFAULT_MAX_POSITIONS",
    "Budget",
    "Disorder",
    "Searcher",
    "checked_max_positions",
    "guesses",
    "is_plainly_lost",
    "leads_nowhere",
    "made_first",
    "tighten",
    "verdict_of",
    "ways_to_deal",
]
