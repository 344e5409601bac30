"""The time played."""

from __future__ import annotations

import time
from collections.abc import Callable

Clock = Callable[[], float]

_LONGEST_ABSENCE = 300.0


class Stopwatch:
    def __init__(self, clock: Clock, seconds: float = 0.0) -> None:
        self._clock, self._seconds = clock, seconds
        self._started: float | None = None

    @property
    def is_running(self) -> bool:
        return self._started is not None

    @property
    def seconds(self) -> float:
        if self._started is None:
            return self._seconds
        return self._seconds + max(0.0, self._clock() - self._started)

    def start(self) -> None:
        self.stop()
        self._started = self._clock()

    def stop(self) -> None:
        self._seconds, self._started = self.seconds, None

    def run_on_from(self, moment: float) -> None:
        """Start again after being put down at that wall time. A long absence is not play."""
        self._seconds += min(max(0.0, self.wall_time() - moment), _LONGEST_ABSENCE)
        self._started = self._clock()

    def wall_time(self) -> float:
        """The time as every process agrees on it, which the monotonic clock is not."""
        return time.time() if self._clock is time.monotonic else float(self._clock())
