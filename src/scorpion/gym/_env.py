"""Scorpion-v0, whose actions and observations follow the places on the table."""

from __future__ import annotations

import random
import struct
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._engine import DOWN, PACKED_DECK, POINTS_PER_RUN
from .._play import GameState, View, cleared_of, position_of, require_move
from .._values import (
    DECK_SIZE,
    SCORPION,
    Deal,
    InvalidValueError,
    Move,
    Reason,
    Rules,
    as_rules,
    route_of,
    whole_number,
)
from ..solver import winnable_deal
from ._actions import Actions
from ._base import RENDER_MODES, PlainSpec, checked_render_mode, is_score_reward, rendered
from ._episodes import checked_options

_UNSEEN = DECK_SIZE + 1
# Every face-down card looks the same.
_OBSERVED = bytes(_UNSEEN if code & DOWN else PACKED_DECK.find(code) + 1 for code in range(256))


class ScorpionEnv(PlainSpec, gymnasium.Env[NDArray[np.int8], "int | np.integer[Any]"]):
    """``Scorpion-v0``: one game an episode, seen as a player sees it.

    >>> from scorpion.gym import ScorpionEnv
    >>> env = ScorpionEnv()
    >>> observation, info = env.reset(options={"deal": 5})
    >>> env.to_action(Move.parse("tail"))
    0

    :param reward: ``"score"`` for the change in score, or ``"win"`` for 1 on winning.
    :param winnable_only: deal only what the solver has won.
    :param max_steps: truncate an episode after this many steps, illegal ones included. If it is
        not given, ``gymnasium.make``'s ``max_episode_steps`` takes its place.
    :param render_mode: ``"ansi"``, ``"rgb_array"`` or ``None``.
    :param text_info: false to leave text out of ``info``, for wrappers that turn it into arrays.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = SCORPION,
        *,
        reward: str = "score",
        winnable_only: bool = False,
        max_steps: int = 1000,
        render_mode: str | None = None,
        text_info: bool = True,
    ) -> None:
        self._rules = as_rules(rules)
        self._rewards_score = is_score_reward(reward)
        self._winnable_only, self._text_info = winnable_only, text_info
        self._max_steps = whole_number(max_steps, "max_steps", 1)
        self._actions = Actions(self._rules)
        rows, height = len(self._rules.sizes) + 2, self._rules.decks * DECK_SIZE
        self._shape, self._layout = (rows, height), f"{height}s" * rows
        self._state: GameState | None = None
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(self._actions.count)
        self.observation_space = gymnasium.spaces.Box(0, _UNSEEN, self._shape, np.int8)

    @property
    def view(self) -> View:
        """What the player sees now, for a bot or a picture."""
        return self._started().view()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        """Deal a game.

        :param options: ``{"deal": number}`` for that deal, or ``{"winnable_only": True}``.
        """
        super().reset(seed=seed)
        asked = checked_options(options, "deal", "winnable_only")
        if "deal" in asked:
            if asked.get("winnable_only"):
                raise InvalidValueError("ask for a deal or for winnable_only, not both")
            deal = Deal.numbered(asked["deal"], self._rules)
        else:
            winnable = asked.get("winnable_only", self._winnable_only)
            rng = random.Random(int(self.np_random.integers(2**63)))
            deal = (winnable_deal if winnable else Deal.shuffled)(self._rules, rng=rng)
        self._steps = 0
        self._enter(GameState.from_deal(deal))
        return self._observation(), self._info(None)

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        """Make a move. An illegal action changes nothing, and ``info["illegal"]`` says so."""
        state = self._started()
        move = self._actions.move(action)
        reward, refused = 0.0, None
        if isinstance(move, Reason):
            refused = move
        elif self._mask[action]:
            runs = self._runs
            self._enter(state.apply(move))
            if self._rewards_score:
                reward = float(POINTS_PER_RUN * (self._runs - runs))
            elif self._runs == self._rules.total_runs:
                reward = 1.0
        else:
            refusal = state.why_illegal(move)
            refused = refusal.reason if refusal else None
        self._steps += 1
        terminated = not self._can_move
        truncated = not terminated and self._steps >= self._max_steps
        return self._observation(), reward, terminated, truncated, self._info(refused)

    def action_masks(self) -> NDArray[np.bool_]:
        """A fresh array that is true for each legal action, as sb3-contrib expects."""
        self._started()
        return np.frombuffer(self._mask[:], np.bool_)

    def to_action(self, move: Move) -> int:
        """The move's action, which is the same in every position."""
        require_move(move)
        return self._actions.of(move)

    def to_move(self, action: int | np.integer[Any]) -> Move:
        """The action's move.

        :raises InvalidValueError: for an action that stands for no move, and is never legal.
        """
        move = self._actions.move(action)
        if isinstance(move, Reason):
            raise InvalidValueError(f"action {action} stands for no move")
        return move

    def render(self) -> Any:
        """The table as text or as pixels, according to the render mode."""
        return rendered(self.view, self.render_mode) if self.render_mode else None

    def _started(self) -> GameState:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._state

    def _enter(self, state: GameState) -> None:
        self._state = state
        self._runs = state.finished_runs
        self._mask = mask = bytearray(self._actions.count)
        moves, actions = state.legal_moves(), self._actions
        for move in moves:
            mask[actions.get(route_of(move)) or actions.of(move)] = 1
        self._can_move = bool(moves)

    def _observation(self) -> NDArray[np.int8]:
        state = self._started()
        _, columns, spare = position_of(state)
        grid = bytearray(struct.pack(self._layout, *columns, spare, cleared_of(state)))
        return np.ndarray(self._shape, np.int8, grid.translate(_OBSERVED))

    def _info(self, refused: Reason | None) -> dict[str, Any]:
        info = {
            "action_mask": np.frombuffer(self._mask[:], np.int8),
            "illegal": refused is not None,
            "reason": refused.value if refused else "",
            "score": POINTS_PER_RUN * self._runs,
            "is_success": self._runs == self._rules.total_runs,
        }
        if not self._text_info:
            del info["reason"]
        return info


class StepLimit(gymnasium.Wrapper[Any, Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """Lets ``max_episode_steps`` replace the default ``max_steps``.

    Gymnasium tells an environment nothing of its time limit, but applies this wrapper after it.
    Registering a limit instead would cut short those who raise ``max_steps``.
    """

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)
        spec, inner = env.spec, env.unwrapped
        if spec and spec.max_episode_steps and "max_steps" not in spec.kwargs:
            assert isinstance(inner, ScorpionEnv)
            inner._max_steps = spec.max_episode_steps
