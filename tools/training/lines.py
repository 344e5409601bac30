"""Tune the weights of the line search. Run: nox -s train -- lines KIND [DEALS] [SEED]

Each deal is played twice: with a random change to the weights, and with its opposite. The weights
then move a little towards the change that did better. The tuner starts from the weights in the
source, and prints new ones to paste there. To save time, the games try no guesses.
"""

import random
import sys
from collections.abc import Sequence

from scorpion import Deal
from scorpion._engine._position import Position, lay_out
from scorpion.bots._players._line_search import best_lines
from scorpion.bots._players._line_weights import WEIGHTS, Weights
from scorpion.solver._budget import Budget

from .deals import TRAINING_DEALS, unseen_cards

PRESETS = {
    "any-card": ["wasp-face-down"],
    "free-cells": ["scorpion-head", "scorpion-head", "how-they-run"],
    "twins": ["scorpion-tail", "two-suits", "farmers-wife"],
}
# A count that is often large gets a small change.
SMALL_CHANGES = {
    "placed": 50,
    "lower_card_of_suit_beneath": 12,
    "hidden_cards_squared": 25,
    "face_up_over_hidden": 10,
    "build_now": 50,
    "build_in_chain": 25,
    "chain_wants_unseen_card": 50,
    "crowded_chain_wants_unseen_card": 50,
}
USUAL_CHANGE, SHARE_OF_A_LARGE_WEIGHT = 110, 0.15
LEARNING_RATE, EXPANSIONS = 0.04, 50


def reward(position: Position, weights: Weights) -> float:
    """Play a game. A loss earns a little for the cards that it turned up."""
    hidden = len(unseen_cards(position))
    while not position.is_won:
        unseen = unseen_cards(position)
        lines = best_lines(position.masked(), unseen, weights, EXPANSIONS, Budget(sys.maxsize))
        if not lines:
            return 0.4 * (1 - len(unseen) / hidden)
        for move in lines[0].moves:
            position = position.after(move)
    return 1.0


def changed(weights: Sequence[float], change: Sequence[float], share: float) -> list[float]:
    return [weight + share * step for weight, step in zip(weights, change, strict=True)]


def tune(kind: str, deals: int, seed: int) -> Weights:
    rng, weights = random.Random(seed), list(WEIGHTS[kind])
    sizes = [
        max(SMALL_CHANGES.get(name, USUAL_CHANGE), SHARE_OF_A_LARGE_WEIGHT * abs(weight))
        for name, weight in WEIGHTS[kind]._asdict().items()
    ]
    for done in range(deals):
        start = lay_out(Deal.numbered(rng.choice(TRAINING_DEALS), rng.choice(PRESETS[kind])))
        change = [rng.choice((-size, size)) for size in sizes]
        with_it, against_it = (
            reward(start, Weights(*map(round, changed(weights, change, sign)))) for sign in (1, -1)
        )
        rate = LEARNING_RATE * (1 - done / deals)
        weights = changed(weights, change, rate * (with_it - against_it))
    return Weights(*map(round, weights))


def main(kind: str, deals: str = "20000", seed: str = "1") -> None:
    print(tune(kind, int(deals), int(seed)))


if __name__ == "__main__":
    main(*sys.argv[1:])
