"""The limits on a search: how many positions it may look at, and until when."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator

from .._values._checks import whole_number
from .._values._deadline import Deadline

DEFAULT_MAX_POSITIONS = 200_000


class OutOfBudget(Exception):
    """Raised to end a search that has used up its positions or its time."""


class Budget:
    """Counts the positions that a call looks at, and stops it at a limit or a deadline.

    ``at_most``, ``share`` and ``share_of_whole`` lower the limits for a ``with`` block.
    """

    def __init__(self, max_positions: int, deadline: Deadline | None = None) -> None:
        self._start, self._spent, self._limit = 0, 0, checked_max_positions(max_positions)
        self.deadline = deadline or Deadline()

    @property
    def spent(self) -> int:
        return self._spent

    @property
    def whole(self) -> int:
        """The size of the budget, spent or not. Inside a limited block, the size of that block."""
        return self._limit - self._start

    @property
    def is_spent(self) -> bool:
        return self._spent >= self._limit or self.deadline.has_passed

    def spend(self) -> None:
        """Count one position, or raise ``OutOfBudget``. The deadline never stops the first."""
        if self._spent >= self._limit or (self._spent and self.deadline.has_passed):
            raise OutOfBudget
        self._spent += 1

    def check_time(self) -> None:
        if self.deadline.has_passed:
            raise OutOfBudget

    def count(self, positions: int) -> None:
        """Count finished work as this many positions, even if that exceeds the limit."""
        self._spent += positions

    def charge(self, positions: int) -> None:
        """Count work as this many positions, and raise ``OutOfBudget`` if too few were left."""
        wanted = self._spent + positions
        self._spent = max(self._spent, min(wanted, self._limit))
        if wanted > self._limit or self.deadline.has_passed:
            raise OutOfBudget

    def at_most(self, positions: int) -> contextlib.AbstractContextManager[None]:
        return self._narrowed(positions, self.deadline)

    def share(self, fraction: float) -> contextlib.AbstractContextManager[None]:
        """Limit a block to this fraction of the positions and of the time that are left."""
        positions = math.ceil(fraction * (self._limit - self._spent))
        return self._narrowed(positions, self.deadline.share(fraction))

    def share_of_whole(self, fraction: float) -> contextlib.AbstractContextManager[None]:
        """Limit a block as ``share`` does, but to a fraction of all positions, spent or not."""
        return self._narrowed(math.ceil(fraction * self.whole), self.deadline.share(fraction))

    @contextlib.contextmanager
    def _narrowed(self, positions: int, deadline: Deadline) -> Iterator[None]:
        outer = self._start, self._limit, self.deadline
        self._start, self._limit = self._spent, min(self._limit, self._spent + positions)
        self.deadline = deadline
        try:
            yield
        finally:
            self._start, self._limit, self.deadline = outer


def checked_max_positions(value: int) -> int:
    return whole_number(value, "max_positions", 1)
