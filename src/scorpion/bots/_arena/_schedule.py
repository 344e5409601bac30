"""The deals that an arena is asked to play."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator


class Schedule(Iterator[int | str]):
    """An iterator of deal numbers that can look ahead. It reads lazily, as they may be endless."""

    def __init__(self, numbers: Iterator[int | str]) -> None:
        self._numbers = numbers
        self._read_count = 0
        self._read_ahead: deque[int | str] = deque()

    def __next__(self) -> int | str:
        if not self._read_ahead and not self._read_one():
            raise StopIteration
        return self._read_ahead.popleft()

    def has_more_than(self, count: int) -> bool:
        """Return whether there are more than ``count`` deals, including those already yielded."""
        while self._read_count <= count:
            if not self._read_one():
                return False
        return True

    def _read_one(self) -> bool:
        number = next(self._numbers, None)
        if number is None:
            return False
        self._read_ahead.append(number)
        self._read_count += 1
        return True
