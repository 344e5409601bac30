"""Draws the deals on which the networks are trained."""

import random

from scorpion import Deal, GameState
from scorpion._engine._packing import FACE_UP_CODES, TURN_UP
from scorpion._engine._position import Position
from scorpion._play._position_base import position_of
from scorpion.solver._proofs._reachability import Reachability

TRAINING_DEALS = range(10**12, 10**13)  # No benchmark uses these deals.


def draw_deal(presets: dict[str, int], rng: random.Random) -> Position:
    """Return a deal with no knot. ``presets`` gives the weight with which each preset is drawn."""
    (preset,) = rng.choices(list(presets), list(presets.values()))
    while True:
        start = position_of(GameState.from_deal(Deal.numbered(rng.choice(TRAINING_DEALS), preset)))
        if not has_knot(start):
            return start


def has_knot(position: Position) -> bool:
    return Reachability(*position).is_lost()


def unseen_cards(position: Position) -> bytes:
    face_down = (b"".join(position.columns) + position.spare).translate(None, FACE_UP_CODES)
    return bytes(sorted(face_down.translate(TURN_UP)))
