"""Draws a random arrangement of the hidden cards."""

from __future__ import annotations

import random

from .._play._position_base import position_of
from .._play._state import AnyPosition, GameState, as_view, state_of
from .._play._view import unseen_of
from .._values._checks import require_rng
from ..solver._guesses import random_guesses


def sample(view: AnyPosition, rng: random.Random) -> GameState:
    """Return a position drawn uniformly from all the positions that fit the view.

    The result depends only on the view and ``rng``, never on the real hidden cards.

    >>> import random
    >>> view = Game(1).view()
    >>> sample(view, random.Random(1)).view() == view
    True

    :param view: a view, or anything else that has a position. Only what the player sees is used.
    :param rng: the random number generator that shuffles the hidden cards.
    :raises TypeError: if ``view`` has no position, or ``rng`` is not a random number generator.
    """
    view = as_view(view)
    require_rng(rng, "shuffle")
    return state_of(next(random_guesses(position_of(view), unseen_of(view), rng)))
