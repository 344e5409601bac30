"""Guessing the hidden cards."""

from __future__ import annotations

import random
from collections.abc import Iterator

from .._packing import HIDDEN, TURN_DOWN
from .._state import GameState, make_state, require_view
from .._view import View


def sample(view: View, rng: random.Random) -> GameState:
    """A position drawn evenly from all that fit the view. It depends on nothing else but ``rng``.

    >>> import random
    >>> view = GameState.from_deal(Deal.numbered(1)).view()
    >>> sample(view, random.Random(1)).view() == view
    True
    """
    require_view(view)
    return next(samples(view, rng))


def samples(view: View, rng: random.Random) -> Iterator[GameState]:
    unseen = list(view._packed_unseen().translate(TURN_DOWN))
    piles = [(pile.count(HIDDEN), pile) for pile in (*view._columns, view._spare)]
    while True:
        rng.shuffle(unseen)
        cards, used, filled = bytes(unseen), 0, []
        for hidden, pile in piles:
            filled.append(cards[used : used + hidden] + pile[hidden:])
            used += hidden
        yield make_state(view._engine, tuple(filled[:-1]), filled[-1])
