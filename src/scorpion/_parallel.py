"""Mapping a function over many deals on any executor, in order and in flat memory."""

from __future__ import annotations

import itertools
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 500
_BATCHES_IN_FLIGHT = 256  # Enough to keep a cluster busy, and a bound on memory.


def map_in_order(
    function: Callable[[_Item], _Result], items: Iterable[_Item], executor: Executor | None
) -> Generator[_Result, None, None]:
    """With no executor, it runs on a pool of its own with a process for each core."""
    pool = executor or process_pool()
    items = iter(items)
    pending: deque[Future[tuple[list[_Result], float]]] = deque()
    size, window = 1, 8
    try:
        while True:
            while len(pending) < window and (batch := list(itertools.islice(items, size))):
                pending.append(pool.submit(_run_batch, function, batch))
            if not pending:
                return
            results, seconds = pending.popleft().result()
            # Most deals are quick and a few are slow, so batches grow with caution.
            fits = int(_BATCH_SECONDS * len(results) / max(seconds, 1e-6))
            size = max(1, min(fits, size + 1 + size // 8, _LARGEST_BATCH))
            window = min(window + 2, _BATCHES_IN_FLIGHT)
            yield from results
    finally:
        for future in pending:
            future.cancel()
        if executor is None:
            pool.shutdown(cancel_futures=True)


def process_pool(workers: int | None = None) -> Executor:
    return ProcessPoolExecutor(workers, initializer=_die_with_parent)


def _run_batch(
    function: Callable[[_Item], _Result], batch: list[_Item]
) -> tuple[list[_Result], float]:
    started = time.perf_counter()
    return [function(item) for item in batch], time.perf_counter() - started


def _die_with_parent() -> None:
    # Ctrl-C ends a worker at once and without a traceback; a killed parent leaves no orphan.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
