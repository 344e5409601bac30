"""This module deals the new games of a batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._engine._packing import pack
from .._play._position_base import position_of
from .._values._deal import unshuffled_deck
from .._values._rules import Rules
from ._batched_games import BatchedGames, Bytes
from ._starts import RANDOM_DEAL_LIMIT, Start, new_game, random_start

_DEALS_AT_ONCE = 4096
_MOST_CACHED = 200_000


class PackedGame(NamedTuple):
    cards: Bytes
    deal_number: str


class DealtGames(NamedTuple):
    #: The last axis has an entry for each game, as ``BatchedGames.place`` expects.
    cards: Bytes
    deal_numbers: list[str]


class Dealer:
    """Deals games in the batch's format, from given starts or at random."""

    def __init__(self, batch: BatchedGames, rules: Rules, pool: Sequence[Start] | None) -> None:
        self._batch = batch
        self._rules = rules
        self._pool = pool
        # The key includes the start's number, because equal deals may have different numbers.
        self._cache: dict[tuple[Start, object], PackedGame] = {}
        # Random deals are shuffled in advance, because shuffling many at once is faster.
        self._seeds: NDArray[np.int64] = np.zeros(0, np.int64)
        self._seeds_rng: np.random.Generator | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_cache": {}}

    def deal_starts(self, starts: Sequence[Start]) -> DealtGames:
        """Deal one game for each start."""
        games = [self._pack(start) for start in starts]
        cards = np.stack([game.cards for game in games], axis=2)
        return DealtGames(cards, [game.deal_number for game in games])

    def _pack(self, start: Start) -> PackedGame:
        key = start, getattr(start, "number", None)
        if key not in self._cache:
            if len(self._cache) == _MOST_CACHED:
                self._cache.clear()
            game = new_game(start, self._rules)
            cards = self._batch.pack(position_of(game.state))
            self._cache[key] = PackedGame(cards, game.deal_number)
        return self._cache[key]

    def deal_from_each(self, rngs: Sequence[np.random.Generator]) -> DealtGames:
        """Deal the game that a single environment would draw from each generator."""
        return self.deal_starts([random_start(self._pool, rng) for rng in rngs])

    def deal_random(self, count: int, rng: np.random.Generator) -> DealtGames:
        """Deal ``count`` random games, all drawn from one generator."""
        if self._pool is not None:
            indexes = rng.integers(len(self._pool), size=count).tolist()
            return self.deal_starts([self._pool[index] for index in indexes])
        if len(self._seeds) < count or rng is not self._seeds_rng:
            self._seeds = rng.integers(1, RANDOM_DEAL_LIMIT, max(count, _DEALS_AT_ONCE))
            self._seeds_rng = rng
            self._prepared = self._batch.lay_out(self._shuffled(self._seeds))
        seeds, self._seeds = self._seeds[:count], self._seeds[count:]
        cards, self._prepared = self._prepared[:, :, :count], self._prepared[:, :, count:]
        return DealtGames(cards, [f"ms{seed}" for seed in seeds.tolist()])

    def _shuffled(self, seeds: NDArray[np.int64]) -> Bytes:
        """Shuffle a deck for every seed at once, as ``Deal.numbered`` does for an ``ms`` number."""
        deck = np.frombuffer(pack(unshuffled_deck(self._rules, microsoft=True)), np.uint8)
        decks, games = deck[:, None].repeat(len(seeds), axis=1), np.arange(len(seeds))
        states = seeds.astype(np.uint32)
        for here in range(len(deck) - 1, 0, -1):
            states = states * np.uint32(214013) + np.uint32(2531011)
            there = (states >> 16 & 0x7FFF) % (here + 1)
            decks[here], decks[there, games] = decks[there, games], decks[here].copy()
        return decks[::-1].T
