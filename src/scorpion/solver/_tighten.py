"""Taking the detours out of a winning line."""

from __future__ import annotations

from collections.abc import Sequence

from .._engine import Engine
from .._moves import Column, Move
from .._packing import Columns
from .._refusals import moving_cards

Position = tuple[Columns, bytes]


def tighten(engine: Engine, columns: Columns, spare: bytes, moves: Sequence[Move]) -> list[Move]:
    """The line, shortened until no move can be left out and none skips ahead along it."""
    moves = list(moves)
    while True:
        before = len(moves)
        moves = _skip_ahead(engine, positions_along(engine, columns, spare, moves))
        positions = positions_along(engine, columns, spare, moves)
        for index in reversed(range(len(moves))):
            if _is_needed(engine, positions[index][0], moves[index]):
                continue
            rest: list[Move] | None = moves[index + 1 :]
            if not _wins(engine, positions[index], moves[index + 1 :]):
                rest = _without_first(engine, positions[index:], moves[index:])
            if rest is not None:
                moves[index:] = rest
                positions[index:] = positions_along(engine, *positions[index], rest)
        if len(moves) == before:
            return moves


def positions_along(
    engine: Engine, columns: Columns, spare: bytes, moves: Sequence[Move]
) -> list[Position]:
    positions = [(columns, spare)]
    for move in moves:
        positions.append(engine.play(*positions[-1], move))
    return positions


def _skip_ahead(engine: Engine, positions: list[Position]) -> list[Move]:
    latest = {position: index for index, position in enumerate(positions)}
    moves, index = [], latest[positions[0]]
    while index < len(positions) - 1:
        here = positions[index]
        reached = {m: latest.get(engine.play(*here, m), 0) for m in engine.legal_moves(*here)}
        moves.append(max(reached, key=reached.__getitem__))
        index = reached[moves[-1]]
    return moves


def _wins(engine: Engine, start: Position, moves: list[Move]) -> bool:
    for move in moves:
        after = engine.play_checked(*start, move)
        if after is None:
            return False
        start = after
    return engine.is_won(*start)


def _is_needed(engine: Engine, columns: Columns, move: Move) -> bool:
    return move.target is None or (engine.builds_are_final and bool(columns[move.target.index]))


def _without_first(
    engine: Engine, positions: list[Position], moves: list[Move]
) -> list[Move] | None:
    """A winning line that leaves out the first move and moves the same cards after it."""
    here = positions[0]
    line: list[Move] = []
    for index in range(1, len(moves)):
        if engine.is_won(*here):
            return line
        if here == positions[index]:
            return line + moves[index:]
        if here == positions[index + 1]:
            continue
        move = likewise(engine, positions[index], moves[index], here)
        if move is not None:
            line.append(move)
            here = engine.play(*here, move)
        elif not _is_already_done(positions[index], moves[index], here):
            return None
    return line if engine.is_won(*here) else None


def likewise(engine: Engine, then: Position, move: Move, now: Position) -> Move | None:
    """The legal move now that takes the same card to the same kind of landing as then."""
    if move.target is None:
        return move if engine.why_illegal(*now, move) is None else None
    wanted = intent(then, move)
    if engine.why_illegal(*now, move) is None and intent(now, move) == wanted:
        return move
    alike = [m for m in engine.legal_moves(*now) if m.target and intent(now, m) == wanted]
    return max(
        alike, key=lambda m: (m.target == move.target, m.source == move.source), default=None
    )


def intent(position: Position, move: Move) -> tuple[bytes, bytes | None]:
    columns, spare = position
    landing = columns[move.target.index][-1:] if isinstance(move.target, Column) else None
    return moving_cards(columns, spare, move)[:1], landing


def _is_already_done(then: Position, move: Move, now: Position) -> bool:
    if move.target is None:
        return False
    card, landing = intent(then, move)
    if landing is None:
        return card in now[1]
    return any(landing + card in c if landing else c.startswith(card) for c in now[0])
