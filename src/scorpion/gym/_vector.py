"""This module has the vector environment, which plays a batch of games in NumPy."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._engine._engine import POINTS_PER_RUN
from .._play._position_base import as_move, position_of
from .._play._state import GameState
from .._play._view import View
from .._values._checks import counted, flag, quoted, whole_number
from .._values._deal import Deal
from .._values._errors import InvalidValueError
from .._values._rules import SCORPION, Rules, as_rules
from ._arguments import (
    checked_autoreset_mode,
    checked_options,
    checked_pool,
    checked_render_mode,
    is_score_reward,
    make_serializable,
)
from ._batched_games import BatchedGames, Flags, by_game
from ._dealer import Dealer, DealtGames
from ._encoding import OfferedMoves, encoding_for
from ._env import ScorpionEnvV1
from ._rendering import rendered
from ._repetition import REPETITION_WINDOW
from ._starts import Start


class ScorpionVectorEnv(VectorEnv[Any, Any, Any]):
    """A batch of ``Scorpion-v1`` games, which ``gymnasium.make_vec`` returns.

    The arguments that are not listed here are the same as for :class:`ScorpionEnvV1`.

    >>> from scorpion.gym import ScorpionVectorEnv
    >>> envs = ScorpionVectorEnv(8)
    >>> observations, info = envs.reset(seed=1)
    >>> observations.shape, info["action_mask"].shape
    ((8, 52, 4), (8, 77))

    :param num_envs: the number of games.
    :param max_episode_steps: the number of steps after which an episode is truncated. ``None`` or
        -1 means no limit.
    :param autoreset_mode: when a game that has ended gets a new deal. With ``NEXT_STEP``, the next
        step deals it and ignores its action. With ``SAME_STEP``, the step that ends it does so.
        With ``DISABLED``, only :meth:`reset` does.
    :raises InvalidValueError: if a count is not positive, or :class:`ScorpionEnvV1` would refuse an
        argument.
    """

    metadata = ScorpionEnvV1.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        rules: Rules | str = SCORPION,
        *,
        deals: Iterable[int | str | Deal | GameState] | None = None,
        reward: str = "win",
        idle_moves: bool = False,
        features: bool = False,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self._autoreset_mode = checked_autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self._autoreset_mode}
        self.num_envs = count = whole_number(num_envs, "num_envs", 1)
        self._rules = rules = as_rules(rules)
        self._rewards_score = is_score_reward(reward)
        self._idle_moves = flag(idle_moves, "idle_moves")
        self._with_features = flag(features, "features")
        is_limited = max_episode_steps not in (None, -1)
        self._most_steps = (
            whole_number(max_episode_steps, "max_episode_steps", 1) if is_limited else math.inf
        )
        self._encoding = encoding_for(rules)
        self._batch = BatchedGames(self._encoding, count)
        self._pool = checked_pool(deals, rules)
        self._dealer = Dealer(self._batch, rules, self._pool)
        self._can_repeat = self._encoding.can_repeat(idle_moves)
        self.render_mode = checked_render_mode(render_mode)
        self.single_action_space = gymnasium.spaces.Discrete(self._encoding.action_count)
        self.single_observation_space = self._encoding.observation_space(features)
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)

        self._games = np.arange(count)
        self._deal_numbers = np.full(count, None, object)
        self._steps, self._moves_made = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self._recent = np.zeros((REPETITION_WINDOW, count), np.uint32)
        self._circled = np.zeros(count, np.bool_)
        self._ended: NDArray[np.bool_] = np.zeros(count, np.bool_)
        self._masks: Flags | None = None
        self._spec: EnvSpec | None = None
        # Only a game that was given its own seed has a generator here.
        self._rngs: dict[int, np.random.Generator] = {}

    @property
    def spec(self) -> EnvSpec | None:
        """Gymnasium's record of how to make this batch again."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        make_serializable(spec, self._pool)
        self._spec = spec

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Start a new game in every place of the batch, or in the chosen places.

        :param seed: one seed for the batch, or a list with a seed for each game. A game with its
            own seed gets the same deals as a single environment, but dealing is slower.
        :param options: ``"deal"`` is a deal number, a ``Deal`` or a ``GameState`` for all the
            games, or a list with one for each game. ``"reset_mask"`` has a bool for each game, and
            the games with false are left unchanged.
        :returns: the observations and ``info``.
        :raises InvalidValueError: if an option is unknown or invalid, or a list has the wrong
            length.
        :raises gymnasium.error.ResetNeeded: if the first reset leaves a game out.
        """
        asked = checked_options(options, "deal", "reset_mask")
        chosen = self._games_to_reset(asked.get("reset_mask"))
        games = np.flatnonzero(chosen)
        self._seed(seed, games.tolist())
        if asked.get("deal") is None:
            self._deal_random(games)
        else:
            starts = self._starts(asked["deal"])
            self._start_games(games, self._dealer.deal_starts([starts[game] for game in games]))
        self._ended = self._ended & ~chosen
        self._update(changed=chosen)
        return self._observations(), self._info(illegal=np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Make a move in each game.

        :param actions: an action for each game. An action that the mask does not offer changes
            nothing, and that game's ``info["illegal"]`` is true.
        :returns: the observations, the rewards, ``terminated``, ``truncated`` and ``info``.
        :raises InvalidValueError: unless each game has one action from the action space.
        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        masks = self._require_reset()
        restarting = self._ended & (self._autoreset_mode is AutoresetMode.NEXT_STEP)
        runs_before = self._runs
        actions = self._checked_actions(actions)
        playing = masks[self._games, actions] & ~restarting
        self._batch.play(actions, playing)
        self._steps += 1
        if len(games := np.flatnonzero(restarting)):
            self._deal_random(games)
        self._update(changed=playing | restarting)

        won = self._runs == self._rules.total_runs
        score_changes = POINTS_PER_RUN * (self._runs - runs_before)
        rewards = (score_changes if self._rewards_score else won) * playing
        terminated = ~(self._can_move | restarting)
        truncated = self._steps >= self._most_steps
        self._ended = terminated | truncated
        observations, info = self._observations(), self._info(illegal=~(playing | restarting))
        if self._autoreset_mode is AutoresetMode.SAME_STEP and self._ended.any():
            observations, info = self._replace_ended_games(observations, info)
        return observations, rewards.astype(np.float64), terminated, truncated, info

    def _replace_ended_games(self, last: Any, info: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        """Deal new games, and keep how the old ones ended in the form that Gymnasium uses."""
        ended, games = self._ended, np.flatnonzero(self._ended)
        final_obs = np.full(self.num_envs, None, object)
        for game in games.tolist():
            final_obs[game] = _observation_of(last, game)
        final_info = {key: np.zeros_like(values) for key, values in info.items()}
        for key, values in info.items():
            final_info[key][games] = values[games]
        self._deal_random(games)
        self._update(changed=ended)
        return self._observations(), self._info(illegal=info["illegal"] & ~ended) | {
            "final_obs": final_obs,
            "_final_obs": ended.copy(),
            "final_info": final_info,
            "_final_info": ended.copy(),
        }

    def action_masks(self) -> NDArray[np.bool_]:
        """Return a new array with a line for each game, which is true for each offered action.

        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        return self._require_reset().copy()

    @property
    def views(self) -> tuple[View, ...]:
        """Each game's position as its player sees it. This is slow for a large batch.

        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        self._require_reset()
        return tuple(map(self._batch.view, range(self.num_envs)))

    @property
    def deal(self) -> tuple[str, ...]:
        """Each game's deal number as text, as in :attr:`ScorpionEnvV1.deal`.

        A game that has ended keeps its number until it gets a new deal.

        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        self._require_reset()
        return tuple(self._deal_numbers)

    def render(self) -> Any:
        """Draw each game as :meth:`ScorpionEnvV1.render` does.

        :returns: a tuple with a drawing for each game, or ``None`` if there is no render mode.
        :raises gymnasium.error.ResetNeeded: before the first reset, if there is a render mode.
        """
        if self.render_mode is None:
            return None
        return tuple(rendered(view, self.render_mode) for view in self.views)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Read an attribute of :class:`ScorpionEnvV1`, or call one of its methods, for each game.

        :param name: the name of the attribute or the method, such as ``"view"`` or ``"to_action"``.
        :param args: the method's positional arguments.
        :param kwargs: the method's keyword arguments.
        :returns: a tuple with the result for each game.
        :raises AttributeError: for a name such as ``step``, which only the whole batch has.
        :raises gymnasium.error.ResetNeeded: if the result needs a game before the first reset.
        """
        found = (self._attribute(name, game) for game in range(self.num_envs))
        return tuple(each(*args, **kwargs) if callable(each) else each for each in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return an attribute's value for each game, as :meth:`call` does.

        :param name: the name of an attribute of :class:`ScorpionEnvV1`.
        :raises AttributeError: if a game in a batch has no such attribute.
        """
        return self.call(name)

    def _attribute(self, name: str, game: int) -> Any:
        match name:
            case "action_space" | "observation_space":
                return getattr(self, f"single_{name}")
            case "metadata" | "render_mode" | "spec":
                return getattr(self, name)
            case "np_random":
                return self._rngs.get(game, self.np_random)
        masks = self._require_reset()
        match name:
            case "action_masks":
                return masks[game].copy
            case "deal":
                return self._deal_numbers[game]
            case "view":
                return self._batch.view(game)
            case "render":
                return lambda: rendered(self._batch.view(game), self.render_mode)
            case "to_action":
                view = self._batch.view(game)
                offered = self._offered_moves(view, game)
                return lambda move: offered.to_action(as_move(view, move), position_of(view))
            case "to_move":
                return self._offered_moves(self._batch.view(game), game).to_move
        raise AttributeError(f"a game in a batch has no {quoted(name)}")

    def _offered_moves(self, view: View, game: int) -> OfferedMoves:
        if not self._can_move[game]:
            return self._encoding.no_moves()
        position = position_of(view)
        slots = self._encoding.slots(position)
        return self._encoding.offered_moves(position, slots, self._idle_moves)

    def _require_reset(self) -> Flags:
        """Return the action masks, which exist only after a reset."""
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._masks

    def _checked_actions(self, actions: Any) -> NDArray[np.intp]:
        given, last = np.asarray(actions), self._encoding.action_count - 1
        is_shaped = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not (is_shaped and given.min() >= 0 and given.max() <= last):
            raise InvalidValueError(f"expected {counted(self.num_envs, 'action')} from 0 to {last}")
        return given.astype(np.intp)

    def _games_to_reset(self, reset_mask: Any) -> Flags:
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        chosen = np.asarray(reset_mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_ or not chosen.any():
            wanted = counted(self.num_envs, "bool")
            raise InvalidValueError(f"reset_mask must be {wanted}, with at least one true")
        if not chosen.all():
            self._require_reset()
        return chosen

    def _one_per_game(self, values: Iterable[Any], noun: str) -> list[Any]:
        listed = list(values)
        if len(listed) != self.num_envs:
            raise InvalidValueError(f"expected {counted(self.num_envs, noun)}, not {len(listed):,}")
        return listed

    def _starts(self, asked: Any) -> list[Start]:
        if isinstance(asked, np.ndarray):
            asked = asked.tolist()
        is_one = isinstance(asked, str) or not isinstance(asked, Iterable)
        return [asked] * self.num_envs if is_one else self._one_per_game(asked, "deal")

    def _seed(self, seed: int | Sequence[int | None] | None, games: list[int]) -> None:
        if isinstance(seed, Iterable):
            seeds = self._one_per_game(seed, "seed")
            self._rngs |= {
                game: seeding.np_random(whole_number(seeds[game], "a seed", 0))[0]
                for game in games
                if seeds[game] is not None
            }
        elif seed is not None:
            super().reset(seed=seed)
            for game in games:
                self._rngs.pop(game, None)

    def _deal_random(self, games: NDArray[np.intp]) -> None:
        if self._rngs:
            rngs = [self._rngs.get(game, self.np_random) for game in games.tolist()]
            self._start_games(games, self._dealer.deal_from_each(rngs))
        else:
            self._start_games(games, self._dealer.deal_random(len(games), self.np_random))

    def _start_games(self, games: NDArray[np.intp], dealt: DealtGames) -> None:
        self._batch.place(games, dealt.cards)
        self._deal_numbers[games] = dealt.deal_numbers
        self._steps[games] = self._moves_made[games] = 0
        if self._can_repeat:
            self._recent[:, games] = 0

    def _update(self, changed: Flags) -> None:
        """Settle the games, and work out their runs, repetitions and action masks."""
        self._batch.settle()
        self._runs: NDArray[np.int64] = self._batch.finished_runs()
        won = self._runs == self._rules.total_runs
        if self._can_repeat:
            hashes, games = self._batch.hashes(), np.flatnonzero(changed)
            repeats = (self._recent == hashes).sum(axis=0, dtype=np.uint8)
            self._circled[games] = ((repeats >= 2) & ~won)[games]
            self._recent[self._moves_made[games] % REPETITION_WINDOW, games] = hashes[games]
            self._moves_made += changed
        masks = self._batch.masks(self._idle_moves) & ~(won | self._circled)
        self._can_move: Flags = masks.any(axis=0)
        self._masks = by_game(masks)

    def _observations(self) -> Any:
        cards = self._batch.observations()
        if not self._with_features:
            return cards
        tables = [
            self._encoding.feature_table(view, self._offered_moves(view, game))
            for game, view in enumerate(self.views)
        ]
        return {"cards": cards, "features": np.stack(tables)}

    def _info(self, illegal: Flags) -> dict[str, Any]:
        info = {
            "action_mask": self.action_masks().view(np.int8),
            "illegal": illegal,
            "score": POINTS_PER_RUN * self._runs,
            "is_success": self._runs == self._rules.total_runs,
            "circled": self._circled.copy(),
        }
        # Gymnasium marks, for each key, the games that have a value for it.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


def _observation_of(observations: Any, game: int) -> Any:
    """Return a copy of one game's part, which does not keep the whole batch in memory."""
    if isinstance(observations, dict):
        return {key: values[game].copy() for key, values in observations.items()}
    return observations[game].copy()
