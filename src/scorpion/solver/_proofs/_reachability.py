"""Work out which cards could ever move, if no move hindered another.

Every step errs on the player's side, so a card that must move and cannot proves a loss:

* A card can move once it can be face up and a parent can be uncovered. That uncovers the card
  beneath it, or empties its column.
* A parent that lies above the card in its own column is of no use until one of the cards from
  there down to the card (the card excepted) has moved.
* Each tail card is taken to lie alone in a column of its own, where it covers nothing.
* One column that can be emptied is taken to have room for everything; so is one free cell.
* A run can leave once each of its ranks can be on a parent and its ace can be uncovered.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Final

from ..._engine._engine import Engine
from ..._engine._packing import ACE, DOWN, EMPTY, KING, RANK_BITS, TURN_UP, Columns

PEG: Final = 0x0F  # A dummy card that holds up another. It never moves and nothing builds on it.

_IS_KING: Final = bytes(code & RANK_BITS == KING for code in range(256))


# A card, and where it could move: an uncovered parent, or _SPACE for an empty column.
# This is a plain tuple for speed.
_Candidate = tuple[int, int]
_SPACE: Final = 0


class Reachability:
    """The cards of one position that could ever be uncovered or move, found as a fixed point.

    A card is an index into ``cards``, which holds every column and then each spare card, with a
    zero before and after each pile. ``codes`` is the same with each suit replaced by its *lane*
    (the suits that build on one another), so that a parent's code is its child's plus one.
    ``faces`` is ``codes`` with every card face up.

    ``held`` lists the faces of cards that may not move until ``release`` returns True for them.
    """

    def __init__(
        self,
        engine: Engine,
        columns: Columns,
        spare: bytes,
        held: bytes = b"",
        release: Callable[[Reachability, int], bool] | None = None,
    ) -> None:
        self.engine = engine
        table = b"\0".join((b"", *columns, b""))
        self.spare_start = len(table)
        self.cards = table
        if spare:
            self.cards += bytes([byte for card in spare for byte in (card & ~DOWN, EMPTY)])
        self.codes = self.cards.translate(engine.lanes) if engine.by_color else self.cards
        self.faces = self.codes.translate(TURN_UP)
        self.column_ends = list(itertools.accumulate([len(column) + 1 for column in columns]))
        self.tail_size = 0 if engine.has_cells else len(spare)
        self._kings = find_all(self.faces.translate(_IS_KING), 1)
        #: The first card with each face, and each card's next twin; 0 for none.
        self.first, self._next_twin = _index_by_face(self.faces)
        self.held, self._release = held, release

        self.uncovered = bytearray(len(self.cards))
        self.moved = bytearray(len(self.cards))
        self.kings_gone: list[int] = []
        self.waiting: list[_Candidate] = []  # These moves cannot be made yet.
        self.has_space = b"" in columns
        #: Whether there is room that takes any card, so that no card can be stuck.
        self.all_free = engine.has_free_cells and EMPTY in spare
        self.tail_is_dealt = False

        self._propagate([end - 1 for end in self.column_ends if table[end - 1]])
        if self.tail_size:
            self.tail_is_dealt = True
            self._propagate(list(range(self.spare_start, len(self.cards), 2)))

    def _propagate(self, tops: list[int]) -> None:
        """Follow all the consequences of uncovering these cards."""
        while not self.all_free:
            # The list grows as it is read. Going wave by wave makes solving 8% slower.
            for top in tops:
                self._uncover(top, tops)
            tops = []
            if self.all_free or (self.has_space and self.engine.takes_any_card):
                self.all_free = True
            elif candidates := self._kings_to_space() or self._unblocked_moves():
                for card, parent in candidates:
                    self._try_move(card, parent, tops)
            elif (king := self._king_of_finished_run()) is not None:
                tops = self._clear_run(king)
            else:
                return

    def _uncover(self, top: int, tops: list[int]) -> None:
        """Uncover a card, and try the builds onto it and, if it turns up, its own builds."""
        codes, uncovered, face = self.codes, self.uncovered, self.faces[top]
        uncovered[top] = 1
        child = self.first[face - 1]
        while child:
            if codes[child] < DOWN or uncovered[child]:
                self._try_move(child, top, tops)
            child = self._next_twin[child]
        parent = self.first[face + 1] if codes[top] >= DOWN else 0
        while parent:
            if uncovered[parent]:
                self._try_move(top, parent, tops)
            parent = self._next_twin[parent]

    def _try_move(self, card: int, parent: int, tops: list[int]) -> None:
        """Move the card unless it has to wait, and add the card that this uncovers to ``tops``."""
        faces, moved = self.faces, self.moved
        if moved[card]:
            return
        lies_above = card < parent and 0 not in faces[card:parent]
        if (lies_above and 1 not in moved[card + 1 : parent + 1]) or faces[card] in self.held:
            self.waiting.append((card, parent))
            return
        moved[card] = 1
        if card >= self.spare_start:
            if self.engine.has_cells:
                tops.append(card)
                self.all_free = self.engine.has_free_cells
        elif not faces[card - 1]:
            self.has_space = True
        elif not self.uncovered[card - 1]:
            tops.append(card - 1)

    def _kings_to_space(self) -> list[_Candidate]:
        if not self.has_space:
            return []
        return [(king, _SPACE) for king in self._unmoved_face_up_kings()]

    def _unmoved_face_up_kings(self) -> list[int]:
        return [king for king in self._kings if not self.moved[king] and self.is_face_up(king)]

    def _unblocked_moves(self) -> list[_Candidate]:
        """Remove and return the waiting moves that can now be made."""
        done = []
        for candidate in self.waiting:
            card, parent = candidate
            if self.faces[card] not in self.held:
                if 1 in self.moved[card + 1 : parent + 1]:
                    done.append(candidate)
            elif self._release and self._release(self, card):
                self.held = self.held.replace(self.faces[card : card + 1], b"")
                done.append(candidate)
        if done:
            self.waiting = [candidate for candidate in self.waiting if candidate not in done]
        return done

    def _king_of_finished_run(self) -> int | None:
        if not self.engine.runs_stay:
            for king in self._unmoved_face_up_kings():
                on_table = king < self.spare_start and king not in self.kings_gone
                if on_table and self.run_blockers(king) is None:
                    return king
        return None

    def _clear_run(self, king: int) -> list[int]:
        """Remove the king's run, and return the card that this uncovers, if any, in a list."""
        self.kings_gone.append(king)
        if self.faces[king - 1]:
            return [king - 1]
        self.has_space = True
        return []

    def run_blockers(self, king: int) -> list[int] | None:
        """Return cards that keep the king's run from being finished, or None if it could be."""
        lane = self.faces[king] - KING
        aces = self.instances(lane + ACE)
        if not any(self.uncovered[ace] for ace in aces):
            return [self.covering_card(ace) for ace in aces]
        for face in range(lane + ACE, lane + KING):
            if not any(self.moved[card] or self.is_placed(card) for card in self.instances(face)):
                return self.instances(face)
        return None

    def instances(self, face: int) -> list[int]:
        """Return all the cards that have this face."""
        found, card = [], self.first[face]
        while card:
            found.append(card)
            card = self._next_twin[card]
        return found

    def covering_card(self, card: int) -> int:
        """Return the card that must move for this card to be on top of a column."""
        return card if card >= self.spare_start else card + 1

    def is_face_up(self, card: int) -> bool:
        return self.codes[card] < DOWN or bool(self.uncovered[card])

    def is_placed(self, card: int) -> bool:
        """Return whether the card lies face up on a parent."""
        return self.codes[card - 1] == self.codes[card] + 1 and self.codes[card] < DOWN

    def stuck(self) -> Iterator[int]:
        """Yield the cards that must move for a win, and never can."""
        if self.all_free:
            return
        moved = self.moved
        for card, code in enumerate(self.codes):
            if code and not moved[card] and code != PEG and not self.is_placed(card):
                if code & RANK_BITS != KING or self._king_must_move(card):
                    yield card

    def _king_must_move(self, king: int) -> bool:
        in_cell = king >= self.spare_start and self.engine.has_cells
        return king not in self.kings_gone and (in_cell or self.codes[king - 1] not in (0, PEG))

    def is_lost(self) -> bool:
        return any(self.stuck())


def _index_by_face(faces: bytes) -> tuple[list[int], list[int]]:
    first, twin = [0] * DOWN, [0] * len(faces)
    for card in range(len(faces) - 1, 0, -1):
        if face := faces[card]:
            twin[card], first[face] = first[face], card
    return first, twin


def find_all(codes: bytes, code: int) -> list[int]:
    found, index = [], codes.find(code)
    while index >= 0:
        found.append(index)
        index = codes.find(code, index + 1)
    return found
