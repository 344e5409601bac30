"""An easier game that counts the places to park, for one deck built in suit.

To *park* a card is to move it to a free cell or an empty column. Reachability assumes that one such
place has room for everything. In this game room is counted, but a build joins no piles: a card is
just *gone* from the wrong place where it started, and uncovers what lay beneath. The tail's cards
are available from the start. Every real move is a move here too, or is not needed, so a loss here
proves a real loss. A win here gives a *plan*: the cards to park.

A build uses up nothing, so all builds are made at once, and the search chooses only what to park.
That overlooks one harm: a cell takes a single card, so a card can go to one only if its children
have cells too. Children that lie on it from the start always count. Those built on it later count
only for the *watched* cards, and such builds are choices as well. A card is watched once a plan has
parked it with more children than there was room for.

A set of cards is an integer with a bit for each card's code, so ``cards >> 1`` are their children.
"""

from __future__ import annotations

import heapq
import random
from collections.abc import Iterator
from typing import NamedTuple

from ..._engine._packing import ACE, DOWN, KING, RANK_BITS
from ..._engine._position import Position
from .._budget import Budget

# For each suit, three sets: its king, its ace, and its cards from ace to queen.
_SUITS = [
    (1 << (suit + KING), 1 << (suit + ACE), sum(1 << (suit + rank) for rank in range(ACE, KING)))
    for suit in range(0, DOWN, RANK_BITS + 1)
]
_ANY_KING = sum(king for king, _, _ in _SUITS)
_CHILDREN_WATCHED = 2
# The weights in a state's score, where each card still to go counts 1. Low scores are tried first.
_PER_PARKED_CARD, _PER_SPACE, _MAX_NOISE = 8, -3, 30


class _State(NamedTuple):
    #: The cards that are on a parent or parked.
    gone: int
    #: The cards that have been on top of a pile, or have a child on them.
    uncovered: int
    in_cells: int
    #: The cards that are at the bottom of a column that takes them.
    in_columns: int


class _Step(NamedTuple):
    before: _State
    #: The parked card, as a set. The set is empty for a build, or a king's move to a column.
    parks: int


class Parking:
    """The easier game that starts from one position."""

    def __init__(self, position: Position) -> None:
        engine, columns, spare = position
        self._columns, self._runs_leave = len(columns), not engine.runs_stay
        self._cells = len(spare) if engine.has_free_cells else 0
        self._takes_any_card = engine.takes_any_card
        self._fills_empty = ~0 if engine.takes_any_card else _ANY_KING
        self._cards = self._face_down = self._bottoms = self._placed = 0
        self._beneath: dict[int, int] = {}
        #: Each card that lies beneath its parent, and the cards that separate the two by leaving.
        self._blocked: dict[int, int] = {}
        for column in columns:
            self._add_column(column)
        tops = _as_set(bytes([column[-1] for column in columns if column]))
        loose = _as_set(spare)
        self._cards |= loose
        if engine.has_cells and not engine.has_free_cells:
            self._beneath.update({card: card for card in _each_card(loose)})
            loose = 0  # Nothing builds on a card in a reserve until it has left.
        in_cells = loose if self._cells else 0
        self._start = _State(self._placed | in_cells, tops | loose | self._placed << 1, in_cells, 0)
        self._watched = 0
        #: The codes of the cards that the latest win parks.
        self.plan = b""

    def _add_column(self, column: bytes) -> None:
        for row, code in enumerate(column):
            card = 1 << (code & ~DOWN)
            self._cards |= card
            self._face_down |= card * (code >= DOWN)
            if not row:
                self._bottoms |= card
            elif column[row - 1] == code + 1 < DOWN:
                self._placed |= card
                continue
            else:
                self._beneath[card] = 1 << (column[row - 1] & ~DOWN)
            if code < DOWN and (parent := column.find(code + 1, row)) >= 0:
                self._blocked[card] = _as_set(column[row + 1 : parent + 1])

    def is_lost(self, budget: Budget, rng: random.Random) -> bool:
        """Return whether the game is lost. Each call searches anew, in an order set by ``rng``."""
        self._watched = 0
        while (steps := self._search(budget, rng)) is not None:
            self.plan = bytes([step.parks.bit_length() - 1 for step in steps if step.parks])
            overloaded = 0
            for before, card in steps:
                if card and self._cells and self._to_cells(before, card, before.gone) is None:
                    overloaded |= card
            if self._takes_any_card or not overloaded & ~self._watched:
                return False
            self._watched |= overloaded
        return True

    def _search(self, budget: Budget, rng: random.Random) -> list[_Step] | None:
        """Return the steps of a win, or None. Each depth has a queue, as in ``_best_first``."""
        start = self._after_safe_moves(self._start)
        came_from: dict[_State, _Step | None] = {start: None}
        queues = [[(0.0, start)]]
        while any(queues):
            for depth, queue in enumerate(queues):
                if not queue:
                    continue
                _, state = heapq.heappop(queue)
                if self._is_won(state):
                    return _steps_to(state, came_from)
                if depth + 1 == len(queues):
                    queues.append([])
                for parks, chosen in self._choices(state):
                    budget.spend()
                    after = self._after_safe_moves(chosen)
                    if after not in came_from:
                        came_from[after] = _Step(state, parks)
                        if self._is_won(after):
                            return _steps_to(after, came_from)
                        score = self._score(after) + _MAX_NOISE * rng.random()
                        heapq.heappush(queues[depth + 1], (score, after))
        return None

    def _is_won(self, state: _State) -> bool:
        return state.gone == self._cards and not (state.in_cells or state.in_columns & ~_ANY_KING)

    def _score(self, state: _State) -> int:
        parked = (state.in_cells | state.in_columns & ~_ANY_KING).bit_count()
        return _PER_PARKED_CARD * parked + _PER_SPACE * self._spaces(state) - state.gone.bit_count()

    def _spaces(self, state: _State) -> int:
        return self._columns - (self._bottoms & ~state.gone | state.in_columns).bit_count()

    def _face_up(self, state: _State) -> int:
        return self._cards & (~self._face_down | state.uncovered)

    def _choices(self, state: _State) -> Iterator[tuple[int, _State]]:
        """Yield the parked card and the next state, for each move that is not made at once."""
        can_build = self._can_build(state)
        for card in _each_card(can_build):
            yield 0, self._built(state, card)
        others = self._face_up(state) & ~can_build
        if self._spaces(state):
            for card in _each_card(others & self._fills_empty & (~state.gone | state.in_cells)):
                yield card * self._takes_any_card, self._to_columns(state, card)
        if state.in_cells.bit_count() < self._cells:
            for card in _each_card(others & state.uncovered & (~state.gone | state.in_columns)):
                if after := self._to_cells(state, card, self._children_that_count(state, card)):
                    yield card, after

    def _children_that_count(self, state: _State, card: int) -> int:
        if self._takes_any_card:
            return 0  # The children might go to columns.
        return self._placed | state.gone & self._descendants(card & self._watched & ~state.gone)

    def _descendants(self, cards: int) -> int:
        """Return the children, grandchildren and so on that would need cells if these cards did."""
        held = 0
        for _ in range(min(self._cells, _CHILDREN_WATCHED)):
            cards >>= 1
            held |= cards
        return held

    def _can_build(self, state: _State) -> int:
        gone, uncovered, in_cells, in_columns = state
        cards = (~gone | in_cells | in_columns) & (uncovered & ~in_cells) >> 1
        cards &= self._face_up(state)
        for card, between in self._blocked.items():
            if cards & card and not gone & (card | between):
                cards ^= card
        return cards

    def _built(self, state: _State, cards: int) -> _State:
        gone, uncovered, in_cells, in_columns = state
        for card in _each_card(cards & ~gone):
            uncovered |= self._beneath.get(card, 0)
        return _State(gone | cards, uncovered, in_cells & ~cards, in_columns & ~cards)

    def _to_columns(self, state: _State, cards: int) -> _State:
        gone, uncovered, in_cells, in_columns = self._built(state, cards)
        return _State(gone, uncovered, in_cells, in_columns | cards)

    def _to_cells(self, state: _State, card: int, children: int) -> _State | None:
        """Return the state with the card and its descendants in cells, or None if impossible."""
        children &= ~state.in_cells
        pile = top = card
        while children & top >> 1:
            top >>= 1
            pile |= top
        if not state.uncovered & top or (state.in_cells | pile).bit_count() > self._cells:
            return None
        gone, uncovered, in_cells, in_columns = self._built(state, card)
        return _State(gone, uncovered, in_cells | pile, in_columns)

    def _after_safe_moves(self, state: _State) -> _State:
        """Return the state after every move that can do no harm."""
        while True:
            held = self._descendants(self._watched & ~state.gone) & ~state.gone
            if cards := self._can_build(state) & ~held:
                state = self._built(state, cards)
            elif cards := self._sure_of_a_column(state):
                state = self._to_columns(state, cards)
            elif cards := self._kings_of_finished_runs(state):
                state = self._built(state, cards)
            else:
                return state

    def _sure_of_a_column(self, state: _State) -> int:
        """Return the cards already in a column that takes them, and the kings if all fit."""
        cards = self._bottoms & ~state.gone & self._fills_empty
        kings = self._cards & _ANY_KING & (~state.gone | state.in_cells) & ~cards
        if not self._takes_any_card and self._spaces(state) >= kings.bit_count():
            cards |= kings
        return cards & self._face_up(state)

    def _kings_of_finished_runs(self, state: _State) -> int:
        """Return the kings that leave the table, each with its whole suit built on it."""
        if not self._runs_leave:
            return 0
        on_table = self._face_up(state) & (~state.gone | state.in_columns)
        unbuilt = ~state.gone | state.in_cells | state.in_columns
        kings = 0
        for king, ace, ace_to_queen in _SUITS:
            if king & on_table and ace & state.uncovered and not ace_to_queen & unbuilt:
                kings |= king
        return kings


def _as_set(codes: bytes) -> int:
    return sum(1 << (code & ~DOWN) for code in codes if code)


def _each_card(cards: int) -> Iterator[int]:
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def _steps_to(state: _State, came_from: dict[_State, _Step | None]) -> list[_Step]:
    steps = []
    while step := came_from[state]:
        steps.append(step)
        state = step.before
    return steps[::-1]
