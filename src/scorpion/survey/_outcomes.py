"""What a survey finds, for one deal and for all."""

from __future__ import annotations

import gzip
import io
from collections import Counter
from collections.abc import Iterable
from typing import Any

import attrs

from .._parallel._intervals import wilson_interval
from .._values._errors import InvalidValueError
from ..solver import Verdict


@attrs.frozen
class Outcome:
    """One deal's verdict."""

    number: int | str
    verdict: Verdict
    #: How many positions the search looked at.
    positions: int


def row_of(outcome: Outcome) -> dict[str, Any]:
    # The number is text, since floats and many readers of JSON would round its 20 digits.
    number, verdict = str(outcome.number), outcome.verdict.value
    return {"number": number, "verdict": verdict, "positions": outcome.positions}


class _Listed:
    #: The outcomes as gzipped lines. It is no field, so that ``asdict`` gives the counts alone.
    _packed: bytes | None = None


@attrs.frozen(getstate_setstate=False)
class Tally(_Listed):
    """How many deals had each verdict."""

    winnable: int
    unwinnable: int
    unknown: int

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> Tally:
        """Count outcomes as they come. Each is kept for :meth:`rows`, in about four bytes.

        >>> Tally.of(outcomes(range(1, 7)))
        Tally(winnable=1, unwinnable=5, unknown=0)
        """
        counts: Counter[Verdict] = Counter()
        packed = io.BytesIO()
        with gzip.open(packed, "wt", encoding="ascii") as lines:
            for outcome in outcomes:
                counts[outcome.verdict] += 1
                lines.write(f"{outcome.number} {outcome.verdict} {outcome.positions}\n")
        tally = cls(counts[Verdict.WINNABLE], counts[Verdict.UNWINNABLE], counts[Verdict.UNKNOWN])
        vars(tally)["_packed"] = packed.getvalue()
        return tally

    def rows(self) -> list[dict[str, Any]]:
        """A flat record for each deal, as ``pandas.DataFrame`` takes them. The number is text.

        >>> survey([1]).rows()
        [{'number': '1', 'verdict': 'unwinnable', 'positions': 1}]

        :raises InvalidValueError: if this tally was made from counts alone.
        """
        if self._packed is None:
            raise InvalidValueError("this tally was made from counts, so it has no deals to list")
        lines = gzip.decompress(self._packed).decode().splitlines()
        return [
            row_of(Outcome(number, Verdict(verdict), int(positions)))
            for number, verdict, positions in map(str.split, lines)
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
        """Wilson's 95% interval, with unknowns lost at its low end and won at its high end."""
        return (
            wilson_interval(self.winnable, self.deals)[0],
            wilson_interval(self.winnable + self.unknown, self.deals)[1],
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Tally, attrs.astuple(self), vars(self)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.rate:.2%} winnable (95% interval {low:.2%} to {high:.2%}): "
            f"{self.winnable:,} winnable, {self.unwinnable:,} unwinnable, {self.unknown:,} unknown"
        )
