"""Counting the positions that a search may look at."""

from __future__ import annotations

import numbers
import time

from .._values import InvalidValueError, quoted, whole_number

DEFAULT_MAX_POSITIONS = 200_000


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, max_positions: int, timeout: float | None = None) -> None:
        self.spent = 0
        self.limit = checked_max_positions(max_positions)
        if timeout is not None and not (isinstance(timeout, numbers.Real) and timeout >= 0):
            raise InvalidValueError(f"timeout must be 0 or more seconds, not {quoted(timeout)}")
        self._deadline = None if timeout is None else time.monotonic() + timeout

    def spend(self) -> None:
        """Count one position, or raise if there is none left."""
        if self.spent:  # The first position is always looked at.
            self.check_time()
        if self.spent >= self.limit:
            raise OutOfBudget
        self.spent += 1

    def check_time(self) -> None:
        if self._deadline is not None and time.monotonic() >= self._deadline:
            raise OutOfBudget


def checked_max_positions(value: int) -> int:
    return whole_number(value, "max_positions", 1)
