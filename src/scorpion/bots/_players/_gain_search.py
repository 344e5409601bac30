"""Finds a move that leads to a gain, without memory and without going round in circles.

A *gain* is a move that no later moves undo, so a gain is always safe to suggest.
``GainSearch._step`` depends only on the position. A step that is not a gain is suggested only after
following ``_step`` from there has been seen to end in a gain.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator

from ..._engine._packing import EMPTY
from ..._engine._position import Position
from ..._engine._symmetry import distinct_moves, position_key
from ..._values._moves import Move
from ...solver import Verdict
from ...solver._budget import Budget
from ...solver._guesses import random_guesses, search_allowance
from ...solver._search._searcher import Searcher
from .._features._heuristic import heuristic_score

_MAX_NEARBY_POSITIONS = 3000
_MAX_GAINS_TRIED = 10
_GUESSES_TRIED = 8


def is_gain(position: Position, move: Move) -> bool:
    """Return whether the move makes progress that no later moves can undo."""
    return move.target is None or _remaining_work(position.after(move)) < _remaining_work(position)


def _remaining_work(position: Position) -> tuple[int, ...]:
    """Return counts that, compared as a tuple, never rise unless the tail is dealt."""
    if position.is_won:  # No work remains, even if the finished runs stay on the table.
        return ()
    engine, columns, _ = position
    on_floor = sum(engine.fills_empty[column[0]] for column in columns if column)
    in_free_cells = (
        len(position.cells) - position.cells.count(EMPTY) if engine.has_free_cells else 0
    )
    # No move puts a card anywhere but on a parent, on a floor that takes it, or in a free cell.
    out_of_place = position.cards_in_play - position.on_parents - on_floor - in_free_cells
    return position.cards_in_play, out_of_place


def _best_gain_first(found: tuple[Move, Position, Move]) -> int:
    _, before, gain = found
    return -heuristic_score(before.masked(), gain)


class GainSearch:
    """Searches for a gain from a masked position, or from a whole one if ``unseen`` is empty.

    With ``must_win``, the search accepts only gains after which it has found a win.
    """

    def __init__(self, unseen: bytes, budget: Budget, *, must_win: bool = False) -> None:
        self._unseen, self._budget, self._must_win = unseen, budget, must_win
        self._lines: dict[tuple[Position, Move | None], list[Move] | None] = {}

    def towards_gain(self, start: Position) -> Move | None:
        """Return a gain or a move on the way to one, or None if the budget finds neither."""
        path: dict[Position, Move] = {}
        position = start
        while position not in path:
            move = self._step(position)
            if move is None or self._budget.is_spent:  # A search cut short may step differently.
                return None
            path[position] = move
            if is_gain(position, move):
                return path[start]
            position = position.after(move)
        return None

    def _step(self, position: Position) -> Move | None:
        """Return the next move.

        The first choice leads to the nearest gain that keeps a win. The second starts a winning
        line. The last leads to the nearest gain of any kind.
        """
        nearest = None
        # Where builds are final, only slides lie between here and a gain: all can be tried.
        max_gains = None if position.engine.builds_are_final else _MAX_GAINS_TRIED
        for first, before, gain in itertools.islice(self._gains_nearby(position), max_gains):
            if self._winning_line(before, gain) is not None:
                return first
            nearest = nearest or first
        line = self._winning_line(position, None)
        if line:
            return line[0]
        return None if self._must_win else nearest

    def _gains_nearby(self, start: Position) -> Iterator[tuple[Move, Position, Move]]:
        """Yield each gain, nearest first, as (first move, position before the gain, gain)."""
        seen = {position_key(*start)}
        level: list[tuple[Position, Move | None]] = [(start, None)]
        while level:
            gains = []
            further: list[tuple[Position, Move | None]] = []
            for position, first in level:
                if len(seen) > _MAX_NEARBY_POSITIONS or self._budget.is_spent:
                    break
                remaining, known = _remaining_work(position), len(seen)
                for move in distinct_moves(position, position.legal_moves()):
                    after = position.after(move)
                    if (key := position_key(*after)) not in seen:
                        seen.add(key)
                        if move.target is None or _remaining_work(after) < remaining:
                            gains.append((first or move, position, move))
                        else:
                            further.append((after, first or move))
                self._budget.count(len(seen) - known)
            yield from sorted(gains, key=_best_gain_first)
            level = further

    def _winning_line(self, position: Position, move: Move | None) -> list[Move] | None:
        """Return a line that wins after the move in the first fixed guess that has no knot."""
        if (position, move) not in self._lines:
            self._lines[position, move] = self._search(position, move)
        return self._lines[position, move]

    def _search(self, position: Position, move: Move | None) -> list[Move] | None:
        budget = self._budget
        has_no_fallback = self._must_win and (move is None or position.engine.builds_are_final)
        allowance = None if has_no_fallback else search_allowance(position)
        drawn = random_guesses(position, self._unseen, random.Random(0))
        for guess in itertools.islice(drawn, _GUESSES_TRIED if self._unseen else 1):
            spent_before = budget.spent
            verdict, line = Searcher().decide(
                guess.after(move) if move else guess, budget, allowance
            )
            if verdict is Verdict.WINNABLE:
                return line
            took_a_search = budget.spent > spent_before + 1  # A knot shows in the first position.
            if took_a_search:
                break
        return None
