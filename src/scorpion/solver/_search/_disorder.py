"""A heuristic for how far a position is from a win. It orders searches and proves nothing.

A column is made of *pieces*: sequences of cards that are built in order. The *head* of a piece is
the card that the rest of it lies on. To *park* a card is to move it to a cell or an empty column.

The bots' ``tidies`` feature comes from ``Disorder``, and the shipped networks were trained on its
exact values. To tune a search, change a subclass and leave those values as they are.
"""

from __future__ import annotations

import random

from ..._engine._engine import Engine
from ..._engine._packing import ACE, DOWN, EMPTY, KING, RANK_BITS, Columns, is_face_up_king
from ..._engine._position import Position

# The weights were fitted by stochastic descent to minimise the number of positions searched, on
# deals from 20,000 up.
_OFF_PARENT = 100
_KING_OFF_FLOOR = 140
_FACE_DOWN = 160
_UNDER_OWN_PARENT = 60
_UNDER_HIGHER_CARD = 15
_PIECES_SQUARED = 4
_ACE_ON_TOP = 60
_NO_KING_AT_BOTTOM = 50
_EMPTY_COLUMN = -60
_IN_CELL = 60
_IN_TAIL = 120
_STILL_TO_PARK = 300
_ON_CARD_TO_PARK = 200
_PARKED_UNPLANNED = 100
_MAX_NOISE = 64


class Disorder(dict[bytes, int]):
    """Scores positions, and caches the score of each column. A lower score is closer to a win."""

    def __init__(self, engine: Engine) -> None:
        super().__init__({b"": _EMPTY_COLUMN})
        self._engine = engine
        self._per_spare_card = _IN_CELL if engine.has_cells else _IN_TAIL

    def of(self, columns: Columns, spare: bytes) -> int:
        spare_cards = len(spare) - spare.count(EMPTY)
        return sum(map(self.__getitem__, columns)) + spare_cards * self._per_spare_card

    def decrease(self, before: Position, after: Position) -> int:
        """Return how much less ``after`` scores than ``before``. Their tails must be the same."""
        decrease = _IN_CELL * (after.spare.count(EMPTY) - before.spare.count(EMPTY))
        for old, new in zip(before.columns, after.columns, strict=True):
            if old != new:
                decrease += self[old] - self[new]
        return decrease

    def __missing__(self, column: bytes) -> int:
        cards = column.translate(self._engine.lanes)
        score = _ACE_ON_TOP * (cards[-1] & RANK_BITS == ACE)
        score += _NO_KING_AT_BOTTOM * (not is_face_up_king(cards[0]))
        heads: list[int] = []
        beneath = EMPTY
        for row, card in enumerate(cards):
            if card >= DOWN or beneath != card + 1:
                if card & RANK_BITS == KING:
                    score += _KING_OFF_FLOOR * (row > 0)
                else:
                    score += _OFF_PARENT
                    if card < DOWN and card + 1 in cards[row:]:
                        score += _UNDER_OWN_PARENT
                if card >= DOWN:
                    score += _FACE_DOWN
                face = card & ~DOWN
                lane = face & ~RANK_BITS
                for head in heads:
                    if lane < head < face:
                        score += _UNDER_HIGHER_CARD
                heads.append(face)
            beneath = card
        self[column] = score = score + _PIECES_SQUARED * len(heads) ** 2
        return score


class DisorderWithPlan(Disorder):
    """Favours parking the cards of a plan and no others. Random noise makes searches differ."""

    def __init__(self, engine: Engine, plan: bytes, rng: random.Random) -> None:
        super().__init__(engine)
        self._plan, self._rng = plan, rng

    def of(self, columns: Columns, spare: bytes) -> int:
        score = super().of(columns, spare) + int(_MAX_NOISE * self._rng.random())
        if self._engine.has_free_cells:
            score += _PARKED_UNPLANNED * len(spare.translate(None, self._plan + b"\0"))
        return score

    def __missing__(self, column: bytes) -> int:
        engine, score = self._engine, super().__missing__(column)
        if engine.takes_any_card and column[0] < DOWN and column[0] not in self._plan:
            score += _PARKED_UNPLANNED
        for card in self._plan:
            row = column.find(card)
            if row < 0:
                score += _STILL_TO_PARK * (card | DOWN in column)
            elif not (column[row - 1] == card + 1 if row else engine.fills_empty[card]):
                score += _STILL_TO_PARK
                if engine.has_free_cells:
                    score += _ON_CARD_TO_PARK * _children_on(column, row)
        self[column] = score
        return score


def _children_on(column: bytes, row: int) -> int:
    """Return how many cards are built in order on the card in this row."""
    top = row
    while column[top + 1 : top + 2] == bytes([column[top] - 1]):
        top += 1
    return top - row
