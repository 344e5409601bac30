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
from ._simple import SeenPositions, best_first, require_view, seeded

_SHORTLIST = 8


class LearnedBot:
    """Plays the move that the network likes best. The seed breaks ties in making a shortlist."""

    def __init__(self, *, seed: int = 0) -> None:
        self._rng = seeded(seed)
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
        shortlisted = shortlist(position, self._memory.fresh_moves(position), self._rng)
        return next(iter(preferences(position, unseen, shortlisted)), None)


def shortlist(
    position: Position, moves: list[Move], rng: random.Random, most: int = _SHORTLIST
) -> list[Move]:
    """The moves worth describing. Wasp can offer a hundred, nearly all pointless."""
    moves = distinct_moves(position, moves)
    if len(moves) <= most:
        return moves
    best = best_first(position, moves, rng)[:most]
    return [move for move in moves if move in best or move is TAIL_MOVE]


def candidates(position: Position, knot_risks: KnotRisks) -> dict[Move, Features]:
    """Where builds are final: the moves worth weighing, with their features.

    A slide is one only if it leaves the tail less to spoil, so slides never go round in circles.
    """
    row_maker = FeatureBuilder(position, knot_risks)

    def is_worth_weighing(move: Move) -> bool:
        if not position.is_idle(move):
            return True
        return knot_risks.risks(position, move, position.after(move)).tail_gain > 0

    moves = filter(is_worth_weighing, distinct_moves(position, position.legal_moves()))
    return {move: row_maker.row(move) for move in moves}


class WinEstimate(NamedTuple):
    #: The share of the guesses with no knot that have none after a move either.
    kept: float
    #: The network's chance of a win, if it does tie none.
    promise: float

    @property
    def chance(self) -> float:
        return self.kept * self.promise


def win_estimates(position: Position, knot_risks: KnotRisks) -> dict[Move, WinEstimate]:
    """Where builds are final: what the network expects of each move worth weighing, best first."""
    network = network_for(position.engine)
    found = {
        move: WinEstimate(1 - row.risk / 100, (1 + math.tanh(network.score(row) / 2)) / 2)
        for move, row in candidates(position, knot_risks).items()
    }
    return dict(sorted(found.items(), key=lambda item: -item[1].chance))


def preferences(position: Position, unseen: bytes, moves: Sequence[Move]) -> dict[Move, float]:
    """Where moves can be taken back: the network's probability for each, likeliest first."""
    if len(moves) < 2:
        return dict.fromkeys(moves, 1.0)
    network, row_maker = network_for(position.engine), FeatureBuilder(position, KnotRisks(unseen))
    scores = {move: network.score(row_maker.row(move)) for move in moves}
    ranked = sorted(moves, key=scores.__getitem__, reverse=True)
    weights = [math.exp(scores[move] - scores[ranked[0]]) for move in ranked]
    total = sum(weights)
    return {move: weight / total for move, weight in zip(ranked, weights, strict=True)}
