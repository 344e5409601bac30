import itertools
import logging
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

from scorpion import InvalidValueError
from scorpion._parallel._mapper import ParallelMapper


def process_id(_):
    return os.getpid()


def fails_on_three(item):
    return 1 // (item - 3)


def test_every_worker_of_a_big_executor_gets_work():
    everyone = threading.Barrier(300, timeout=60)
    with ThreadPoolExecutor(300) as pool:
        arrivals = ParallelMapper(pool, None, None).map(lambda _: everyone.wait(), range(300))
        assert sorted(arrivals) == list(range(300))


class Silent(ThreadPoolExecutor):
    """Like Dask's, its futures never say that they are running."""

    def submit(self, *arguments):
        future = super().submit(*arguments)
        future.running = lambda: False
        return future


def test_a_silent_executor_is_kept_busy_if_it_is_big_and_not_flooded_if_it_is_small():
    everyone, drawn = threading.Barrier(100, timeout=60), itertools.count()
    with Silent(100) as pool:
        assert (
            len(list(ParallelMapper(pool, None, None).map(lambda _: everyone.wait(), range(100))))
            == 100
        )
    with Silent(1) as pool:
        results = ParallelMapper(pool, None, None).map(
            lambda _: threading.Event().wait(0.02), drawn
        )
        assert len(list(itertools.islice(results, 40))) == 40
        results.close()
    assert next(drawn) < 200


def test_work_goes_on_behind_a_slow_item_but_not_without_end():
    far_ahead, drawn = threading.Event(), itertools.count()

    def work(item):
        if item == 100:
            far_ahead.set()
        return far_ahead.wait(60) and not threading.Event().wait(0.5) if item == 0 else item

    with ThreadPoolExecutor(4) as pool:
        results = ParallelMapper(pool, None, None).map(work, drawn)
        assert list(itertools.islice(results, 4)) == [True, 1, 2, 3]
        results.close()
    assert next(drawn) < 16 * 16 * 500


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)], ids=["pool", "executor"])
def test_an_error_is_raised_in_its_turn(executor):
    results = ParallelMapper(executor, None, None).map(fails_on_three, range(9))
    assert list(itertools.islice(results, 3)) == [-1, -1, -1]
    with pytest.raises(ZeroDivisionError):
        next(results)
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(BrokenExecutor):
        list(ParallelMapper(None, 1, None).map(os._exit, [1]))


def test_the_default_pool_keeps_to_the_cores_that_it_may_use(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3}, raising=False)
    assert (
        len(set(ParallelMapper(None, None, None).map(process_id, range(50))) - {os.getpid()}) == 1
    )


def test_where_there_are_no_processes_the_caller_does_the_work(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert set(ParallelMapper(None, None, None).map(process_id, range(5))) == {os.getpid()}


@pytest.mark.parametrize(
    ("executor", "workers"), [(None, 0), (None, 10**20), (ThreadPoolExecutor(), 2)]
)
def test_an_invalid_number_of_workers_is_refused(executor, workers):
    with pytest.raises(InvalidValueError, match="workers"):
        ParallelMapper(executor, workers, None)


def test_python_can_exit_with_a_survey_unfinished():
    script = "from scorpion.survey import outcomes; left = outcomes(range(1, 10**6)); next(left)"
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_an_executor_changes_nobodys_logging():
    with ThreadPoolExecutor(1) as pool:
        list(ParallelMapper(pool, None, None).map(abs, [1]))
    assert logging.getLogger("tornado.application").filters == []
