"""A fixed number for each move that the rules could ever allow."""

from __future__ import annotations

from typing import SupportsIndex

from .._engine import why_not_carried
from .._values import (
    DECK_SIZE,
    TAIL_MOVE,
    Cell,
    Column,
    InvalidValueError,
    Move,
    Reason,
    Route,
    Rules,
    move_between,
    route_of,
    whole_number,
)


class Actions(dict[Route, int]):
    """Action 0 is the tail; the rest are ``1 + source * targets + target``.

    The sources are each row of each column, then the cells; the targets are the columns, then
    the cells. A move from a column to a cell has row 0. As a dict, it caches actions by route.
    """

    def __init__(self, rules: Rules) -> None:
        self._columns, self._cells = len(rules.sizes), rules.cells
        self._height = rules.decks * DECK_SIZE
        self._targets = self._columns + self._cells
        self.count = 1 + (self._columns * self._height + self._cells) * self._targets
        self._moves: dict[int, Move | Reason] = {0: TAIL_MOVE}

    def of(self, move: Move) -> int:
        route = route_of(move)
        if route not in self:
            self[route] = self._number(move)
        return self[route]

    def _number(self, move: Move) -> int:
        if move.target is None or not isinstance(move.source, Column | Cell):
            return 0
        row = move.row or 0
        if row >= self._height or any(
            place.index >= (self._columns if isinstance(place, Column) else self._cells)
            for place in (move.source, move.target)
        ):
            raise InvalidValueError(f"{move} does not fit this table, so it has no action")
        if isinstance(move.source, Column):
            source = move.source.index * self._height + row
        else:
            source = self._columns * self._height + move.source.index
        target = move.target.index + (self._columns if isinstance(move.target, Cell) else 0)
        return 1 + source * self._targets + target

    def move(self, action: SupportsIndex) -> Move | Reason:
        """The action's move, or the reason why it stands for none."""
        action = whole_number(action, "an action", 0, self.count - 1)
        if action not in self._moves:
            spot, index = divmod(action - 1, self._targets)
            pile, row = divmod(spot, self._height)
            source = Column(pile) if pile < self._columns else Cell(row)
            target = Column(index) if index < self._columns else Cell(index - self._columns)
            # On the way to a cell, rows count down from the top card.
            refused = why_not_carried(target, row) if isinstance(source, Column) else None
            self._moves[action] = refused or move_between(source, row, target)
        return self._moves[action]
