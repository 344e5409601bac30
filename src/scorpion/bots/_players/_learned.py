"""The bot that plays by a trained network, with no search."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from ..._engine._position import Position
from ..._engine._symmetry import distinct_moves
from ..._play._position_base import position_of
from ..._play._view import View, unseen_of
from ..._values._moves import TAIL_MOVE, Move
from .._features._builder import FeatureBuilder
from .._features._knot_risks import KnotRisks
from .._features._row import Features
from ._network import network_for
from ._simple import SeenPositions, best_first, require_view, seeded_rng

_SHORTLIST_SIZE = 8


class LearnedBot:
    """Plays the move that the network likes best. The seed breaks ties in making a shortlist."""

    def __init__(self, *, seed: int = 0) -> None:
        self._rng = seeded_rng(seed)
        self._memory = SeenPositions()
        self._knot_risks = KnotRisks(b"")

    def choose(self, view: View) -> Move | None:
        require_view(view)
        position, unseen = position_of(view), unseen_of(view)
        if position.engine.builds_are_final:
            moves = view.legal_moves()
            if len(moves) == 1:
                return moves[0]
            if unseen != self._knot_risks.unseen:
                self._knot_risks = KnotRisks(unseen)
            return next(iter(win_estimates(position, self._knot_risks)), None)
        shortlisted = shortlist(position, self._memory.unvisited_moves(position), self._rng)
        return next(iter(move_probabilities(position, unseen, shortlisted)), None)


def shortlist(
    position: Position, moves: list[Move], rng: random.Random, size: int = _SHORTLIST_SIZE
) -> list[Move]:
    """Return the moves worth scoring. Wasp can offer a hundred, and nearly all are pointless."""
    moves = distinct_moves(position, moves)
    if len(moves) <= size:
        return moves
    best = best_first(position, moves, rng)[:size]
    return [move for move in moves if move in best or move is TAIL_MOVE]


def candidates(position: Position, knot_risks: KnotRisks) -> dict[Move, Features]:
    """Return the moves worth scoring, with their features. Builds must be final.

    Sliding a whole column is a candidate only if it makes the tail less risky, so slides never go
    round in circles.
    """
    builder = FeatureBuilder(position, knot_risks)

    def is_candidate(move: Move) -> bool:
        if not position.is_idle(move):
            return True
        return knot_risks.risks(position, move, position.after(move)).tail_gain > 0

    moves = filter(is_candidate, distinct_moves(position, position.legal_moves()))
    return {move: builder.row(move) for move in moves}


class WinEstimate(NamedTuple):
    #: The share of the guesses with no knot that have none after a move either.
    kept: float
    #: The network's estimate of the chance of a win, if the move makes no knot.
    chance_if_kept: float

    @property
    def chance(self) -> float:
        return self.kept * self.chance_if_kept


def win_estimates(position: Position, knot_risks: KnotRisks) -> dict[Move, WinEstimate]:
    """Return the network's estimate for each candidate move, best first. Builds must be final."""
    network = network_for(position.engine)
    found = {
        move: WinEstimate(1 - row.risk / 100, (1 + math.tanh(network.score(row) / 2)) / 2)
        for move, row in candidates(position, knot_risks).items()
    }
    return dict(sorted(found.items(), key=lambda item: -item[1].chance))


def move_probabilities(
    position: Position, unseen: bytes, moves: Sequence[Move]
) -> dict[Move, float]:
    """Return the network's probability for each move, highest first.

    The function is for rules under which moves can be taken back.
    """
    if len(moves) < 2:
        return dict.fromkeys(moves, 1.0)
    network, builder = network_for(position.engine), FeatureBuilder(position, KnotRisks(unseen))
    scores = {move: network.score(builder.row(move)) for move in moves}
    ranked = sorted(moves, key=scores.__getitem__, reverse=True)
    weights = [math.exp(scores[move] - scores[ranked[0]]) for move in ranked]
    total = sum(weights)
    return {move: weight / total for move, weight in zip(ranked, weights, strict=True)}
