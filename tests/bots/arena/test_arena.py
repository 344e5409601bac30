import functools
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from scorpion import Deal, Game, InvalidValueError, Move, View
from scorpion.bots import BOTS, Comparison, Ending, arena, compare, play, read_standings
from scorpion.session import Session

from ...kit.positions import deal


class Scripted:
    def __init__(self, choose):
        self.choose = choose


class FailsOnItsThirdMove:
    def __init__(self):
        self.left = 2

    def choose(self, view):
        assert type(view) is View
        self.left -= 1
        if self.left < 0:
            raise KeyError("oops")
        return view.legal_moves()[0]


class CannotBeMade:
    def __init__(self):
        raise OSError("no weights")


@pytest.mark.parametrize(
    ("choose", "ending", "detail"),
    [
        (lambda view: None, Ending.GAVE_UP, ""),
        (lambda view: Move.parse("1.1>1"), Ending.ILLEGAL_MOVE, "1.1>1: a card must move"),
        (lambda view: 7, Ending.ILLEGAL_MOVE, "7 is not a Move"),
        (lambda view: "tail", Ending.ILLEGAL_MOVE, "'tail': "),
        (lambda view: "hello", Ending.ILLEGAL_MOVE, "'hello': "),
        (lambda view: 1 / 0, Ending.RAISED, "ZeroDivisionError"),
        (lambda view: sys.exit(3), Ending.RAISED, "SystemExit"),
        (lambda view: view.legal_moves()[-1], Ending.LOOPED, "came to one position"),
    ],
)
def test_a_bot_that_misbehaves_loses_with_the_reason(choose, ending, detail):
    result = play(Scripted(choose), Deal.numbered(1, "scorpion-head"))
    assert (result.ending, result.won) == (ending, False)
    assert result.detail.startswith(detail)


def test_a_game_is_cut_off_at_the_move_limit():
    result = play(BOTS["greedy"](), Deal.numbered(5), max_moves=3)
    assert (result.ending, len(result.moves)) == (Ending.LOOPED, 3)


def test_a_bot_plays_anything_that_has_a_whole_position():
    expected = play(BOTS["greedy"](), Deal.numbered(5))
    assert expected.number == 5
    for start in (Game(5), Session(Game(5))):
        assert play(BOTS["greedy"](), start) == expected
    assert play(BOTS["greedy"](), deal(5)).moves == expected.moves
    with pytest.raises(TypeError, match="hidden cards"):
        play(BOTS["greedy"](), deal(5).view())


def test_a_bot_goes_on_from_a_games_position_and_leaves_the_game_alone():
    game, seen = Game(5), []
    game.play("9h")
    before = game.moves

    def choose(view):
        seen.append(view)
        return view.legal_moves()[0]

    result = play(Scripted(choose), game)
    assert game.moves == before
    assert seen[0] == game.view()
    assert {type(view) for view in seen} == {View}
    assert (result.to_game().start, result.to_game().moves) == (game.state, result.moves)


def test_each_game_gets_a_new_bot_and_the_run_goes_on_past_faults():
    standing = arena(FailsOnItsThirdMove, [1, 5, 33])
    assert [len(result.moves) for result in standing.results] == [2, 2, 2]
    assert (standing.endings, standing.winnable) == ({Ending.RAISED: 3}, 2)
    assert "first fault, in deal 1: KeyError: 'oops'" in str(standing)
    assert arena(CannotBeMade, [1]).results[0].detail == "OSError: no weights"


def test_the_standing_sums_up_the_games():
    seen = []
    standing = arena(BOTS["greedy"], range(1, 61), on_result=seen.append)
    results = [play(BOTS["greedy"](), Deal.numbered(number)) for number in range(1, 61)]
    wins = sum(result.won for result in results)
    assert list(standing.results) == seen == results
    assert (standing.rate, standing.share_of_winnable) == (wins / 60, wins / 7)
    assert standing.interval[0] < standing.rate < standing.interval[1]
    assert standing.runs_per_game == sum(result.finished_runs for result in results) / 60
    assert standing.seconds_per_move > 0


def test_two_bots_are_compared_deal_by_deal():
    greedy, chance = (
        arena(BOTS[n], range(1, 400), winnable_only=True) for n in ("greedy", "random")
    )
    assert greedy.games == greedy.winnable < 60
    versus = compare(greedy, chance)
    assert versus.difference == pytest.approx(greedy.rate - chance.rate)
    assert compare(greedy, greedy) == Comparison(greedy.games, 0, 0)
    with pytest.raises(InvalidValueError, match="same deals"):
        compare(greedy, arena(BOTS["random"], [1]))


def test_the_paired_interval():
    # (20 - 10 ± 1.96 √(31 - 100/102)) / 102
    assert Comparison(100, 20, 10).interval == pytest.approx((-0.00724, 0.20332), abs=1e-5)


def test_a_bot_and_its_class_are_not_confused():
    with pytest.raises(TypeError, match="class"):
        arena(BOTS["greedy"](), [1])
    with pytest.raises(TypeError, match="choose"):
        play(BOTS["greedy"], Deal.numbered(1))


@pytest.mark.slow
def test_the_manuals_bot_runs_and_prints_what_the_manual_says():
    docs = Path(__file__).parents[3] / "docs"
    printed = subprocess.check_output([sys.executable, docs / "examples" / "my_bot.py"], text=True)
    lines = printed.splitlines()
    for line in (lines[0], lines[1], lines[-1]):
        assert line in (docs / "bots.rst").read_text(encoding="utf-8")


class Unreliable:
    """Plays as `greedy` does, but fails on its third move in deal 5."""

    def __init__(self, how="hangs"):
        self.how, self.bot, self.views = how, BOTS["greedy"](), []

    def choose(self, view):
        self.views.append(view)
        if len(self.views) == 3 and self.views[0] == deal(5).view():
            {"hangs": lambda: time.sleep(600), "dies": lambda: os._exit(3)}[self.how]()
        return self.bot.choose(view)


class Exits:
    def __init__(self):
        sys.exit(0)


@pytest.mark.parametrize(
    ("how", "move_timeout", "ending", "moves"),
    [("hangs", 2, Ending.TIMED_OUT, 2), ("dies", None, Ending.DIED, 0)],
)
def test_a_bot_that_hangs_or_dies_loses_that_game_alone(how, move_timeout, ending, moves):
    standing = arena(functools.partial(Unreliable, how), range(1, 13), move_timeout=move_timeout)
    greedy = arena(BOTS["greedy"], range(1, 13))
    (odd,) = set(standing.results) - set(greedy.results)
    assert (odd.number, odd.ending, odd.to_game().ply) == (5, ending, moves)
    assert (standing.games, standing.winnable) == (12, greedy.winnable)
    assert "first fault, in deal 5" in str(standing)


def test_a_bot_that_exits_while_being_made_loses_and_the_run_goes_on():
    assert arena(Exits, [1, 2]).endings == {Ending.RAISED: 2}


def test_an_executor_cannot_time_a_move():
    with ThreadPoolExecutor() as pool, pytest.raises(InvalidValueError, match="default pool"):
        arena(BOTS["greedy"], [1], executor=pool, move_timeout=1)


def test_an_error_shows_the_bots_own_line():
    assert 'raise KeyError("oops")' in str(arena(FailsOnItsThirdMove, [5]))


def test_any_game_can_be_replayed():
    (result,) = arena(BOTS["greedy"], [5], "wasp").results
    game = result.to_game()
    assert (game.number, game.start, game.moves) == (5, deal(5, "wasp"), result.moves)


def test_a_file_cut_anywhere_resumes_and_bots_can_share_it(tmp_path):
    path, seeded = tmp_path / "games", functools.partial(BOTS["random"], seed=2)
    with ThreadPoolExecutor(1) as pool:

        def both():
            return [
                arena(bot, range(1, 7), path=path, executor=pool)
                for bot in (seeded, FailsOnItsThirdMove)
            ]

        standings, whole = both(), path.read_bytes()
        for length in range(0, len(whole), 211):
            path.write_bytes(whole[:length])
            assert both() == standings
    read = read_standings(path)
    assert list(read.values()) == standings
    assert next(iter(read)) == "random seed=2"
    assert [str(standing) for standing in read.values()][1].endswith("KeyError: 'oops'")


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"rules": "wasp"}, "another file"),
        ({"winnable_only": True}, "another file"),
        ({"numbers": [2]}, "another file"),
        ({"make_bot": lambda: BOTS["greedy"]()}, "needs a name"),
        ({"make_bot": functools.partial(BOTS["greedy"], seed=lambda: 1)}, "can be pickled"),
    ],
)
def test_another_runs_file_is_refused_and_kept(tmp_path, other, cause):
    same = {"make_bot": BOTS["greedy"], "numbers": [1], "path": tmp_path / "games"}
    arena(**same)
    before = same["path"].read_bytes()
    with pytest.raises(InvalidValueError, match=cause):
        arena(**same | other)
    assert same["path"].read_bytes() == before


class Weighted:
    def __init__(self, weights):
        self.weights = weights

    def choose(self, view):
        return view.legal_moves()[0] if self.weights[1000] else None

    def twin(self):
        return Weighted(self.weights)


@pytest.mark.parametrize(
    "maker",
    [
        lambda weights: functools.partial(Weighted, weights),
        lambda weights: functools.partial(Weighted, weights=weights.tolist()),
        lambda weights: Weighted(weights).twin,
    ],
)
def test_a_file_tells_bots_apart_by_weights_that_print_alike(tmp_path, maker):
    path, zeros, trained = tmp_path / "games", np.zeros(2000), np.zeros(2000)
    trained[1000] = 1
    assert repr(zeros) == repr(trained)
    with ThreadPoolExecutor(1) as pool:
        first, second, again = (
            arena(maker(weights), [5], path=path, executor=pool)
            for weights in (zeros, trained, zeros.copy())
        )
    assert first == again != second
    assert [len(name) < 100 for name in read_standings(path)] == [True, True]


def test_results_from_every_release_still_open():
    standings = read_standings(Path(__file__).parents[2] / "fixtures" / "arena-1.jsonl")
    assert {name: (s.games, s.wins) for name, s in standings.items()} == {
        "greedy seed=0": (2, 0),
        "random seed=0": (2, 0),
    }
    assert [result.to_game().state.status for result in standings["greedy seed=0"].results] == [
        "stuck",
        "stuck",
    ]


def test_a_bot_may_give_its_move_as_text():
    as_text = Scripted(lambda view: view.describe(view.legal_moves()[0]))
    as_move = Scripted(lambda view: view.legal_moves()[0])
    assert play(as_text, Deal.numbered(5)) == play(as_move, Deal.numbered(5))


def test_an_arena_gives_no_rate_for_no_games():
    empty = arena(BOTS["greedy"], [1], winnable_only=True, workers=1)
    assert str(empty) == str(compare(empty, empty)) == "no games were played"
    assert "0 known to be winnable" not in str(arena(BOTS["greedy"], [1], workers=1))
