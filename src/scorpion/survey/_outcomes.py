"""What a survey finds, for one deal and for all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import attrs

from .._parallel import wilson
from ..solver import Verdict


@attrs.frozen
class Outcome:
    """One deal's verdict."""

    number: int | str
    verdict: Verdict
    #: How many positions the search looked at.
    positions: int


@attrs.frozen
class Tally:
    """How many deals had each verdict."""

    winnable: int
    unwinnable: int
    unknown: int

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> Tally:
        """Count outcomes as they come, without keeping them.

        >>> Tally.of(outcomes(range(1, 7)))
        Tally(winnable=1, unwinnable=5, unknown=0)
        """
        counts = Counter(outcome.verdict for outcome in outcomes)
        return cls(counts[Verdict.WINNABLE], counts[Verdict.UNWINNABLE], counts[Verdict.UNKNOWN])

    @property
    def deals(self) -> int:
        """How many deals there were."""
        return self.winnable + self.unwinnable + self.unknown

    @property
    def rate(self) -> float:
        """The share of all the deals that were shown to be winnable; 0 if there were none."""
        return self.winnable / max(self.deals, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, with unknowns lost at its low end and won at its high end."""
        return (
            wilson(self.winnable, self.deals)[0],
            wilson(self.winnable + self.unknown, self.deals)[1],
        )

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.rate:.2%} winnable (95% interval {low:.2%} to {high:.2%}): "
            f"{self.winnable:,} winnable, {self.unwinnable:,} unwinnable, {self.unknown:,} unknown"
        )
