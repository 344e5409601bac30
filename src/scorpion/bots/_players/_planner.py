"""Chooses a whole line of play by its score, and by the guesses that it is proved to lose."""

from __future__ import annotations

import itertools
import random
from collections import Counter
from typing import NamedTuple

from ..._engine._position import Position
from ..._values._moves import Move
from ...solver._budget import Budget
from ...solver._guesses import BudgetedSearcher, random_guesses, until_a_card_shows
from ...solver._search._reversible import is_quickly_proved_lost
from ._line_search import Line, best_lines, shows_a_card
from ._line_weights import WEIGHTS, kind_of


class _Effort(NamedTuple):
    expansions: int
    #: The most lines that are tried on the guesses.
    lines: int
    guesses_per_sample: float


_EFFORTS = {
    "any-card": _Effort(expansions=100, lines=150, guesses_per_sample=0.75),
    "free-cells": _Effort(expansions=200, lines=200, guesses_per_sample=0.75),
    "twins": _Effort(expansions=200, lines=400, guesses_per_sample=2),
}
_GUESSES_TO_SOLVE = 4
_COST_OF_LOSING = 20_000  # A line that loses every guess gives up this much of its score.


def planned_line(
    position: Position, unseen: bytes, samples: int, rng: random.Random, budget: Budget
) -> tuple[Move, ...]:
    """Return the moves to make until the next card turns up, or none if nothing helps."""
    kind = kind_of(position.engine)
    effort = _EFFORTS[kind]
    with budget.share(1 / 2):
        lines = best_lines(position, unseen, WEIGHTS[kind], effort.expansions, budget)
    has_found_none = unseen and not (lines and shows_a_card(lines[0].columns))
    if has_found_none and (moves := _start_of_a_win(position, unseen, rng, budget)):
        return moves
    if len(lines) < 2 or not unseen:
        return lines[0].moves if lines else ()
    count = max(1, int(samples * effort.guesses_per_sample))
    drawn = Counter(itertools.islice(random_guesses(position, unseen, rng), count))
    guesses = {
        guess: copies
        for guess, copies in drawn.items()
        if not (budget.is_spent or is_quickly_proved_lost(guess, budget))
    }
    return _safest(lines[: effort.lines], guesses, budget).moves


def _start_of_a_win(
    position: Position, unseen: bytes, rng: random.Random, budget: Budget
) -> tuple[Move, ...]:
    """Solve a guess, and return its win up to the first new card. This finds longer lines."""
    searcher = BudgetedSearcher(budget)
    for guess in itertools.islice(random_guesses(position, unseen, rng), _GUESSES_TO_SOLVE):
        if line := searcher.decide(guess).line:
            return tuple(until_a_card_shows(position, line))
    return ()


def _safest(lines: list[Line], guesses: dict[Position, int], budget: Budget) -> Line:
    """Return the line that scores most after paying for the guesses that it loses."""
    best, best_score = lines[0], lines[0].score - _COST_OF_LOSING
    total = sum(guesses.values())
    losses: Counter[Position] = Counter()
    for line in lines:
        score = line.score
        # A guess that other lines have lost is the most likely to rule this line out.
        for guess in sorted(guesses, key=losses.__getitem__, reverse=True):
            if score <= best_score:
                break
            if budget.is_spent:
                return best
            if is_quickly_proved_lost(_after(guess, line), budget):
                losses[guess] += 1
                score -= _COST_OF_LOSING * guesses[guess] // total
        if score > best_score:
            best, best_score = line, score
    return best


def _after(guess: Position, line: Line) -> Position:
    engine, columns, spare = guess
    for move in line.moves:
        columns, spare = engine.play(columns, spare, move)
    return Position(engine, columns, spare)
