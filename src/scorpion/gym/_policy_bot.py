"""This module lets a policy that was trained in the environment play as a bot."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._play._position_base import position_of
from .._play._view import View
from .._values._checks import flag, quoted
from .._values._moves import Move
from ..bots._players._simple import require_view
from ._encoding import encoding_for
from ._observe import observe
from ._repetition import RecentPositions


class PolicyBot:
    """A :class:`~scorpion.bots.Bot` that makes the moves that a policy makes in ``Scorpion-v1``.

    It gives up where an episode would end by going round in circles. It remembers its positions,
    so give the arena ``functools.partial(PolicyBot, policy)``, which makes a bot for each game.

    >>> from scorpion.gym import PolicyBot
    >>> bot = PolicyBot(lambda observation, mask: mask.argmax())
    >>> print(bot.choose(Game(5).view()))
    tail

    :param policy: a function that takes an observation and a ``bool`` mask, and returns an action
        that the mask offers.
    :param features: whether the policy's environment had ``features=True``.
    :param idle_moves: whether it had ``idle_moves=True``.
    """

    def __init__(
        self,
        policy: Callable[[Any, NDArray[np.bool_]], SupportsIndex],
        *,
        features: bool = False,
        idle_moves: bool = False,
    ) -> None:
        if not callable(policy):
            raise TypeError(f"expected a function policy(observation, mask), not {quoted(policy)}")
        self._policy = policy
        self._features = flag(features, "features")
        self._idle_moves = flag(idle_moves, "idle_moves")
        self._recent = RecentPositions()

    def choose(self, view: View) -> Move | None:
        """Return the policy's move, or ``None`` if the episode would have ended.

        :param view: what the player sees.
        :raises InvalidValueError: if the mask does not offer the policy's action.
        """
        require_view(view)
        position, encoding = position_of(view), encoding_for(view.rules)
        offered = encoding.offered_moves(position, encoding.slots(position), self._idle_moves)
        if self._recent.has_circled_to(position) or not offered.by_action:
            return None
        observation = observe(view, features=self._features, idle_moves=self._idle_moves)
        return offered.to_move(self._policy(observation, offered.mask().view(np.bool_)))
