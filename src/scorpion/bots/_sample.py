"""Guessing the hidden cards."""

from __future__ import annotations

import random

from .._play._position_base import position_of
from .._play._state import AnyPosition, GameState, as_view, state_of
from .._play._view import unseen_of
from .._values._checks import require_rng
from ..solver._guesses import random_guesses


def sample(view: AnyPosition, rng: random.Random) -> GameState:
    """A position drawn evenly from all that fit the view. It depends on nothing else but ``rng``.

    >>> import random
    >>> view = GameState.from_deal(Deal.numbered(1)).view()
    >>> sample(view, random.Random(1)).view() == view
    True
    """
    view = as_view(view)
    require_rng(rng, "shuffle")
    return state_of(next(random_guesses(position_of(view), unseen_of(view), rng)))
