import datetime
import hashlib
import random
from collections import Counter
from pathlib import Path

import pytest

from scorpion import VARIANTS, Deal, GameState, InvalidValueError, NoWinnableDealError, RulesError
from scorpion.bots import BOTS, play
from scorpion.coach import Level, daily_deal, difficulty, graded_deal
from scorpion.solver import solve

NEW_YEAR = datetime.date(2027, 1, 1)
PINNED = Path(__file__).parents[1] / "fixtures" / "daily-deals.txt"


def year_of(name):
    return [daily_deal(NEW_YEAR + datetime.timedelta(day), name).number for day in range(366)]


@pytest.mark.parametrize("name", VARIANTS)
def test_the_daily_deals_never_change_and_repeat_after_366_days(name):
    numbers = year_of(name)
    digest = hashlib.sha256(repr(numbers).encode()).hexdigest()
    assert f"{name} {numbers[0]} {digest}" in PINNED.read_text().splitlines()
    assert len(set(numbers)) == 366
    assert daily_deal(NEW_YEAR + datetime.timedelta(366), name) == daily_deal(NEW_YEAR, name)
    assert solve(GameState.from_deal(daily_deal(NEW_YEAR, name))).verdict == "winnable"


def test_other_rules_have_no_daily_deal():
    with pytest.raises(RulesError, match="only the presets"):
        daily_deal(NEW_YEAR, "scorpion runs=stay")
    with pytest.raises(TypeError, match="date"):
        daily_deal("2027-01-01")


@pytest.mark.slow
def test_each_level_has_a_fair_share_of_deals_and_an_independent_bot_agrees():
    deals, wins = Counter(), Counter()
    for number in range(1, 700):
        if level := difficulty(dealt := Deal.numbered(number)):
            deals[level] += 1
            wins[level] += sum(play(BOTS["random"](seed=seed), dealt).won for seed in range(10))
    assert min(deals.values()) > deals.total() / 5
    easy, medium, hard = (wins[level] / deals[level] for level in Level)
    assert easy > medium > hard


@pytest.mark.parametrize("rules", ["scorpion", "scorpion-tail runs=stay"])
def test_a_graded_deal_has_its_level_and_repeats(rules):
    for level in ("easy", Level.HARD):
        dealt = graded_deal(level, rules, rng=random.Random(1))
        assert difficulty(Deal.numbered(dealt.number, rules)) == level
    assert dealt == graded_deal("hard", rules, rng=random.Random(1))


def test_with_no_win_known_there_is_no_level():
    assert difficulty(Deal.numbered(1)) is difficulty(Deal.numbered(5), timeout=0) is None
    with pytest.raises(NoWinnableDealError, match="no easy deal"):
        graded_deal("easy", timeout=0)
    with pytest.raises(InvalidValueError, match="easy, medium or hard"):
        graded_deal("fiendish")
