"""Chooses a move to suggest, and gives a reason that a player understands.

A *gain* is a move that no later moves undo. A hint is a gain or leads to one, so hints never go
round in circles. A *slide* moves a whole column into an empty column.
"""

from __future__ import annotations

import random

import attrs

from .._engine._packing import unpack
from .._engine._position import Position
from .._play._position_base import position_of
from .._play._state import AnyPosition, as_view
from .._play._view import View, unseen_of
from .._values._cards import Card, spell_out_cards
from .._values._deadline import Deadline, checked_seconds
from .._values._language import tr, translatable
from .._values._moves import Cell, Column, Move
from .._values._text_enum import TextEnum
from ..solver import Knot, Verdict, why_lost
from ..solver._budget import Budget
from ..solver._search._lines import move_intent, shorten_line
from ..solver._search._searcher import Searcher
from ..solver._visible_losses import proves_dead_end
from ._features._heuristic import heuristic_score
from ._players._gain_search import GainSearch, is_gain
from ._players._knot_counting import KnotCounter, suits_knot_counting
from ._players._lookahead import Lookahead
from ._players._planner import planned_line
from ._players._sampling import DEFAULT_POSITIONS, DEFAULT_SAMPLES

HINT_POSITIONS = 100_000
# These shares of the budget go to proving a dead end, and to solving when nothing is hidden.
_DEAD_END_SHARE = 0.1
_SOLVER_SHARE = 0.5
# A hint needs this much budget for each move of the bot's that it looks ahead. The amounts are
# ample even in a browser, and leave most of the positions for GainSearch.
_POSITIONS_PER_STEP = 30_000
_SECONDS_PER_STEP = 1.5
_MAX_STEPS = 3


class Purpose(TextEnum):
    """Why a hint is given. Each value is its phrase in English."""

    #: Nothing is hidden, and the solver has found a win after the move.
    WINS = "leads to a win"
    #: The move completes a run from king to ace.
    FINISHES_RUN = "finishes a run"
    #: The move uncovers a face-down card.
    TURNS_UP = "turns up a card"
    #: The move takes the last cards from a column.
    EMPTIES_COLUMN = "empties a column"
    #: The move puts a card on a parent, and does none of the above.
    BUILDS = "builds towards a run"
    #: The move goes to an empty column or a cell, to free the card that it lay on.
    UNCOVERS = "uncovers the card beneath"
    #: The move takes a card from a cell to an empty column.
    FREES_CELL = "clears a cell"
    #: The move deals the tail.
    DEALS = "brings the tail into play"
    #: The move gains nothing in itself: it slides a column, or takes a card off a parent.
    PREPARES = "prepares a later move"
    #: It is proved that the game is stuck, at a dead end, or lost with nothing hidden.
    NO_MOVE_HELPS = "no move helps"
    #: The search found no progress to make, but has not proved that there is none.
    NO_GAIN_FOUND = "no way forward was found"
    #: Only from :func:`~scorpion.coach.safe_hint`: it is proved that the game cannot be won.
    CANNOT_WIN = "the game cannot be won"
    #: Only from :func:`~scorpion.coach.safe_hint`: its search found no way to win.
    NO_WIN_KNOWN = "no way to win is known"
    #: There is nothing left to do.
    ALREADY_WON = "the game is won"


_SENTENCES = {
    Purpose.WINS: translatable("{move}: leads to a win"),
    Purpose.FINISHES_RUN: translatable("{move}: finishes a run"),
    Purpose.TURNS_UP: translatable("{move}: turns up a card"),
    Purpose.EMPTIES_COLUMN: translatable("{move}: empties a column"),
    Purpose.BUILDS: translatable("{move}: builds towards a run"),
    Purpose.UNCOVERS: translatable("{move}: uncovers the card beneath"),
    Purpose.FREES_CELL: translatable("{move}: clears a cell"),
    Purpose.DEALS: translatable("{move}: brings the tail into play"),
    Purpose.PREPARES: translatable("{move}: prepares a later move"),
    Purpose.NO_MOVE_HELPS: translatable("no move helps"),
    Purpose.NO_GAIN_FOUND: translatable("no way forward was found"),
    Purpose.CANNOT_WIN: translatable("the game cannot be won"),
    Purpose.NO_WIN_KNOWN: translatable("no way to win is known"),
    Purpose.ALREADY_WON: translatable("the game is won"),
}


@attrs.frozen
class Hint:
    """What :func:`hint` suggests. It is true if it has a move, and ``str()`` gives the message."""

    #: A legal move, or ``None`` if there is none to suggest.
    move: Move | None
    reason: Purpose
    #: The move and the reason in words, such as ``9♥ on 10♥: turns up a card``.
    message: str
    #: Why the game is lost, if the player can see that it is. There may still be runs to score.
    knot: Knot | None = attrs.field(default=None, eq=False)
    #: The card to move, and then the card that it goes on if there is one.
    cards: tuple[Card, ...] = attrs.field(default=(), eq=False)
    #: The message with its cards spelled out, for a screen reader.
    spoken: str = attrs.field(init=False, eq=False, repr=False)

    @spoken.default
    def _default_spoken(self) -> str:
        return spell_out_cards(self.message)

    def __bool__(self) -> bool:
        return self.move is not None

    def __str__(self) -> str:
        return self.message


def hint_with_move(view: View, move: Move, reason: Purpose | None = None) -> Hint:
    """Return a hint for the move. The default reason is what the player can see the move do."""
    reason = reason or _purpose(position_of(view), move)
    cards: tuple[Card, ...] = ()
    if move.target is not None:
        intent = move_intent(position_of(view), move)
        cards = unpack(b"".join(filter(None, intent)))
    return Hint(move, reason, tr(_SENTENCES[reason], move=view.describe(move)), cards=cards)


def hint_without_move(reason: Purpose) -> Hint:
    return Hint(None, reason, tr(_SENTENCES[reason]))


def _purpose(position: Position, move: Move) -> Purpose:
    if move.target is None:
        return Purpose.DEALS
    after = position.after(move)
    only_prepares = position.is_idle(move) or position.is_lift(move)
    lands_on_card = isinstance(move.target, Column) and bool(position.columns[move.target.index])
    checks = {
        Purpose.FINISHES_RUN: after.finished_runs > position.finished_runs,
        Purpose.TURNS_UP: after.face_down < position.face_down,
        Purpose.EMPTIES_COLUMN: after.columns.count(b"") > position.columns.count(b""),
        Purpose.PREPARES: only_prepares,
        Purpose.BUILDS: lands_on_card,
        Purpose.FREES_CELL: isinstance(move.source, Cell),
    }
    return next((purpose for purpose, holds in checks.items() if holds), Purpose.UNCOVERS)


def hint(
    view: AnyPosition, *, max_positions: int = HINT_POSITIONS, timeout: float | None = None
) -> Hint:
    """Return a good move and the reason for it, without seeing hidden cards.

    Following hints never goes round in circles. With no timeout, the same view and budget always
    get the same hint.

    >>> print(hint(Game(5)))
    5♥ on 6♥: turns up a card

    :param view: a view, or anything else that has a position. Only what the player sees is used.
    :param max_positions: the most positions to search. Few hints need more than a tenth of the
        default.
    :param timeout: the seconds allowed for the whole call. When they run out, the hint is the best
        move found so far.
    :return: the hint, whose ``move`` is ``None`` if there is no move to suggest.
    :raises TypeError: if ``view`` has no position.
    :raises InvalidValueError: if ``max_positions`` or ``timeout`` is out of range.
    """
    view = as_view(view)
    budget = Budget(max_positions, Deadline(timeout))
    found = fair_hint(view, budget, _steps_that_fit(budget.whole, checked_seconds(timeout)))
    knot = why_lost(view)
    if knot is None:
        return found
    if found.move is None:
        return attrs.evolve(found, knot=knot)
    message = tr(
        "the game is lost: {why}. If you want to play on, try {hint}", why=knot, hint=found
    )
    return attrs.evolve(found, message=message, knot=knot)


def _steps_that_fit(positions: int, seconds: float) -> int:
    """Return how many moves a hint can afford to look ahead.

    The answer depends on the limits and not on the clock, so that successive hints agree.
    """
    return min(_MAX_STEPS, positions // _POSITIONS_PER_STEP, int(seconds / _SECONDS_PER_STEP))


def fair_hint(view: View, budget: Budget, steps: int = 1) -> Hint:
    """Return a hint, looking up to ``steps`` moves ahead to check that it leads to a gain."""
    position, unseen = position_of(view), unseen_of(view)
    if position.is_won:
        return hint_without_move(Purpose.ALREADY_WON)
    with budget.share_of_whole(_DEAD_END_SHARE):
        if proves_dead_end(position, budget):
            return hint_without_move(Purpose.NO_MOVE_HELPS)
    line: list[Move] = []
    if not unseen:
        with budget.share_of_whole(_SOLVER_SHARE):
            verdict, line = Searcher().decide(position, budget)
        if verdict is Verdict.UNWINNABLE:
            return hint_without_move(Purpose.NO_MOVE_HELPS)
        line = shorten_line(position, line, budget.deadline) if line else []
    move = line[0] if line else _best_move(position, unseen, budget)
    if not (move and _leads_to_gain(position, unseen, move, steps, budget)):
        move = _towards_any_gain(position, unseen, budget)
    if move is None:
        return hint_without_move(Purpose.NO_GAIN_FOUND)
    wins = line and (move == line[0] or _is_winnable(position.after(move), budget))
    return hint_with_move(view, move, Purpose.WINS if wins else None)


def fair_win_chances(masked: Position, unseen: bytes, deadline: Deadline) -> dict[Move, float]:
    """Return a hint's estimate of the chance of a win after each move. Builds must be final."""
    return Lookahead(unseen, DEFAULT_SAMPLES).chances(masked, Budget(DEFAULT_POSITIONS, deadline))


def _is_winnable(position: Position, budget: Budget) -> bool:
    return Searcher().decide(position, budget).verdict is Verdict.WINNABLE


def _best_move(position: Position, unseen: bytes, budget: Budget) -> Move | None:
    """Return the move that a ``sampling`` bot with no memory would choose."""
    with budget.at_most(DEFAULT_POSITIONS):
        if position.engine.builds_are_final:
            return Lookahead(unseen, DEFAULT_SAMPLES).best_move(position, budget)
        rng = random.Random(0)
        if suits_knot_counting(position.engine):
            counter = KnotCounter(rng, DEFAULT_SAMPLES)
            return counter.best_move(position, unseen, position.non_idle_moves(), budget)
        return next(iter(planned_line(position, unseen, DEFAULT_SAMPLES, rng, budget)), None)


def _leads_to_gain(
    position: Position, unseen: bytes, move: Move, steps: int, budget: Budget
) -> bool:
    """Return whether the move is a gain, or the bot reaches one within ``steps`` moves in all.

    If so, the next hint sees the rest of the same moves, so it cannot turn back.
    """
    if is_gain(position, move) or _is_slide_before_tail(position, move):
        return True
    # With nothing hidden, the next hint would come from the solver and not from the bot.
    if steps <= 1 or not unseen or position.engine.builds_are_final:
        return False
    after = position.after(move)
    next_move = _best_move(after, unseen, budget)
    if next_move is None or budget.is_spent:  # A search cut short may choose differently.
        return False
    return _leads_to_gain(after, unseen, next_move, steps - 1, budget)


def _towards_any_gain(position: Position, unseen: bytes, budget: Budget) -> Move | None:
    """Return a gain, or a move that is sure to lead to one, or None if neither is found."""
    if not position.engine.builds_are_final:
        if towards := GainSearch(unseen, budget).towards_gain(position):
            return towards
    gains = (move for move in position.legal_moves() if is_gain(position, move))
    return max(gains, key=lambda move: heuristic_score(position, move), default=None)


def _is_slide_before_tail(position: Position, move: Move) -> bool:
    """Return whether the move is a slide before the tail is dealt, where builds are final.

    The bot chooses such a slide only if it makes the tail less risky, so no later slide undoes it.
    """
    return position.engine.builds_are_final and bool(position.tail) and position.is_idle(move)
