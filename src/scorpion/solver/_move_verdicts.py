"""Find out which of the legal moves keep a position winnable."""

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
    """Return the verdict after each legal move. **This function sees the hidden cards.**

    >>> move_verdicts(Game(5))[Move.parse("tail")]
    Verdict.UNWINNABLE

    :param state: the position, or a deal or a game.
    :param max_positions: how many positions to look at for each move. By default, the moves share
        200,000.
    :param timeout: seconds for the whole call. The moves not decided by then are unknown.
    :returns: a dict from move to verdict, in the order of the legal moves.
    :raises TypeError: if the position is a :class:`~scorpion.View`, which lacks the hidden cards.
    """
    state = as_state(state)
    return verdicts_after(position_of(state), SearchRounds.for_call(max_positions, timeout))


def winning_moves(
    state: WholePosition, *, max_positions: int | None = None, timeout: float | None = None
) -> tuple[Move, ...]:
    """Return the moves after which a win was found. **This function sees the hidden cards.**

    The arguments and errors are those of :func:`move_verdicts`. A move that is left out may be
    undecided rather than lost.

    >>> len(winning_moves(Game(5)))
    3
    """
    verdicts = move_verdicts(state, max_positions=max_positions, timeout=timeout)
    return tuple(move for move in verdicts if verdicts[move] is Verdict.WINNABLE)


def verdicts_after(start: Position, rounds: SearchRounds) -> dict[Move, Verdict]:
    verdicts = dict.fromkeys(start.legal_moves(), Verdict.UNKNOWN)
    # The position's own verdict, or its winning line, settles many of the moves at once.
    start_result = rounds.decide_first(start)
    if start_result.verdict is Verdict.UNWINNABLE:
        return dict.fromkeys(verdicts, Verdict.UNWINNABLE)
    for _ in rounds:
        by_key: dict[bytes, Verdict] = {}
        for move, verdict in verdicts.items():
            if verdict is Verdict.UNKNOWN and not rounds.budget.deadline.has_passed:
                after = start.after(move)
                key = position_key(*after)
                if start_result.line and _line_survives(start, start_result.line, move):
                    by_key[key] = Verdict.WINNABLE
                elif key not in by_key:
                    by_key[key] = rounds.decide(after).verdict
                verdicts[move] = by_key[key]
        if Verdict.UNKNOWN not in verdicts.values():
            break
    return verdicts


def _line_survives(start: Position, line: list[Move], move: Move) -> bool:
    """Return whether the line still wins if the move is taken back, or the line is reordered."""
    return (
        reverse_move(start, move) is not None
        or line_after_reordering(start, line, move) is not None
    )
