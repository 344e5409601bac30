"""Many games in NumPy arrays. It restates the rules for speed, and a test ties it to the engine.

Each array has a line for each slot (see ``Compact``) and a column for each game, so that every
step is an operation on long rows of bytes.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._engine import CARD_OF, DOWN, EMPTY, Position, dealt_out, is_face_up_king
from .._play import View
from .._values import RUN_LENGTH, Card
from ._encoding import Compact

_ABOVE_ANY_ROW = 211
_PADDING = 48

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
_Number = TypeVar("_Number", bound=np.generic)


class _Facts(NamedTuple):
    """What follows from where the cards lie."""

    #: For each column and cell, how many cards it holds.
    heights: Bytes
    #: For each card, how many lie on it.
    above: Bytes
    #: For each column, whether its top cards are a run.
    runs: Flags


class BatchedGames:
    """A card is its pile, its row and whether it is face up.

    The piles are the columns, the cells, the tail (whose row is the column it falls on), and last
    the cleared cards.
    """

    def __init__(self, compact: Compact, count: int) -> None:
        self._compact, self._engine = compact, compact.engine
        self._columns = compact.columns
        self._tail = compact.cleared_place - 1
        self._gone = compact.cleared_place
        self._games = np.arange(count)
        self._piles = np.arange(self._tail, dtype=np.uint8)[:, None, None]
        self._cards = np.zeros((3, len(compact.cards), count), np.uint8)
        self._children, self._parents = np.array(compact.builds).T
        self._builders = np.unique(self._children)
        self._kings = np.flatnonzero([is_face_up_king(card) for card in compact.cards])
        self._fillers = np.array(compact.fillers)
        slots, columns, cells = (
            np.arange(len(compact.cards)),
            range(self._columns),
            range(compact.free_cells),
        )
        # For each action: the card that moves, and the card (or else the pile) that it goes to.
        self._movers = np.concatenate(
            [[0], self._children, self._fillers.repeat(len(columns)), slots.repeat(len(cells))]
        ).astype(np.intp)
        to_piles = [*columns] * len(self._fillers) + [self._columns + cell for cell in cells] * len(
            slots
        )
        self._targets = np.concatenate([[0], self._parents, to_piles]).astype(np.intp)
        self._salt = np.random.default_rng(0).integers(1, 2**32, (len(slots), 1), np.uint32)

    # A view that was kept would come apart from the cards in a copy or a pickle.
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
        """One whole position, as ``place`` takes it."""
        cards = np.zeros(self._cards.shape[:2], np.uint8)
        cards[0] = self._gone
        piles = [
            *position.columns,
            *(bytes([card]).strip(bytes([EMPTY])) for card in position.cells),
            position.tail,
        ]
        taken: Counter[int] = Counter()
        for pile, codes in enumerate(piles):
            for row, code in enumerate(codes):
                face = code & ~DOWN
                cards[:, self._compact.cards.index(face) + taken[face]] = pile, row, code < DOWN
                taken[face] += 1
        return cards

    def dealt(self, orders: Bytes) -> Bytes:
        """Games from each one's cards in dealing order. They settle with the rest."""
        rules = self._engine.rules
        piles, left_over = dealt_out(range(orders.shape[1]), rules)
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
        piles: list[list[Card | None]] = [[] for _ in range(self._gone + 1)]
        for pile, _, is_up, code in sorted(
            zip(*self._cards[:, :, game].tolist(), self._compact.cards, strict=True)
        ):
            piles[pile].append(CARD_OF[code] if is_up or pile == self._gone else None)
        cells = [pile[0] if pile else None for pile in piles[self._columns : self._tail]]
        cleared = filter(None, piles[self._gone])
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
        movers, targets = self._movers[actions], self._targets[actions]
        is_build = actions <= len(self._parents)
        target = np.where(is_build, pile[targets * is_build, games], targets).astype(np.uint8)
        source, first_row = pile[movers, games], row[movers, games]
        landing = self._heights[np.minimum(target, self._tail - 1), games]
        moving = (pile == source) & (row >= first_row) & (playing & (actions > 0))
        # Bytes wrap round, so adding the difference lands on the right value.
        row += moving.view(np.uint8) * (landing - first_row)
        pile += moving.view(np.uint8) * (target - source)

        cards, dealing = _where((pile == self._tail) & (playing & (actions == 0)))
        columns = row[cards, dealing]
        pile[cards, dealing], row[cards, dealing] = columns, self._heights[columns, dealing]

    def settle(self) -> None:
        """Turn up top cards and clear runs until nothing changes, noting what follows from that."""
        self._heights, self._above, self._runs = self._settled(self._cards)

    def _settled(self, cards: Bytes) -> _Facts:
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
        facts = _Facts(heights, above, np.zeros((self._columns, up.shape[1]), np.bool_))

        # Few games have a king 13th from the top, so only they are searched for runs.
        games = np.flatnonzero((above[self._kings] == RUN_LENGTH - 1).any(axis=0))
        if not len(games):
            return facts
        few, depths = cards.take(games, axis=2), above.take(games, axis=1)
        in_columns = few[0] == self._piles[: self._columns]
        near_top = self._on_parents(few) & (depths < RUN_LENGTH - 1)
        facts.runs[:, games] = runs = _count(in_columns & near_top, axis=1) == RUN_LENGTH - 1
        if runs.any() and not self._engine.runs_stay:
            leaves = (in_columns & runs[:, None]).any(axis=0) & (depths < RUN_LENGTH)
            few *= ~leaves
            few[0, leaves] = self._gone
            changed = np.flatnonzero(runs.any(axis=0))
            few, games = few.take(changed, axis=2), games[changed]
            for fact, update in zip(facts, self._settled(few), strict=True):
                fact[:, games] = update
            cards[:, :, games] = few
        return facts

    def _sort_twins(self, cards: Bytes, above: Bytes) -> None:
        """Put twins in their slots' order."""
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
        """A key that puts face-up cards first, by pile and row, then unseen ones, then cleared."""
        pile, row, up = cards
        is_unseen = (up == 0) & (pile != self._gone)
        # Unseen cards all count as the tail's first, so that their order gives nothing away.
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
        return _count(self._pile == self._gone).astype(np.int64) // RUN_LENGTH

    def masks(self, with_idle_moves: bool) -> Flags:
        """A line for each action. A won game's may not be empty, where runs stay."""
        pile, up, games = self._pile, self._up, len(self._games)
        in_column, is_empty = pile < self._columns, self._heights == 0
        on_top = in_column & (self._above == 0)
        builds = (
            up[self._children]
            & on_top[self._parents]
            & (pile[self._children] != pile[self._parents])
        )
        free_cells = is_empty[self._columns : self._columns + self._compact.free_cells]

        def to_empty_places(fillers: Flags, parkers: Flags) -> Flags:
            to_columns = fillers[self._fillers, None] & is_empty[: self._columns]
            to_cells = parkers[:, None] & free_cells
            both: Flags = np.concatenate(
                [to_columns.reshape(-1, games), to_cells.reshape(-1, games)]
            )
            return both

        at_bottom = in_column & (self._row == 0)
        moves = np.concatenate([builds, to_empty_places(up & ~at_bottom, on_top)])
        deals = (pile == self._tail).any(axis=0)
        if self._engine.tail_waits:
            deals &= ~(moves & ~self._on_parents(self._cards)[self._movers[1:]]).any(axis=0)
        masks: Flags = np.concatenate([deals[None], moves])
        if with_idle_moves:
            masks[1 + len(builds) :] |= to_empty_places(
                up & at_bottom, up & ~in_column
            ) & masks.any(axis=0)
        return masks

    def observations(self) -> Bytes:
        pile, row, up = self._cards
        tail = _count(pile == self._tail)
        place = up * (pile + np.uint8(1)) + (pile == self._gone).view(np.uint8) * self._gone
        under_tail = up * (pile < tail).view(np.uint8) + np.minimum(tail, 1)
        # Turning the table round is far quicker with each card's bytes in one number.
        low = (up * row).astype(np.uint16) << 8 | place
        high = under_tail.astype(np.uint16) << 8 | up * self._above
        table = (high.astype(np.uint32) << 16 | low).astype("<u4", copy=False)
        return by_game(table).view(np.uint8).reshape(len(self._games), -1, 4)

    def hashes(self) -> NDArray[np.uint32]:
        """Equal for a game's positions that look the same."""
        spots = (self._pile.astype(np.uint16) * _ABOVE_ANY_ROW + self._row + 1) * self._up
        hashes: NDArray[np.uint32] = (self._salt * spots).sum(axis=0, dtype=np.uint32)
        return hashes


def by_game(lines: NDArray[_Number]) -> NDArray[_Number]:
    """The table turned round, with a line for each game.

    Lines that are a power of two apart fight for the processor's cache, so they are padded first.
    With 1,024 games that is five times as quick.
    """
    padded = np.empty((len(lines), lines.shape[1] + _PADDING), lines.dtype)[:, :-_PADDING]
    padded[:] = lines
    return np.ascontiguousarray(padded.T)


def _count(flags: Flags | Bytes, axis: int = 0) -> Bytes:
    counts: Bytes = flags.view(np.uint8).sum(axis=axis, dtype=np.uint8)
    return counts


def _where(flags: Flags) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """``np.nonzero``, which is many times slower in two dimensions than in one."""
    return np.divmod(np.flatnonzero(flags), flags.shape[1])
