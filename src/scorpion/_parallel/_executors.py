"""Map a function on a caller's executor.

An executor does not say how many workers it has. So the number of unfinished batches, called the
*window*, is adjusted to the work that is seen to be done.
"""

from __future__ import annotations

import contextlib
import queue
import time
import uuid
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any

from .._values._deadline import Deadline
from ._batches import Batch, Batches, Item, Result, run_batch

_MIN_WINDOW = 8
_MAX_WINDOW = 4096  # This limit on unfinished batches bounds the memory used.
_BATCHES_PER_WORKER = 4
_LOOKAHEAD = 16  # How many windows of finished batches may wait behind a slow one.
_POLL_SECONDS = 0.005
_MEASURING_SECONDS = 0.2


def map_on_executor(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    executor: Executor,
    deadline: Deadline,
) -> Generator[Result, None, None]:
    batches: Batches[Item, Result] = Batches(items)
    unfinished: dict[Future[tuple[list[Result], float]], Batch[Item, Result]] = {}
    done: queue.SimpleQueue[Future[tuple[list[Result], float]]] = queue.SimpleQueue()
    window = _Window()
    try:
        while not (batches.is_finished or deadline.has_passed):
            while len(unfinished) < window.size and len(batches.pending) < _LOOKAHEAD * window.size:
                if deadline.has_passed or (batch := batches.next_batch()) is None:
                    break
                future = executor.submit(_run_unique_batch, function, batch.items, uuid.uuid4().hex)
                unfinished[future] = batch
                future.add_done_callback(done.put)
            for future in _drain(done):
                batch = unfinished.pop(future)
                try:
                    results, seconds = future.result()
                except (Exception, KeyboardInterrupt, SystemExit) as error:
                    batch.error = error
                else:
                    batches.finish(batch, results, seconds)
                    window.seconds_worked += seconds
            window.adjust(unfinished)
            yield from batches.take_ready()
    finally:
        for future in unfinished:
            future.cancel()


def _drain(done: queue.SimpleQueue[Item]) -> Iterator[Item]:
    """Wait briefly for a first item, then yield all that the queue holds."""
    with contextlib.suppress(queue.Empty):
        yield done.get(timeout=_POLL_SECONDS)
        while True:
            yield done.get_nowait()


class _Window:
    """The number of batches to keep unfinished: a few for each worker that is seen to be busy."""

    def __init__(self) -> None:
        self.size, self.seconds_worked = _MIN_WINDOW, 0.0
        self._adjusted_at, self._never_seen_running = time.monotonic(), True

    def adjust(self, unfinished: Collection[Future[Any]]) -> None:
        elapsed = time.monotonic() - self._adjusted_at
        if elapsed < _POLL_SECONDS:
            return
        running = sum(future.running() for future in unfinished)
        self._never_seen_running &= not running
        if not self._never_seen_running:
            wanted = max(self.size, _BATCHES_PER_WORKER * running)
        # Some executors, such as Dask's, never say that a future is running.
        elif elapsed < _MEASURING_SECONDS:
            return
        elif self.seconds_worked:
            wanted = round(_BATCHES_PER_WORKER * self.seconds_worked / elapsed)
        else:
            wanted = 2 * len(unfinished)
        self.size = min(max(wanted, _MIN_WINDOW), _MAX_WINDOW)
        self._adjusted_at, self.seconds_worked = time.monotonic(), 0.0


def _run_unique_batch(
    function: Callable[[Item], Result], items: list[Item], _token: str
) -> tuple[list[Result], float]:
    """Run a batch. The token is unique, because Dask merges equal calls and cancels them as one."""
    return run_batch(function, items)
