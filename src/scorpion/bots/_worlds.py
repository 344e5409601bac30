"""Guesses at the hidden cards that can be won, each kept with a line that wins it."""

from __future__ import annotations

from collections.abc import Sequence

from .._engine import Engine
from .._moves import Move
from .._state import GameState, make_state
from ..solver import Verdict
from ..solver._door import Budget, Position, decide, intent, likewise

_LOOKAHEAD = 25  # How far down a line to look for a move that could be made sooner.


class Work:
    """The positions that one decision may search, shared out between its searches."""

    def __init__(self, positions: int, per_search: int) -> None:
        self.left, self._per_search = positions, per_search

    def win(self, state: GameState) -> list[Move] | None:
        if self.left <= 0:
            return None
        budget = Budget(min(self.left, self._per_search))
        verdict, line = decide(state, budget)
        self.left -= budget.spent
        return line if verdict is Verdict.WINNABLE else None


class World:
    def __init__(self, state: GameState, line: list[Move]) -> None:
        self.state, self.line = state, line

    def after(self, moves: Sequence[Move], work: Work) -> World | None:
        """The world after the moves, if it can still be won."""
        engine, line = self.state._engine, self.line
        position = self.state._columns, self.state._spare
        known: list[Move] | None = line
        for move in moves:
            known = _made_first(engine, position, known, move) if known else None
            position = engine.play(*position, move)
        state = make_state(engine, *position)
        known = work.win(state) if known is None else known
        return None if known is None else World(state, known)


def _made_first(engine: Engine, start: Position, line: list[Move], move: Move) -> list[Move] | None:
    """The rest of the line if this move of it is made first. It saves most of the searching."""
    if move == line[0]:
        return line[1:]
    old, new = start, engine.play(*start, move)
    wanted = intent(start, move)
    reordered: list[Move] = []
    for index, step in enumerate(line[:_LOOKAHEAD]):
        if intent(old, step) == wanted:
            return reordered + line[index + 1 :] if engine.play(*old, step) == new else None
        again = likewise(engine, old, step, new)
        if again is None:
            return None
        reordered.append(again)
        old, new = engine.play(*old, step), engine.play(*new, again)
    return None
