"""Solve many deals at once, on all cores or on any executor."""

from ._outcomes import Outcome, Tally
from ._results_file import read_outcomes
from ._survey import outcomes, survey

__all__ = ["Outcome", "Tally", "outcomes", "read_outcomes", "survey"]
