"""Solve many deals at once, on all cores or on any executor."""

from ._outcomes import Outcome, Tally
from ._survey import outcomes, read_outcomes, survey

__all__ = ["Outcome", "Tally", "outcomes", "read_outcomes", "survey"]
