"""Reachability that counts parents, for rules with twins and nowhere to park a card.

*Twins* are cards that compete for the same parents. ``Reachability`` lets one uncovered parent
serve every twin. But a card that has left a wrong place lies on a parent from then on, and there
are as many parents as twins. So whichever twin is the *last* to leave its wrong place can do so
only when every parent has been uncovered, or has a twin on it already.

Some twin must be the last, so the proof assumes this of each twin in turn. If every assumption
leaves a card stuck, the position is lost. If all but one do, the remaining twin is the last, and
the other groups of twins are tried again. Each assumption is a bit of an integer, so that one pass
tries them all.

Moving a card from one parent to another leaves the same faces on top. Such moves are therefore left
out, except as a way to separate a card from a parent that lies above it.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from operator import or_

from ..._engine._engine import Engine
from ..._engine._packing import ACE, DOWN, EMPTY, KING, RANK_BITS, TURN_UP, Columns
from ._reachability import find_all

_NO_ASSUMPTION = 1


class TwinReachability:
    """The proof for one position. Cards, ``codes`` and ``faces`` are as in ``Reachability``."""

    def __init__(self, engine: Engine, columns: Columns, spare: bytes) -> None:
        self.runs_leave, self.has_space = not engine.runs_stay, b"" in columns
        table = b"\0".join((b"", *columns, b""))
        loose = bytes([byte for card in spare if card for byte in (card & ~DOWN, EMPTY)])
        self.codes = codes = (table + loose).translate(engine.lanes)
        self.faces = faces = codes.translate(TURN_UP)
        self.spare_start = len(table)
        self.reserve_start = len(table) if engine.has_cells else len(codes)
        self.tops: list[int] = []
        #: The cards that are not on a parent, by face.
        self.misplaced: defaultdict[int, list[int]] = defaultdict(list)
        #: Each card that lies beneath a parent, and the highest such parent.
        self.blocked: dict[int, int] = {}
        end, beneath = 0, EMPTY
        for card, code in enumerate(codes):
            if not code:
                if beneath and card < self.reserve_start:
                    self.tops.append(card - 1)
                end = codes.find(EMPTY, card + 1)
            elif code >= DOWN:
                self.misplaced[faces[card]].append(card)
            elif beneath != code + 1:
                self.misplaced[code].append(card)
                if (parent := codes.rfind(code + 1, card, end)) > 0:
                    self.blocked[card] = parent
            beneath = code
        #: How many passes ``is_lost`` has made.
        self.passes = 0

    def has_knot(self) -> bool:
        """Return whether a card is stuck even with no assumption. This is the quick test."""
        return not _Pass(self, _NO_ASSUMPTION, {}).viable()

    def is_lost(self) -> bool:
        """Return whether a card is stuck whichever twins are the last to move."""
        twin_groups = [
            cards
            for face, cards in self.misplaced.items()
            if len(cards) > 1 and face & RANK_BITS != KING
        ]
        contested = [card for cards in twin_groups for card in cards]
        is_last_in = {card: 2 << number for number, card in enumerate(contested)}
        all_bits = (2 << len(contested)) - 1
        while True:
            self.passes += 1
            viable = _Pass(self, all_bits, is_last_in).viable()
            undecided = []
            for cards in twin_groups:
                possible = [card for card in cards if viable & is_last_in[card]]
                if not possible:
                    return True
                if len(possible) == 1:
                    is_last_in[possible[0]] = all_bits
                else:
                    undecided.append(cards)
            if len(undecided) == len(twin_groups):
                return not viable
            twin_groups = undecided

    def instances(self, face: int) -> list[int]:
        return find_all(self.faces, face)

    def is_placed(self, card: int) -> bool:
        return self.codes[card - 1] == self.codes[card] + 1 < DOWN


class _Pass:
    """One pass, which finds the assumptions under which each card can be uncovered and can move.

    A set of assumptions is a bit mask.
    """

    def __init__(self, twins: TwinReachability, all_bits: int, is_last_in: dict[int, int]) -> None:
        self._twins, self._all_bits, self._is_last_in = twins, all_bits, is_last_in
        self._uncovered = [0] * len(twins.faces)
        self._moved = [0] * len(twins.faces)
        # For each face, the assumptions under which a card with that face can be uncovered.
        # A king's parent is taken to be an empty column, or the finishing of its run.
        self._free = [0] * DOWN
        self._space = all_bits * twins.has_space

    def viable(self) -> int:
        """Return the assumptions under which every card that must move can move."""
        twins, ready = self._twins, []
        for top in twins.tops:
            self._uncovered[top] = self._free[twins.faces[top]] = self._all_bits
            ready += twins.misplaced[twins.faces[top] - 1]
        self._move(ready)
        while self._move([*self._kings_to_retry(), *twins.blocked]):
            pass
        moved, codes = self._moved, twins.codes
        viable = self._all_bits
        for face, cards in twins.misplaced.items():
            for card in cards:
                if face & RANK_BITS != KING or codes[card - 1] or card >= twins.reserve_start:
                    viable &= moved[card]
        return viable

    def _move(self, ready: list[int]) -> bool:
        """Try to move these cards and all that they free, and return whether any card moved."""
        twins, uncovered, moved, free = self._twins, self._uncovered, self._moved, self._free
        codes, faces, misplaced, blocked = twins.codes, twins.faces, twins.misplaced, twins.blocked
        is_last_in, any_moved = self._is_last_in, False
        for card in ready:
            can_move = free[faces[card] + 1]
            if codes[card] >= DOWN:
                can_move &= uncovered[card]
            if can_move == moved[card]:
                continue
            if card in blocked:
                can_move &= self._unblocked(card)
            if card in is_last_in:
                can_move &= ~is_last_in[card] | self._all_in_use(faces[card] + 1)
            if can_move == moved[card]:
                continue
            moved[card], any_moved = can_move, True
            top = card if card >= twins.reserve_start else card - 1
            if face := faces[top]:
                uncovered[top] = can_move
                free[face] |= can_move
                ready += misplaced[face - 1]
                if codes[top] >= DOWN:
                    ready.append(top)
            elif card < twins.spare_start:
                self._space |= can_move
        return any_moved

    def _all_in_use(self, face: int) -> int:
        """Return the assumptions under which each card of this face is uncovered or has a child."""
        twins, mask = self._twins, self._all_bits
        parent = twins.faces.find(face)
        while parent > 0:
            if twins.codes[parent + 1] != twins.codes[parent] - 1 or twins.codes[parent] >= DOWN:
                mask &= self._uncovered[parent]
            parent = twins.faces.find(face, parent + 1)
        return mask

    def _unblocked(self, card: int) -> int:
        """Return the assumptions under which a card beneath its parent can get to a parent.

        The card must either be separated from that parent, or use another.
        """
        twins, highest = self._twins, self._twins.blocked[card]
        mask = 0
        for parent in twins.instances(twins.faces[card] + 1):
            if twins.is_placed(parent + 1):
                return self._all_bits  # That twin may move over, and so give up its own parent.
            if not card < parent <= highest:
                mask |= self._uncovered[parent]
        for other in range(card + 1, highest + 1):
            is_placed = twins.is_placed(other)
            mask |= self._free[twins.faces[other] + 1] if is_placed else self._moved[other]
        return mask

    def _kings_to_retry(self) -> list[int]:
        """Update where kings can go, and return the misplaced kings for which that changed."""
        kings = []
        for king in range(KING, DOWN, RANK_BITS + 1):
            can_leave = self._space
            if can_leave != self._all_bits:
                can_leave |= self._run_can_finish(king)
            if can_leave != self._free[king + 1]:
                self._free[king + 1] = can_leave
                kings += self._twins.misplaced[king]
        return kings

    def _run_can_finish(self, king: int) -> int:
        """Return the assumptions under which the king's run can be finished.

        An ace must be uncovered, and a card of each rank below the king must be on a parent.
        """
        twins, ace = self._twins, king - KING + ACE
        mask = self._free[ace] if twins.runs_leave else 0
        for face in range(ace, king):
            if mask and len(cards := twins.misplaced[face]) == twins.faces.count(face):
                mask &= functools.reduce(or_, [self._moved[card] for card in cards], 0)
        return mask
