"""Adapting a winning line to a nearby position, and removing its detours."""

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
    """What a move is for, wherever its cards happen to lie."""

    card: bytes
    #: The card that it lands on, nothing for an empty column, or None for a cell or the tail.
    landing: bytes | None


def move_intent(position: Position, move: Move) -> MoveIntent:
    target = move.target
    landing = position.columns[target.index][-1:] if isinstance(target, Column) else None
    return MoveIntent(position.moving_cards(move)[:1], landing)


def equivalent_move(then: Position, move: Move, now: Position) -> Move | None:
    """The legal move now that takes the same card to the same kind of landing as then."""
    is_legal = now.why_illegal(move) is None
    if move.target is None:
        return move if is_legal else None
    wanted = move_intent(then, move)
    if is_legal and move_intent(now, move) == wanted:
        return move
    alike = [
        other for other in now.legal_moves() if other.target and move_intent(now, other) == wanted
    ]
    return max(
        alike,
        key=lambda other: (other.target == move.target, other.source == move.source),
        default=None,
    )


def line_after_reordering(start: Position, line: list[Move], move: Move) -> list[Move] | None:
    """The rest of the line if this move of it is made first, or None if that is not plain."""
    if move == line[0]:
        return line[1:]
    old, new = start, start.after(move)
    wanted = move_intent(start, move)
    reordered: list[Move] = []
    for index, step in enumerate(line[:_LOOKAHEAD]):
        if move_intent(old, step) == wanted:
            return reordered + line[index + 1 :] if old.after(step) == new else None
        again = equivalent_move(old, step, new)
        if again is None:
            return None
        reordered.append(again)
        old, new = old.after(step), new.after(again)
    return None


def shorten_line(start: Position, moves: Sequence[Move], deadline: Deadline) -> list[Move]:
    """The line, shortened until no move can be left out and none skips ahead along it."""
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
                elif _can_be_made_up_for(here, move, moved_later):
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


def _can_be_made_up_for(position: Position, move: Move, moved_later: bytes) -> bool:
    """Whether this card and its twins move often enough afterwards to leave their wrong places.

    For most moves they do not, and asking first makes tightening twice as quick.
    """
    engine, columns, _ = position
    card, misplaced = position.moving_cards(move)[0], 0
    if card & RANK_BITS != KING:
        for column in columns:
            for row in find_all(column, card):
                misplaced += not engine.builds_on(card, column[row - 1] if row else EMPTY)
    return moved_later.count(card) >= misplaced


def _without_first(positions: list[Position], moves: list[Move]) -> list[Move] | None:
    """A winning line that leaves out the first move and moves the same cards after it."""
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


def _is_already_done(then: Position, move: Move, now: Position) -> bool:
    if move.target is None:
        return False
    card, landing = move_intent(then, move)
    if landing is None:
        return card in now.spare
    if landing:
        return any(landing + card in column for column in now.columns)
    return any(column.startswith(card) for column in now.columns)
