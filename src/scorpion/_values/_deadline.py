"""The moment at which a call with a ``timeout`` must stop."""

from __future__ import annotations

import copy
import numbers
import time

from ._checks import quoted
from ._errors import InvalidValueError

# Freeing a search's positions takes up to this share of the time spent making them.
_SHARE_FOR_CLEARING_UP = 0.04
_FOR_EVER = 10**9


class Deadline:
    def __init__(self, timeout: float | None = None) -> None:
        self.is_set = timeout is not None
        self._end = time.monotonic() + checked_seconds(timeout) * (1 - _SHARE_FOR_CLEARING_UP)

    @property
    def has_passed(self) -> bool:
        return self.is_set and time.monotonic() >= self._end

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def share(self, fraction: float) -> Deadline:
        """One that passes when that share of the time left has."""
        if not self.is_set:
            return self
        sooner = copy.copy(self)
        sooner._end -= (1 - min(fraction, 1)) * self.seconds_left
        return sooner


def checked_seconds(seconds: float | None, name: str = "timeout") -> float:
    """The seconds as a float that is safe to add to the time; for None, a lifetime."""
    if seconds is None:
        return _FOR_EVER
    if not (isinstance(seconds, numbers.Real) and seconds >= 0):
        raise InvalidValueError(f"{name} must be 0 or more seconds, not {quoted(seconds)}")
    return float(min(seconds, _FOR_EVER))
