"""Map a function over many deals, in order and in constant memory."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor

from .._values._deadline import Deadline
from .._values._errors import InvalidValueError
from ._batches import Item, Result
from ._executors import map_on_executor
from ._pool import Watchdog, can_start_processes, checked_workers, map_on_processes


class ParallelMapper:
    """Runs the work of one call on an executor or on our own processes, until a deadline."""

    def __init__(
        self, executor: Executor | None, workers: int | None, timeout: float | None
    ) -> None:
        if executor is not None and workers is not None:
            raise InvalidValueError("give an executor or a number of workers, not both")
        self._executor, self._workers = executor, checked_workers(workers)
        self.deadline = Deadline(timeout)

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        watch: Watchdog[Item, Result] | None = None,
    ) -> Generator[Result, None, None]:
        """Yield each item's result in order, until the items or the time run out.

        ``watch`` applies only to our own process pool. Where no process can be started, the work is
        done in the calling thread.
        """
        if self._executor is not None:
            return map_on_executor(function, items, self._executor, self.deadline)
        if can_start_processes():
            return map_on_processes(function, items, self._workers, self.deadline, watch)
        in_time = itertools.takewhile(lambda _: not self.deadline.has_passed, items)
        return (function(item) for item in in_time)
