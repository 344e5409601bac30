"""The moment at which a call with a ``timeout`` must stop."""

from __future__ import annotations

import copy
import numbers
import time

from ._checks import quoted
from ._errors import InvalidValueError

# Freeing a search's positions takes up to this fraction of the time spent creating them.
_CLEANUP_FRACTION = 0.04
_MAX_SECONDS = 10**9


class Deadline:
    """A time slightly before the timeout, which leaves room to clean up. None means no limit."""

    def __init__(self, timeout: float | None = None) -> None:
        self.is_set = timeout is not None
        self._end = time.monotonic() + checked_seconds(timeout) * (1 - _CLEANUP_FRACTION)

    @property
    def has_passed(self) -> bool:
        return self.is_set and time.monotonic() >= self._end

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def share(self, fraction: float) -> Deadline:
        """Return a deadline that passes after the given fraction of the remaining time."""
        if not self.is_set:
            return self
        sooner = copy.copy(self)
        sooner._end -= (1 - min(fraction, 1)) * self.seconds_left
        return sooner


def checked_seconds(seconds: float | None, name: str = "timeout") -> float:
    """Validate a duration, and return a number that is safe to add to the clock's time.

    None, which means no limit, becomes about 30 years.
    """
    if seconds is None:
        return _MAX_SECONDS
    if not (isinstance(seconds, numbers.Real) and seconds >= 0):
        raise InvalidValueError(f"{name} must be 0 or more seconds, not {quoted(seconds)}")
    return float(min(seconds, _MAX_SECONDS))
