"""What keeps a bot from going round in circles."""

from __future__ import annotations

from ..._engine._engine import is_idle
from ..._engine._packing import count_face_down
from ..._engine._position import Position
from ..._engine._symmetry import position_key
from ..._values._moves import Move

_PATIENCE = 150  # Moves since a card turned up, the tail fell or a run was finished.


class Memory:
    def __init__(self) -> None:
        self._seen: set[bytes] = set()
        self._stage = (-1, -1)
        self._waited = 0
        #: Whether, since the last progress, it has come back to a position or waited too long.
        self.is_circling = False

    def fresh_moves(self, position: Position) -> list[Move]:
        """Notes the position, and gives the moves that are not idle and lead somewhere new."""
        engine, columns, spare = position
        moves = [m for m in engine.legal_moves(columns, spare) if not is_idle(columns, m)]
        if engine.builds_are_final:
            return moves
        stage = count_face_down(b"".join(columns) + spare), position.cards_in_play
        if stage != self._stage:
            self._stage, self._waited, self.is_circling = stage, 0, False
            self._seen.clear()
        self._waited += 1
        key = position_key(engine, columns, spare)
        self.is_circling |= key in self._seen or self._waited > _PATIENCE // 2
        self._seen.add(key)
        if self._waited > _PATIENCE:
            return [move for move in moves if move.target is None]
        return [
            move
            for move in moves
            if position_key(engine, *engine.play(columns, spare, move)) not in self._seen
        ]
