"""The positions and the time that a call may use."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator

from .._values._checks import whole_number
from .._values._deadline import Deadline

DEFAULT_MAX_POSITIONS = 200_000


class OutOfBudget(Exception):
    pass


class Budget:
    """``at_most`` and the shares narrow it for a block. Within one, the *whole* is the block's."""

    def __init__(self, max_positions: int, deadline: Deadline | None = None) -> None:
        self._start, self._spent, self._limit = 0, 0, checked_max_positions(max_positions)
        self.deadline = deadline or Deadline()

    @property
    def spent(self) -> int:
        return self._spent

    @property
    def whole(self) -> int:
        return self._limit - self._start

    @property
    def is_spent(self) -> bool:
        return self._spent >= self._limit or self.deadline.has_passed

    def spend(self) -> None:
        """Count one position, or raise if there is none left. Time never stops the first."""
        if self._spent >= self._limit or (self._spent and self.deadline.has_passed):
            raise OutOfBudget
        self._spent += 1

    def check_time(self) -> None:
        if self.deadline.has_passed:
            raise OutOfBudget

    def count(self, positions: int) -> None:
        """Count work that is done as so many positions, even if that overdraws the budget."""
        self._spent += positions

    def charge(self, positions: int) -> None:
        """Count work as so many positions, or raise if there are not enough left."""
        wanted = self._spent + positions
        self._spent = max(self._spent, min(wanted, self._limit))
        if wanted > self._limit or self.deadline.has_passed:
            raise OutOfBudget

    def at_most(self, positions: int) -> contextlib.AbstractContextManager[None]:
        return self._narrowed(positions, self.deadline)

    def share(self, fraction: float) -> contextlib.AbstractContextManager[None]:
        """That share of the positions that are left, and of the time."""
        positions = math.ceil(fraction * (self._limit - self._spent))
        return self._narrowed(positions, self.deadline.share(fraction))

    def share_of_whole(self, fraction: float) -> contextlib.AbstractContextManager[None]:
        """As ``share``, but what has been spent takes nothing from it."""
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
