"""The results files of surveys and the arena: no result is lost or made up, and no lock is left."""

import functools
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from scorpion import NotationError
from scorpion.bots import BOTS, arena, read_standings
from scorpion.survey import Tally, read_outcomes, survey

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
KINDS = {
    "survey": (survey, lambda path: Tally.of(read_outcomes(path))),
    "arena": (
        functools.partial(arena, BOTS["greedy"]),
        lambda path: read_standings(path)["greedy"],
    ),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "results"


@pytest.fixture(params=KINDS)
def kind(request, path):
    run, read = KINDS[request.param]
    with ThreadPoolExecutor(1) as pool:
        yield functools.partial(run, path=path, executor=pool), read


@pytest.mark.parametrize(
    "save",
    [
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: b"\n" + data.replace(b"\n", b" \n\n") + b"  ",
    ],
    ids=["CR", "CRLF", "BOM", "no last newline", "blanks"],
)
def test_a_file_saved_by_an_editor_can_be_read_and_resumed(kind, path, save):
    run, read = kind
    first = run(range(1, 6))
    path.write_bytes(saved := save(path.read_bytes()))
    assert read(path) == first
    assert run(range(1, 8)) == read(path) == run(range(1, 8), path=None)
    assert path.read_bytes().startswith(saved)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.replace(b"\n", b" "),
        lambda data: data.replace(b"\n", "\N{LINE SEPARATOR}".encode()),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data + b"to do: run the rest",
        lambda data: data.rstrip() + data.splitlines()[-1],
    ],
    ids=["one line", "odd line ends", "UTF-16", "a note", "joined lines"],
)
def test_a_file_that_is_not_understood_is_refused_and_left_as_it_is(kind, path, damage):
    run, _ = kind
    run(range(1, 3))
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(NotationError, match="not a line of"):
        run(range(1, 6))
    assert path.read_bytes() == damaged


def test_the_zeros_that_a_power_cut_leaves_are_skipped(kind, path):
    run, read = kind
    whole = run(range(1, 4))
    path.write_bytes(path.read_bytes()[:-20] + bytes(20))
    assert run(range(1, 4)) == read(path) == whole


@forks
def test_the_lock_ends_with_the_call_though_a_forked_executor_lives_on(kind):
    run, _ = kind
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert run([1, 2], executor=pool) == run([1, 2], executor=pool)


KILLED = """
import itertools, multiprocessing, os, sys
from concurrent.futures import ProcessPoolExecutor
from scorpion.survey import outcomes
pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
for _ in outcomes(itertools.count(1), path=sys.argv[1], executor=pool):
    os._exit(0)
"""


@forks
def test_the_lock_ends_with_a_killed_run_though_its_executor_lives_on(path):
    with subprocess.Popen([sys.executable, "-c", KILLED, path], start_new_session=True) as killed:
        try:
            assert killed.wait() == 0
            assert survey([1, 2], path=path, workers=1).deals == 2
        finally:
            os.killpg(killed.pid, signal.SIGKILL)


UNGUARDED = """
import multiprocessing, sys
from scorpion.bots import BOTS, arena
multiprocessing.set_start_method(sys.argv[1], force=True)
print(arena(BOTS["greedy"], range(1, 7), path=sys.argv[2], workers=1))
"""


@pytest.mark.parametrize(
    "method", [name for name in multiprocessing.get_all_start_methods() if name != "fork"]
)
def test_a_worker_that_cannot_start_is_an_error_and_not_a_lost_game(tmp_path, path, method):
    (tmp_path / "script.py").write_text(UNGUARDED)
    command = [sys.executable, tmp_path / "script.py", method, path]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, read_standings(path)) == (1, "", {})
    assert "BrokenProcessPool" in ran.stderr.splitlines()[-1]
    assert '__name__ == "__main__"' in ran.stderr.splitlines()[-1]


WITH_A_LAMBDA = """
import multiprocessing, sys
from scorpion.bots import BOTS, arena
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    arena(lambda: BOTS["greedy"](), range(1, 4))
"""


def test_a_bot_that_cannot_be_pickled_for_a_worker_gets_advice(tmp_path):
    (tmp_path / "script.py").write_text(WITH_A_LAMBDA)
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert "any bot at the top level of a module" in ran.stderr
