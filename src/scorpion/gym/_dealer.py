"""A supply of new games for a batch."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._engine import pack
from .._play import position_of
from .._values import Rules, unshuffled
from ._batched_games import BatchedGames, Bytes
from ._episodes import RANDOM_DEALS, Start, opening

_DEALS_AT_ONCE = 4096
_MOST_CACHED = 200_000


class Dealer:
    def __init__(self, batch: BatchedGames, rules: Rules, pool: Sequence[Start] | None) -> None:
        self._batch, self._rules, self._pool = batch, rules, pool
        self._packed = functools.lru_cache(_MOST_CACHED)(self._pack)
        self.forget()

    def forget(self) -> None:
        """Drop the deals that were drawn ahead, so that a new seed takes effect."""
        self._seeds: NDArray[np.int64] = np.zeros(0, np.int64)

    def given(self, starts: Sequence[Start]) -> tuple[Bytes, list[str]]:
        """The games' cards, and their deals' names."""
        games = [self._packed(start, getattr(start, "number", None)) for start in starts]
        return np.stack([cards for cards, _ in games], axis=2), [name for _, name in games]

    def _pack(self, start: Start, _number: object) -> tuple[Bytes, str]:
        # The number is part of the cache's key, as equal deals may have different ones.
        state, name = opening(start, self._rules)
        return self._batch.pack(position_of(state)), name

    def drawn(self, count: int, rng: np.random.Generator) -> tuple[Bytes, list[str]]:
        if self._pool is not None:
            return self.given(
                [self._pool[index] for index in rng.integers(len(self._pool), size=count).tolist()]
            )
        if len(self._seeds) < count:
            self._seeds = rng.integers(1, RANDOM_DEALS, max(count, _DEALS_AT_ONCE))
            self._ahead = self._batch.dealt(self._shuffled(self._seeds))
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
