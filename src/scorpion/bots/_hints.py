"""Choosing a move to suggest, and giving a reason that a player understands."""

from __future__ import annotations

import random

import attrs

from .._engine._packing import unpack
from .._engine._position import Position
from .._play._position_base import position_of
from .._play._state import AnyPosition, as_view
from .._play._view import View, unseen_of
from .._values._cards import Card, spelled_out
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
from ._players._sampling import DEFAULT_POSITIONS, DEFAULT_SAMPLES, Sampler


class Purpose(TextEnum):
    """Why a hint is given. Each value is its phrase in English."""

    #: Nothing is hidden, and the solver has found a win after it.
    WINS = "leads to a win"
    #: It completes a run from king to ace.
    FINISHES_RUN = "finishes a run"
    #: It uncovers a face-down card.
    TURNS_UP = "turns up a card"
    #: It takes the last cards from a column.
    EMPTIES_COLUMN = "empties a column"
    #: It puts a card on a parent, and does none of the above.
    BUILDS = "builds towards a run"
    #: It goes to an empty column or a cell, to free the card that it lay on.
    UNCOVERS = "uncovers the card beneath"
    #: It takes a card from a cell to an empty column.
    FREES_CELL = "clears a cell"
    #: It deals the tail.
    DEALS = "brings the tail into play"
    #: It gains nothing in itself: it slides a column, or takes a card off a parent.
    PREPARES = "prepares a later move"
    #: Proved: the game is stuck, at a dead end, or lost with nothing hidden.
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
    """What :func:`hint` suggests. ``str()`` gives the message."""

    #: A legal move, or ``None`` if there is none to suggest.
    move: Move | None
    reason: Purpose
    #: Both in words, such as ``9♥ on 10♥: turns up a card``.
    message: str
    #: If the player can see that the game is lost, why. There may still be runs to score.
    knot: Knot | None = attrs.field(default=None, eq=False)
    #: The card to move, and then the card that it goes on if there is one.
    cards: tuple[Card, ...] = attrs.field(default=(), eq=False)
    #: The message with its cards spelled out, for a screen reader.
    spoken: str = attrs.field(init=False, eq=False, repr=False)

    @spoken.default
    def _in_the_language_of_the_message(self) -> str:
        return spelled_out(self.message)

    def __str__(self) -> str:
        return self.message


def hint_with_move(view: View, move: Move, reason: Purpose | None = None) -> Hint:
    """By default, the reason is what the player can see the move do."""
    reason = reason or _purpose(position_of(view), move)
    cards = (
        ()
        if move.target is None
        else unpack(b"".join(filter(None, move_intent(position_of(view), move))))
    )
    return Hint(move, reason, tr(_SENTENCES[reason], move=view.describe(move)), cards=cards)


def hint_without_move(reason: Purpose) -> Hint:
    return Hint(None, reason, tr(_SENTENCES[reason]))


def _purpose(position: Position, move: Move) -> Purpose:
    if move.target is None:
        return Purpose.DEALS
    after = position.after(move)
    lifts = position.is_idle(move) or position.is_lift(move)
    lands_on_card = isinstance(move.target, Column) and bool(position.columns[move.target.index])
    checks = {
        Purpose.FINISHES_RUN: after.finished_runs > position.finished_runs,
        Purpose.TURNS_UP: after.face_down < position.face_down,
        Purpose.EMPTIES_COLUMN: after.columns.count(b"") > position.columns.count(b""),
        Purpose.PREPARES: lifts,
        Purpose.BUILDS: lands_on_card,
        Purpose.FREES_CELL: isinstance(move.source, Cell),
    }
    return next((purpose for purpose, holds in checks.items() if holds), Purpose.UNCOVERS)


HINT_POSITIONS = 100_000
_DEAD_END_SHARE, _OPEN_BOOK_SHARE = 0.1, 0.5  # Of the budget.
# What a hint must be allowed for each of the player's moves that it follows. That is ample even in
# a browser, and leaves the pathfinder most of the positions.
_POSITIONS_A_STEP, _SECONDS_A_STEP = 30_000, 1.5
_MOST_STEPS = 3


def hint(
    view: AnyPosition, *, max_positions: int = HINT_POSITIONS, timeout: float | None = None
) -> Hint:
    """A good move and the reason for it, from what the player sees alone.

    Following hints never goes round in circles. With no timeout, the same view and budget always
    get the same hint.

    >>> print(hint(GameState.from_deal(Deal.numbered(5)).view()))
    5♥ on 6♥: turns up a card

    :param max_positions: the most positions to search. Few hints need more than a tenth of it.
    :param timeout: seconds for the whole call. It then gives the best move that it has.
    """
    view = as_view(view)
    budget = Budget(max_positions, Deadline(timeout))
    found = fair_hint(view, budget, _steps_that_fit(budget.whole, checked_seconds(timeout)))
    knot = why_lost(view)
    if knot is None:
        return found
    if found.move is None:
        return attrs.evolve(found, knot=knot)
    message = tr("the game is lost: {why}. To play on: {hint}", why=knot, hint=found)
    return attrs.evolve(found, message=message, knot=knot)


def _steps_that_fit(positions: int, seconds: float) -> int:
    """It goes by the limits and not by the clock, so that one hint agrees with the next."""
    return min(_MOST_STEPS, positions // _POSITIONS_A_STEP, int(seconds / _SECONDS_A_STEP))


def fair_hint(view: View, budget: Budget, steps: int = 1) -> Hint:
    """It follows the player for up to so many moves, to see them end in a gain."""
    position, unseen = position_of(view), unseen_of(view)
    if position.is_won:
        return hint_without_move(Purpose.ALREADY_WON)
    with budget.share_of_whole(_DEAD_END_SHARE):
        if proves_dead_end(position, budget):
            return hint_without_move(Purpose.NO_MOVE_HELPS)
    line: list[Move] = []
    if not unseen:
        with budget.share_of_whole(_OPEN_BOOK_SHARE):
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
    """Where builds are final: the chance of a win after each move, as a hint reckons it."""
    return Lookahead(unseen, DEFAULT_SAMPLES).chances(masked, Budget(DEFAULT_POSITIONS, deadline))


def _is_winnable(position: Position, budget: Budget) -> bool:
    return Searcher().decide(position, budget).verdict is Verdict.WINNABLE


def _best_move(position: Position, unseen: bytes, budget: Budget) -> Move | None:
    """The move of a ``sampling`` bot that remembers nothing."""
    with budget.at_most(DEFAULT_POSITIONS):
        if position.engine.builds_are_final:
            return Lookahead(unseen, DEFAULT_SAMPLES).best_move(position, budget)
        kind = KnotCounter if suits_knot_counting(position.engine) else Sampler
        player = kind(random.Random(0), DEFAULT_SAMPLES)
        return player.best_move(position, unseen, position.non_idle_moves(), budget)


def _leads_to_gain(
    position: Position, unseen: bytes, move: Move, steps: int, budget: Budget
) -> bool:
    """Whether the move is a gain, or the player goes on to one within so many moves in all.

    If so, the next hint sees the rest of the same moves, so it cannot turn back.
    """
    if is_gain(position, move) or _slides_for_the_tail(position, move):
        return True
    # With nothing hidden, the next hint would come from the solver and not from the player.
    if steps <= 1 or not unseen or position.engine.builds_are_final:
        return False
    after = position.after(move)
    following = _best_move(after, unseen, budget)
    if following is None or budget.is_spent:  # Then it may not be the usual move.
        return False
    return _leads_to_gain(after, unseen, following, steps - 1, budget)


def _towards_any_gain(position: Position, unseen: bytes, budget: Budget) -> Move | None:
    """A gain, or a move that is sure to lead to one."""
    if not position.engine.builds_are_final:
        if towards := GainSearch(unseen, budget).towards_gain(position):
            return towards
    gains = (move for move in position.legal_moves() if is_gain(position, move))
    return max(gains, key=lambda move: heuristic_score(position, move), default=None)


def _slides_for_the_tail(position: Position, move: Move) -> bool:
    """Where builds are final, such a slide leaves the tail less to spoil, so none goes back."""
    return position.engine.builds_are_final and bool(position.tail) and position.is_idle(move)
