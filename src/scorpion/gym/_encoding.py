"""This module numbers the cards and the actions, and turns a position into an observation."""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._engine._engine import engine_for, is_idle
from .._engine._packing import DOWN, EMPTY
from .._engine._position import Position
from .._play._position_base import position_of
from .._play._view import View, unseen_of
from .._values._checks import whole_number
from .._values._errors import InvalidValueError
from .._values._moves import BETWEEN_COLUMNS, DEAL_TAIL, FROM_CELL, TO_CELL, Move, route_of
from .._values._rules import Rules
from ..bots import Features
from ..bots._features._builder import FeatureBuilder
from ..bots._features._knot_risks import KnotRisks

TAIL_ACTION = 0

_BYTE = np.dtype(np.uint8)
# This type holds the four bytes of a TableLine as one number.
_LINE = np.dtype(np.uint32)


class TableLine(NamedTuple):
    """The four bytes that an observation has for one card."""

    #: This is 0 for an unseen card. The columns, the cells and the cleared cards count from 1.
    place: int
    row: int
    cards_above: int
    #: This is 2 if the tail will land on the card's column, 1 if elsewhere, and 0 with no tail.
    tail: int


class OfferedMoves:
    """The moves that the action mask allows in one position."""

    def __init__(self, by_action: dict[int, Move], action_count: int) -> None:
        self.by_action = by_action
        self._action_count = action_count

    def mask(self) -> NDArray[np.int8]:
        """Return a new array that has 1 for each offered action and 0 for the others."""
        mask = np.zeros(self._action_count, np.int8)
        for action in self.by_action:
            mask[action] = 1
        return mask

    def get(self, action: SupportsIndex) -> Move | None:
        """Return the action's move, or None if the action is in range but is not offered."""
        return self.by_action.get(whole_number(action, "an action", 0, self._action_count - 1))

    def to_move(self, action: SupportsIndex) -> Move:
        move = self.get(action)
        if move is None:
            raise InvalidValueError(f"the mask does not offer action {action}")
        return move

    def to_action(self, move: Move, position: Position) -> int:
        for action, offered in self.by_action.items():
            if offered == move:
                return action
        if self.by_action and move in position.legal_moves():
            raise InvalidValueError(
                f"the mask does not offer {move}, because that move is idle; "
                "make the environment with idle_moves=True to allow it"
            )
        raise InvalidValueError(f"the mask does not offer {move}")


class Encoding:
    """The numbering of cards and actions for one set of rules. Get one from ``encoding_for``.

    A card's *slot* is the index of its line in the observation. Slots go by suit and then by rank,
    and twins have neighbouring slots. Face-up twins come first, by place and row, then unseen
    twins, then cleared twins. The slots therefore depend only on what a player sees.

    A *pile* is a column or a cell. The columns are numbered first.

    Action 0 deals the tail. The builds come next: each card but the kings, on each of its parents.
    Then each card that may fill an empty column has an action for each column. Last, each card has
    an action for each free cell.
    """

    def __init__(self, rules: Rules) -> None:
        self.engine = engine = engine_for(rules)
        self.columns = len(rules.sizes)
        self.free_cells = rules.cells if engine.has_free_cells else 0
        self.cleared_place = self.columns + rules.cells + 1
        #: This holds the card in each slot.
        self.cards = bytes(sorted(engine.faces * engine.copies))
        slots = range(len(self.cards))
        #: Each pair is a card's slot and the slot of a parent of that card.
        self.builds = [
            (card, parent)
            for card in slots
            for parent in slots
            if engine.builds_on(self.cards[card], self.cards[parent])
        ]
        #: These are the slots of the cards that may fill an empty column.
        self.fillers = [card for card in slots if engine.fills_empty[self.cards[card]]]
        #: Each pair is a card's slot and an empty pile that the card may move to.
        self.fills = [
            *itertools.product(self.fillers, range(self.columns)),
            *itertools.product(slots, range(self.columns, self.columns + self.free_cells)),
        ]
        self.action_count = 1 + len(self.builds) + len(self.fills)
        self._build_actions = dict(zip(self.builds, itertools.count(1)))
        self._fill_actions = dict(zip(self.fills, itertools.count(1 + len(self.builds))))

        # Every face-down card gets one extra slot, whose line is left out of the observation.
        self._hidden_slot = len(self.cards)
        self._first_slots = bytes(
            self.cards.index(code) if code in self.cards else self._hidden_slot
            for code in range(256)
        )
        self._table_shape = len(self.cards), len(TableLine._fields)
        self._unseen_tables = {
            has_tail: _unseen_table(self._hidden_slot + 1, has_tail) for has_tail in (False, True)
        }

    def __reduce__(self) -> tuple[object, tuple[Rules]]:
        return encoding_for, (self.engine.rules,)

    def can_repeat(self, idle_moves: bool) -> bool:
        """Return whether the offered moves can ever lead back to an earlier position."""
        return idle_moves or not self.engine.builds_are_final

    def slots(self, position: Position) -> list[bytes]:
        """Return the slots of the cards in each pile, bottom card first.

        All face-down cards get the same slot, so the result gives no hidden card away.
        """
        piles: Sequence[bytes] = position.columns
        if self.engine.has_cells:
            cells = [b"" if card == EMPTY else bytes([card]) for card in position.cells]
            piles = [*piles, *cells]
        if self.engine.copies > 1:
            return self._slots_of_twins(piles)
        return [pile.translate(self._first_slots) for pile in piles]

    def _slots_of_twins(self, piles: Sequence[bytes]) -> list[bytes]:
        next_slots = list(self._first_slots)
        all_slots = []
        for pile in piles:
            slots = []
            for card in pile:
                slots.append(next_slots[card])
                if card < DOWN:
                    next_slots[card] += 1
            all_slots.append(bytes(slots))
        return all_slots

    def card_table(self, slots: list[bytes], tail_size: int, cleared: bytes) -> NDArray[np.uint8]:
        """Return the observation's table, which has a ``TableLine`` for each slot."""
        has_tail = tail_size > 0
        lines = map(_pile_lines, itertools.count(), map(len, slots), itertools.repeat(tail_size))
        # Placing cached lines with one NumPy call is much faster than a loop over the cards.
        table = self._unseen_tables[has_tail].copy()
        table.put(np.frombuffer(b"".join(slots), _BYTE), np.frombuffer(b"".join(lines), _LINE))
        cards: NDArray[np.uint8] = np.ndarray(self._table_shape, _BYTE, table)
        if cleared:
            cleared_line = TableLine(self.cleared_place, row=0, cards_above=0, tail=has_tail)
            for card, count in Counter(cleared).items():
                end = self.cards.rindex(card) + 1
                cards[end - count : end] = cleared_line
        return cards

    def offered_moves(
        self, position: Position, slots: list[bytes], idle_moves: bool
    ) -> OfferedMoves:
        """Return the legal moves by action, with the idle moves only if they are asked for."""
        engine, columns, spare = position
        moves = list(engine.legal_moves(columns, spare))
        # The engine lists the idle moves last, so the other moves need no check.
        while moves and not idle_moves and is_idle(columns, moves[-1]):
            moves.pop()
        by_action = {}
        for move in moves:
            by_action[self._action(move, slots)] = move
        return OfferedMoves(by_action, self.action_count)

    def no_moves(self) -> OfferedMoves:
        """Return the empty offer of an episode that has ended."""
        return OfferedMoves({}, self.action_count)

    def _action(self, move: Move, slots: list[bytes]) -> int:
        kind, source, row, target = route_of(move)
        if kind == BETWEEN_COLUMNS:
            card = slots[source][row]
        elif kind == DEAL_TAIL:
            return TAIL_ACTION
        elif kind == FROM_CELL:
            card = slots[self.columns + source][0]
        else:
            source_pile = source if kind == TO_CELL else self.columns + source
            card = slots[source_pile][-1]
            target += self.columns
        if slots[target]:
            return self._build_actions[card, slots[target][-1]]
        return self._fill_actions[card, target]

    def feature_table(self, view: View, offered: OfferedMoves) -> NDArray[np.int16]:
        """Return a line of ``Features`` for each action, with zeros for those not offered."""
        table = np.zeros((self.action_count, len(Features._fields)), np.int16)
        row_maker = FeatureBuilder(position_of(view), KnotRisks(unseen_of(view)))
        for action, move in offered.by_action.items():
            table[action] = row_maker.row(move)
        return table

    def observation_space(self, with_features: bool) -> gymnasium.Space[Any]:
        count = len(self.cards)
        highest_line = TableLine(self.cleared_place, row=count - 1, cards_above=count - 1, tail=2)
        highest = np.array([highest_line] * count, np.uint8)
        cards = gymnasium.spaces.Box(0, highest, dtype=np.uint8)
        if not with_features:
            return cards
        shape = self.action_count, len(Features._fields)
        features = gymnasium.spaces.Box(-(2**15), 2**15 - 1, shape, np.int16)
        return gymnasium.spaces.Dict(cards=cards, features=features)


@functools.lru_cache(maxsize=64)
def encoding_for(rules: Rules) -> Encoding:
    return Encoding(rules)


@functools.cache
def _pile_lines(pile: int, height: int, tail_size: int) -> bytes:
    """Return the lines of a pile's cards, bottom card first, as if all were face up."""
    tail = (tail_size > 0) + (pile < tail_size)
    lines = [TableLine(pile + 1, row, height - 1 - row, tail) for row in range(height)]
    return b"".join(map(bytes, lines))


def _unseen_table(length: int, has_tail: bool) -> NDArray[np.uint32]:
    """Return a table in which every card is unseen, with each line packed into one number."""
    line = TableLine(place=0, row=0, cards_above=0, tail=has_tail)
    return np.frombuffer(bytes(line) * length, _LINE)
