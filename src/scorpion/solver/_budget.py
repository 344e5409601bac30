"""Counting the positions that a search may look at."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .._values import Deadline, whole_number

DEFAULT_MAX_POSITIONS = 200_000


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, max_positions: int, deadline: Deadline | None = None) -> None:
        self.spent = 0
        self.limit = checked_max_positions(max_positions)
        self.deadline = deadline or Deadline()

    @property
    def is_spent(self) -> bool:
        return self.spent >= self.limit or self.deadline.has_passed

    def spend(self) -> None:
        """Count one position, or raise if there is none left. Time never stops the first."""
        if self.spent >= self.limit or (self.spent and self.deadline.has_passed):
            raise OutOfBudget
        self.spent += 1

    def check_time(self) -> None:
        if self.deadline.has_passed:
            raise OutOfBudget

    def charge(self, positions: int) -> None:
        """Count other work as so many positions, or raise if there are not enough left."""
        wanted = self.spent + positions
        self.spent = max(self.spent, min(wanted, self.limit))
        if wanted > self.limit or self.deadline.has_passed:
            raise OutOfBudget

    @contextlib.contextmanager
    def at_most(self, positions: int) -> Iterator[Budget]:
        """For a while, allow no more than so many further positions."""
        limit = self.limit
        self.limit = min(limit, self.spent + positions)
        try:
            yield self
        finally:
            self.limit = limit


def checked_max_positions(value: int) -> int:
    return whole_number(value, "max_positions", 1)
