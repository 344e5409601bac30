"""Finds the sequence of moves that each top card allows, as far as a player can see.

That sequence is the top card's *chain*: its child can move onto it, which uncovers a card, whose
child can move, and so on. Each card is used in one chain only, and moves are assumed not to hinder
each other.
"""

from __future__ import annotations

import enum
import functools
import itertools
import re
from collections.abc import Iterable
from typing import NamedTuple

from ..._engine._packing import ACE, DOWN, HIDDEN, RANK_BITS, UNKNOWN_FACE, is_face_up_king
from ..._engine._position import Position

# These codes are not cards. They mark the bottom of a column, and of a cell that is not refilled.
_FLOOR = 0xFF
_CELL_FLOOR = 0xFE


class End(enum.IntEnum):
    """How a chain ends."""

    ACE = 0
    SPACE = 1
    TURNS_UP = 2
    #: The child is face down or in the tail.
    UNSEEN = 3
    #: The children are on other parents already, or the chain ends in a reserve cell.
    SPENT = 4


_END_COUNT = len(End)


class Chain(NamedTuple):
    end: End
    length: int
    #: Whether its last card lies in a column that the tail will land on.
    ends_under_tail: bool


class ChainTotals:
    """Counts of some chains by how they end. ``Features`` says what each count means."""

    def __init__(self, chains: Iterable[Chain]) -> None:
        ending, unmoved = [0] * _END_COUNT, [0] * _END_COUNT
        self.length = self.ready = self.aces_ahead = self.ends_under_tail = 0
        for end, length, ends_under_tail in chains:
            ending[end] += 1
            self.ends_under_tail += ends_under_tail
            if length:
                self.length += length
                self.ready += 1
                self.aces_ahead += ends_under_tail and end is End.ACE
            else:
                unmoved[end] += 1
        self.to_ace = ending[End.ACE]
        self.to_space = ending[End.SPACE]
        self.to_turn_up = ending[End.TURNS_UP]
        self.to_unseen = ending[End.UNSEEN]
        self.to_spent = ending[End.SPENT]
        self.empty = unmoved[End.SPACE]
        self.aces = unmoved[End.ACE]


@functools.lru_cache(maxsize=1024)
def totals_of(*chains: Chain) -> ChainTotals:
    """Return the chains' totals. They are cached, since a move leaves most chains unchanged."""
    return ChainTotals(chains)


class Blocks(NamedTuple):
    """Counts of the cards that lie beneath their own parents, by how hard they are to separate."""

    #: A card between the two moves in some chain, without waiting for this one.
    passing: int
    #: Two or more cards between them might move.
    loose: int
    #: At most one card between them might move.
    tight: int


class Chains:
    """The chains of a masked position. A card is identified by its index in the joined piles."""

    def __init__(self, position: Position, unseen_faces: bytes) -> None:
        engine, columns, spare = position
        floor = bytes([_FLOOR])
        cards = floor + floor.join(columns)
        if engine.has_cells:
            beneath = _FLOOR if engine.has_free_cells else _CELL_FLOOR
            cards += bytes([byte for card in spare if card for byte in (beneath, card)])
        self._cards = cards = cards.translate(engine.lanes)
        self._unseen = unseen_faces
        self._ends = list(itertools.accumulate([len(column) + 1 for column in columns]))
        self._tail_end = self._ends[len(spare) - 1] if position.tail else 0
        # The number of the move that moves each card, or 0. Chains are followed one after another.
        self._move_number = [0] * len(cards)
        self._move_count = 0
        self._chain_starts: list[int] = []
        #: The chain of each column's top card. An empty column's has length 0 and ends in a space.
        self.of_columns = [self._follow(end - 1) for end in self._ends]
        self._last_sure_move = self._move_count
        #: The chain of the card beneath each face-up king that has yet to move.
        self.of_kings = [
            self._follow(king.start() - 1)
            for king in _KINGS.finditer(cards)
            if cards[king.start() - 1] != _FLOOR
        ]

    def _follow(self, at: int) -> Chain:
        cards, move_number, first = self._cards, self._move_number, self._move_count
        self._chain_starts.append(first + 1)
        now = first
        while (end := _END_AT[cards[at]]) is None:
            face = cards[at]
            child = cards.find(face - 1)
            while child > 0 and (move_number[child] or cards[child - 1] == face):
                child = cards.find(face - 1, child + 1)
            if child < 0:
                end = End.UNSEEN if face - 1 in self._unseen else End.SPENT
                break
            move_number[child] = now = now + 1
            at = child - 1
        self._move_count = now
        return Chain(end, now - first, at < self._tail_end)

    def blocks(self, column: int, cards_added: int) -> Blocks:
        """Count the blocks between the cards just added to a column and the cards beneath them."""
        cards, end = self._cards, self._ends[column]
        start, join = self._ends[column - 1] + 1 if column else 1, end - cards_added
        passing = loose = tight = 0
        for card in range(start, join):
            parent = cards.find(cards[card] + 1, join, end)
            if parent < 0 or self._is_placed(card):
                continue
            between = [
                other
                for other in range(card + 1, parent + 1)
                if not (self._is_placed(other) or self._waits_for(other, card))
            ]
            if any(0 < self._move_number[other] <= self._last_sure_move for other in between):
                passing += 1
            elif len(between) > 1:
                loose += 1
            else:
                tight += 1
        return Blocks(passing, loose, tight)

    def _is_placed(self, card: int) -> bool:
        return self._cards[card - 1] == self._cards[card] + 1

    def _waits_for(self, later: int, card: int) -> bool:
        """Return whether ``later`` moves after ``card`` in the same chain."""
        card_move, later_move = self._move_number[card], self._move_number[later]
        return 0 < card_move < later_move and not any(
            card_move < first <= later_move for first in self._chain_starts
        )


def _end_at(code: int) -> End | None:
    if code in (_FLOOR, _CELL_FLOOR):
        return End.SPACE if code == _FLOOR else End.SPENT
    if code in (HIDDEN, UNKNOWN_FACE):
        return End.TURNS_UP
    return End.ACE if code & RANK_BITS == ACE else None


_END_AT = tuple(map(_end_at, range(256)))
_KINGS = re.compile(
    b"[%s]" % re.escape(bytes(code for code in range(DOWN) if is_face_up_king(code)))
)
