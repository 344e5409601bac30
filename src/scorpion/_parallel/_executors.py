"""Mapping on a caller's executor, whose size cannot be asked."""

from __future__ import annotations

import contextlib
import logging
import queue
import time
import traceback
import uuid
import weakref
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any

from .._values._deadline import Deadline
from ._batches import Batch, Batches, Item, Result, run_batch

_FIRST_WINDOW = 8
_WIDEST_WINDOW = 4096  # Unfinished batches. It bounds the memory used.
_BATCHES_PER_WORKER = 4
_LOOKAHEAD = 16  # How many windows of finished batches may wait behind a slow one.
_TICK_SECONDS = 0.005
_COUNTING_SECONDS = 0.2

_cancelled: weakref.WeakSet[Future[Any]] = weakref.WeakSet()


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
            while len(unfinished) < window.size and len(batches.open) < _LOOKAHEAD * window.size:
                if deadline.has_passed or (batch := batches.draw()) is None:
                    break
                future = executor.submit(_run_once, function, batch.items, uuid.uuid4().hex)
                unfinished[future] = batch
                future.add_done_callback(done.put)
            for future in _all_that_come(done):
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
        _cancel(unfinished)


def _cancel(futures: Collection[Future[Any]]) -> None:
    """Dask logs a traceback if work is cancelled as it finishes, which no caller can rule out."""
    _cancelled.update(futures)
    logging.getLogger("tornado.application").addFilter(_is_not_about_our_cancelling)
    for future in futures:
        future.cancel()


def _is_not_about_our_cancelling(record: logging.LogRecord) -> bool:
    frames = traceback.walk_tb(record.exc_info[2] if record.exc_info else None)
    values = (value for frame, _ in frames for value in frame.f_locals.values())
    return not any(isinstance(value, Future) and value in _cancelled for value in values)


def _all_that_come(done: queue.SimpleQueue[Item]) -> Iterator[Item]:
    with contextlib.suppress(queue.Empty):
        yield done.get(timeout=_TICK_SECONDS)
        while True:
            yield done.get_nowait()


class _Window:
    """How many batches to keep unfinished: a few for each worker that is seen to be busy."""

    def __init__(self) -> None:
        self.size, self.seconds_worked = _FIRST_WINDOW, 0.0
        self._adjusted, self._is_silent = time.monotonic(), True

    def adjust(self, unfinished: Collection[Future[Any]]) -> None:
        passed = time.monotonic() - self._adjusted
        if passed < _TICK_SECONDS:
            return
        running = sum(future.running() for future in unfinished)
        self._is_silent &= not running
        if not self._is_silent:
            wanted = max(self.size, _BATCHES_PER_WORKER * running)
        # Some executors, such as Dask's, never say that a future is running.
        elif passed < _COUNTING_SECONDS:
            return
        elif self.seconds_worked:
            wanted = round(_BATCHES_PER_WORKER * self.seconds_worked / passed)
        else:
            wanted = 2 * len(unfinished)
        self.size = min(max(wanted, _FIRST_WINDOW), _WIDEST_WINDOW)
        self._adjusted, self.seconds_worked = time.monotonic(), 0.0


def _run_once(
    function: Callable[[Item], Result], items: list[Item], _token: str
) -> tuple[list[Result], float]:
    """Dask merges calls that look alike, and cancels them together. The token sets each apart."""
    return run_batch(function, items)
