"""Bots that are slow, remote or paid for."""

import asyncio
import functools
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest

from scorpion import Deal, InvalidValueError, NotationError
from scorpion.bots import BOTS, arena, compare, play, read_standings

from ...kit.positions import FIXTURES


class Client:
    """It counts its calls, holds a lock, and fails in the games that it is told to."""

    def __init__(self, failing=()):
        self.lock, self.games, self.failing = threading.Lock(), 0, failing

    def make_bot(self):
        self.games += 1
        if self.games in self.failing:
            raise ConnectionError("no route")
        return BOTS["greedy"]()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture
def run(path):
    with ThreadPoolExecutor(1) as pool:
        yield functools.partial(arena, executor=pool, path=path, name="agent")


def test_a_named_bot_is_never_pickled_and_no_game_is_played_twice(run, path):
    client = Client()
    assert run(client.make_bot, range(1, 6)) == run(client.make_bot, range(1, 6))
    assert (client.games, list(read_standings(path))) == (5, ["agent"])
    with pytest.raises(InvalidValueError, match="name="):
        run(client.make_bot, [1], name=None)


@pytest.mark.parametrize("name", ["", " ", "x" * 10_001], ids=len)
def test_an_invalid_name_is_refused(run, name):
    with pytest.raises(InvalidValueError, match="name must have"):
        run(BOTS["greedy"], [1], name=name)


def test_a_retry_plays_only_what_raised_and_takes_its_place(run, path):
    numbers = [5, 5, 33, 5, 37, 1]
    clean = arena(BOTS["greedy"], numbers)
    first = run(Client(failing=[2, 3, 5]).make_bot, numbers[:5])
    run(Client(failing=[1]).make_bot, [5], name="other")
    assert run(Client().make_bot, numbers[:5]) == first
    assert path.read_text().startswith('{"scorpion_arena": 1,')

    client, heard = Client(failing=[2]), []
    second = run(client.make_bot, numbers, retry=True, on_result=heard.append)
    assert (client.games, tuple(heard)) == (4, second.results)
    assert [each.number for each in second.results if each.detail] == [33]
    assert run(client.make_bot, numbers, retry=True) == clean
    assert (client.games, read_standings(path)["agent"]) == (5, clean)
    assert read_standings(path)["other"].endings == {"raised": 1}
    assert path.read_text().startswith('{"scorpion_arena": 2,')


def test_a_retry_that_runs_out_of_time_keeps_the_old_results(run):
    first = run(Client(failing=[1]).make_bot, [5, 33])
    assert run(Client().make_bot, [5, 33], retry=True, timeout=0) == first


@pytest.mark.parametrize("index", [1, 2, -1, "0"])
def test_a_replacement_for_another_game_is_refused(run, path, index):
    run(BOTS["greedy"], [5, 33])
    line = json.loads(path.read_text().splitlines()[1]) | {"replaces": index}
    path.write_text(path.read_text() + json.dumps(line))
    with pytest.raises(NotationError, match=r"line 4: .*replaces"):
        read_standings(path)


def test_a_stored_file_with_a_replacement_opens():
    standing = read_standings(FIXTURES / "arena-2.jsonl")["agent"]
    assert [(each.number, each.detail) for each in standing.results] == [(5, ""), (33, "")]


class Awaited:
    def __init__(self, loops=None):
        self.bot, self.loops = BOTS["greedy"](), set() if loops is None else loops

    async def choose(self, view):
        await asyncio.sleep(0)
        self.loops.add(asyncio.get_running_loop())
        return self.bot.choose(view)


def test_an_async_bot_is_awaited_anywhere_and_always_on_one_loop():
    expected, loops = arena(BOTS["greedy"], [5, 33]), set()

    async def as_in_a_notebook():
        assert play(Awaited(loops), Deal.numbered(5)) == expected.results[0]
        assert arena(Awaited, [5, 33]) == expected
        with ThreadPoolExecutor(2) as pool:
            assert arena(lambda: Awaited(loops), [5, 33], executor=pool) == expected

    asyncio.run(as_in_a_notebook())
    assert len(loops) == 1


@pytest.mark.parametrize("error", [ConnectionError, SystemExit, asyncio.CancelledError])
def test_an_async_bot_that_raises_loses_that_game_alone(error):
    class Failing:
        async def choose(self, view):
            raise error

    result = play(Failing(), Deal.numbered(5))
    assert (result.ending, result.detail.partition(":")[0]) == ("raised", error.__name__)
    assert play(Awaited(), Deal.numbered(5)).moves


def test_an_async_bot_can_play_another_while_it_thinks():
    class Nested:
        async def choose(self, view):
            return play(Awaited(), Deal.numbered(5), max_moves=1).moves[0]

    assert len(play(Nested(), Deal.numbered(5), max_moves=1).moves) == 1


def test_rows_keep_deal_numbers_whole_through_pandas():
    numbers = [33, 10**20 - 1, sys.maxsize + 2, "ms8589934591"]
    standing = arena(BOTS["greedy"], numbers)
    frame = pandas.DataFrame(standing.rows())
    records = json.loads(frame.to_json(orient="records"))
    assert [record["number"] for record in records] == list(map(str, numbers))
    assert (frame.won.sum(), frame.moves[0]) == (standing.wins, len(standing.results[0].moves))
    assert {type(value) for value in standing.rows()[0].values()} == {str, bool, int, float}


def test_reprs_show_the_main_figures():
    first, second = (arena(BOTS[name], range(1, 61)) for name in ("greedy", "random"))
    assert f"wins={first.wins}, games=60, winnable=7" in repr(first)
    assert f"moves=<{len(first.results[4].moves)} moves>" in repr(first.results[4])
    assert f"difference={(first.wins - second.wins) / 60:.3f}" in repr(compare(first, second))
