"""Scorpion-v1, one game at a time, on the engine."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._play import GameState, Status, View, position_of
from .._values import SCORPION, Deal, Move, Rules, as_rules
from ._arguments import CIRCLE_MEMORY, checked_options, checked_pool, opening, random_start
from ._base import RENDER_MODES, PlainSpec, checked_render_mode, is_score_reward, rendered
from ._encoding import Offer, compact_for


class ScorpionEnvV1(PlainSpec, gymnasium.Env[Any, "int | np.integer[Any]"]):
    """``Scorpion-v1``: one game an episode, with actions and an observation that follow the cards.

    >>> from scorpion.gym import ScorpionEnvV1
    >>> env = ScorpionEnvV1(deals=[5])
    >>> observation, info = env.reset()
    >>> [env.view.describe(env.to_move(action)) for action in info["action_mask"].nonzero()[0]]
    ['deal the tail', 'J♣ on Q♣', '5♥ on 6♥', '9♥ on 10♥']

    :param deals: the deals to draw from: numbers, ``Deal`` objects or positions. By default, any.
    :param reward: ``"win"`` for 1 on winning, or ``"score"`` for the change in score.
    :param idle_moves: let the mask offer idle moves too.
    :param features: observe a dict of the ``cards`` and each action's ``features``.
    :param render_mode: ``"ansi"``, ``"rgb_array"`` or ``None``.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = SCORPION,
        *,
        deals: Iterable[int | str | Deal | GameState] | None = None,
        reward: str = "win",
        idle_moves: bool = False,
        features: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._rules = as_rules(rules)
        self._pool = checked_pool(deals, self._rules)
        self._rewards_score = is_score_reward(reward)
        self._idle_moves, self._with_features = idle_moves, features
        self._compact = compact_for(self._rules)
        self._state: GameState | None = None
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(self._compact.action_count)
        self.observation_space = self._compact.observation_space(features)

    @property
    def view(self) -> View:
        """What the player sees now, for a bot or a picture."""
        return self._started().view()

    @property
    def deal(self) -> str:
        """The deal's number as text, if it has one. It gives away the hidden cards."""
        self._started()
        return self._name

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Deal a game.

        :param options: ``{"deal": start}``, with a number, a ``Deal`` or a ``GameState``.
        """
        super().reset(seed=seed)
        start = checked_options(options, "deal").get("deal")
        if start is None:
            start = random_start(self._pool, self.np_random)
        state, self._name = opening(start, self._rules)
        self._recent: deque[GameState] = deque(maxlen=CIRCLE_MEMORY)
        self._enter(state)
        return self._observation(), self._info(illegal=False)

    def step(self, action: int | np.integer[Any]) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Make a move. An action outside the mask changes nothing, as ``info["illegal"]`` says."""
        state, reward = self._started(), 0.0
        move = self._offer.get(action)
        if move is not None:
            after = state.apply(move)
            self._enter(after)
            reward = (
                after.score - state.score if self._rewards_score else after.status is Status.WON
            )
        info = self._info(illegal=move is None)
        is_over = not self._offer.moves
        return self._observation(), float(reward), is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """A fresh array that is true for each action on offer, as sb3-contrib expects."""
        return self._on_offer().mask()

    def to_action(self, move: Move) -> int:
        """The action that makes the move now.

        :raises InvalidValueError: if the mask does not offer it.
        """
        return self._on_offer().to_action(move)

    def to_move(self, action: int | np.integer[Any]) -> Move:
        """The move that the action makes now.

        :raises InvalidValueError: if the mask does not offer it.
        """
        return self._on_offer().to_move(action)

    def render(self) -> Any:
        """The table as text or as pixels, according to the render mode."""
        return rendered(self.view, self.render_mode) if self.render_mode else None

    def _on_offer(self) -> Offer:
        self._started()
        return self._offer

    def _started(self) -> GameState:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._state

    def _enter(self, state: GameState) -> None:
        self._state = state
        self._has_circled = self._recent.count(state) >= 2
        self._recent.append(state)
        self._cards, offer = self._compact.read(state.view(), self._idle_moves)
        self._offer: Offer = offer.withdrawn() if self._has_circled else offer

    def _observation(self) -> Any:
        if not self._with_features:
            return self._cards.copy()
        return {
            "cards": self._cards.copy(),
            "features": self._compact.feature_table(self.view, self._offer),
        }

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        state = self._started()
        return {
            "action_mask": self.action_masks().view(np.int8),
            "illegal": illegal,
            "score": state.score,
            "is_success": position_of(state).is_won,
            "circled": self._has_circled,
        }
