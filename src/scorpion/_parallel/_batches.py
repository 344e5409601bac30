"""Cut a stream of items into batches, and put their results back in order."""

from __future__ import annotations

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_BATCH_SECONDS = 0.2
_MAX_BATCH_SIZE = 500
# A batch takes at most this share of the time so far, so that the last ones end nearly together.
_SHARE_OF_TIME = 0.01


class Batch(Generic[Item, Result]):
    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.results: list[Result] | None = None
        self.error: BaseException | None = None


class Batches(Generic[Item, Result]):
    """A stream of batches, each sized by how long the earlier items took."""

    def __init__(self, items: Iterable[Item], max_size: int = _MAX_BATCH_SIZE) -> None:
        self._items, self._max_size = iter(items), max_size
        self._started = time.monotonic()
        self._items_done, self._seconds_spent = 0, 0.0
        self._is_exhausted = False
        #: The batches that are handed out and whose results have not been taken, oldest first.
        self.pending: deque[Batch[Item, Result]] = deque()

    @property
    def is_finished(self) -> bool:
        return self._is_exhausted and not self.pending

    def next_batch(self) -> Batch[Item, Result] | None:
        items = list(itertools.islice(self._items, self._next_size()))
        if not items:
            self._is_exhausted = True
            return None
        self.pending.append(Batch(items))
        return self.pending[-1]

    def _next_size(self) -> int:
        seconds = min(_MAX_BATCH_SECONDS, _SHARE_OF_TIME * (time.monotonic() - self._started))
        fits = int(seconds * self._items_done / max(self._seconds_spent, 1e-6))
        # Most deals are quick and a few are slow, so the first few timings are unreliable.
        return max(1, min(fits, self._items_done // 16, self._max_size))

    def finish(self, batch: Batch[Item, Result], results: list[Result], seconds: float) -> None:
        batch.results = results
        self._items_done += len(results)
        self._seconds_spent += seconds

    def take_ready(self) -> Iterator[Result]:
        """Yield the results that are next in order, and raise a batch's error in its turn."""
        while self.pending and (self.pending[0].error or self.pending[0].results is not None):
            batch = self.pending.popleft()
            if batch.error:
                raise batch.error
            yield from batch.results or ()


def run_batch(function: Callable[[Item], Result], items: list[Item]) -> tuple[list[Result], float]:
    """Return the result for each item, and the seconds that the whole batch took."""
    started = time.perf_counter()
    return [function(item) for item in items], time.perf_counter() - started
