"""A move to suggest, with a reason that a player understands."""

from __future__ import annotations

import random
from collections import deque

import attrs

from .._engine import Engine, is_idle
from .._moves import TAIL_MOVE, Cell, Column, Move
from .._packing import Columns, count_face_down
from .._state import make_state, require_view
from .._table import Status
from .._text_enum import TextEnum
from .._view import View
from ..solver import Verdict, is_dead_end, solve
from ..solver._door import position_key
from ._measures import count_on_parent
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
    line = open_book.moves if open_book else ()
    move = line[0] if line else None
    if open_book is None:
        move = SamplingBot().choose(view)
    if move is None or not _is_gain(view, move):
        move = _towards_gain(view, must_win=bool(line)) or move or view.legal_moves()[0]
    reason = Purpose.WINS if line else _purpose(view, move)
    return Hint(move, reason, f"{view.describe(move)}: {reason}")


def _towards_gain(view: View, *, must_win: bool) -> Move | None:
    """The first move of a shortest way to a gain, where moves can be taken back.

    Hints have no memory, so two plans could undo each other's first moves for ever. A gain is
    never undone, and the nearest one gets nearer with each hint. The tail is the last resort.
    """
    engine, columns, spare = view._engine, view._columns, view._spare
    if engine.builds_are_final:
        return None
    work = Work(10 * _NEAREST_GAIN_POSITIONS, _NEAREST_GAIN_POSITIONS)
    seen = {position_key(engine, columns, spare)}
    queue: deque[tuple[Columns, bytes, Move | None]] = deque([(columns, spare, None)])
    while queue and len(seen) < _NEAREST_GAIN_POSITIONS:
        columns, spare, first = queue.popleft()
        to_do = _to_do(engine, columns, spare)
        for move in engine.legal_moves(columns, spare):
            after = engine.play(columns, spare, move)
            if move is TAIL_MOVE or (key := position_key(engine, *after)) in seen:
                continue
            seen.add(key)
            if _to_do(engine, *after) >= to_do:
                queue.append((*after, first or move))
            elif not must_win or work.win(make_state(engine, *after)) is not None:
                return first or move
    return TAIL_MOVE if view.is_legal(TAIL_MOVE) else None


def _is_gain(view: View, move: Move) -> bool:
    """Whether the move does what no later move undoes."""
    engine, before = view._engine, (view._columns, view._spare)
    after = engine.play(*before, move)
    return move is TAIL_MOVE or _to_do(engine, *after) < _to_do(engine, *before)


def _to_do(engine: Engine, columns: Columns, spare: bytes) -> tuple[int, int]:
    """The cards still in play, and those that lie on a card they do not build on."""
    if engine.is_won(columns, spare):  # Even where the runs stay.
        return 0, 0
    cards = sum(map(len, columns)) + len(spare) - spare.count(0)
    misplaced = sum(len(c) - 1 - count_on_parent(engine, c) for c in columns if c)
    return cards, misplaced


def _purpose(view: View, move: Move) -> Purpose:
    engine, columns, spare = view._engine, view._columns, view._spare
    if move.target is None:
        return Purpose.DEALS
    after, left = engine.play(columns, spare, move)
    lifts = is_idle(columns, move) or engine.is_lift(columns, move)
    lands_on_card = isinstance(move.target, Column) and bool(columns[move.target.index])
    checks = {
        Purpose.FINISHES_RUN: engine.finished_runs(after, left) > view.finished_runs,
        Purpose.TURNS_UP: sum(map(count_face_down, after)) < sum(view.face_down),
        Purpose.EMPTIES_COLUMN: after.count(b"") > columns.count(b""),
        Purpose.PREPARES: lifts,
        Purpose.BUILDS: lands_on_card,
        Purpose.FREES_CELL: isinstance(move.source, Cell),
    }
    return next((purpose for purpose, holds in checks.items() if holds), Purpose.UNCOVERS)
