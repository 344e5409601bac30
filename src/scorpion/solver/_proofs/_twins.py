"""Reachability that counts parents, for rules with twins and nowhere to park a card.

``Reachability`` lets one uncovered parent serve every twin. But a card that has left a
wrong place lies on
a parent from then on, and there are as many parents as twins. So whichever twin is the *last* to
leave its wrong place can do so only when every parent has been uncovered, or bears a twin already.

Some twin must be the last. If supposing so of each in turn leaves a card stuck, the position is
lost; if that is so of all but one, that one is the last, and the rest are tried again. Each
supposition is a bit of an integer, so that one pass tries them all.

Moving a card from one parent to another leaves the same faces on top, so such moves are left out,
except as a way to part a card from a parent that lies above it.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from operator import or_

from ..._engine._engine import Engine
from ..._engine._packing import ACE, DOWN, EMPTY, KING, RANK_BITS, TURN_UP, Columns
from ._reachability import find_all

_NO_SUPPOSITION = 1


class TwinReachability:
    """A card is an index into all the piles, with a zero before and after each."""

    def __init__(self, engine: Engine, columns: Columns, spare: bytes) -> None:
        self.runs_leave, self.has_space = not engine.runs_stay, b"" in columns
        table = b"\0".join((b"", *columns, b""))
        loose = bytes([byte for card in spare if card for byte in (card & ~DOWN, EMPTY)])
        self.sides = sides = (table + loose).translate(engine.lanes)
        self.faces = faces = sides.translate(TURN_UP)
        self.spare_start = len(table)
        self.reserve_start = len(table) if engine.has_cells else len(sides)
        self.tops: list[int] = []
        #: By face, the cards that are not on a parent.
        self.misplaced: defaultdict[int, list[int]] = defaultdict(list)
        #: Each card that lies beneath a parent, and the highest such parent.
        self.blocked: dict[int, int] = {}
        end, beneath = 0, EMPTY
        for card, side in enumerate(sides):
            if not side:
                if beneath and card < self.reserve_start:
                    self.tops.append(card - 1)
                end = sides.find(EMPTY, card + 1)
            elif side >= DOWN:
                self.misplaced[faces[card]].append(card)
            elif beneath != side + 1:
                self.misplaced[side].append(card)
                if (parent := sides.rfind(side + 1, card, end)) > 0:
                    self.blocked[card] = parent
            beneath = side
        #: How many passes ``is_lost`` has made.
        self.passes = 0

    def has_knot(self) -> bool:
        """The quick test, which supposes nothing."""
        return not _Pass(self, _NO_SUPPOSITION, {}).survivors()

    def is_lost(self) -> bool:
        rivals = [
            cards
            for face, cards in self.misplaced.items()
            if len(cards) > 1 and face & RANK_BITS != KING
        ]
        contested = [card for cards in rivals for card in cards]
        is_last_in = {card: 2 << number for number, card in enumerate(contested)}
        every = (2 << len(contested)) - 1
        while True:
            self.passes += 1
            survivors = _Pass(self, every, is_last_in).survivors()
            undecided = []
            for cards in rivals:
                possible = [card for card in cards if survivors & is_last_in[card]]
                if not possible:
                    return True
                if len(possible) == 1:
                    is_last_in[possible[0]] = every
                else:
                    undecided.append(cards)
            if len(undecided) == len(rivals):
                return not survivors
            rivals = undecided

    def instances(self, face: int) -> list[int]:
        return find_all(self.faces, face)

    def is_placed(self, card: int) -> bool:
        return self.sides[card - 1] == self.sides[card] + 1 < DOWN


class _Pass:
    """For each card, the suppositions under which it can be uncovered, and can move."""

    def __init__(self, twins: TwinReachability, every: int, is_last_in: dict[int, int]) -> None:
        self._twins, self._every, self._is_last_in = twins, every, is_last_in
        self._uncovered = [0] * len(twins.faces)
        self._moved = [0] * len(twins.faces)
        # By face. A king's parent is taken to be an empty column, or the finishing of its run.
        self._free = [0] * DOWN
        self._space = every * twins.has_space

    def survivors(self) -> int:
        """The suppositions under which every card that must move can."""
        twins, ready = self._twins, []
        for top in twins.tops:
            self._uncovered[top] = self._free[twins.faces[top]] = self._every
            ready += twins.misplaced[twins.faces[top] - 1]
        self._move(ready)
        while self._move([*self._kings_with_a_way(), *twins.blocked]):
            pass
        moved, sides = self._moved, twins.sides
        survivors = self._every
        for face, cards in twins.misplaced.items():
            for card in cards:
                if face & RANK_BITS != KING or sides[card - 1] or card >= twins.reserve_start:
                    survivors &= moved[card]
        return survivors

    def _move(self, ready: list[int]) -> bool:
        """Try these cards, and all that their moving helps. Says whether any moved."""
        twins, uncovered, moved, free = self._twins, self._uncovered, self._moved, self._free
        sides, faces, misplaced, blocked = twins.sides, twins.faces, twins.misplaced, twins.blocked
        is_last_in, any_moved = self._is_last_in, False
        for card in ready:
            able = free[faces[card] + 1]
            if sides[card] >= DOWN:
                able &= uncovered[card]
            if able == moved[card]:
                continue
            if card in blocked:
                able &= self._unblocked(card)
            if card in is_last_in:
                able &= ~is_last_in[card] | self._all_in_use(faces[card] + 1)
            if able == moved[card]:
                continue
            moved[card], any_moved = able, True
            top = card if card >= twins.reserve_start else card - 1
            if face := faces[top]:
                uncovered[top] = able
                free[face] |= able
                ready += misplaced[face - 1]
                if sides[top] >= DOWN:
                    ready.append(top)
            elif card < twins.spare_start:
                self._space |= able
        return any_moved

    def _all_in_use(self, face: int) -> int:
        """Where every card of this face is uncovered, or bears a child."""
        twins, found = self._twins, self._every
        parent = twins.faces.find(face)
        while parent > 0:
            if twins.sides[parent + 1] != twins.sides[parent] - 1 or twins.sides[parent] >= DOWN:
                found &= self._uncovered[parent]
            parent = twins.faces.find(face, parent + 1)
        return found

    def _unblocked(self, card: int) -> int:
        """Where a card beneath a parent can be parted from it, or can use another."""
        twins, highest = self._twins, self._twins.blocked[card]
        found = 0
        for parent in twins.instances(twins.faces[card] + 1):
            if twins.is_placed(parent + 1):
                return self._every  # That twin may move over, and so give up its own parent.
            if not card < parent <= highest:
                found |= self._uncovered[parent]
        for other in range(card + 1, highest + 1):
            is_placed = twins.is_placed(other)
            found |= self._free[twins.faces[other] + 1] if is_placed else self._moved[other]
        return found

    def _kings_with_a_way(self) -> list[int]:
        kings = []
        for king in range(KING, DOWN, RANK_BITS + 1):
            way = self._space if self._space == self._every else self._space | self._finished(king)
            if way != self._free[king + 1]:
                self._free[king + 1] = way
                kings += self._twins.misplaced[king]
        return kings

    def _finished(self, king: int) -> int:
        """Where an ace can be uncovered, and each rank below the king can be on a parent."""
        twins, ace = self._twins, king - KING + ACE
        found = self._free[ace] if twins.runs_leave else 0
        for face in range(ace, king):
            if found and len(cards := twins.misplaced[face]) == twins.faces.count(face):
                found &= functools.reduce(or_, [self._moved[card] for card in cards], 0)
        return found
