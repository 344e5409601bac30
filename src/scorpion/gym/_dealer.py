"""A supply of new games for a batch."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._engine import pack
from .._play import position_of
from .._values import Rules, unshuffled
from ._arguments import RANDOM_DEALS, Start, opening, random_start
from ._batched_games import BatchedGames, Bytes

_DEALS_AT_ONCE = 4096
_MOST_CACHED = 200_000


class Dealer:
    def __init__(self, batch: BatchedGames, rules: Rules, pool: Sequence[Start] | None) -> None:
        self._batch, self._rules, self._pool = batch, rules, pool
        #: By a start and its number, as equal deals may have different ones.
        self._packed: dict[tuple[Start, object], tuple[Bytes, str]] = {}
        #: The deals that were drawn ahead, and the generator that they came from.
        self._seeds: NDArray[np.int64] = np.zeros(0, np.int64)
        self._drawn_from: np.random.Generator | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_packed": {}}

    def given(self, starts: Sequence[Start]) -> tuple[Bytes, list[str]]:
        """The games' cards, and their deals' names."""
        games = [self._pack(start) for start in starts]
        return np.stack([cards for cards, _ in games], axis=2), [name for _, name in games]

    def _pack(self, start: Start) -> tuple[Bytes, str]:
        key = start, getattr(start, "number", None)
        if key not in self._packed:
            if len(self._packed) == _MOST_CACHED:
                self._packed.clear()
            state, name = opening(start, self._rules)
            self._packed[key] = self._batch.pack(position_of(state)), name
        return self._packed[key]

    def drawn_apart(self, rngs: Sequence[np.random.Generator]) -> tuple[Bytes, list[str]]:
        """A game from each generator: the one that a single environment would deal."""
        return self.given([random_start(self._pool, rng) for rng in rngs])

    def drawn(self, count: int, rng: np.random.Generator) -> tuple[Bytes, list[str]]:
        if self._pool is not None:
            return self.given(
                [self._pool[index] for index in rng.integers(len(self._pool), size=count).tolist()]
            )
        if len(self._seeds) < count or rng is not self._drawn_from:
            self._seeds = rng.integers(1, RANDOM_DEALS, max(count, _DEALS_AT_ONCE))
            self._ahead, self._drawn_from = self._batch.dealt(self._shuffled(self._seeds)), rng
        seeds, self._seeds = self._seeds[:count], self._seeds[count:]
        cards, self._ahead = self._ahead[:, :, :count], self._ahead[:, :, count:]
        return cards, [f"ms{seed}" for seed in seeds.tolist()]

    def _shuffled(self, seeds: NDArray[np.int64]) -> Bytes:
        """Microsoft's shuffle, as in ``Deal.numbered``, for every seed at once."""
        deck = np.frombuffer(pack(unshuffled(self._rules, microsoft=True)), np.uint8)
        decks, games = deck[:, None].repeat(len(seeds), axis=1), np.arange(len(seeds))
        states = seeds.astype(np.uint32)
        for here in range(len(deck) - 1, 0, -1):
            states = states * np.uint32(214013) + np.uint32(2531011)
            there = (states >> 16 & 0x7FFF) % (here + 1)
            decks[here], decks[there, games] = decks[there, games], decks[here].copy()
        return decks[::-1].T
