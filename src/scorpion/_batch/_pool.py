"""Mapping on processes of our own, which unlike an executor's can be stopped one by one."""

from __future__ import annotations

import atexit
import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor
from typing import Any, Generic

from .._values import Deadline, whole_number
from ._batches import Batch, Batches, Item, Result, run_batch

_MOST_WORKERS = 61 if sys.platform == "win32" else 1024  # Windows waits on at most 63 handles.
_BATCHES_PER_WORKER = 2  # So that none stands idle while its results travel.
_LOOKAHEAD = 256  # How many finished batches for each worker may wait behind a slow one.
_TICK_SECONDS = 0.02


def checked_workers(workers: int | None) -> int:
    """By default, one for each core that this process may use."""
    if workers is not None:
        return whole_number(workers, "workers", 1, _MOST_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), _MOST_WORKERS)
    return min(os.cpu_count() or 1, _MOST_WORKERS)


def can_start_processes() -> bool:
    if sys.platform in ("emscripten", "wasi"):
        return False
    return not multiprocessing.current_process().daemon


def map_on_processes(
    function: Callable[[Item], Result], items: Iterable[Item], count: int, deadline: Deadline
) -> Generator[Result, None, None]:
    from multiprocessing.connection import wait  # Absent where there are no processes.

    batches: Batches[Item, Result] = Batches(items)
    workers: list[_Worker[Item, Result]] = []

    def stop_all() -> None:
        for worker in workers:
            worker.stop()

    # Otherwise Python would wait at its exit for the workers of a generator left unfinished.
    atexit.register(stop_all)
    try:
        while not (batches.is_finished or deadline.has_passed):
            while len(batches.open) < _LOOKAHEAD * count and not deadline.has_passed:
                idlest = min(workers, key=lambda worker: len(worker.batches), default=None)
                may_start = len(workers) < count
                is_full = idlest and len(idlest.batches) >= _BATCHES_PER_WORKER
                if (is_full and not may_start) or (batch := batches.draw()) is None:
                    break
                if idlest is None or (idlest.batches and may_start):
                    idlest = _Worker(function)
                    workers.append(idlest)
                idlest.give(batch)
            busy = {worker.pipe: worker for worker in workers if worker.batches}
            ready = wait(list(busy), min(_TICK_SECONDS, deadline.seconds_left)) if busy else []
            for pipe, worker in busy.items():
                if pipe in ready:
                    worker.receive(batches)
            yield from batches.take_ready()
    finally:
        atexit.unregister(stop_all)
        stop_all()


class _Worker(Generic[Item, Result]):
    def __init__(self, function: Callable[[Item], Result]) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(function, theirs))
        self._process.start()
        theirs.close()
        #: Those given and not yet answered, oldest first.
        self.batches: deque[Batch[Item, Result]] = deque()

    def give(self, batch: Batch[Item, Result]) -> None:
        self.batches.append(batch)
        with contextlib.suppress(OSError):  # A death is noticed on receiving.
            self.pipe.send(batch.items)

    def receive(self, batches: Batches[Item, Result]) -> None:
        try:
            answer = self.pipe.recv()
        except (EOFError, OSError):
            raise BrokenExecutor("a worker process died") from None
        batch = self.batches.popleft()
        if isinstance(answer, BaseException):
            batch.error = answer
        else:
            batches.finish(batch, *answer)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(function: Callable[[Item], Result], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent stops its workers.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            items = pipe.recv()
            try:
                answer: object = run_batch(function, items)
            except Exception as error:
                answer = error
            _flush_output()
            pipe.send(answer)


def _flush_output() -> None:
    """A worker ends by being killed, which would lose what a bot has printed."""
    with contextlib.suppress(AttributeError, OSError, ValueError):
        sys.stdout.flush()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
