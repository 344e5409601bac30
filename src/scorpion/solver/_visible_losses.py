"""Losses that can be proved from what the player sees: dead ends and visible knots."""

from __future__ import annotations

import heapq

from .._engine._packing import HIDDEN, UNKNOWN_FACE, Columns, count_face_down
from .._engine._position import Position
from .._engine._symmetry import position_key
from .._play._position_base import position_of
from .._play._state import AnyPosition, as_view
from .._play._view import unseen_of
from .._values._deadline import Deadline
from .._values._moves import TAIL_MOVE
from ._budget import Budget, OutOfBudget
from ._proofs._knot_search import find_knot
from ._proofs._knots import Knot
from ._proofs._reachability import PEG, Reachability
from ._search._disorder import Disorder

DEAD_END_POSITIONS = 20_000


def is_dead_end(
    view: AnyPosition, *, max_positions: int = DEAD_END_POSITIONS, timeout: float | None = None
) -> bool:
    """Return whether no sequence of moves can turn up a card, deal the tail or finish a run.

    This function does not see the hidden cards. A stuck game is at a dead end, and a won game is
    not.

    >>> is_dead_end(Game(1))
    False

    :param view: what the player sees. A position, a deal or a game is reduced to its view.
    :param max_positions: how many positions to look at.
    :param timeout: seconds for the whole call.
    :returns: ``True`` only if the dead end is proved. If the budget or the timeout runs out, the
        answer is ``False``.
    """
    view = as_view(view)
    masked, budget = position_of(view), Budget(max_positions, Deadline(timeout))
    # The search would try the tail last, and every reply of a session asks this question.
    return not view.is_legal(TAIL_MOVE) and proves_dead_end(masked, budget)


def proves_dead_end(masked: Position, budget: Budget) -> bool:
    try:
        return not (masked.is_won or _can_make_progress(masked, budget))
    except OutOfBudget:
        return False


def _can_make_progress(start: Position, budget: Budget) -> bool:
    engine, columns, spare = start
    hidden, runs = start.face_down, start.finished_runs
    disorder = Disorder(engine)
    seen = {position_key(engine, columns, spare)}
    queue: list[tuple[int, int, Columns, bytes]] = [(0, 0, columns, spare)]
    while queue:
        budget.check_time()
        _, _, columns, spare = heapq.heappop(queue)
        for move in engine.legal_moves(columns, spare):
            after, spare_after = engine.play(columns, spare, move)
            if (
                move is TAIL_MOVE
                or count_face_down(b"".join(after)) < hidden
                or engine.finished_runs(after, spare_after) > runs
            ):
                return True
            key = position_key(engine, after, spare_after)
            if key not in seen:
                seen.add(key)
                budget.spend()
                score = disorder.of(after, spare_after)
                heapq.heappush(queue, (score, len(seen), after, spare_after))
    return False


def why_lost(view: AnyPosition) -> Knot | None:
    """Return a proof that the game is lost however the hidden cards lie, if one is visible.

    This function does not see the hidden cards, names only face-up cards, and tries no moves.

    >>> print(why_lost(Game(13)))
    9♣ needs 10♣, which is under 8♠; 8♠ needs 9♠, which is under 9♣

    :param view: what the player sees. A position, a deal or a game is reduced to its view.
    :returns: the cards that block one another, or ``None``. ``None`` does not mean that the game
        can be won.
    """
    view = as_view(view)
    return find_knot(_optimistic_reachability(position_of(view), unseen_of(view)))


def is_visibly_lost(masked: Position, unseen: bytes) -> bool:
    return _optimistic_reachability(masked, unseen).is_lost()


def _optimistic_reachability(masked: Position, unseen: bytes) -> Reachability:
    """Return the reachability with each unseen card on a peg, face up and covering nothing.

    Wherever such a card really lies, it is no easier to build on or to move than on a peg, and a
    column is no easier to empty for having the card at its bottom. So a card that is stuck here is
    stuck for certain.
    """
    columns = [column.lstrip(bytes([HIDDEN, UNKNOWN_FACE])) for column in masked.columns]
    pegs = [bytes([PEG, card]) for card in unseen]
    return Reachability(masked.engine, (*columns, *pegs), masked.cells)
