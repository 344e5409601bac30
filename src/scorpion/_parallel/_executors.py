"""Mapping on a caller's executor, whose size cannot be asked."""

from __future__ import annotations

import contextlib
import queue
import time
import uuid
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any

from .._values import Deadline
from ._batches import Batch, Batches, Item, Result, run_batch

_FIRST_WINDOW = 8
_WIDEST_WINDOW = 4096  # Unfinished batches. It bounds the memory used.
_BATCHES_PER_WORKER = 4
_LOOKAHEAD = 16  # How many windows of finished batches may wait behind a slow one.
_TICK_SECONDS = 0.005


def map_on_executor(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    executor: Executor,
    deadline: Deadline,
) -> Generator[Result, None, None]:
    batches: Batches[Item, Result] = Batches(items)
    unfinished: dict[Future[tuple[list[Result], float]], Batch[Item, Result]] = {}
    done: queue.SimpleQueue[Future[tuple[list[Result], float]]] = queue.SimpleQueue()
    window, widened = _FIRST_WINDOW, time.monotonic()
    try:
        while not (batches.is_finished or deadline.has_passed):
            while len(unfinished) < window and len(batches.open) < _LOOKAHEAD * window:
                if deadline.has_passed or (batch := batches.draw()) is None:
                    break
                future = executor.submit(_run_once, function, batch.items, uuid.uuid4().hex)
                unfinished[future] = batch
                future.add_done_callback(done.put)
            for future in _all_that_come(done):
                batch = unfinished.pop(future)
                try:
                    batches.finish(batch, *future.result())
                except (Exception, KeyboardInterrupt, SystemExit) as error:
                    batch.error = error
            if window < _WIDEST_WINDOW and time.monotonic() >= widened + _TICK_SECONDS:
                window, widened = _wider(window, unfinished), time.monotonic()
            yield from batches.take_ready()
    finally:
        for future in unfinished:
            future.cancel()


def _all_that_come(done: queue.SimpleQueue[Item]) -> Iterator[Item]:
    with contextlib.suppress(queue.Empty):
        yield done.get(timeout=_TICK_SECONDS)
        while True:
            yield done.get_nowait()


def _wider(window: int, unfinished: Collection[Future[Any]]) -> int:
    running = sum(future.running() for future in unfinished)
    # Some executors, such as Dask's, never say that a future is running.
    is_silent = running == 0 and len(unfinished) >= window
    wanted = window + window // 2 if is_silent else _BATCHES_PER_WORKER * running
    return min(max(window, wanted), _WIDEST_WINDOW)


def _run_once(
    function: Callable[[Item], Result], items: list[Item], _token: str
) -> tuple[list[Result], float]:
    """Dask merges calls that look alike, and cancels them together. The token sets each apart."""
    return run_batch(function, items)
