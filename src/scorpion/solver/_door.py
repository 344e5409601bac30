"""The solver as the rest of the library sees it: the only private module here that others import.

A ``Searcher`` decides whole positions within a ``Budget``, and ``guesses`` makes whole positions
from a view. A ``GuessPool`` keeps the winnable ones, and ``Trials`` tries moves on them.
"""

from ._budget import DEFAULT_MAX_POSITIONS, Budget, checked_max_positions
from ._dead_end import DEAD_END_POSITIONS, leads_nowhere
from ._guess_pool import Findings, Guess, GuessPool, Trials, search_allowance
from ._guesses import every_guess, filled_with, guesses
from ._plain_loss import is_plainly_lost
from ._proofs._twins import Twins
from ._search._lines import intent
from ._search._rounds import Rounds
from ._search._searcher import Finding, Searcher
from ._search._tighten import tighten
from ._solve import verdict_of
from ._sure_win import Plan, SureWin, by_look
from ._turning_point import Bracket, bracket_the_loss

__all__ = [
    "DEAD_END_POSITIONS",
    "DEFAULT_MAX_POSITIONS",
    "Bracket",
    "Budget",
    "Finding",
    "Findings",
    "Guess",
    "GuessPool",
    "Plan",
    "Rounds",
    "Searcher",
    "SureWin",
    "Trials",
    "Twins",
    "bracket_the_loss",
    "by_look",
    "checked_max_positions",
    "every_guess",
    "filled_with",
    "guesses",
    "intent",
    "is_plainly_lost",
    "leads_nowhere",
    "search_allowance",
    "tighten",
    "verdict_of",
]
