"""A pool of worker processes that can be stopped one by one, unlike an executor's."""

from __future__ import annotations

import atexit
import contextlib
import importlib.util
import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor
from typing import Any, Generic, NamedTuple

import attrs

from .._values._checks import whole_number
from .._values._deadline import Deadline
from ._batches import Batch, Batches, Item, Result, run_batch

_MAX_WORKERS = 61 if sys.platform == "win32" else 1024  # Windows waits on at most 63 handles.
_BATCHES_PER_WORKER = 2  # A second batch keeps a worker busy while its results travel.
_LOOKAHEAD = 256  # How many finished batches for each worker may wait behind a slow one.
_POLL_SECONDS = 0.02

_HAS_STARTED = "started"
_parent_pipes: list[Any] = []  # In a worker that has a timeout, this holds the pipe to its parent.


class WorkerFailure(NamedTuple):
    """The facts about a worker that died or was stopped in the middle of an item."""

    #: The exit code, or None if the worker was stopped for taking too long.
    exit_code: int | None
    #: The notes that the worker had sent with ``heartbeat`` for that item.
    notes: list[Any]


@attrs.frozen
class Watchdog(Generic[Item, Result]):
    """Settings that make a failed worker cost one item, and not the whole run."""

    #: Returns the result to use for the item that the worker was working on.
    on_failure: Callable[[Item, WorkerFailure], Result]
    #: The most seconds that may pass after a ``heartbeat`` that starts the clock.
    timeout: float | None = None


class _Heartbeat(NamedTuple):
    note: object
    starts_clock: bool


def heartbeat(note: object = None, *, starts_clock: bool = True) -> None:
    """Restart or stop this worker's timeout, and send the note to the parent.

    The call does nothing unless it is made in a worker whose ``Watchdog`` has a timeout.
    """
    for pipe in _parent_pipes:
        pipe.send(_Heartbeat(note, starts_clock))


def checked_workers(workers: int | None) -> int:
    """Return the number of workers, by default one for each core that this process may use."""
    if workers is not None:
        return whole_number(workers, "workers", 1, _MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), _MAX_WORKERS)
    return min(os.cpu_count() or 1, _MAX_WORKERS)


def can_start_processes() -> bool:
    if (
        sys.platform in ("emscripten", "wasi")
        or importlib.util.find_spec("_multiprocessing") is None
    ):
        return False
    return not multiprocessing.current_process().daemon


def map_on_processes(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    max_workers: int,
    deadline: Deadline,
    watch: Watchdog[Item, Result] | None,
) -> Generator[Result, None, None]:
    """Yield each item's result in order, using up to ``max_workers`` new processes."""
    batches: Batches[Item, Result] = Batches(items, max_size=1) if watch else Batches(items)
    pool = _Pool(function, batches, max_workers, watch)
    # At exit, multiprocessing would wait for the workers of an unfinished generator. The pool has
    # just imported the module that adds that hook, and the last hook added runs first.
    atexit.register(pool.stop)
    try:
        while not (pool.batches.is_finished or deadline.has_passed):
            while not deadline.has_passed and pool.submit_next_batch():
                pass
            pool.collect(min(_POLL_SECONDS, deadline.seconds_left))
            yield from pool.batches.take_ready()
    finally:
        atexit.unregister(pool.stop)
        pool.stop()


class _Pool(Generic[Item, Result]):
    def __init__(
        self,
        function: Callable[[Item], Result],
        batches: Batches[Item, Result],
        max_workers: int,
        watch: Watchdog[Item, Result] | None,
    ) -> None:
        from multiprocessing.connection import wait  # Absent where there are no processes.

        self._wait = wait
        self._function, self.batches = function, batches
        self._max_workers, self._watchdog = max_workers, watch
        self._workers: list[_Worker[Item, Result]] = []

    def submit_next_batch(self) -> bool:
        """Give a worker the next batch. Return False if there is no batch, or no room for it."""
        is_too_far_ahead = len(self.batches.pending) >= _LOOKAHEAD * self._max_workers
        if is_too_far_ahead or not self._has_room():
            return False
        batch = self.batches.next_batch()
        if batch is None:
            return False
        self._next_worker().submit(batch)
        return True

    def _can_add_worker(self) -> bool:
        return len(self._workers) < self._max_workers

    def _has_room(self) -> bool:
        if self._can_add_worker():
            return True
        return any(len(worker.batches) < _BATCHES_PER_WORKER for worker in self._workers)

    def _next_worker(self) -> _Worker[Item, Result]:
        """Return the least busy worker. Starting one is slow, so add one only if all are busy."""
        if self._can_add_worker() and all(worker.batches for worker in self._workers):
            return self._add_worker()
        return min(self._workers, key=lambda worker: len(worker.batches))

    def _add_worker(self) -> _Worker[Item, Result]:
        timeout = self._watchdog.timeout if self._watchdog else None
        self._workers.append(_Worker(self._function, timeout))
        return self._workers[-1]

    def collect(self, seconds: float) -> None:
        busy = [worker for worker in self._workers if worker.batches]
        if busy:
            self._wait([worker.pipe for worker in busy], seconds)
        for worker in busy:
            if failure := worker.collect(self.batches):
                self._replace(worker, failure)

    def _replace(self, worker: _Worker[Item, Result], failure: WorkerFailure) -> None:
        self._workers.remove(worker)
        if not worker.batches:
            return
        if self._watchdog is None:
            raise BrokenExecutor(f"a worker process died, with exit code {failure.exit_code}")
        lost, *waiting = worker.batches
        lost.results = [self._watchdog.on_failure(lost.items[0], failure)]
        if waiting:
            replacement = self._add_worker()
            for batch in waiting:
                replacement.submit(batch)

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()


class _Worker(Generic[Item, Result]):
    """The parent's handle on one worker process."""

    def __init__(self, function: Callable[[Item], Result], timeout: float | None) -> None:
        self.pipe, child_pipe = multiprocessing.Pipe()
        self._process = multiprocessing.Process(
            target=_run_worker, args=(function, child_pipe, timeout is not None)
        )
        try:
            self._process.start()
        except (EOFError, ConnectionError) as error:  # The worker or the fork server has died.
            raise _startup_error() from error
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            # Unless the worker is forked, its function is pickled, and a lambda cannot be.
            raise _startup_error() from error
        child_pipe.close()
        self._has_started = False
        self._timeout, self._due_at = timeout or 0.0, math.inf
        self._notes: list[Any] = []
        #: The batches that are submitted and not yet answered, oldest first.
        self.batches: deque[Batch[Item, Result]] = deque()

    def submit(self, batch: Batch[Item, Result]) -> None:
        self.batches.append(batch)
        with contextlib.suppress(OSError):  # If the worker has died, collect() notices.
            self.pipe.send(batch.items)

    def collect(self, batches: Batches[Item, Result]) -> WorkerFailure | None:
        """Receive the worker's messages. If it is dead or overdue, stop it and return why."""
        try:
            while self.batches and self.pipe.poll():
                self._handle_message(self.pipe.recv(), batches)
        except (EOFError, OSError):
            self._process.join(1)
            return self._handle_death()
        if not (self._process.is_alive() or self.pipe.poll()):  # Its child may hold the pipe.
            return self._handle_death()
        if time.monotonic() > self._due_at:
            self.stop()
            return WorkerFailure(None, self._notes)
        return None

    def _handle_death(self) -> WorkerFailure:
        exit_code = self.stop()
        if not self._has_started:
            raise _startup_error()
        return WorkerFailure(exit_code, self._notes)

    def _handle_message(self, message: Any, batches: Batches[Item, Result]) -> None:
        if message == _HAS_STARTED:
            self._has_started = True
            return
        if isinstance(message, _Heartbeat):
            self._due_at = time.monotonic() + self._timeout if message.starts_clock else math.inf
            if message.note is not None:
                self._notes.append(message.note)
            return
        batch = self.batches.popleft()
        self._due_at, self._notes = math.inf, []
        if isinstance(message, BaseException):
            batch.error = message
        else:
            batches.finish(batch, *message)

    def stop(self) -> int | None:
        self._process.kill()
        self._process.join()
        self.pipe.close()
        return self._process.exitcode


def _startup_error() -> Exception:
    from concurrent.futures.process import BrokenProcessPool  # Absent where there are no processes.

    if getattr(sys, "frozen", False):
        return BrokenProcessPool(
            "a worker process could not start. In a frozen app, call "
            '`multiprocessing.freeze_support()` first thing under `if __name__ == "__main__":`, '
            "and put any bot at the top level of a module"
        )
    return BrokenProcessPool(
        "a worker process could not start. It has to import the script again, so put the call "
        'under `if __name__ == "__main__":` and any bot at the top level of a module; in a '
        "notebook, pass executor=ThreadPoolExecutor()"
    )


def _run_worker(function: Callable[[Item], Result], pipe: Any, is_watched: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent stops its workers.
    _parent_pipes[:] = [pipe] if is_watched else []
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        pipe.send(_HAS_STARTED)
        while True:
            items = pipe.recv()
            try:
                answer: object = run_batch(function, items)
            except Exception as error:
                answer = error
            _flush_output()
            pipe.send(answer)


def _flush_output() -> None:
    """Flush what a bot has printed, which would be lost when the worker is killed."""
    with contextlib.suppress(AttributeError, OSError, ValueError):
        sys.stdout.flush()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
