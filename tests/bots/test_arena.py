import subprocess
import sys
from pathlib import Path

import pytest

from scorpion import Deal, InvalidValueError, Move, View
from scorpion.bots import BOTS, Comparison, Ending, arena, compare, play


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
        (lambda view: "tail", Ending.ILLEGAL_MOVE, "'tail' is not a Move"),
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


def test_the_manuals_bot_runs_and_prints_what_the_manual_says():
    docs = Path(__file__).parents[2] / "docs"
    printed = subprocess.check_output([sys.executable, docs / "examples" / "my_bot.py"], text=True)
    lines = printed.splitlines()
    for line in (lines[0], lines[1], lines[-1]):
        assert line in (docs / "bots.rst").read_text(encoding="utf-8")
