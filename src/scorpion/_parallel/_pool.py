"""A pool of worker processes that can be stopped one by one, unlike an executor's."""

from __future__ import annotations

import atexit
import contextlib
import importlib.util
import math
import multiprocessing
import os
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


class WorkerFailure(NamedTuple):
    """How a worker was lost in the middle of an item."""

    #: None if it was stopped for taking too long.
    exit_code: int | None
    #: What it had sent with ``heartbeat`` for that item.
    notes: list[Any]


class _CheckIn(NamedTuple):
    note: object
    starts_clock: bool


_HAS_STARTED = "started"
_parent: list[Any] = []  # In a worker whose parent keeps time: the pipe to it.


def heartbeat(note: object = None, *, starts_clock: bool = True) -> None:
    """In a watched worker, start the clock afresh or stop it, and leave any note."""
    for pipe in _parent:
        pipe.send(_CheckIn(note, starts_clock))


class Worker(Generic[Item, Result]):
    def __init__(self, function: Callable[[Item], Result], patience: float | None) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(
            target=_serve, args=(function, theirs, patience is not None)
        )
        try:
            self._process.start()
        except (EOFError, ConnectionError) as error:  # It, or the fork server, has died already.
            raise _could_not_start() from error
        theirs.close()
        self._has_started = False
        self._patience, self._due = patience or 0.0, math.inf
        self._notes: list[Any] = []
        #: Those given and not yet answered, oldest first.
        self.batches: deque[Batch[Item, Result]] = deque()

    def give(self, batch: Batch[Item, Result]) -> None:
        self.batches.append(batch)
        with contextlib.suppress(OSError):  # A death is noticed on attending.
            self.pipe.send(batch.items)

    def attend(self, batches: Batches[Item, Result]) -> WorkerFailure | None:
        """Take in what it has sent. If it has died or is overdue, stop it and say so."""
        try:
            while self.batches and self.pipe.poll():
                self._take(self.pipe.recv(), batches)
        except (EOFError, OSError):
            self._process.join(1)
            return self._death()
        if not (self._process.is_alive() or self.pipe.poll()):  # Its own child may hold the pipe.
            return self._death()
        if time.monotonic() > self._due:
            self.stop()
            return WorkerFailure(None, self._notes)
        return None

    def _death(self) -> WorkerFailure:
        exit_code = self.stop()
        if not self._has_started:
            raise _could_not_start()
        return WorkerFailure(exit_code, self._notes)

    def _take(self, message: Any, batches: Batches[Item, Result]) -> None:
        if message == _HAS_STARTED:
            self._has_started = True
            return
        if isinstance(message, _CheckIn):
            self._due = time.monotonic() + self._patience if message.starts_clock else math.inf
            if message.note is not None:
                self._notes.append(message.note)
            return
        batch, self._due, self._notes = self.batches.popleft(), math.inf, []
        if isinstance(message, BaseException):
            batch.error = message
        else:
            batches.finish(batch, *message)

    def stop(self) -> int | None:
        self._process.kill()
        self._process.join()
        self.pipe.close()
        return self._process.exitcode


def _could_not_start() -> Exception:
    from concurrent.futures.process import BrokenProcessPool  # Absent where there are no processes.

    return BrokenProcessPool(
        "a worker process could not start. It has to import the script again, so put the call "
        'under `if __name__ == "__main__":` and any bot at the top level of a module; in a '
        "notebook, pass executor=ThreadPoolExecutor()"
    )


def _serve(function: Callable[[Item], Result], pipe: Any, is_watched: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent stops its workers.
    _parent[:] = [pipe] if is_watched else []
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
    """A worker ends by being killed, which would lose what a bot has printed."""
    with contextlib.suppress(AttributeError, OSError, ValueError):
        sys.stdout.flush()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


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
    if (
        sys.platform in ("emscripten", "wasi")
        or importlib.util.find_spec("_multiprocessing") is None
    ):
        return False
    return not multiprocessing.current_process().daemon


@attrs.frozen
class Watchdog(Generic[Item, Result]):
    """Makes the loss of a worker cost one item, and not the run."""

    #: Gives the result of the item that was in hand.
    on_loss: Callable[[Item, WorkerFailure], Result]
    #: The most seconds that may pass after a ``heartbeat`` that starts the clock.
    patience: float | None = None


def map_on_processes(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    count: int,
    deadline: Deadline,
    watch: Watchdog[Item, Result] | None,
) -> Generator[Result, None, None]:
    pool = _Pool(function, Batches(items, largest=1) if watch else Batches(items), count, watch)
    # Otherwise Python would wait at its exit for the workers of a generator left unfinished.
    # The pool has just imported the module that does so, and the last hook to be added runs first.
    atexit.register(pool.stop)
    try:
        while not (pool.batches.is_finished or deadline.has_passed):
            while not deadline.has_passed and pool.hand_out_a_batch():
                pass
            pool.attend(min(_TICK_SECONDS, deadline.seconds_left))
            yield from pool.batches.take_ready()
    finally:
        atexit.unregister(pool.stop)
        pool.stop()


class _Pool(Generic[Item, Result]):
    def __init__(
        self,
        function: Callable[[Item], Result],
        batches: Batches[Item, Result],
        count: int,
        watch: Watchdog[Item, Result] | None,
    ) -> None:
        from multiprocessing.connection import wait  # Absent where there are no processes.

        self._wait = wait
        self._function, self.batches, self._count, self._watch = function, batches, count, watch
        self._workers: list[Worker[Item, Result]] = []

    def hand_out_a_batch(self) -> bool:
        """Whether there was a batch to hand out, and room for it."""
        is_too_far_ahead = len(self.batches.open) >= _LOOKAHEAD * self._count
        if is_too_far_ahead or not self._has_room():
            return False
        batch = self.batches.draw()
        if batch is None:
            return False
        self._next_worker().give(batch)
        return True

    def _may_hire(self) -> bool:
        return len(self._workers) < self._count

    def _has_room(self) -> bool:
        if self._may_hire():
            return True
        return any(len(worker.batches) < _BATCHES_PER_WORKER for worker in self._workers)

    def _next_worker(self) -> Worker[Item, Result]:
        """The least busy one. A process is slow to start, so it hires only when all are busy."""
        if self._may_hire() and all(worker.batches for worker in self._workers):
            return self._hire()
        return min(self._workers, key=lambda worker: len(worker.batches))

    def _hire(self) -> Worker[Item, Result]:
        self._workers.append(Worker(self._function, self._watch.patience if self._watch else None))
        return self._workers[-1]

    def attend(self, seconds: float) -> None:
        busy = [worker for worker in self._workers if worker.batches]
        if busy:
            self._wait([worker.pipe for worker in busy], seconds)
        for worker in busy:
            if loss := worker.attend(self.batches):
                self._replace(worker, loss)

    def _replace(self, worker: Worker[Item, Result], loss: WorkerFailure) -> None:
        self._workers.remove(worker)
        if not worker.batches:
            return
        if self._watch is None:
            raise BrokenExecutor(f"a worker process died, with exit code {loss.exit_code}")
        lost, *waiting = worker.batches
        lost.results = [self._watch.on_loss(lost.items[0], loss)]
        if waiting:
            successor = self._hire()
            for batch in waiting:
                successor.give(batch)

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()
