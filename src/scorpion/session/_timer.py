"""The clock of one game."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

# A player who is away for longer than this is assumed to have stopped playing.
_MAX_ABSENCE = 300.0
# The clocks of machines that share a store differ a little. A larger step back is a reset.
_MAX_CLOCK_SKEW = 60.0
# A report may arrive late, so the next report may still claim this much of the time before it.
_MAX_REPORT_DELAY = 30.0


class Clock(NamedTuple):
    #: Measures how long something takes.
    elapsed: Callable[[], float]
    #: Gives a time that every process agrees on.
    wall: Callable[[], float]

    @classmethod
    def of(cls, now: Callable[[], float] | None) -> Clock:
        return cls(time.monotonic, _system_time) if now is None else cls(now, now)


def _system_time() -> float:
    return time.time()  # This is looked up late, so that a test can replace it.


class Timer:
    """Counts the seconds that a game is played. The count never decreases.

    :param unpausable_until: until this time the timer ignores pauses, and at this time it stops.
        That is how a secret daily deal is timed on its own day.
    """

    def __init__(
        self, clock: Clock, seconds: float = 0.0, unpausable_until: float | None = None
    ) -> None:
        self.clock = clock
        self.unpausable_until = unpausable_until
        #: Whether a client reports the time played, so that the timer does not count by itself.
        self.is_reported = False
        self._seconds = seconds
        #: The clock's time up to which the seconds are counted, or None if the timer is stopped.
        self._counted_until: float | None = None

    @property
    def seconds(self) -> float:
        self._advance()
        return self._seconds

    @property
    def is_running(self) -> bool:
        self._advance()
        return self._counted_until is not None

    @property
    def is_unpausable(self) -> bool:
        return self._is_unpausable_at(self._counted_until)

    def start(self) -> None:
        if not self.is_running:
            self._counted_until = self.clock.elapsed()

    def pause(self) -> None:
        self._advance()
        if not self.is_unpausable:
            self._counted_until = None

    def stop(self) -> None:
        self._advance()
        self._counted_until = None

    def report(self, total: float) -> None:
        """Take a client's count of the whole game's time, as far as that much time has passed."""
        self.is_reported = True
        if self._counted_until is None or self.is_unpausable or total <= self._seconds:
            return
        now = self.clock.elapsed()
        passed = max(0.0, now - self._counted_until)
        accepted = min(total - self._seconds, passed)
        self._seconds += accepted
        self._counted_until = now - min(passed - accepted, _MAX_REPORT_DELAY)

    def resume_from(self, saved_at: float) -> None:
        """Go on as a timer that was running when it was saved, at that wall time."""
        if self.is_reported or self._is_unpausable_at(saved_at):
            self._counted_until = saved_at
            return
        absence = max(0.0, self.clock.wall() - saved_at)
        self._seconds += min(absence, _MAX_ABSENCE)
        self._counted_until = self.clock.elapsed()

    def snapshot(self) -> tuple[float, float | None]:
        """Return the seconds, and the wall time for ``resume_from`` if the timer is running."""
        self._advance()
        if self._counted_until is None or self.is_unpausable:
            return self._seconds, self._counted_until
        # The time since a client's last report is left for its next report to claim.
        uncounted = self.clock.elapsed() - self._counted_until if self.is_reported else 0.0
        return self._seconds, self.clock.wall() - uncounted

    def _is_unpausable_at(self, moment: float | None) -> bool:
        end = self.unpausable_until
        return moment is not None and end is not None and moment < end

    def _advance(self) -> None:
        since, end = self._counted_until, self.unpausable_until
        if since is None or (self.is_reported and not self.is_unpausable):
            return
        now = self.clock.elapsed()
        if end is not None and since < end <= now:
            self._seconds += end - since
            self._counted_until = None
        elif now >= since:
            self._seconds += now - since
            self._counted_until = now
        elif since - now > _MAX_CLOCK_SKEW:
            self._counted_until = now
