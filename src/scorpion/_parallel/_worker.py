"""One process of our pool, seen from both ends of its pipe."""

from __future__ import annotations

import contextlib
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from ._batches import Batch, Batches, Item, Result, run_batch


class Loss(NamedTuple):
    """How a worker was lost in the middle of an item."""

    #: None if it was stopped for taking too long.
    exit_code: int | None
    #: What it had sent with ``check_in`` for that item.
    notes: list[Any]


class _CheckIn(NamedTuple):
    note: object
    starts_clock: bool


_HAS_STARTED = "started"
_parent: list[Any] = []  # In a worker whose parent keeps time: the pipe to it.


def check_in(note: object = None, *, starts_clock: bool = True) -> None:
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

    def attend(self, batches: Batches[Item, Result]) -> Loss | None:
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
            return Loss(None, self._notes)
        return None

    def _death(self) -> Loss:
        exit_code = self.stop()
        if not self._has_started:
            raise _could_not_start()
        return Loss(exit_code, self._notes)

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
