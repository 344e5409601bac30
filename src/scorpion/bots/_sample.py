"""Guessing the hidden cards."""

from __future__ import annotations

import random

from .._play import (
    AnyPosition,
    GameState,
    as_view,
    position_of,
    state_of,
    unseen_of,
)
from .._values import require_rng
from ..solver._door import guesses


def sample(view: AnyPosition, rng: random.Random) -> GameState:
    """A position drawn evenly from all that fit the view. It depends on nothing else but ``rng``.

    >>> import random
    >>> view = GameState.from_deal(Deal.numbered(1)).view()
    >>> sample(view, random.Random(1)).view() == view
    True
    """
    view = as_view(view)
    require_rng(rng, "shuffle")
    return state_of(next(guesses(position_of(view), unseen_of(view), rng)))
