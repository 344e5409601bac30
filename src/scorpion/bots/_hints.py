"""A move to suggest, with a reason that a player understands."""

from __future__ import annotations

import random
from collections import deque

import attrs

from .._engine import Position, position_key
from .._play import Status, View, position_of, require_view
from .._values import TAIL_MOVE, Cell, Column, Move, TextEnum
from ..solver import Verdict, is_dead_end, solve
from ._sample import sample
from ._sampling import SamplingBot
from ._worlds import Work

_NEAREST_GAIN_POSITIONS = 10_000


class Purpose(TextEnum):
    """Why a hint is given. Each value is the phrase to show."""

    WINS = "leads to a win"
    FINISHES_RUN = "finishes a run"
    TURNS_UP = "turns up a card"
    EMPTIES_COLUMN = "empties a column"
    BUILDS = "builds towards a run"
    UNCOVERS = "uncovers the card beneath"
    FREES_CELL = "clears a cell"
    DEALS = "brings the tail into play"
    PREPARES = "prepares a later move"
    NO_MOVE_HELPS = "no move helps"
    ALREADY_WON = "the game is won"


@attrs.frozen
class Hint:
    """What :func:`hint` suggests. ``str()`` gives the message."""

    #: A legal move, or ``None`` if no move helps or the game is won.
    move: Move | None
    reason: Purpose
    #: Both in words, such as ``9♥ on 10♥: turns up a card``.
    message: str

    def __str__(self) -> str:
        return self.message


def hint(view: View) -> Hint:
    """A good move and the reason for it, from what the player sees alone.

    The same view always gets the same hint. "No move helps" is proved: the game is stuck, at
    a dead end, or lost with nothing hidden.

    >>> print(hint(GameState.from_deal(Deal.numbered(5)).view()))
    J♣ on Q♣: builds towards a run
    """
    require_view(view)
    if view.status is Status.WON:
        return Hint(None, Purpose.ALREADY_WON, Purpose.ALREADY_WON.value)
    open_book = None if view.unseen else solve(sample(view, random.Random(0)))
    if is_dead_end(view) or (open_book and open_book.verdict is Verdict.UNWINNABLE):
        return Hint(None, Purpose.NO_MOVE_HELPS, Purpose.NO_MOVE_HELPS.value)
    position = position_of(view)
    line = open_book.moves if open_book else ()
    move = line[0] if line else None
    if open_book is None:
        move = SamplingBot().choose(view)
    if move is None or not _is_gain(position, move):
        move = _towards_gain(position, must_win=bool(line)) or move or view.legal_moves()[0]
    reason = Purpose.WINS if line else _purpose(position, move)
    return Hint(move, reason, f"{view.describe(move)}: {reason}")


def _towards_gain(start: Position, *, must_win: bool) -> Move | None:
    """The first move of a shortest way to a gain, where moves can be taken back.

    Hints have no memory, so two plans could undo each other's first moves for ever. A gain is
    never undone, and the nearest one gets nearer with each hint. The tail is the last resort.
    """
    if start.engine.builds_are_final:
        return None
    work = Work(10 * _NEAREST_GAIN_POSITIONS, _NEAREST_GAIN_POSITIONS)
    seen = {position_key(*start)}
    queue: deque[tuple[Position, Move | None]] = deque([(start, None)])
    while queue and len(seen) < _NEAREST_GAIN_POSITIONS:
        position, first = queue.popleft()
        to_do = _to_do(position)
        for move in position.legal_moves():
            after = position.after(move)
            if move is TAIL_MOVE or (key := position_key(*after)) in seen:
                continue
            seen.add(key)
            if _to_do(after) >= to_do:
                queue.append((after, first or move))
            elif not must_win or work.win(after) is not None:
                return first or move
    return None if start.why_illegal(TAIL_MOVE) else TAIL_MOVE


def _is_gain(position: Position, move: Move) -> bool:
    """Whether the move does what no later move undoes."""
    return move is TAIL_MOVE or _to_do(position.after(move)) < _to_do(position)


def _to_do(position: Position) -> tuple[int, int]:
    """The cards still in play, and those that lie on a card they do not build on."""
    if position.is_won:  # Even where the runs stay.
        return 0, 0
    on_cards = sum(len(column) - 1 for column in position.columns if column)
    return position.cards_in_play, on_cards - position.on_parents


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
