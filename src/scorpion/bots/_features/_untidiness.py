"""The measure behind the ``tidies`` feature.

The shipped networks were trained on these very numbers, so they are never tuned. That is why the
solver's similar rule of thumb, which may be, is not used here.
"""

from __future__ import annotations

from ..._engine._engine import Engine
from ..._engine._packing import ACE, DOWN, EMPTY, KING, RANK_BITS, is_face_up_king
from ..._engine._position import Position

_EMPTY_COLUMN = -60
_ACE_ON_TOP = 60
_NO_KING_AT_BOTTOM = 50
_PIECES_SQUARED = 4
_OFF_PARENT = 100
_KING_OFF_FLOOR = 140
_FACE_DOWN = 160
_UNDER_OWN_PARENT = 60
_UNDER_HIGHER_CARD = 15
_IN_CELL = 60


class Untidiness:
    """Scores masked positions, working each column out once. Less is tidier."""

    def __init__(self, engine: Engine) -> None:
        self._lanes = engine.lanes
        self._known = {b"": _EMPTY_COLUMN}

    def fall(self, before: Position, after: Position) -> int:
        """How much less the second scores than the first. Their tails must be the same."""
        fall = _IN_CELL * (after.spare.count(EMPTY) - before.spare.count(EMPTY))
        for old, new in zip(before.columns, after.columns, strict=True):
            if old != new:
                fall += self._of_column(old) - self._of_column(new)
        return fall

    def _of_column(self, column: bytes) -> int:
        if column not in self._known:
            self._known[column] = _score(column.translate(self._lanes))
        return self._known[column]


def _score(cards: bytes) -> int:
    """A column is made of *pieces*, each built in order on its lowest card, its *head*."""
    score = _ACE_ON_TOP * (cards[-1] & RANK_BITS == ACE)
    score += _NO_KING_AT_BOTTOM * (not is_face_up_king(cards[0]))
    heads: list[int] = []
    for row, card in enumerate(cards):
        if card >= DOWN:
            score += _FACE_DOWN + _OFF_PARENT
        elif row and cards[row - 1] == card + 1:
            continue
        elif card & RANK_BITS == KING:
            score += _KING_OFF_FLOOR * (row > 0)
        else:
            score += _OFF_PARENT + _UNDER_OWN_PARENT * (card + 1 in cards[row:])
        face = card & ~DOWN
        lane = face & ~RANK_BITS
        for head in heads:
            if lane < head < face:
                score += _UNDER_HIGHER_CARD
        heads.append(face)
    return score + _PIECES_SQUARED * len(heads) ** 2
