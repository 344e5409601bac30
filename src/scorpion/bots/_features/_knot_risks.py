"""Tests about a thousand guesses for knots at once, where builds are final.

The test follows the solver's ``Reachability``, but each fact is an integer with one bit for each
guess, so all the guesses together cost about as much as a few would cost singly. The guesses are
fixed, so two positions are compared on the same guesses and the answers are repeatable.

A *slot* is a place that holds an unseen card. A *node* is a card's code, or ``_SLOT`` plus the
number of a slot.
"""

from __future__ import annotations

import functools
import itertools
import math
import random
from collections.abc import Iterable
from typing import Final, NamedTuple

from ..._engine._packing import ACE, DOWN, HIDDEN, KING, RANK_BITS, UNKNOWN_FACE
from ..._engine._position import Position
from ..._values._moves import Move
from ._heuristic import is_harmless, may_tie_knot

_DEFAULT_GUESSES = 1024
_SLOT: Final = DOWN
# A card that is not on a node is at the bottom of a column, or is a tail card that is set aside.
_FLOOR: Final = -1
_ASIDE: Final = -2
_UNSEEN: Final = bytes([HIDDEN, UNKNOWN_FACE])


class _Guesses(NamedTuple):
    #: The mask that has the bit of every guess set.
    every: int
    #: For each slot, and then each unseen card, the guesses that put the card in the slot.
    by_slot: list[list[int]]
    #: The same masks, indexed by card and then by slot.
    by_card: list[list[int]]


class Risks(NamedTuple):
    """The last four fields of ``Features``, which says what they mean."""

    hope: int = 0
    risk: int = 0
    tail_risk: int = 0
    tail_gain: int = 0


class KnotRisks:
    """Finds the guesses in which positions have a knot, and caches the answers.

    Reuse an instance for as long as the same cards are unseen, since positions repeat.
    """

    def __init__(self, unseen: bytes, max_guesses: int = _DEFAULT_GUESSES) -> None:
        self.unseen, self.guesses = unseen, _guesses(len(unseen), max_guesses)
        self._max_guesses = max_guesses
        self._known: dict[tuple[Position, bool], int] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return KnotRisks, (self.unseen, self._max_guesses), {"_known": self._known}

    def unknotted(self, position: Position, *, is_dealt: bool) -> int:
        """Return the mask of the guesses in which a masked position has no knot.

        If ``is_dealt``, the tail is dealt now. Otherwise each of its cards is set aside, where it
        is available and covers nothing.
        """
        key = position, is_dealt and bool(position.tail)
        if key not in self._known:
            self._known[key] = _BitwiseReachability(
                position, self.unseen, self.guesses, is_dealt
            ).unknotted()
        return self._known[key]

    def risks(self, before: Position, move: Move, after: Position) -> Risks:
        """Return the move's risks. If the move deals the tail, pass ``before`` as ``after``."""
        unknotted_before = before.engine.builds_are_final and self.unknotted(before, is_dealt=False)
        if not unknotted_before:
            return Risks()
        dealt_now = self.unknotted(before, is_dealt=True)
        if not may_tie_knot(before, move):
            self._known[after, False] = unknotted_before
            if before.tail and is_harmless(before, move):
                self._known[after, True] = dealt_now
        kept = unknotted_before & self.unknotted(after, is_dealt=move.target is None)
        dealt_next = kept & self.unknotted(after, is_dealt=True)
        gain = dealt_next.bit_count() - dealt_now.bit_count() if before.tail else 0
        return Risks(
            _percent(unknotted_before.bit_count(), self.guesses.every.bit_count()),
            _percent((unknotted_before & ~kept).bit_count(), unknotted_before.bit_count()),
            _percent((kept & ~dealt_next).bit_count(), kept.bit_count()),
            _percent(gain, unknotted_before.bit_count()),
        )


def _percent(part: int, whole: int) -> int:
    return math.ceil(100 * part / whole) if whole else 0


@functools.lru_cache(maxsize=128)
def _guesses(count: int, max_guesses: int) -> _Guesses:
    rng = random.Random(0)
    orders: Iterable[Iterable[int]] = itertools.permutations(range(count))
    if math.factorial(count) > max_guesses:
        orders = [sorted(range(count), key=lambda _: rng.random()) for _ in range(max_guesses)]
    by_slot, bit = [[0] * count for _ in range(count)], 1
    for order in orders:
        for cards, card in zip(by_slot, order, strict=True):
            cards[card] |= bit
        bit <<= 1
    return _Guesses(bit - 1, by_slot, [list(slots) for slots in zip(*by_slot, strict=True)])


class _Block(NamedTuple):
    """A card that may lie beneath its own parent."""

    #: The nodes whose moving would part the two.
    between: list[int]
    #: The guesses in which the parent is somewhere else.
    clear: int


class _FactMapper:
    """Maps a fact about slots to the cards that they hold, or a fact about cards to their slots.

    A fact only ever gains guesses, so each call handles only the facts that changed.
    """

    def __init__(self, pairings: list[list[int]]) -> None:
        self._pairings = pairings
        self._facts, self._mapped = [0] * len(pairings), [0] * len(pairings)

    def of(self, facts: list[int]) -> list[int]:
        mapped = self._mapped
        for pairing, old, new in zip(self._pairings, self._facts, facts, strict=True):
            if new != old:
                for index, guesses in enumerate(pairing):
                    mapped[index] |= guesses & new
        self._facts = facts
        return mapped


class _BitwiseReachability:
    """Finds the guesses in which each node can be uncovered, and those in which it can move."""

    def __init__(
        self, position: Position, unseen: bytes, guesses: _Guesses, is_dealt: bool
    ) -> None:
        self._unseen, self._guesses = unseen, guesses
        self._runs_leave = not position.engine.runs_stay
        self._uncovered = [0] * (_SLOT + len(unseen))
        self._moved = [0] * (_SLOT + len(unseen))
        self._space = 0
        self._slots_to_cards = _FactMapper(self._guesses.by_slot)
        self._cards_to_slots = _FactMapper(self._guesses.by_card)
        self._lies_on: dict[int, int] = {}
        self._on_floor: list[int] = []
        self._blocked: dict[int, _Block] = {}
        slots = itertools.count(_SLOT)
        piles = [
            [next(slots) if card in _UNSEEN else card for card in column]
            for column in position.columns
        ]
        for column, slot in enumerate(itertools.islice(slots, len(position.tail))):
            if is_dealt:
                piles[column].append(slot)
            else:
                self._lies_on[slot] = _ASIDE
                self._uncovered[slot] = self._guesses.every
        for pile in piles:
            self._add_pile(pile)
        for card in filter(None, position.cells):
            self._lies_on[card] = card  # Nothing builds on it until it has left its cell.
        self._must_move = [card for card in self._lies_on if card < _SLOT] + list(unseen)
        self._kings = [card for card in self._must_move if card & RANK_BITS == KING]
        for pile in piles:
            self._uncover(pile[-1] if pile else _FLOOR, self._guesses.every)

    def _add_pile(self, pile: list[int]) -> None:
        """Note what each node of a column lies on, unless it is where it belongs already."""
        beneath = _FLOOR
        for node in pile:
            if node >= _SLOT:
                self._add_slot(node, beneath)
            elif beneath == node + 1:  # It is on its parent.
                self._moved[node] = self._guesses.every
            elif beneath == _FLOOR and node & RANK_BITS == KING:
                self._on_floor.append(node)
            else:
                self._lies_on[node] = beneath
                self._note_block(node, pile)
            beneath = node

    def _add_slot(self, slot: int, beneath: int) -> None:
        """Note what a slot lies on. In some guesses, the tail lands a card on its own parent."""
        self._lies_on[slot] = beneath
        if 0 <= beneath < _SLOT:
            child = beneath - 1
            if on_parent := self._holding(slot, child):
                self._moved[child] = on_parent

    def _note_block(self, card: int, pile: list[int]) -> None:
        """Note whether the card's parent is above it, either in sight or unseen on top."""
        parent, top = card + 1, pile[-1]
        if parent in pile:
            row, parent_row = pile.index(card), pile.index(parent)
            if row < parent_row:
                between = _off_parents(pile[row : parent_row + 1])
                self._blocked[card] = _Block(between, clear=0)
        elif top >= _SLOT and (parent_on_top := self._holding(top, parent)):
            between = _off_parents(pile[pile.index(card) :])
            self._blocked[card] = _Block(between, clear=self._guesses.every ^ parent_on_top)

    def _holding(self, slot: int, card: int) -> int:
        """Return the guesses that put the card in the slot."""
        index = self._unseen.find(card)
        return 0 if index < 0 else self._guesses.by_slot[slot - _SLOT][index]

    def unknotted(self) -> int:
        known: list[int] = []
        while known != self._moved:
            known = self._moved.copy()
            self._uncover_unseen_cards()
            self._move_blocked_cards()
            self._move_kings()
            self._move_unseen_cards()
        return _intersection([known[card] for card in self._must_move], self._guesses.every)

    def _uncover(self, node: int, guesses: int) -> None:
        """Mark the node as uncovered in these guesses, and follow the builds that this allows."""
        uncovered, lies_on = self._uncovered, self._lies_on
        while node >= 0 and guesses != uncovered[node]:
            uncovered[node] = guesses = guesses | uncovered[node]
            child = node - 1
            if node >= _SLOT or child not in lies_on or child in self._blocked:
                return
            self._moved[child] = guesses
            node = lies_on[child]
        if node == _FLOOR:
            self._space |= guesses

    def _move(self, node: int, guesses: int) -> None:
        if guesses != self._moved[node]:
            self._moved[node] = guesses
            self._uncover(self._lies_on[node], guesses)

    def _uncover_unseen_cards(self) -> None:
        found = self._slots_to_cards.of(self._uncovered[_SLOT:])
        for card, guesses in zip(self._unseen, found, strict=True):
            if guesses != self._uncovered[card]:
                self._uncover(card, guesses)

    def _move_unseen_cards(self) -> None:
        uncovered, moved = self._uncovered, self._moved
        with_parent = self._cards_to_slots.of([uncovered[card + 1] for card in self._unseen])
        for card in self._unseen:
            moved[card] |= uncovered[card] & uncovered[card + 1]
        for slot in reversed(range(_SLOT, len(moved))):
            if uncovered[slot] != moved[slot]:
                self._move(slot, uncovered[slot] & with_parent[slot - _SLOT])

    def _move_blocked_cards(self) -> None:
        for card, (between, clear) in self._blocked.items():
            parted = clear
            for other in between:
                parted |= self._moved[other]
            self._move(card, self._uncovered[card + 1] & parted)

    def _move_kings(self) -> None:
        """Move the kings. An empty column, or the finishing of its run, acts as a king's parent."""
        for king in self._on_floor:
            self._space |= self._finished(king)
        for king in self._kings:
            self._uncovered[king + 1] = self._space | self._finished(king)
            if king in self._lies_on:
                self._move(king, self._uncovered[king + 1])

    def _finished(self, king: int) -> int:
        ace = king - KING + ACE
        ranks = self._moved[ace:king]
        return _intersection(ranks, self._uncovered[ace]) if self._runs_leave and all(ranks) else 0


def _intersection(facts: list[int], every: int) -> int:
    for fact in facts:
        every &= fact
    return every


def _off_parents(pile: list[int]) -> list[int]:
    """Return the nodes above the first that do not lie on a parent."""
    return [
        node
        for beneath, node in itertools.pairwise(pile)
        if beneath != node + 1 or beneath >= _SLOT
    ]
