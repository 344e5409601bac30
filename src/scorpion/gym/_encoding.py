"""How Scorpion-v1 numbers cards and actions, and describes a view."""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from typing import Any, NamedTuple, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._engine import HIDDEN, Position, engine_for
from .._play import View, cleared_of, position_of, require_move, unseen_of
from .._values import Cell, Column, InvalidValueError, Move, Rules, Spot, whole_number
from ..bots import Features
from ..bots._door import KnotRisks, RowMaker


class Offer(NamedTuple):
    """The moves that a mask offers."""

    #: By their actions.
    moves: dict[int, Move]
    action_count: int

    def mask(self) -> NDArray[np.bool_]:
        mask = np.zeros(self.action_count, np.bool_)
        mask[list(self.moves)] = True
        return mask

    def get(self, action: SupportsIndex) -> Move | None:
        return self.moves.get(whole_number(action, "an action", 0, self.action_count - 1))

    def to_move(self, action: SupportsIndex) -> Move:
        move = self.get(action)
        if move is None:
            raise InvalidValueError(f"the mask does not offer action {action}")
        return move

    def to_action(self, move: Move) -> int:
        require_move(move)
        for action, offered in self.moves.items():
            if offered == move:
                return action
        raise InvalidValueError(f"the mask does not offer {move}")

    def withdrawn(self) -> Offer:
        return self._replace(moves={})


class Compact:
    """Each card has a *slot*: they go by suit, then rank, with a card's twins side by side.

    Twins take their slots in the order in which they lie: face-up ones by place and row, then
    unseen ones, then cleared ones. So slots depend on the view alone.

    Action 0 is the tail. Then come the builds (each card but the kings, on each of its parents),
    the moves to an empty column (each card that may, to each column), and the moves to a free cell
    (each card, to each cell).
    """

    def __init__(self, rules: Rules) -> None:
        self.engine = engine = engine_for(rules)
        self.columns = len(rules.sizes)
        self.cleared_place = self.columns + rules.cells + 1
        #: The card in each slot.
        self.cards = bytes(sorted(engine.faces * engine.copies))
        slots = range(len(self.cards))
        #: A card's slot and its parent's.
        self.builds = [
            (card, parent)
            for card in slots
            for parent in slots
            if engine.builds_on(self.cards[card], self.cards[parent])
        ]
        #: The slots of the cards that may fill an empty column.
        self.fillers = [card for card in slots if engine.fills_empty[self.cards[card]]]
        self.free_cells = rules.cells if engine.has_free_cells else 0
        meanings: list[object] = [
            None,
            *self.builds,
            *itertools.product(self.fillers, map(Column, range(self.columns))),
            *itertools.product(slots, map(Cell, range(self.free_cells))),
        ]
        self._actions = {meaning: action for action, meaning in enumerate(meanings)}
        self.action_count = len(meanings)

    def __reduce__(self) -> tuple[object, tuple[Rules]]:
        return compact_for, (self.engine.rules,)

    def read(self, view: View, idle_moves: bool) -> tuple[NDArray[np.uint8], Offer]:
        """The table of the cards, and the moves on offer."""
        masked = position_of(view)
        tail = len(masked.tail)
        table = [(0, 0, 0, int(tail > 0))] * len(self.cards)
        taken: Counter[int] = Counter()
        slots: dict[Spot, int] = {}
        places: list[Column | Cell] = [
            *map(Column, range(self.columns)),
            *map(Cell, range(len(masked.cells))),
        ]
        for index, place in enumerate(places):
            pile = masked.cards_at(place) or b""
            for row in range(pile.count(HIDDEN), len(pile)):
                card = pile[row]
                slots[Spot(place, row)] = slot = self.cards.index(card) + taken[card]
                taken[card] += 1
                table[slot] = (
                    index + 1,
                    row,
                    len(pile) - 1 - row,
                    (tail > 0) + (index < tail),
                )
        for card, count in Counter(cleared_of(view)).items():
            end = self.cards.rindex(card) + 1
            table[end - count : end] = [(self.cleared_place, 0, 0, int(tail > 0))] * count
        moves = {
            self._action(masked, move, slots): move
            for move in masked.legal_moves()
            if idle_moves or not masked.is_idle(move)
        }
        return np.array(table, np.uint8), Offer(moves, self.action_count)

    def _action(self, position: Position, move: Move, slots: dict[Spot, int]) -> int:
        spot = position.spot_of(move)
        if spot is None or move.target is None:
            return 0
        landing = position.cards_at(move.target)
        return self._actions[
            slots[spot], slots[Spot(move.target, len(landing) - 1)] if landing else move.target
        ]

    def feature_table(self, view: View, offer: Offer) -> NDArray[np.int16]:
        table = np.zeros((self.action_count, len(Features._fields)), np.int16)
        row_maker = RowMaker(position_of(view), KnotRisks(unseen_of(view)))
        for action, move in offer.moves.items():
            table[action] = row_maker.row(move)
        return table

    def observation_space(self, with_features: bool) -> gymnasium.Space[Any]:
        count = len(self.cards)
        highest = np.tile(
            np.array([self.cleared_place, count - 1, count - 1, 2], np.uint8), (count, 1)
        )
        cards = gymnasium.spaces.Box(0, highest, dtype=np.uint8)
        if not with_features:
            return cards
        shape = self.action_count, len(Features._fields)
        return gymnasium.spaces.Dict(
            cards=cards, features=gymnasium.spaces.Box(-(2**15), 2**15 - 1, shape, np.int16)
        )


@functools.lru_cache(maxsize=64)
def compact_for(rules: Rules) -> Compact:
    return Compact(rules)
