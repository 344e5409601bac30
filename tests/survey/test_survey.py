import itertools
import json
import pickle
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import attrs
import pandas
import pytest

from scorpion import DealError, InvalidValueError, NotationError
from scorpion.bots import arena
from scorpion.solver import solve
from scorpion.survey import Outcome, Tally, outcomes, read_outcomes, survey

from ..kit.positions import FIXTURES, deal

NUMBERS = range(1, 61)


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


def expected(numbers=NUMBERS):
    solutions = [solve(deal(number)) for number in numbers]
    return [Outcome(n, s.verdict, s.positions) for n, s in zip(numbers, solutions, strict=True)]


def test_each_deal_gets_the_solvers_verdict_in_order():
    assert list(outcomes(NUMBERS)) == expected()
    assert survey(NUMBERS) == Tally(winnable=7, unwinnable=53, unknown=0)


class Unseeded:
    def choose(self, view):
        return random.SystemRandom().choice(view.legal_moves())


def test_dask_neither_merges_equal_batches_nor_cancels_those_of_another_run():
    from distributed import Client

    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        first, second = (outcomes(NUMBERS, executor=client.get_executor()) for _ in range(2))
        assert next(first) == next(second)
        first.close()
        assert list(second) == expected()[1:]
        standing = arena(Unseeded, [5] * 40, executor=client.get_executor(), max_positions=1)
        assert len({result.moves for result in standing.results}) > 36


TIMED_OUT_ON_DASK = """
import itertools, time
from distributed import Client
from scorpion.survey import survey
local = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": None}
with Client(processes=False, n_workers=2, **local) as client:
    for _ in range(3):
        survey(itertools.count(1), executor=client.get_executor(), timeout=0.5)
    time.sleep(0.5)
"""


def test_a_timeout_on_dask_raises_nothing():
    ran = subprocess.run([sys.executable, "-c", TIMED_OUT_ON_DASK], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def test_a_tally_has_a_row_for_each_deal_and_compares_by_its_counts():
    numbers = [5, 10**20 - 1, "ms8589934591"]
    tally = pickle.loads(pickle.dumps(survey(numbers)))
    assert pandas.DataFrame(tally.rows()).values.tolist() == [
        [str(each.number), each.verdict, each.positions] for each in expected(numbers)
    ]
    counts = Tally(**attrs.asdict(tally))
    assert counts == tally
    with pytest.raises(InvalidValueError, match="no deals to list"):
        counts.rows()


def test_a_second_writer_is_refused_until_the_first_has_finished(tmp_path, threads):
    path = tmp_path / "results"
    first = outcomes(NUMBERS, path=path, executor=threads)
    next(first)
    with pytest.raises(InvalidValueError, match="another run is writing"):
        survey(NUMBERS, path=path, executor=threads)
    first.close()
    survey(NUMBERS, path=path, executor=threads)
    assert list(read_outcomes(path)) == expected()


def test_a_deal_may_be_listed_twice(tmp_path, threads):
    survey([5, 5], path=tmp_path / "results", executor=threads)
    assert Tally.of(read_outcomes(tmp_path / "results")).winnable == 2


def test_a_timeout_ends_even_an_endless_survey_with_the_first_deals(threads):
    for executor in (None, threads):
        done = list(outcomes(itertools.count(1), executor=executor, timeout=0.3))
        assert done == expected(range(1, len(done) + 1))


def test_the_interval_is_wilsons_and_counts_unknowns_on_both_sides():
    assert Tally(10, 90, 0).interval == pytest.approx((0.05523, 0.17437), abs=1e-5)
    assert Tally(10, 80, 10).interval == (
        Tally(10, 90, 0).interval[0],
        Tally(20, 80, 0).interval[1],
    )
    assert (Tally(0, 0, 5).interval, Tally(0, 0, 0).rate) == ((0, 1), 0)


def test_numbers_are_drawn_only_as_they_are_needed(threads):
    endless = itertools.count(1)
    stream = outcomes(endless, executor=threads)
    assert next(stream).number == 1
    stream.close()
    assert next(endless) < 100


def test_a_file_cut_anywhere_resumes_with_nothing_lost_or_counted_twice(tmp_path, threads):
    path, numbers = tmp_path / "results", range(1, 5)
    tally = survey(numbers, path=path, executor=threads)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert survey(numbers, path=path, executor=threads) == tally
        assert path.read_bytes() == whole


def test_a_survey_can_be_extended_or_read_in_part(tmp_path, threads):
    path = tmp_path / "results"
    for count in (20, 60, 10):
        assert survey(NUMBERS[:count], path=path, executor=threads).deals == count
    assert list(read_outcomes(path)) == expected()


def test_a_killed_survey_resumes(tmp_path):
    path = tmp_path / "results"
    command = [sys.executable, "-m", "scorpion", "survey", "--json", "--save", path, "--count"]
    with subprocess.Popen([*command, "1000000"], stdout=subprocess.PIPE) as running:
        while not path.exists() or path.stat().st_size < 5000:
            assert running.poll() is None
            time.sleep(0.02)
        running.kill()
        assert running.communicate(timeout=30)[0] == b""  # No worker lives on to hold the pipe.
    count = len(list(read_outcomes(path))) + 50
    answer = json.loads(subprocess.check_output([*command, str(count)]))
    assert list(read_outcomes(path)) == expected(range(1, count + 1))
    assert answer["deals"] == count


@pytest.mark.parametrize(
    "other", [{"rules": "wasp"}, {"max_positions": 5}, {"numbers": range(2, 9)}], ids=str
)
def test_another_surveys_file_is_refused_and_kept(tmp_path, threads, other):
    path = tmp_path / "results"
    survey(range(1, 4), path=path, executor=threads)
    before = path.read_bytes()
    with pytest.raises(InvalidValueError, match="another file"):
        survey(**{"numbers": range(1, 9), **other}, path=path, executor=threads)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("my notes", "line 1: not a line"),
        ('{"scorpion_survey": 2}\n', "line 1: format 2 needs a newer version"),
        ((FIXTURES / "survey-1.jsonl").read_text().replace('"winnable', '"won'), "line 6: "),
    ],
    ids=["foreign", "newer", "damaged"],
)
def test_a_foreign_or_damaged_file_is_refused_and_kept(tmp_path, threads, text, cause):
    path = tmp_path / "results"
    path.write_text(text)
    with pytest.raises(NotationError, match=cause):
        survey(NUMBERS, path=path, executor=threads)
    assert path.read_text() == text


def test_results_from_every_release_still_open():
    assert Tally.of(read_outcomes(FIXTURES / "survey-1.jsonl")) == Tally(1, 5, 0)


def test_a_bad_deal_number_is_named(threads):
    with pytest.raises(DealError, match="not 0"):
        survey(range(5), executor=threads)
