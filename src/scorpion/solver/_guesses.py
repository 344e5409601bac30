"""Guesses at the hidden cards: drawing them, searching them and keeping the results."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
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


def random_guesses(masked: Position, unseen: bytes, rng: random.Random) -> Iterator[Position]:
    """Whole positions without end, each drawn evenly from all that fit the masked one."""
    cards = list(unseen.translate(TURN_DOWN))
    while True:
        rng.shuffle(cards)
        yield with_hidden_cards(masked, bytes(cards))


def with_hidden_cards(masked: Position, cards: bytes) -> Position:
    """The position with these face-down cards for its hidden ones, column by column."""
    piles, used = [], 0
    for pile in (*masked.columns, masked.spare):
        hidden = pile.count(HIDDEN)
        piles.append(cards[used : used + hidden] + pile[hidden:])
        used += hidden
    return Position(masked.engine, tuple(piles[:-1]), piles[-1])


def only_guess(view: View) -> Position | None:
    """The whole position, if the hidden cards all play alike or there are none."""
    masked, unseen = position_of(view), unseen_of(view)
    if len(set(unseen.translate(masked.engine.lanes))) > 1:
        return None
    return with_hidden_cards(masked, unseen.translate(TURN_DOWN))


def every_guess(masked: Position, unseen: bytes, most: int) -> list[Position] | None:
    """All the ways that the hidden cards could lie, which are equally likely; None if too many."""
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


_POSITIONS_A_SEARCH = 3000  # For one deck.
_COST_OF_REORDERING = 3  # About as long as searching this many positions takes.
_MOST_KEPT = 10_000  # About 10 MB.


class Guess(NamedTuple):
    position: Position
    #: It wins, unless the pool keeps guesses that are only not known to lose.
    line: list[Move]


class GuessPool:
    def __init__(self, keeps: Verdict = Verdict.WINNABLE) -> None:
        self._keeps = keeps
        self.guesses: list[Guess] = []

    def __len__(self) -> int:
        return len(self.guesses)

    def __iter__(self) -> Iterator[Guess]:
        return iter(self.guesses)

    def fill(
        self,
        drawn: Iterable[Position],
        decide: Callable[[Position], SearchResult],
        is_done: Callable[[], bool],
    ) -> Counter[Verdict]:
        """Add those of the guesses that are worth keeping, and count the verdicts of all tried."""
        verdicts: Counter[Verdict] = Counter()
        for position in drawn:
            if is_done():
                break
            verdict, line = decide(position)
            verdicts[verdict] += 1
            if verdict is self._keeps:
                self.guesses.append(Guess(position, line))
        return verdicts

    def carry_past(self, move: Move, findings: Iterable[SearchResult]) -> None:
        """Make the move in each guess, given what was found after it there."""
        self.guesses = [
            Guess(guess.position.after(move), line)
            for guess, (verdict, line) in zip(self.guesses, findings, strict=True)
            if verdict is self._keeps
        ]

    def narrow_to(self, masked: Position) -> None:
        """Drop the guesses that the cards now in sight rule out."""
        self.guesses = [guess for guess in self.guesses if guess.position.masked() == masked]


def search_allowance(position: Position) -> int:
    """Enough for most guesses. A position takes longer with more decks, and there are more."""
    return _POSITIONS_A_SEARCH * position.engine.rules.decks**2


class VerdictCache:
    """Verdicts on guesses, kept from one call to the next. Threads may share one."""

    def __init__(self) -> None:
        self._known: dict[Position, SearchResult] = {}

    def get(self, position: Position) -> SearchResult | None:
        return self._known.get(position)

    def keep(self, position: Position, finding: SearchResult) -> SearchResult:
        if len(self._known) >= _MOST_KEPT:
            self._known.clear()
        if finding.verdict is not Verdict.UNKNOWN:
            self._known[position] = finding
        return finding


class BudgetedSearcher:
    """The searches of one call: one budget, and one searcher that remembers what it has proved."""

    def __init__(self, budget: Budget, most_a_search: int | None = None) -> None:
        self.budget, self._most = budget, most_a_search
        self._searcher = Searcher()

    def decide(self, position: Position, most: int | None = None) -> SearchResult:
        if self.budget.is_spent:
            return SearchResult(Verdict.UNKNOWN, [])
        most = most or self._most or search_allowance(position)
        return self._searcher.decide(position, self.budget, most)

    def after(self, guess: Guess, move: Move) -> SearchResult:
        """The verdict after a move, with a line if there is one."""
        if self.budget.deadline.has_passed:
            return SearchResult(Verdict.UNKNOWN, [])
        self.budget.count(_COST_OF_REORDERING)
        if move != guess.line[0] and (back := reverse_move(guess.position, move)):
            return SearchResult(Verdict.WINNABLE, [back, *guess.line])
        return self.onward_after(guess, move)

    def onward_after(self, guess: Guess, move: Move) -> SearchResult:
        """As ``after``, but never by taking the move straight back, so the line can be followed."""
        # Reordering the line that is known saves most of the searching.
        rest = line_after_reordering(guess.position, guess.line, move)
        if rest is None:
            return self.decide(guess.position.after(move))
        return SearchResult(Verdict.WINNABLE, rest)
