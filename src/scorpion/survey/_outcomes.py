"""The results of a survey: the outcome of one deal, and the tally of all deals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from .._parallel._intervals import wilson_interval
from .._values._errors import InvalidValueError
from ..solver import Verdict


@attrs.frozen
class Outcome:
    """The solver's verdict on one deal."""

    #: The deal's number.
    number: int | str
    verdict: Verdict
    #: How many positions the search looked at.
    positions: int


def row_of(outcome: Outcome) -> dict[str, Any]:
    # The number is text, since floats and many readers of JSON would round its 20 digits.
    number, verdict = str(outcome.number), outcome.verdict.value
    return {"number": number, "verdict": verdict, "positions": outcome.positions}


class _Columns(NamedTuple):
    """Many outcomes as a list for each field, which takes less memory than an object for each."""

    numbers: list[int | str]
    verdicts: list[Verdict]
    positions: list[int]


class _HasColumns:
    #: This is not an attrs field, so ``attrs.asdict`` gives the counts alone.
    _columns: _Columns | None = None


@attrs.frozen(getstate_setstate=False)
class Tally(_HasColumns):
    """The number of deals that had each verdict."""

    winnable: int
    unwinnable: int
    unknown: int

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> Tally:
        """Count the verdicts of some outcomes.

        >>> Tally.of(outcomes(range(1, 7)))
        Tally(winnable=1, unwinnable=5, unknown=0)

        :param outcomes: the outcomes to count. Each is kept for :meth:`rows`, in about 60 bytes.
        :returns: the tally.
        """
        columns = _Columns([], [], [])
        for outcome in outcomes:
            columns.numbers.append(outcome.number)
            columns.verdicts.append(outcome.verdict)
            columns.positions.append(outcome.positions)
        counts = Counter(columns.verdicts)
        tally = cls(counts[Verdict.WINNABLE], counts[Verdict.UNWINNABLE], counts[Verdict.UNKNOWN])
        object.__setattr__(tally, "_columns", columns)
        return tally

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each deal, in a list that ``pandas.DataFrame`` accepts.

        The deal's number is text, because a float would round a long number.

        >>> survey([1]).rows()
        [{'number': '1', 'verdict': 'unwinnable', 'positions': 1}]

        :raises InvalidValueError: if this tally was made from counts alone.
        """
        if self._columns is None:
            raise InvalidValueError("this tally was made from counts, so it has no deals to list")
        return [
            row_of(Outcome(number, Verdict(verdict), positions))
            for number, verdict, positions in zip(*self._columns, strict=True)
        ]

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
        """Wilson's 95% confidence interval for the share of deals that are winnable.

        Unknown deals count as lost at the low end, and as won at the high end.
        """
        return (
            wilson_interval(self.winnable, self.deals)[0],
            wilson_interval(self.winnable + self.unknown, self.deals)[1],
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Tally, attrs.astuple(self), vars(self)

    def __str__(self) -> str:
        if not self.deals:
            return "no deals were searched"
        low, high = self.interval
        return (
            f"{self.rate:.2%} winnable (95% interval {low:.2%} to {high:.2%}): "
            f"{self.winnable:,} winnable, {self.unwinnable:,} unwinnable, {self.unknown:,} unknown"
        )
