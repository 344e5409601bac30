"""Wins that need no luck. Whether there is one depends only on what the player sees."""

from __future__ import annotations

from collections.abc import Iterable

from .._engine._position import Position
from .._play._position_base import Status, position_of
from .._play._state import GameState
from .._play._view import View, unseen_of
from .._values._deadline import Deadline
from .._values._moves import Column, Move
from ..solver import Verdict
from ..solver._budget import DEFAULT_MAX_POSITIONS, Budget
from ..solver._certain_win import CertainWinSearch, WinPlan, group_by_view
from ..solver._guesses import Guess, every_guess
from ..solver._search._lines import shorten_line
from ..solver._search._searcher import Searcher

_MOST_WAYS = 24  # For four hidden cards to lie.
_QUICK_POSITIONS = 400  # Few enough that every reply can afford them.
_MOST_PLAIN_POSITIONS = 500  # Only twins give a choice that matters, and seldom.


def may_finish(view: View) -> bool:
    """True whenever few cards are hidden and a win is sure, or a quick search cannot tell."""
    ways = _ways(view) if view.status is Status.PLAYING else []
    if len(ways) < 2:
        return bool(ways)
    if any(Searcher().decide(way, Budget(1)).verdict is Verdict.UNWINNABLE for way in ways):
        return False
    fewest_moves = ways[0].cards_in_play - ways[0].on_parents
    if len(ways) * fewest_moves > _QUICK_POSITIONS / 2:
        return True
    search = CertainWinSearch(Budget(_QUICK_POSITIONS))
    return search.plan(ways) is not None or search.ran_out


def sure_ending(state: GameState, timeout: float | None) -> list[Move]:
    """The moves of a sure win as the cards lie, or none. A plain one is preferred."""
    if plain := plain_ending(state):
        return plain
    budget, ways = Budget(DEFAULT_MAX_POSITIONS, Deadline(timeout)), _ways(state.view())
    plan = CertainWinSearch(budget).plan(ways) if ways else None
    if plan is None:
        return []
    position = position_of(state)
    return shorten_line(position, plan.moves_for(position), budget.deadline)


def plain_ending(state: GameState) -> list[Move] | None:
    """The moves of a sure win, if there is one in which each only puts a run on its parent."""
    guesses = [Guess(way, []) for way in _ways(state.view()) if not way.tail]
    plan = _plain_plan(guesses, set()) if guesses else None
    return plan and plan.moves_for(position_of(state))


def _plain_plan(guesses: list[Guess], failed: set[Position]) -> WinPlan | None:
    first = guesses[0].position
    if first.is_won:
        return WinPlan([], {})
    masked = first.masked()
    for move in masked.legal_moves():
        if masked in failed or len(failed) >= _MOST_PLAIN_POSITIONS:
            break
        if _joins_runs(masked, move) and not masked.is_lift(move):
            groups = group_by_view(Guess(guess.position.after(move), []) for guess in guesses)
            plans = {look: _plain_plan(alike, failed) for look, alike in groups.items()}
            if all(plans.values()):
                return WinPlan([move], {look: plan for look, plan in plans.items() if plan})
    failed.add(masked)
    return None


def _ways(view: View) -> list[Position]:
    """Every way that the hidden cards could lie, or none if they are many."""
    return every_guess(position_of(view), unseen_of(view), _MOST_WAYS) or []


def are_plain(position: Position, moves: Iterable[Move]) -> bool:
    for move in moves:
        if not _joins_runs(position, move):
            return False
        position = position.after(move)
    return True


def _joins_runs(position: Position, move: Move) -> bool:
    if not (isinstance(move.target, Column) and position.columns[move.target.index]):
        return False
    cards = position.moving_cards(move)
    return all(map(position.engine.builds_on, cards[1:], cards))
