"""This module has the environment that plays one game at a time."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from .._engine._engine import POINTS_PER_RUN
from .._engine._position import Position
from .._play._game import Game
from .._play._position_base import as_move, cleared_of, position_of
from .._play._state import GameState, state_of
from .._play._view import View
from .._values._checks import flag
from .._values._deal import Deal
from .._values._moves import Move
from .._values._rules import SCORPION, Rules, as_rules
from ._arguments import (
    checked_options,
    checked_pool,
    checked_render_mode,
    is_score_reward,
    make_serializable,
)
from ._encoding import encoding_for
from ._rendering import RENDER_MODES, rendered
from ._repetition import RecentPositions
from ._starts import new_game, random_start


class ScorpionEnvV1(gymnasium.Env[Any, "int | np.integer[Any]"]):
    """The ``Scorpion-v1`` environment, in which each episode is one game.

    Its observations, masks and ``info`` hold only what a player sees.

    >>> from scorpion.gym import ScorpionEnvV1
    >>> env = ScorpionEnvV1(deals=[5])
    >>> observation, info = env.reset()
    >>> [env.view.describe(env.to_move(action)) for action in info["action_mask"].nonzero()[0]]
    ['deal the tail', 'J♣ on Q♣', '5♥ on 6♥', '9♥ on 10♥']

    :param rules: the rules to play, or their text.
    :param deals: the deal numbers, ``Deal`` objects or ``GameState`` objects that each reset draws
        from. By default, each reset shuffles a new deal.
    :param reward: ``"win"`` gives 1 for winning, and ``"score"`` gives the change in score.
    :param idle_moves: whether the mask also offers :term:`idle` moves.
    :param features: whether an observation is a dict of the ``cards`` and the ``features`` of each
        action. By default, an observation is the table of cards alone.
    :param render_mode: ``"ansi"``, ``"rgb_array"`` or ``None``.
    :raises InvalidValueError: if ``deals`` is empty or has a deal with other rules, or if
        ``reward`` or ``render_mode`` is unknown.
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
        self._idle_moves = flag(idle_moves, "idle_moves")
        self._with_features = flag(features, "features")
        self._encoding = encoding_for(self._rules)
        self._can_repeat = self._encoding.can_repeat(idle_moves)
        self._has_circled = False
        self._spec: EnvSpec | None = None
        self._position: Position | None = None
        self._recent = RecentPositions()
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(self._encoding.action_count)
        self.observation_space = self._encoding.observation_space(features)

    @property
    def spec(self) -> EnvSpec | None:
        """Gymnasium's record of how to make this environment again."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        make_serializable(spec, self._pool)
        self._spec = spec

    @property
    def view(self) -> View:
        """The position as the player sees it, which a bot or a renderer can take.

        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        return state_of(self._require_reset()).view()

    @property
    def game(self) -> Game:
        """A copy of the episode so far, to save, review or animate. It has the hidden cards.

        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        game = Game(self.deal or self._start, self._rules)
        for move in self._moves:
            game.play(move)
        return game

    @property
    def deal(self) -> str:
        """The deal's number as text, or an empty string if the game has no number.

        The number gives away the hidden cards.

        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        self._require_reset()
        return self._deal_number

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a new game.

        :param seed: the seed for the random choice of this deal and the following deals.
        :param options: ``{"deal": start}`` chooses the game. ``start`` is a deal number, a ``Deal``
            or a ``GameState``.
        :returns: the first observation and ``info``.
        :raises InvalidValueError: if an option is unknown, or if the deal is invalid or has other
            rules.
        """
        super().reset(seed=seed)
        start = checked_options(options, "deal").get("deal")
        if start is None:
            start = random_start(self._pool, self.np_random)
        game = new_game(start, self._rules)
        self._start, self._deal_number = game.state, game.deal_number
        self._moves: list[Move] = []
        self._recent = RecentPositions()
        self._set_position(position_of(game.state))
        return self._observation(), self._info(illegal=False)

    def step(self, action: int | np.integer[Any]) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Make the move that the action stands for.

        :param action: an action from the action space. If the mask does not offer the action,
            nothing changes and ``info["illegal"]`` is true.
        :returns: the observation, the reward, ``terminated``, ``truncated`` and ``info``. Only the
            time limit that ``gymnasium.make`` adds can make ``truncated`` true.
        :raises InvalidValueError: if the action is outside the action space.
        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        position = self._require_reset()
        move = self._offered.get(action)
        reward = 0.0
        if move is not None:
            score_before = self._score
            self._moves.append(move)
            self._set_position(position.after(move))
            reward = float(self._score - score_before if self._rewards_score else self._is_won)
        terminated = not self._offered.by_action
        return self._observation(), reward, terminated, False, self._info(illegal=move is None)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return a new array that is true for each offered action, as sb3-contrib expects.

        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        self._require_reset()
        return self._offered.mask().view(np.bool_)

    def to_action(self, move: Move | str) -> int:
        """Return the action that makes a move in the current position.

        >>> from scorpion.gym import ScorpionEnvV1
        >>> env = ScorpionEnvV1(deals=[5])
        >>> observation, info = env.reset()
        >>> env.to_action("9h"), env.to_action("tail")
        (33, 0)

        :param move: a ``Move``, or text that :meth:`~scorpion.View.parse_move` reads.
        :raises InvalidValueError: if the mask does not offer the move.
        :raises NotationError: if the text is not a move.
        :raises IllegalMoveError: if the text names an illegal move.
        :raises AmbiguousMoveError: if the text could mean several moves.
        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        position = self._require_reset()
        if not isinstance(move, Move):  # Only text needs the view, which takes time to build.
            move = as_move(self.view, move)
        return self._offered.to_action(move, position)

    def to_move(self, action: int | np.integer[Any]) -> Move:
        """Return the move that an action makes in the current position.

        :param action: an action that the mask offers.
        :raises InvalidValueError: if the mask does not offer the action.
        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        self._require_reset()
        return self._offered.to_move(action)

    def render(self) -> Any:
        """Draw the table as the player sees it.

        :returns: text in the ``"ansi"`` mode, an array of pixels in the ``"rgb_array"`` mode, and
            ``None`` if there is no render mode.
        :raises gymnasium.error.ResetNeeded: before the first reset, if there is a render mode.
        """
        return rendered(self.view, self.render_mode) if self.render_mode else None

    def _require_reset(self) -> Position:
        """Return the current position, which exists only after a reset."""
        if self._position is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._position

    def _set_position(self, position: Position) -> None:
        """Go to a position, and work out everything that a step reports about it."""
        self._position = position
        self._score: int = POINTS_PER_RUN * position.finished_runs
        self._is_won: bool = position.is_won
        if self._can_repeat:
            self._has_circled = self._recent.has_circled_to(position)
        self._slots = self._encoding.slots(position)
        if self._has_circled:
            self._offered = self._encoding.no_moves()
        else:
            self._offered = self._encoding.offered_moves(position, self._slots, self._idle_moves)

    def _observation(self) -> Any:
        position = self._require_reset()
        # Cards leave the table only in finished runs, which always score.
        cleared = cleared_of(state_of(position)) if self._score else b""
        cards = self._encoding.card_table(self._slots, len(position.tail), cleared)
        if not self._with_features:
            return cards
        return {"cards": cards, "features": self._encoding.feature_table(self.view, self._offered)}

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        return {
            "action_mask": self._offered.mask(),
            "illegal": illegal,
            "score": self._score,
            "is_success": self._is_won,
            "circled": self._has_circled,
        }
