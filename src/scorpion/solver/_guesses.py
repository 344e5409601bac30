"""Sample the hidden cards, solve the samples and cache the results.

A *guess* is one way that the hidden cards could lie: a whole position that fits a view. A *masked*
position is what the player sees, with a placeholder for each hidden card. A *line* is a list of
moves.
"""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._engine._packing import HIDDEN, TURN_DOWN
from .._engine._position import Position
from .._engine._symmetry import reverse_move
from .._play._position_base import position_of
from .._play._view import View, unseen_of
from .._values._moves import Move
from ._budget import Budget
from ._search._lines import line_after_reordering
from ._search._searcher import Searcher, SearchResult, Verdict

_POSITIONS_PER_SEARCH = 3000  # This is the allowance for one deck.
_COST_OF_REORDERING = 3  # Reordering a line takes about as long as searching this many positions.
_MAX_CACHED = 10_000  # This many results take about 10 MB.


def random_guesses(masked: Position, unseen: bytes, rng: random.Random) -> Iterator[Position]:
    """Yield guesses without end, each drawn uniformly from all that fit the masked position."""
    cards = list(unseen.translate(TURN_DOWN))
    while True:
        rng.shuffle(cards)
        yield with_hidden_cards(masked, bytes(cards))


def with_hidden_cards(masked: Position, cards: bytes) -> Position:
    """Return the position with these face-down cards for its hidden ones, column by column."""
    piles, used = [], 0
    for pile in (*masked.columns, masked.spare):
        hidden = pile.count(HIDDEN)
        piles.append(cards[used : used + hidden] + pile[hidden:])
        used += hidden
    return Position(masked.engine, tuple(piles[:-1]), piles[-1])


def only_guess(view: View) -> Position | None:
    """Return the whole position if no card is hidden or all hidden cards play alike, else None."""
    masked, unseen = position_of(view), unseen_of(view)
    # The lanes table gives one code to cards that are interchangeable for building.
    if len(set(unseen.translate(masked.engine.lanes))) > 1:
        return None
    return with_hidden_cards(masked, unseen.translate(TURN_DOWN))


def every_guess(masked: Position, unseen: bytes, most: int) -> list[Position] | None:
    """Return all the guesses, which are equally likely, or None if there are more than ``most``."""
    counts = Counter(unseen.translate(TURN_DOWN))
    if math.factorial(len(unseen)) > most * math.prod(map(math.factorial, counts.values())):
        return None
    orders = [b""]
    for _ in unseen:
        orders = [
            order + bytes([card])
            for order in orders
            for card in counts
            if order.count(card) < counts[card]
        ]
    return [with_hidden_cards(masked, order) for order in orders]


def until_a_card_shows(masked: Position, moves: Sequence[Move]) -> list[Move]:
    """Return the moves up to and including the first that turns up a card or deals the tail."""
    hidden = masked.face_down
    for count, move in enumerate(moves, 1):
        masked = masked.after(move)
        if move.target is None or masked.face_down < hidden:
            return list(moves[:count])
    return list(moves)


class Guess(NamedTuple):
    position: Position
    #: A winning line.
    line: list[Move]


def search_allowance(position: Position) -> int:
    """Return a number of positions that is enough to decide most guesses.

    With more decks, each position takes longer and there are more positions.
    """
    return _POSITIONS_PER_SEARCH * position.engine.rules.decks**2


class VerdictCache:
    """A cache of verdicts on guesses that lasts from call to call. Threads may share one."""

    def __init__(self) -> None:
        self._results: dict[Position, SearchResult] = {}

    def __getstate__(self) -> dict[str, object]:
        # Another thread may add a verdict while this one pickles the cache.
        return {"_results": self._results.copy()}

    def get(self, position: Position) -> SearchResult | None:
        return self._results.get(position)

    def keep(self, position: Position, result: SearchResult) -> SearchResult:
        """Cache the result unless its verdict is unknown, and return the result."""
        if len(self._results) >= _MAX_CACHED:
            self._results.clear()
        if result.verdict is not Verdict.UNKNOWN:
            self._results[position] = result
        return result


class BudgetedSearcher:
    """Runs all the searches of one call on one budget, and remembers what they have proved."""

    def __init__(self, budget: Budget, max_per_search: int | None = None) -> None:
        self.budget, self._max_per_search = budget, max_per_search
        self._searcher = Searcher()

    def decide(self, position: Position, most: int | None = None) -> SearchResult:
        if self.budget.is_spent:
            return SearchResult(Verdict.UNKNOWN, [])
        most = most or self._max_per_search or search_allowance(position)
        return self._searcher.decide(position, self.budget, most)

    def decide_after(self, guess: Guess, move: Move) -> SearchResult:
        """Return the verdict on the guess after a move, with a winning line if there is one."""
        if self.budget.deadline.has_passed:
            return SearchResult(Verdict.UNKNOWN, [])
        self.budget.count(_COST_OF_REORDERING)
        # A move that can be reversed keeps the win: move back, then follow the old line.
        if move != guess.line[0] and (back := reverse_move(guess.position, move)):
            return SearchResult(Verdict.WINNABLE, [back, *guess.line])
        # Reordering the line that is known saves most of the searching.
        rest = line_after_reordering(guess.position, guess.line, move)
        if rest is None:
            return self.decide(guess.position.after(move))
        return SearchResult(Verdict.WINNABLE, rest)
