"""Deals chosen for a player: by their level of difficulty, or by the date."""

from __future__ import annotations

import datetime
import functools
import importlib.resources
import json
import random
from typing import Any, Literal

from .._engine._engine import engine_for
from .._engine._position import Position
from .._play._game import as_game
from .._play._position_base import position_of
from .._play._state import WholePosition
from .._values._checks import quoted, require
from .._values._deadline import Deadline
from .._values._deal import Deal
from .._values._errors import InvalidValueError, RulesError
from .._values._moves import Column
from .._values._rules import SCORPION, Rules, as_rules
from .._values._text_enum import TextEnum
from ..bots._players._simple import SeenPositions, best_first
from ..solver import Verdict
from ..solver._budget import DEFAULT_MAX_POSITIONS, Budget
from ..solver._search._searcher import Searcher
from ..solver._solve import find_deal


@functools.cache
def preset_facts() -> dict[str, dict[str, Any]]:
    """Return each preset's measurements, by the preset's name.

    ``daily`` lists the numbers of the daily deals, which never change. ``ease_thirds`` holds the
    two scores that divide the winnable deals into hard, medium and easy thirds.
    """
    text = (importlib.resources.files(__package__) / "_presets.json").read_text(encoding="utf-8")
    facts: dict[str, dict[str, Any]] = json.loads(text)
    return facts


# The casual player picks a random useful-looking move this often, instead of the best move.
_RANDOM_MOVE_RATE = 0.3
_GAMES_IF_FINAL, _GAMES_OTHERWISE = 24, 8
# These budgets are for each deal. Trying another deal is quicker than a rare long search.
_POSITIONS_IF_FINAL, _POSITIONS_OTHERWISE = 2000, 50_000
_MAX_MOVES = 600
_MAX_SCORE_FOR_LOSS = 0.3  # A lost game earns part of this, by the share of cards put in order.
# A longer win scores less, which separates the deals where nearly every game is won.
_MOVES_FOR_ZERO_SCORE = 2000


class Level(TextEnum):
    """How hard a winnable deal is. Each level holds about a third of a preset's winnable deals."""

    #: A casual player does best on these deals.
    EASY = "easy"
    #: These deals are the middle third.
    MEDIUM = "medium"
    #: A casual player does worst on these deals.
    HARD = "hard"


def difficulty(
    deal: WholePosition, *, max_positions: int = DEFAULT_MAX_POSITIONS, timeout: float | None = None
) -> Level | None:
    """Grade a deal as easy, medium or hard. **It sees the hidden cards.**

    The grades come from a simulated player, not from people. Rules that are not a preset are
    graded on the scale of the nearest preset.

    >>> difficulty(Deal.numbered(1)), difficulty(Deal.numbered(5))
    (None, Level.HARD)

    :param deal: a deal or a position. For a game, the start is graded.
    :param max_positions: how many positions the search for a win may visit.
    :param timeout: seconds for the whole call.
    :return: the level, or ``None`` if no win is known or the time ran out.
    :raises InvalidValueError: if a number is out of range.
    """
    start = position_of(as_game(deal).start)
    return _grade(start, Budget(max_positions, Deadline(timeout)))


def graded_deal(
    level: Level | Literal["easy", "medium", "hard"],
    rules: Rules | str = SCORPION,
    *,
    rng: random.Random | None = None,
    max_positions: int | None = None,
    max_deals: int = 1000,
    timeout: float | None = None,
) -> Deal:
    """Find a random winnable deal of the given :func:`difficulty`. **It sees the hidden cards.**

    >>> difficulty(graded_deal("easy"))
    Level.EASY

    :param level: the difficulty that the deal must have.
    :param rules: the rules, or their text.
    :param rng: the source of random deals. Pass a seeded one to get the same deal again.
    :param max_positions: how many positions to search in each deal. The default depends on the
        rules.
    :param max_deals: how many deals to try.
    :param timeout: seconds for the whole call.
    :return: a numbered deal.
    :raises NoWinnableDealError: if none is found in ``max_deals`` deals or ``timeout`` seconds.
    :raises InvalidValueError: if the level is unknown, or a number is out of range.
    """
    if level not in tuple(Level):
        raise InvalidValueError(f"the level must be easy, medium or hard, not {quoted(level)}")
    rules = as_rules(rules)
    if max_positions is None:
        is_final = engine_for(rules).builds_are_final
        max_positions = _POSITIONS_IF_FINAL if is_final else _POSITIONS_OTHERWISE

    def has_level(start: Position, deadline: Deadline) -> bool:
        return _grade(start, Budget(max_positions, deadline)) == level

    return find_deal(rules, has_level, kind=level, rng=rng, max_deals=max_deals, timeout=timeout)


def _grade(start: Position, budget: Budget) -> Level | None:
    if Searcher().decide(start, budget).verdict is not Verdict.WINNABLE:
        return None
    score = casual_player_score(start, budget.deadline)
    if budget.deadline.has_passed:
        return None
    nearest_preset = str(start.engine.rules).split()[0]
    hard_below, easy_above = preset_facts()[nearest_preset]["ease_thirds"]
    if score < hard_below:
        return Level.HARD
    return Level.EASY if score > easy_above else Level.MEDIUM


def casual_player_score(start: Position, deadline: Deadline) -> float:
    """Return the simulated casual player's mean score on a deal, from 0 to 1.

    The thresholds in ``_presets.json`` depend on every detail of that player, so any change to it
    means measuring them again.
    """
    rng = random.Random(0)
    games = _GAMES_IF_FINAL if start.engine.builds_are_final else _GAMES_OTHERWISE
    return sum(_score_casual_game(start, rng, deadline) for _ in range(games)) / games


def _score_casual_game(position: Position, rng: random.Random, deadline: Deadline) -> float:
    memory, engine = SeenPositions(), position.engine
    for count in range(_MAX_MOVES):
        if position.is_won:
            return 1 - count / _MOVES_FOR_ZERO_SCORE
        masked = position.masked()
        moves = best_first(masked, memory.unvisited_moves(masked), rng)
        if not moves or deadline.has_passed:
            break
        useful = [
            move for move in moves if isinstance(move.target, Column) and not masked.is_lift(move)
        ]
        plays_randomly = useful and rng.random() < _RANDOM_MOVE_RATE
        position = position.after(rng.choice(useful) if plays_randomly else moves[0])
    out_of_order = position.cards_in_play - position.on_parents
    return _MAX_SCORE_FOR_LOSS * (1 - out_of_order / engine.card_count)


def daily_deal(date: datetime.date, rules: Rules | str = SCORPION) -> Deal:
    """Return the date's winnable deal, which is the same on every machine and in later releases.

    Each preset has a fixed list of 366 deals, so its deals repeat after that many days.

    >>> import datetime
    >>> daily_deal(datetime.date(2027, 1, 1), "wasp")
    Deal.numbered(..., rules='wasp')

    :param date: the day whose deal is wanted.
    :param rules: a preset, or its name.
    :return: a numbered deal.
    :raises RulesError: if the rules are not a preset.
    """
    require(date, datetime.date, "a datetime.date")
    rules = as_rules(rules)
    facts = preset_facts().get(str(rules))
    if facts is None:
        raise RulesError(f"only the presets have a list of daily deals, and {rules} is not one")
    numbers = facts["daily"]
    return Deal.numbered(numbers[date.toordinal() % len(numbers)], rules)
