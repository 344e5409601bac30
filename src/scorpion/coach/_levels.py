"""Easy, medium and hard deals, graded by how a model of a casual player fares."""

from __future__ import annotations

import random
from typing import Literal

from .._engine._engine import engine_for
from .._engine._position import Position, lay_out
from .._play._game import as_game
from .._play._position_base import position_of
from .._play._state import WholePosition
from .._values._checks import quoted, whole_number
from .._values._deadline import Deadline
from .._values._deal import Deal
from .._values._errors import InvalidValueError, NoWinnableDealError
from .._values._moves import Column
from .._values._rules import SCORPION, Rules, as_rules
from .._values._text_enum import TextEnum
from ..bots._players._simple import SeenPositions, best_first
from ..solver import Verdict
from ..solver._budget import DEFAULT_MAX_POSITIONS, Budget
from ..solver._search._searcher import Searcher
from ._preset_facts import preset_facts

_SLIPS = 0.3  # How often the casual player makes any move that looks useful, and not the best.
_TRIES_IF_FINAL, _TRIES_OTHERWISE = 24, 8
# For each deal tried. Another deal is quicker than the rare proof that needs more.
_POSITIONS_IF_FINAL, _POSITIONS_OTHERWISE = 2000, 50_000
_LONGEST_GAME = 600
_CREDIT_FOR_LOSS = 0.3  # At most, by how many cards were put in order.
_MOVES_THAT_COST_A_WIN = 2000  # Where nearly every game is won, the effort decides.


class Level(TextEnum):
    """How hard a winnable deal is. Each level holds about a third of a preset's winnable deals."""

    #: A casual player does best on these.
    EASY = "easy"
    #: The middle third.
    MEDIUM = "medium"
    #: A casual player does worst on these.
    HARD = "hard"


def difficulty(
    deal: WholePosition, *, max_positions: int = DEFAULT_MAX_POSITIONS, timeout: float | None = None
) -> Level | None:
    """The deal's level, or ``None`` if no win is known. **It sees the hidden cards.**

    The grades come from a model player, not from people. Rules that are no preset are graded on
    the scale of the nearest one.

    >>> difficulty(Deal.numbered(1)), difficulty(Deal.numbered(5))
    (None, Level.HARD)

    :param deal: a deal or a position. Of a game, the start is graded.
    :param max_positions: the budget for finding a win.
    :param timeout: seconds for the whole call. If they run out, it gives ``None``.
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
    """A random numbered deal that can be won, and has this :func:`difficulty`.

    >>> difficulty(graded_deal("easy"))
    Level.EASY

    :param max_positions: the budget for each deal tried. The default suits the rules.
    :raises NoWinnableDealError: if there is none in ``max_deals`` deals, or in ``timeout`` seconds.
    """
    if level not in tuple(Level):
        raise InvalidValueError(f"the level must be easy, medium or hard, not {quoted(level)}")
    rules, deadline = as_rules(rules), Deadline(timeout)
    if max_positions is None:
        is_final = engine_for(rules).builds_are_final
        max_positions = _POSITIONS_IF_FINAL if is_final else _POSITIONS_OTHERWISE
    for _ in range(whole_number(max_deals, "max_deals", 1)):
        deal = Deal.shuffled(rules, rng=rng)
        if _grade(lay_out(deal), Budget(max_positions, deadline)) == level:
            return deal
        if deadline.has_passed:
            raise NoWinnableDealError(f"found no {level} deal of {rules} in {timeout} seconds")
    raise NoWinnableDealError(f"found no {level} deal of {rules} in {max_deals:,} tries")


def _grade(start: Position, budget: Budget) -> Level | None:
    if Searcher().decide(start, budget).verdict is not Verdict.WINNABLE:
        return None
    score = ease(start, budget.deadline)
    if budget.deadline.has_passed:
        return None
    nearest_preset = str(start.engine.rules).split()[0]
    hard_below, easy_above = preset_facts()[nearest_preset]["ease_thirds"]
    return Level.HARD if score < hard_below else Level.EASY if score > easy_above else Level.MEDIUM


def ease(start: Position, deadline: Deadline) -> float:
    """The casual player's mean score, from 0 to 1. The presets' scales depend on every detail."""
    rng = random.Random(0)
    tries = _TRIES_IF_FINAL if start.engine.builds_are_final else _TRIES_OTHERWISE
    return sum(_casual_game(start, rng, deadline) for _ in range(tries)) / tries


def _casual_game(position: Position, rng: random.Random, deadline: Deadline) -> float:
    memory, engine = SeenPositions(), position.engine
    for count in range(_LONGEST_GAME):
        if position.is_won:
            return 1 - count / _MOVES_THAT_COST_A_WIN
        masked = position.masked()
        moves = best_first(masked, memory.fresh_moves(masked), rng)
        if not moves or deadline.has_passed:
            break
        useful = [
            move for move in moves if isinstance(move.target, Column) and not masked.is_lift(move)
        ]
        position = position.after(
            rng.choice(useful) if useful and rng.random() < _SLIPS else moves[0]
        )
    out_of_order = position.cards_in_play - position.on_parents
    return _CREDIT_FOR_LOSS * (1 - out_of_order / engine.card_count)
