"""Searches for whole lines of play, where moves can be taken back.

A player learns nothing until a card turns up. So a *line* is a series of moves of which only the
last turns up a card or deals the tail, and it is the same in every guess.
"""

from __future__ import annotations

import heapq
from typing import Final

from ..._engine._packing import UNKNOWN_FACE, Columns
from ..._engine._position import Position
from ..._engine._symmetry import distinct_moves, position_key
from ..._values._moves import Move
from ...solver._budget import Budget
from ._line_score import LineScore
from ._line_weights import Weights

# If no line has been found, the search goes on until it has expanded this many positions.
_MAX_EXPANDED: Final = 600
_WIN: Final = 10**9
_UNKNOWN: Final = bytes([UNKNOWN_FACE])


class Line:
    """A position, its score, and the way to it."""

    def __init__(
        self, columns: Columns, spare: bytes, score: int, moves: tuple[Move, ...] = ()
    ) -> None:
        self.columns, self.spare, self.score, self.moves = columns, spare, score, moves


def best_lines(
    start: Position, unseen: bytes, weights: Weights, expansions: int, budget: Budget
) -> list[Line]:
    """Return the lines that a best-first search finds, with the best first.

    If it finds none, the result is the way to the best position, provided that this is better than
    the start. So a player who follows these results never goes round in circles.
    """
    engine = start.engine
    scorer = LineScore(engine, unseen, weights)
    best = Line(start.columns, start.spare, scorer.of(start.columns, start.spare))
    seen = {position_key(engine, start.columns, start.spare)}
    queue: list[tuple[int, int, Line]] = [(0, 0, best)]
    lines: list[Line] = []
    for expanded in range(_MAX_EXPANDED):
        if not queue or (expanded and budget.is_spent) or (lines and expanded >= expansions):
            break
        _, _, before = heapq.heappop(queue)
        known = len(seen)
        for move in _useful_moves(Position(engine, before.columns, before.spare)):
            columns, spare = engine.play(before.columns, before.spare, move)
            key = position_key(engine, columns, spare)
            if key in seen:
                continue
            seen.add(key)
            moves = (*before.moves, move)
            if not unseen and engine.is_won(columns, spare):
                return [Line(columns, spare, _WIN, moves)]
            # Of two lines that are otherwise equal, the shorter one scores more.
            line = Line(columns, spare, scorer.of(columns, spare) - len(moves), moves)
            if move.target is None:
                lines.append(line)
            elif shows_a_card(columns):
                line.score += weights.turns_up
                lines.append(line)
            else:
                best = line if line.score > best.score else best
                heapq.heappush(queue, (-line.score, len(seen), line))
        budget.count(len(seen) - known)
    if not lines and best.moves:
        return [best]
    return sorted(lines, key=lambda line: -line.score)


def shows_a_card(columns: Columns) -> bool:
    """Return whether moves in a masked position have turned up a card or dealt the tail."""
    return _UNKNOWN in b"".join(columns)


def _useful_moves(position: Position) -> list[Move]:
    """Sliding a column to another place matters only while the tail is still to land."""
    moves = position.legal_moves() if position.tail else position.non_idle_moves()
    has_room = b"" in position.columns or position.engine.has_free_cells
    return distinct_moves(position, moves) if has_room else list(moves)
