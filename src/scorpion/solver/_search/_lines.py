"""Adapt a winning line (a list of moves) to a nearby position, and remove its detours."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from ..._engine._packing import EMPTY, KING, RANK_BITS
from ..._engine._position import Position
from ..._values._deadline import Deadline
from ..._values._moves import Column, Move
from .._proofs._reachability import find_all

_LOOKAHEAD = 25  # How far down a line to look for a move that could be made sooner.


class MoveIntent(NamedTuple):
    """A move described by its cards, so that it can be recognised in another position."""

    card: bytes
    #: The card moved onto. It is empty for an empty column, and None for a cell or the tail.
    destination: bytes | None


def move_intent(position: Position, move: Move) -> MoveIntent:
    target = move.target
    destination = position.columns[target.index][-1:] if isinstance(target, Column) else None
    return MoveIntent(position.moving_cards(move)[:1], destination)


def equivalent_move(earlier: Position, move: Move, current: Position) -> Move | None:
    """Return the legal move in ``current`` that does what ``move`` did in ``earlier``, or None.

    That move takes the same card to the same kind of destination.
    """
    is_legal = current.why_illegal(move) is None
    if move.target is None:
        return move if is_legal else None
    wanted = move_intent(earlier, move)
    if is_legal and move_intent(current, move) == wanted:
        return move
    equivalents = [
        other
        for other in current.legal_moves()
        if other.target and move_intent(current, other) == wanted
    ]
    return max(
        equivalents,
        key=lambda other: (other.target == move.target, other.source == move.source),
        default=None,
    )


def line_after_reordering(start: Position, line: list[Move], move: Move) -> list[Move] | None:
    """Return the rest of the line if this move of it is made first.

    The result is None unless the reordered line is easily seen to reach the same position.
    """
    if move == line[0]:
        return line[1:]
    old, new = start, start.after(move)
    wanted = move_intent(start, move)
    reordered: list[Move] = []
    for index, step in enumerate(line[:_LOOKAHEAD]):
        if move_intent(old, step) == wanted:
            return reordered + line[index + 1 :] if old.after(step) == new else None
        equivalent = equivalent_move(old, step, new)
        if equivalent is None:
            return None
        reordered.append(equivalent)
        old, new = old.after(step), new.after(equivalent)
    return None


def shorten_line(start: Position, moves: Sequence[Move], deadline: Deadline) -> list[Move]:
    """Return the line, shortened until no move can be left out and no move skips ahead in it."""
    moves = list(moves)
    while not deadline.has_passed:
        before = len(moves)
        moves = _skip_ahead(_positions_along(start, moves))
        positions = _positions_along(start, moves)
        moved_later = b""
        for index in reversed(range(len(moves))):
            here, move = positions[index], moves[index]
            rest = None
            if not (deadline.has_passed or _is_needed(here, move)):
                if _wins(here, moves[index + 1 :]):
                    rest = moves[index + 1 :]
                elif _later_moves_suffice(here, move, moved_later):
                    rest = _without_first(positions[index:], moves[index:])
            if rest is None:
                moved_later += here.moving_cards(move)[:1]
            else:
                moves[index:] = rest
                positions[index:] = _positions_along(here, rest)
        if len(moves) == before:
            break
    return moves


def _positions_along(start: Position, moves: Sequence[Move]) -> list[Position]:
    return list(itertools.accumulate(moves, Position.after, initial=start))


def _skip_ahead(positions: list[Position]) -> list[Move]:
    """Return a line that always moves to the latest of these positions that one move reaches."""
    latest = {(columns, spare): index for index, (_, columns, spare) in enumerate(positions)}
    engine, columns, spare = positions[0]
    moves, index = [], latest[columns, spare]
    while index < len(positions) - 1:
        _, columns, spare = positions[index]
        legal = engine.legal_moves(columns, spare)
        reached = [latest.get(engine.play(columns, spare, move), 0) for move in legal]
        index = max(reached)
        moves.append(legal[reached.index(index)])
    return moves


def _wins(start: Position, moves: list[Move]) -> bool:
    engine, columns, spare = start
    for move in moves:
        after = engine.play_checked(columns, spare, move)
        if after is None:
            return False
        columns, spare = after
    return engine.is_won(columns, spare)


def _is_needed(position: Position, move: Move) -> bool:
    if move.target is None:
        return True
    return position.engine.builds_are_final and bool(position.columns[move.target.index])


def _later_moves_suffice(position: Position, move: Move, moved_later: bytes) -> bool:
    """Return whether this card and its twins move often enough later to leave their wrong places.

    For most moves they do not, and checking this first makes shortening twice as quick.
    """
    engine, columns, _ = position
    card, misplaced = position.moving_cards(move)[0], 0
    if card & RANK_BITS != KING:
        for column in columns:
            for row in find_all(column, card):
                misplaced += not engine.builds_on(card, column[row - 1] if row else EMPTY)
    return moved_later.count(card) >= misplaced


def _without_first(positions: list[Position], moves: list[Move]) -> list[Move] | None:
    """Return a winning line that skips the first move and then moves the same cards, or None."""
    here = positions[0]
    line: list[Move] = []
    for index in range(1, len(moves)):
        if here.is_won:
            return line
        if here == positions[index]:
            return line + moves[index:]
        if here == positions[index + 1]:
            continue
        move = equivalent_move(positions[index], moves[index], here)
        if move is not None:
            line.append(move)
            here = here.after(move)
        elif not _is_already_done(positions[index], moves[index], here):
            return None
    return line if here.is_won else None


def _is_already_done(earlier: Position, move: Move, current: Position) -> bool:
    if move.target is None:
        return False
    card, destination = move_intent(earlier, move)
    if destination is None:
        return card in current.spare
    if destination:
        return any(destination + card in column for column in current.columns)
    return any(column.startswith(card) for column in current.columns)
