"""A guess at how far a position is from a win. It orders searches and proves nothing."""

from __future__ import annotations

from .._engine import ACE, DOWN, EMPTY, KING, RANK_BITS, Columns, Engine, Position, is_face_up_king

# Fitted by stochastic descent on the positions searched, on deals from 20,000 up.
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


class Disorder(dict[bytes, int]):
    """Each column's score, worked out once."""

    def __init__(self, engine: Engine) -> None:
        super().__init__({b"": _EMPTY_COLUMN})
        self._engine = engine
        self._per_spare_card = _IN_CELL if engine.has_cells else _IN_TAIL

    def of(self, columns: Columns, spare: bytes) -> int:
        spare_cards = len(spare) - spare.count(EMPTY)
        return sum(map(self.__getitem__, columns)) + spare_cards * self._per_spare_card

    def change(self, before: Position, after: Position) -> int:
        """The difference of their scores, from only the columns that differ."""
        changed = [
            pair for pair in zip(before.columns, after.columns, strict=True) if pair[0] != pair[1]
        ]
        old, new = tuple([pair[0] for pair in changed]), tuple([pair[1] for pair in changed])
        return self.of(new, after.spare) - self.of(old, before.spare)

    def __missing__(self, column: bytes) -> int:
        cards = column.translate(self._engine.lanes)
        score = _ACE_ON_TOP * (cards[-1] & RANK_BITS == ACE)
        score += _NO_KING_AT_BOTTOM * (not is_face_up_king(cards[0]))
        heads: list[int] = []  # The lowest card of each piece that is built in order.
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
