"""What each legal move does to the chance of a win."""

from __future__ import annotations

from .._engine._position import Position
from .._engine._symmetry import position_key, reverse_move
from .._play._position_base import position_of
from .._play._state import WholePosition, as_state
from .._values._moves import Move
from ._search._lines import line_after_reordering
from ._search._searcher import SearchRounds, Verdict


def move_verdicts(
    state: WholePosition, *, max_positions: int | None = None, timeout: float | None = None
) -> dict[Move, Verdict]:
    """The verdict after each legal move, in their order. **It sees the hidden cards.**

    >>> move_verdicts(GameState.from_deal(Deal.numbered(5)))[Move.parse("tail")]
    Verdict.UNWINNABLE

    :param max_positions: the budget for each move. By default, the moves share 200,000.
    :param timeout: seconds for the whole call. The moves not decided by then are unknown.
    """
    state = as_state(state)
    return verdicts_after(position_of(state), SearchRounds.for_call(max_positions, timeout))


def winning_moves(
    state: WholePosition, *, max_positions: int | None = None, timeout: float | None = None
) -> tuple[Move, ...]:
    """The moves that :func:`move_verdicts` finds winnable. **It sees the hidden cards.**

    A move that is left out may be undecided rather than lost.

    >>> len(winning_moves(GameState.from_deal(Deal.numbered(5))))
    3
    """
    verdicts = move_verdicts(state, max_positions=max_positions, timeout=timeout)
    return tuple(move for move in verdicts if verdicts[move] is Verdict.WINNABLE)


def verdicts_after(start: Position, rounds: SearchRounds) -> dict[Move, Verdict]:
    verdicts = dict.fromkeys(start.legal_moves(), Verdict.UNKNOWN)
    # The position's own verdict, or its winning line, settles many of the moves at once.
    own = rounds.decide_first(start)
    if own.verdict is Verdict.UNWINNABLE:
        return dict.fromkeys(verdicts, Verdict.UNWINNABLE)
    for _ in rounds:
        by_key: dict[bytes, Verdict] = {}
        for move, verdict in verdicts.items():
            if verdict is Verdict.UNKNOWN and not rounds.budget.deadline.has_passed:
                after = start.after(move)
                key = position_key(*after)
                if own.line and _keeps_line(start, own.line, move):
                    by_key[key] = Verdict.WINNABLE
                elif key not in by_key:
                    by_key[key] = rounds.decide(after).verdict
                verdicts[move] = by_key[key]
        if Verdict.UNKNOWN not in verdicts.values():
            break
    return verdicts


def _keeps_line(start: Position, line: list[Move], move: Move) -> bool:
    """Whether a winning line plainly survives the move: by taking it back, or by reordering."""
    return (
        reverse_move(start, move) is not None
        or line_after_reordering(start, line, move) is not None
    )
