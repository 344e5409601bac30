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
    return ProcessPoolExecutor(workers, initializer=_follow_parent)


class _Worker:
    """This process, if it is in a pool of ours. Ctrl-C fails its batches but does not kill it:
    older Pythons print a traceback when a worker dies while futures are being cancelled."""

    busy = False
    interrupted = False


def _run_batch(
    function: Callable[[_Item], _Result], batch: list[_Item]
) -> tuple[list[_Result], float]:
    started = time.perf_counter()
    try:
        _Worker.busy = True
        if _Worker.interrupted:
            raise KeyboardInterrupt
        return [function(item) for item in batch], time.perf_counter() - started
    finally:
        _Worker.busy = False


def _follow_parent() -> None:
    """Stop work on Ctrl-C, and exit if the parent is killed."""

    def interrupt(*_: object) -> None:
        _Worker.interrupted = True
        if _Worker.busy:
            raise KeyboardInterrupt

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)
    threading.Thread(target=watch, daemon=True).start()
