"""Reachability: which cards could ever move, if no move hindered another.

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

from .._engine import Engine
from .._packing import ACE, DOWN, EMPTY, KING, RANK_BITS, TURN_UP, Columns

PEG = 0x0F  # No card: it never moves and nothing builds on it.

_IS_KING = bytes(code & RANK_BITS == KING for code in range(256))


class Reach:
    """The fixed point for one position. A card is an index into ``cards``.

    ``cards`` holds every column and then each spare card, with a zero before and after each
    pile. ``faces`` is the same by lane, all face up, so a card's parent is its face plus one.

    ``held`` lists the faces of cards that may not move until ``release`` says so.
    """

    def __init__(
        self,
        engine: Engine,
        columns: Columns,
        spare: bytes,
        held: bytes = b"",
        release: Callable[[Reach, int], bool] | None = None,
    ) -> None:
        self.engine = engine
        table = b"\0".join((b"", *columns, b""))
        self.spare_start = len(table)
        self.cards = table
        if spare:
            self.cards += bytes([byte for card in spare for byte in (card & ~DOWN, EMPTY)])
        self.sides = self.cards.translate(engine.lanes) if engine.by_color else self.cards
        self.faces = self.sides.translate(TURN_UP)
        self.uncovered = bytearray(len(self.cards))
        self.moved = bytearray(len(self.cards))
        self.kings_gone: list[int] = []
        self.has_space = b"" in columns
        self.all_free = engine.has_free_cells and EMPTY in spare
        self.held = held
        self.waiting: list[tuple[int, int]] = []  # Cards, with parents that they cannot use yet.
        self.column_ends = list(itertools.accumulate([len(column) + 1 for column in columns]))
        self.tail_size = 0 if engine.has_cells else len(spare)
        self.tail_is_dealt = False
        self._spread([end - 1 for end in self.column_ends if table[end - 1]], release)
        if self.tail_size:
            self.tail_is_dealt = True
            self._spread(list(range(self.spare_start, len(self.cards), 2)), release)

    def _spread(self, fresh: list[int], release: Callable[[Reach, int], bool] | None) -> None:
        engine, sides, faces = self.engine, self.sides, self.faces
        uncovered, moved, find = self.uncovered, self.moved, self.faces.find
        has_twins, spare_start = engine.has_twins, self.spare_start
        ready: list[tuple[int, int]] = []  # A card, and an uncovered parent or 0 for a space.
        held, waiting = self.held, self.waiting
        kings = list(_find_all(faces.translate(_IS_KING), 1))
        while not self.all_free:
            while fresh or ready:
                if fresh:
                    top = fresh.pop()
                    uncovered[top] = 1
                    face = faces[top]
                    if face & RANK_BITS != ACE:
                        child = find(face - 1)
                        while child > 0:
                            if sides[child] < DOWN or uncovered[child]:
                                ready.append((child, top))
                            child = find(face - 1, child + 1) if has_twins else 0
                    if sides[top] >= DOWN:
                        parent = find(face + 1)
                        while parent > 0:
                            if uncovered[parent]:
                                ready.append((top, parent))
                            parent = find(face + 1, parent + 1) if has_twins else 0
                if ready:
                    card, parent = pair = ready.pop()
                    if moved[card]:
                        continue
                    if faces[card] in held or (
                        card < parent
                        and 0 not in faces[card:parent]
                        and 1 not in moved[card + 1 : parent + 1]
                    ):
                        waiting.append(pair)
                        continue
                    moved[card] = 1
                    if card >= spare_start:
                        if engine.has_cells:
                            fresh.append(card)
                            self.all_free = engine.has_free_cells
                    elif not faces[card - 1]:
                        self.has_space = True
                    elif not uncovered[card - 1]:
                        fresh.append(card - 1)

            if self.has_space and engine.takes_any_card:
                break
            if self.has_space:
                ready = [(k, 0) for k in kings if sides[k] < DOWN or uncovered[k]]
                kings = [k for k in kings if (k, 0) not in ready]
                if ready:
                    continue
            for pair in waiting:
                card, parent = pair
                if faces[card] in held:
                    if release and release(self, card):
                        held = self.held = held.replace(faces[card : card + 1], b"")
                        ready.append(pair)
                elif 1 in moved[card + 1 : parent + 1]:
                    ready.append(pair)
            if ready:
                waiting[:] = [pair for pair in waiting if pair not in ready]
            elif not self._clear_a_run(fresh):
                return
        self.all_free = True

    def _clear_a_run(self, fresh: list[int]) -> bool:
        if self.engine.runs_stay:
            return False
        for king in _find_all(self.faces[: self.spare_start].translate(_IS_KING), 1):
            if self.moved[king] or king in self.kings_gone or not self.is_face_up(king):
                continue
            if self.run_blockers(king) is None:
                self.kings_gone.append(king)
                if self.faces[king - 1]:
                    fresh.append(king - 1)
                else:
                    self.has_space = True
                return True
        return False

    def run_blockers(self, king: int) -> list[int] | None:
        """Cards that keep the king's run from being finished, or None if it could be."""
        lane = self.faces[king] - KING
        aces = list(self.instances(lane + ACE))
        if not any(self.uncovered[ace] for ace in aces):
            return [self.coverer(ace) for ace in aces]
        for face in range(lane + ACE, lane + KING):
            if not any(self.moved[card] or self.is_placed(card) for card in self.instances(face)):
                return list(self.instances(face))
        return None

    def instances(self, face: int) -> Iterator[int]:
        return _find_all(self.faces, face)

    def coverer(self, card: int) -> int:
        """The card that must move for this one to be on top of a column."""
        return card if card >= self.spare_start else card + 1

    def is_face_up(self, card: int) -> bool:
        return self.sides[card] < DOWN or bool(self.uncovered[card])

    def is_placed(self, card: int) -> bool:
        return self.sides[card - 1] == self.sides[card] + 1 and self.sides[card] < DOWN

    def stuck(self) -> Iterator[int]:
        """The cards that must move for a win, and never can."""
        if self.all_free:
            return
        sides, moved = self.sides, self.moved
        beneath = 0
        for card, side in enumerate(sides):
            if side and not moved[card] and (beneath != side + 1 or side >= DOWN):
                if side & RANK_BITS < KING:
                    yield card
                elif (
                    side != PEG
                    and card not in self.kings_gone
                    and (
                        beneath not in (0, PEG)
                        or (card >= self.spare_start and self.engine.has_cells)
                    )
                ):
                    yield card
            beneath = side

    def is_lost(self) -> bool:
        return any(self.stuck())


def _find_all(codes: bytes, code: int) -> Iterator[int]:
    index = codes.find(code)
    while index >= 0:
        yield index
        index = codes.find(code, index + 1)
