"""Finding a win that needs no luck. Whether there is one depends only on what the player sees.

An ending is *plain* if, however the hidden cards lie, each of its moves only puts a run in suit on
the card that it builds on.
"""

from __future__ import annotations

from .._engine._position import Position
from .._play._position_base import Status, position_of
from .._play._state import GameState
from .._play._view import View, unseen_of
from .._values._deadline import Deadline
from .._values._moves import Column, Move
from ..solver._budget import DEFAULT_MAX_POSITIONS, Budget
from ..solver._certain_win import CertainWinSearch, WinPlan, group_by_view
from ..solver._guesses import Guess, every_guess
from ..solver._proofs._reachability import Reachability
from ..solver._search._lines import shorten_line

_MAX_ARRANGEMENTS = 24  # Four hidden cards can lie in this many orders.
_QUICK_POSITIONS = 400  # Every reply makes this search, so it must be small.
_MAX_PLAIN_POSITIONS = 500  # The order of the moves matters only with duplicate cards.


def may_finish(view: View) -> bool:
    """Return whether few cards are hidden and a quick search cannot rule out a certain win."""
    guesses = _arrangements(view) if view.status is Status.PLAYING else []
    if len(guesses) < 2:
        return bool(guesses)
    if any(Reachability(*guess).is_lost() for guess in guesses):
        return False
    fewest_moves = guesses[0].cards_in_play - guesses[0].on_parents
    if len(guesses) * fewest_moves > _QUICK_POSITIONS / 2:
        return True
    search = CertainWinSearch(Budget(_QUICK_POSITIONS))
    return search.plan(guesses) is not None or search.ran_out


def certain_ending(state: GameState, timeout: float | None) -> list[Move]:
    """Return the moves of a certain win, or an empty list."""
    budget, guesses = Budget(DEFAULT_MAX_POSITIONS, Deadline(timeout)), _arrangements(state.view())
    plan = CertainWinSearch(budget).plan(guesses) if guesses else None
    if plan is None:
        return []
    position = position_of(state)
    return shorten_line(position, plan.moves_for(position), budget.deadline)


def plain_ending(state: GameState) -> list[Move] | None:
    """Return the moves of a certain win that is plain, if there is one."""
    guesses = [Guess(guess, []) for guess in _arrangements(state.view()) if not guess.tail]
    plan = _plain_plan(guesses, set()) if guesses else None
    return plan and plan.moves_for(position_of(state))


def _plain_plan(guesses: list[Guess], failed: set[Position]) -> WinPlan | None:
    first = guesses[0].position
    if first.is_won:
        return WinPlan([], {})
    masked = first.masked()
    for move in masked.legal_moves():
        if masked in failed or len(failed) >= _MAX_PLAIN_POSITIONS:
            break
        if _joins_runs(masked, move) and not masked.is_lift(move):
            groups = group_by_view(Guess(guess.position.after(move), []) for guess in guesses)
            plans = {look: _plain_plan(alike, failed) for look, alike in groups.items()}
            if all(plans.values()):
                return WinPlan([move], {look: plan for look, plan in plans.items() if plan})
    failed.add(masked)
    return None


def _arrangements(view: View) -> list[Position]:
    """Return each position that the view could stand for, or none if there are many."""
    return every_guess(position_of(view), unseen_of(view), _MAX_ARRANGEMENTS) or []


def _joins_runs(position: Position, move: Move) -> bool:
    if not (isinstance(move.target, Column) and position.columns[move.target.index]):
        return False
    cards = position.moving_cards(move)
    return all(map(position.engine.builds_on, cards[1:], cards))
