"""Cutting a stream of items into batches, and putting their results back in order."""

from __future__ import annotations

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_LONGEST_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 500
# A batch takes at most this share of the time so far, so that the last ones end nearly together.
_SHARE_OF_TIME = 0.01


class Batch(Generic[Item, Result]):
    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.results: list[Result] | None = None
        self.error: BaseException | None = None


class Batches(Generic[Item, Result]):
    def __init__(self, items: Iterable[Item], largest: int = _LARGEST_BATCH) -> None:
        self._items, self._largest = iter(items), largest
        self._started = time.monotonic()
        self._items_done, self._seconds_spent = 0, 0.0
        self._is_drawn = False
        #: Those handed out whose results have not been taken, oldest first.
        self.open: deque[Batch[Item, Result]] = deque()

    @property
    def is_finished(self) -> bool:
        return self._is_drawn and not self.open

    def draw(self) -> Batch[Item, Result] | None:
        items = list(itertools.islice(self._items, self._size()))
        if not items:
            self._is_drawn = True
            return None
        self.open.append(Batch(items))
        return self.open[-1]

    def _size(self) -> int:
        seconds = min(_LONGEST_BATCH_SECONDS, _SHARE_OF_TIME * (time.monotonic() - self._started))
        fits = int(seconds * self._items_done / max(self._seconds_spent, 1e-6))
        # Most deals are quick and a few are slow, so the first few say little.
        return max(1, min(fits, self._items_done // 16, self._largest))

    def finish(self, batch: Batch[Item, Result], results: list[Result], seconds: float) -> None:
        batch.results = results
        self._items_done += len(results)
        self._seconds_spent += seconds

    def take_ready(self) -> Iterator[Result]:
        """The results that are next in order. A batch's error is raised in its turn."""
        while self.open and (self.open[0].error or self.open[0].results is not None):
            batch = self.open.popleft()
            if batch.error:
                raise batch.error
            yield from batch.results or ()


def run_batch(function: Callable[[Item], Result], items: list[Item]) -> tuple[list[Result], float]:
    started = time.perf_counter()
    return [function(item) for item in items], time.perf_counter() - started
