import itertools
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from scorpion import InvalidValueError
from scorpion._values._deadline import Deadline
from scorpion.bots import BOTS, Comparison, Ending, arena, compare, read_standings


def run(numbers, bot="greedy", **options):
    with ThreadPoolExecutor(1) as pool:
        return arena(BOTS[bot], numbers, executor=pool, **options)


@pytest.fixture
def run_out_of_time(monkeypatch):
    """Run an arena whose time is up as soon as it has so many results."""

    def run_until(games, numbers, **options):
        seen = []
        with monkeypatch.context() as patch:
            patch.setattr("scorpion._parallel._mapper.can_start_processes", lambda: False)
            patch.setattr(Deadline, "has_passed", property(lambda _: len(seen) >= games))
            return arena(BOTS["greedy"], numbers, timeout=600, on_result=seen.append, **options)

    return run_until


@pytest.mark.parametrize("numbers", [range(1, 4), itertools.count(1)])
def test_a_standing_that_the_timeout_cut_short_says_so(run_out_of_time, numbers):
    standing = run_out_of_time(2, numbers)
    assert (standing.games, standing.is_complete) == (2, False)
    assert str(standing).startswith("incomplete: ")
    assert "is_complete=False" in repr(standing)


def test_a_timeout_before_any_game_leaves_the_standing_incomplete():
    assert not run([1, 2], timeout=0).is_complete


def test_a_timeout_during_the_last_game_leaves_the_standing_complete(run_out_of_time):
    standing = run_out_of_time(2, [1, 2])
    assert standing.is_complete
    assert "complete" not in f"{standing} {standing!r}"


def test_deals_passed_over_as_unwinnable_leave_the_standing_complete():
    standing = run(range(1, 8), winnable_only=True)
    assert (standing.games, standing.is_complete) == (1, True)


def test_a_file_is_incomplete_until_its_run_is_resumed_to_the_end(run_out_of_time, tmp_path):
    options = {"path": tmp_path / "games", "name": "slow"}
    stopped = run_out_of_time(2, range(1, 5), **options)
    other = run(range(1, 5), "random", **options | {"name": "fast"})
    assert read_standings(options["path"]) == {"slow": stopped, "fast": other}
    assert (stopped.is_complete, other.is_complete) == (False, True)
    resumed = run(range(1, 5), **options)
    assert resumed.is_complete
    assert read_standings(options["path"])["slow"] == resumed


def test_the_file_of_an_interrupted_run_is_incomplete(tmp_path):
    def interrupt(result):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run([1, 2, 3], path=tmp_path / "games", on_result=interrupt)
    (standing,) = read_standings(tmp_path / "games").values()
    assert (standing.games, standing.is_complete) == (1, False)


def test_bots_are_compared_on_the_deals_that_both_played():
    standing = run([1])

    def with_games(*games):
        results = tuple(
            attrs.evolve(standing.results[0], number=number, ending=Ending(ending))
            for number, ending in games
        )
        return attrs.evolve(standing, results=results)

    first = with_games((1, "won"), (2, "won"), (3, "stuck"), (2, "won"), (2, "won"))
    second = with_games((3, "won"), (2, "stuck"), (2, "stuck"), (4, "won"))
    assert compare(first, second) == Comparison(games=3, only_first=2, only_second=1)
    assert compare(second, first) == Comparison(games=3, only_first=1, only_second=2)


def test_bots_with_different_rules_are_not_compared():
    with pytest.raises(InvalidValueError, match="same rules, not scorpion and wasp"):
        compare(run([1]), run([1], rules="wasp"))


def test_two_bots_that_had_no_deal_to_play_compare_as_equal():
    assert compare(run([]), run([])) == Comparison(0, 0, 0)
