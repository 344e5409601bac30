"""This module plays many games at once in NumPy arrays.

It restates the rules for speed, and a test checks it against the engine. Each array has a line for
each slot (see ``Encoding``) and a column for each game, so every operation works on long lines.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._engine._packing import CARD_OF, DOWN, EMPTY, is_face_up_king
from .._engine._position import Position, deal_columns
from .._play._view import View
from .._values._cards import RUN_LENGTH, Card
from ._encoding import Encoding

_ABOVE_ANY_ROW = 211
_PADDING = 48

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
_Number = TypeVar("_Number", bound=np.generic)


class _Layout(NamedTuple):
    """The counts that are computed from where the cards lie."""

    #: This counts the cards in each column and cell.
    heights: Bytes
    #: This counts the cards that lie on each card.
    above: Bytes
    #: This is true for each column whose top cards are a run.
    runs: Flags


class BatchedGames:
    """The positions of many games. Each card has a pile, a row and a flag for being face up.

    The piles are the columns, the cells, the tail and the cleared cards, in that order. The row of
    a card in the tail is the column that the card will land on.
    """

    def __init__(self, encoding: Encoding, count: int) -> None:
        self._encoding, self._engine = encoding, encoding.engine
        self._columns = encoding.columns
        self._tail = encoding.cleared_place - 1
        self._cleared = encoding.cleared_place
        self._games = np.arange(count)
        self._piles = np.arange(self._tail, dtype=np.uint8)[:, None, None]
        self._cards = np.zeros((3, len(encoding.cards), count), np.uint8)
        self._children, self._parents = np.array(encoding.builds).T
        self._builders = np.unique(self._children)
        self._kings = np.flatnonzero([is_face_up_king(card) for card in encoding.cards])
        self._fillers = np.array(encoding.fillers)
        # Each action moves a card to another card or to an empty pile. The tail has a dummy entry.
        actions = np.array([(0, 0), *encoding.builds, *encoding.fills], np.intp)
        self._moved_cards, self._targets = actions.T
        rng = np.random.default_rng(0)
        self._hash_weights = rng.integers(1, 2**32, (len(encoding.cards), 1), np.uint32)

    # These are properties because a stored NumPy view would not follow the cards into a copy.
    @property
    def _pile(self) -> Bytes:
        return self._cards[0, ...]

    @property
    def _row(self) -> Bytes:
        return self._cards[1, ...]

    @property
    def _up(self) -> Flags:
        return self._cards[2, ...].view(np.bool_)

    def pack(self, position: Position) -> Bytes:
        """Return the cards of one whole position, in the format that ``place`` takes."""
        cards = np.zeros(self._cards.shape[:2], np.uint8)
        cards[0] = self._cleared
        piles = [
            *position.columns,
            *(bytes([card]).strip(bytes([EMPTY])) for card in position.cells),
            position.tail,
        ]
        taken: Counter[int] = Counter()
        for pile, codes in enumerate(piles):
            for row, code in enumerate(codes):
                face = code & ~DOWN
                cards[:, self._encoding.cards.index(face) + taken[face]] = pile, row, code < DOWN
                taken[face] += 1
        return cards

    def lay_out(self, orders: Bytes) -> Bytes:
        """Deal games from their shuffled decks. ``place`` and then ``settle`` must follow."""
        rules = self._engine.rules
        piles, left_over = deal_columns(range(orders.shape[1]), rules)
        spots = np.zeros((3, orders.shape[1]), np.uint8)
        for pile, turns in enumerate(piles):
            for row, turn in enumerate(turns):
                spots[:, turn] = pile, row, row >= rules.face_down[pile]
        for index, turn in enumerate(left_over):
            spots[:, turn] = (
                (self._columns + index, 0, True) if rules.cells else (self._tail, index, False)
            )
        return spots.take(orders.argsort(axis=1, kind="stable").T, axis=1)

    def place(self, games: NDArray[np.intp], cards: Bytes) -> None:
        self._cards[:, :, games] = cards

    def view(self, game: int) -> View:
        piles: list[list[Card | None]] = [[] for _ in range(self._cleared + 1)]
        for pile, _, is_up, code in sorted(
            zip(*self._cards[:, :, game].tolist(), self._encoding.cards, strict=True)
        ):
            piles[pile].append(CARD_OF[code] if is_up or pile == self._cleared else None)
        cells = [pile[0] if pile else None for pile in piles[self._columns : self._tail]]
        cleared = filter(None, piles[self._cleared])
        return View(
            self._engine.rules,
            piles[: self._columns],
            tail=piles[self._tail],
            cells=cells,
            cleared=cleared,
        )

    def play(self, actions: NDArray[np.intp], playing: Flags) -> None:
        """Make a legal action in each game that is playing. ``settle`` must follow."""
        pile, row, games = self._pile, self._row, self._games
        moved_cards, targets = self._moved_cards[actions], self._targets[actions]
        is_build = actions <= len(self._parents)
        target = np.where(is_build, pile[targets * is_build, games], targets).astype(np.uint8)
        source, first_row = pile[moved_cards, games], row[moved_cards, games]
        landing = self._heights[np.minimum(target, self._tail - 1), games]
        moving = (pile == source) & (row >= first_row) & (playing & (actions > 0))
        # Bytes wrap around, so adding the difference gives the right value.
        row += moving.view(np.uint8) * (landing - first_row)
        pile += moving.view(np.uint8) * (target - source)

        cards, dealing = _where((pile == self._tail) & (playing & (actions == 0)))
        columns = row[cards, dealing]
        pile[cards, dealing], row[cards, dealing] = columns, self._heights[columns, dealing]

    def settle(self) -> None:
        """Turn up top cards and clear runs until nothing changes, and update the counts."""
        self._heights, self._above, self._runs = self._settled(self._cards)

    def _settled(self, cards: Bytes) -> _Layout:
        pile, row, up = cards[0], cards[1], cards[2].view(np.bool_)
        in_piles = pile == self._piles
        heights = _count(in_piles, axis=1)
        height = sum(
            inside.view(np.uint8) * count for inside, count in zip(in_piles, heights, strict=True)
        )
        above = np.asarray(height - row - np.uint8(1), np.uint8)
        up |= (above == 0) & (pile < self._tail)
        if self._engine.copies > 1:
            self._sort_twins(cards, above)
        layout = _Layout(heights, above, np.zeros((self._columns, up.shape[1]), np.bool_))

        # Few games have a king 13th from the top, so only they are searched for runs.
        games = np.flatnonzero((above[self._kings] == RUN_LENGTH - 1).any(axis=0))
        if not len(games):
            return layout
        candidates, depths = cards.take(games, axis=2), above.take(games, axis=1)
        in_columns = candidates[0] == self._piles[: self._columns]
        near_top = self._on_parents(candidates) & (depths < RUN_LENGTH - 1)
        layout.runs[:, games] = runs = _count(in_columns & near_top, axis=1) == RUN_LENGTH - 1
        if runs.any() and not self._engine.runs_stay:
            leaves = (in_columns & runs[:, None]).any(axis=0) & (depths < RUN_LENGTH)
            candidates *= ~leaves
            candidates[0, leaves] = self._cleared
            changed = np.flatnonzero(runs.any(axis=0))
            candidates, games = candidates.take(changed, axis=2), games[changed]
            for array, update in zip(layout, self._settled(candidates), strict=True):
                array[:, games] = update
            cards[:, :, games] = candidates
        return layout

    def _sort_twins(self, cards: Bytes, above: Bytes) -> None:
        """Sort each card's twins into the order of their slots."""
        pile, row, up = cards
        copies = self._engine.copies
        key = self._slot_order(cards)
        for left in (left for sweep in range(1, copies) for left in range(copies - sweep)):
            faces, games = _where(key[left::copies] > key[left + 1 :: copies])
            ones = (faces * copies + left) * key.shape[1] + games
            others = ones + key.shape[1]
            for flat in (key.ravel(), above.ravel(), pile.ravel(), row.ravel(), up.ravel()):
                flat[ones], flat[others] = flat[others], flat[ones]

    def _slot_order(self, cards: Bytes) -> NDArray[np.uint16]:
        """Return a sort key: face-up cards by pile and row, then unseen cards, then cleared."""
        pile, row, up = cards
        is_unseen = (up == 0) & (pile != self._cleared)
        # All unseen cards get the same key, so that their order gives nothing away.
        piles_to_tail = np.uint8(self._tail) - pile
        seen_pile = pile + is_unseen * piles_to_tail
        seen_row = row * up
        key: NDArray[np.uint16] = seen_pile.astype(np.uint16) << 8 | seen_row
        return key

    def _on_parents(self, cards: Bytes) -> Flags:
        pile, row, up = cards[0], cards[1], cards[2].view(np.bool_)
        children, parents = self._children, self._parents
        together = (pile[children] == pile[parents]) & up[parents]
        lies_on = together & (row[children] == row[parents] + np.uint8(1))
        placed = np.zeros(up.shape, np.bool_)
        placed[self._builders] = lies_on.reshape(len(self._builders), -1, up.shape[1]).any(axis=1)
        return placed

    def finished_runs(self) -> NDArray[np.int64]:
        if self._engine.runs_stay:
            alone = self._runs & (self._heights[: self._columns] == RUN_LENGTH)
            return _count(alone).astype(np.int64)
        return _count(self._pile == self._cleared).astype(np.int64) // RUN_LENGTH

    def masks(self, with_idle_moves: bool) -> Flags:
        """Return a line for each action. If runs stay, a won game may still have actions."""
        pile, up, games = self._pile, self._up, len(self._games)
        in_column, is_empty = pile < self._columns, self._heights == 0
        on_top = in_column & (self._above == 0)
        builds = (
            up[self._children]
            & on_top[self._parents]
            & (pile[self._children] != pile[self._parents])
        )
        free_cells = is_empty[self._columns : self._columns + self._encoding.free_cells]

        def to_empty_places(fillers: Flags, to_park: Flags) -> Flags:
            to_columns = fillers[self._fillers, None] & is_empty[: self._columns]
            to_cells = to_park[:, None] & free_cells
            both: Flags = np.concatenate(
                [to_columns.reshape(-1, games), to_cells.reshape(-1, games)]
            )
            return both

        at_bottom = in_column & (self._row == 0)
        moves = np.concatenate([builds, to_empty_places(up & ~at_bottom, on_top)])
        deals = (pile == self._tail).any(axis=0)
        if self._engine.tail_waits:
            deals &= ~(moves & ~self._on_parents(self._cards)[self._moved_cards[1:]]).any(axis=0)
        masks: Flags = np.concatenate([deals[None], moves])
        if with_idle_moves:
            masks[1 + len(builds) :] |= to_empty_places(
                up & at_bottom, up & ~in_column
            ) & masks.any(axis=0)
        return masks

    def observations(self) -> Bytes:
        pile, row, up = self._cards
        tail = _count(pile == self._tail)
        place = up * (pile + np.uint8(1)) + (pile == self._cleared).view(np.uint8) * self._cleared
        under_tail = up * (pile < tail).view(np.uint8) + np.minimum(tail, 1)
        # Transposing the table is much faster with each card's bytes in one number.
        low = (up * row).astype(np.uint16) << 8 | place
        high = under_tail.astype(np.uint16) << 8 | up * self._above
        table = (high.astype(np.uint32) << 16 | low).astype("<u4", copy=False)
        return by_game(table).view(np.uint8).reshape(len(self._games), -1, 4)

    def hashes(self) -> NDArray[np.uint32]:
        """Return a hash for each game, which is equal for positions that look the same."""
        spots = (self._pile.astype(np.uint16) * _ABOVE_ANY_ROW + self._row + 1) * self._up
        hashes: NDArray[np.uint32] = (self._hash_weights * spots).sum(axis=0, dtype=np.uint32)
        return hashes


def by_game(lines: NDArray[_Number]) -> NDArray[_Number]:
    """Transpose a table, so that it has a line for each game.

    Lines that are a power of two apart compete for the processor's cache, so they are padded first.
    With 1,024 games, the padding makes this five times as fast.
    """
    padded = np.empty((len(lines), lines.shape[1] + _PADDING), lines.dtype)[:, :-_PADDING]
    padded[:] = lines
    return np.ascontiguousarray(padded.T)


def _count(flags: Flags | Bytes, axis: int = 0) -> Bytes:
    counts: Bytes = flags.view(np.uint8).sum(axis=axis, dtype=np.uint8)
    return counts


def _where(flags: Flags) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return what ``np.nonzero`` does. That function is much slower in two dimensions."""
    return np.divmod(np.flatnonzero(flags), flags.shape[1])
