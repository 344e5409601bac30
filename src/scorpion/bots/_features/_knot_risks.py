"""Reachability in a thousand guesses at once, where builds are final.

It follows the solver's ``Reachability``, but each fact is an integer with a bit for every
guess, so all
the guesses together cost about what a few would singly. The guesses are fixed, so two positions
are compared on the same ones and the answers repeat.

A *node* is a card's code, or ``_SLOT`` plus the number of a place that holds an unseen card.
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

_USUAL_GUESSES = 1024
_SLOT: Final = DOWN
# What else a card may lie on.
_FLOOR: Final = -1
_PEG: Final = -2
_UNSEEN: Final = bytes([HIDDEN, UNKNOWN_FACE])


class _Guesses(NamedTuple):
    every: int
    #: For each slot, and then each unseen card, the guesses that put the card in the slot.
    by_slot: list[list[int]]
    #: The same, by card and then by slot.
    by_card: list[list[int]]


class Risks(NamedTuple):
    """The last four fields of ``Features``, which says what they mean."""

    hope: int = 0
    risk: int = 0
    tail_risk: int = 0
    tail_gain: int = 0


class KnotRisks:
    """Keep one for as long as the same cards are unseen, since positions come up again."""

    def __init__(self, unseen: bytes, most_guesses: int = _USUAL_GUESSES) -> None:
        self.unseen, self.guesses = unseen, _guesses(len(unseen), most_guesses)
        self._most_guesses = most_guesses
        self._known: dict[tuple[Position, bool], int] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return KnotRisks, (self.unseen, self._most_guesses), {"_known": self._known}

    def unknotted(self, position: Position, *, is_dealt: bool) -> int:
        """The guesses in which a masked position has no knot.

        Its tail is either dealt now, or taken to cover nothing, as if each card were on a peg.
        """
        key = position, is_dealt and bool(position.tail)
        if key not in self._known:
            self._known[key] = _ReachInGuesses(
                position, self.unseen, self.guesses, is_dealt
            ).unknotted()
        return self._known[key]

    def risks(self, before: Position, move: Move, after: Position) -> Risks:
        """For the tail, ``after`` is the position as it was."""
        hopeful = before.engine.builds_are_final and self.unknotted(before, is_dealt=False)
        if not hopeful:
            return Risks()
        dealt_now = self.unknotted(before, is_dealt=True)
        if not may_tie_knot(before, move):
            self._known[after, False] = hopeful
            if before.tail and is_harmless(before, move):
                self._known[after, True] = dealt_now
        kept = hopeful & self.unknotted(after, is_dealt=move.target is None)
        dealt_next = kept & self.unknotted(after, is_dealt=True)
        gain = dealt_next.bit_count() - dealt_now.bit_count() if before.tail else 0
        return Risks(
            _percent(hopeful.bit_count(), self.guesses.every.bit_count()),
            _percent((hopeful & ~kept).bit_count(), hopeful.bit_count()),
            _percent((kept & ~dealt_next).bit_count(), kept.bit_count()),
            _percent(gain, hopeful.bit_count()),
        )


def _percent(part: int, whole: int) -> int:
    return math.ceil(100 * part / whole) if whole else 0


@functools.lru_cache(maxsize=128)
def _guesses(count: int, most: int) -> _Guesses:
    rng = random.Random(0)
    orders: Iterable[Iterable[int]] = itertools.permutations(range(count))
    if math.factorial(count) > most:
        orders = [sorted(range(count), key=lambda _: rng.random()) for _ in range(most)]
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


class _Carrier:
    """Carries a growing fact over from each slot to the card that it holds, or the other way."""

    def __init__(self, pairings: list[list[int]]) -> None:
        self._pairings = pairings
        self._facts, self._carried = [0] * len(pairings), [0] * len(pairings)

    def of(self, facts: list[int]) -> list[int]:
        carried = self._carried
        for pairing, old, new in zip(self._pairings, self._facts, facts, strict=True):
            if new != old:
                for index, guesses in enumerate(pairing):
                    carried[index] |= guesses & new
        self._facts = facts
        return carried


class _ReachInGuesses:
    """The guesses in which each node can be uncovered, and those in which it can move."""

    def __init__(
        self, position: Position, unseen: bytes, guesses: _Guesses, is_dealt: bool
    ) -> None:
        self._unseen, self._guesses = unseen, guesses
        self._runs_leave = not position.engine.runs_stay
        self._uncovered = [0] * (_SLOT + len(unseen))
        self._moved = [0] * (_SLOT + len(unseen))
        self._space = 0
        self._slots_to_cards = _Carrier(self._guesses.by_slot)
        self._cards_to_slots = _Carrier(self._guesses.by_card)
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
                self._lies_on[slot] = _PEG
                self._uncovered[slot] = self._guesses.every
        for pile in piles:
            self._lay(pile)
        for card in filter(None, position.cells):
            self._lies_on[card] = card  # Nothing builds on it until it has left its cell.
        self._must_move = [card for card in self._lies_on if card < _SLOT] + list(unseen)
        self._kings = [card for card in self._must_move if card & RANK_BITS == KING]
        for pile in piles:
            self._uncover(pile[-1] if pile else _FLOOR, self._guesses.every)

    def _lay(self, pile: list[int]) -> None:
        """Note what each node of a column lies on, unless it is where it belongs already."""
        beneath = _FLOOR
        for node in pile:
            if node >= _SLOT:
                self._lay_slot(node, beneath)
            elif beneath == node + 1:  # It is on its parent.
                self._moved[node] = self._guesses.every
            elif beneath == _FLOOR and node & RANK_BITS == KING:
                self._on_floor.append(node)
            else:
                self._lies_on[node] = beneath
                self._note_block(node, pile)
            beneath = node

    def _lay_slot(self, slot: int, beneath: int) -> None:
        """In some guesses, the tail lands a card on its own parent."""
        self._lies_on[slot] = beneath
        if 0 <= beneath < _SLOT:
            child = beneath - 1
            if on_parent := self._holding(slot, child):
                self._moved[child] = on_parent

    def _note_block(self, card: int, pile: list[int]) -> None:
        """A card is blocked by a parent above it: one in sight, or an unseen one on top."""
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
        """The guesses that put the card in the slot."""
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
        return _in_all([known[card] for card in self._must_move], self._guesses.every)

    def _uncover(self, node: int, guesses: int) -> None:
        """Follow the chain of builds that starts here."""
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
        """A king's parent is taken to be an empty column, or the finishing of its run."""
        for king in self._on_floor:
            self._space |= self._finished(king)
        for king in self._kings:
            self._uncovered[king + 1] = self._space | self._finished(king)
            if king in self._lies_on:
                self._move(king, self._uncovered[king + 1])

    def _finished(self, king: int) -> int:
        ace = king - KING + ACE
        ranks = self._moved[ace:king]
        return _in_all(ranks, self._uncovered[ace]) if self._runs_leave and all(ranks) else 0


def _in_all(facts: list[int], every: int) -> int:
    for fact in facts:
        every &= fact
    return every


def _off_parents(pile: list[int]) -> list[int]:
    """The nodes above the first that do not lie on a parent."""
    return [b for a, b in itertools.pairwise(pile) if a != b + 1 or a >= _SLOT]
