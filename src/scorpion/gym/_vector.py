"""Scorpion-v1, many games at a time, in NumPy."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._engine import POINTS_PER_RUN
from .._play import GameState, View
from .._values import (
    SCORPION,
    Deal,
    InvalidValueError,
    Rules,
    as_rules,
    counted,
    quoted,
    whole_number,
)
from ._arguments import CIRCLE_MEMORY, Start, checked_options, checked_pool
from ._base import PlainSpec, checked_render_mode, is_score_reward, rendered
from ._batched_games import BatchedGames, Bytes, Flags, by_game
from ._dealer import Dealer
from ._encoding import Offer, compact_for
from ._env import ScorpionEnvV1


class ScorpionVectorEnv(PlainSpec, VectorEnv[Any, Any, Any]):
    """What ``gymnasium.make_vec`` gives for ``Scorpion-v1``.

    It takes the arguments of :class:`ScorpionEnvV1`. A game that has ended is dealt anew by the
    next step, which ignores its action.

    >>> from scorpion.gym import ScorpionVectorEnv
    >>> envs = ScorpionVectorEnv(8)
    >>> observations, info = envs.reset(seed=1)
    >>> observations.shape, info["action_mask"].shape
    ((8, 52, 4), (8, 77))

    :param max_episode_steps: truncate an episode after this many steps.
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
    ) -> None:
        self.num_envs = count = whole_number(num_envs, "num_envs", 1)
        self._rules = rules = as_rules(rules)
        self._rewards_score = is_score_reward(reward)
        self._idle_moves, self._with_features = idle_moves, features
        is_limited = max_episode_steps not in (None, -1)
        self._most_steps = (
            whole_number(max_episode_steps, "max_episode_steps", 1) if is_limited else math.inf
        )
        self._compact = compact_for(rules)
        self._batch = BatchedGames(self._compact, count)
        self._dealer = Dealer(self._batch, rules, checked_pool(deals, rules))
        self._can_circle = idle_moves or not self._compact.engine.builds_are_final
        self.render_mode = checked_render_mode(render_mode)
        self.single_action_space = gymnasium.spaces.Discrete(self._compact.action_count)
        self.single_observation_space = self._compact.observation_space(features)
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)

        self._games = np.arange(count)
        self._names = np.full(count, None, object)
        self._steps, self._moves_made = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self._recent = np.zeros((CIRCLE_MEMORY, count), np.uint32)
        self._circled, self._ended = np.zeros(count, np.bool_), np.zeros(count, np.bool_)
        self._masks: Flags | None = None
        #: For the games that were given a seed of their own.
        self._rngs: dict[int, np.random.Generator] = {}

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Deal every game.

        :param seed: one for the batch, or a list with one for each game. A game with a seed of
            its own gets the deals that a single environment would, which is slower.
        :param options: ``deal`` is a number, a ``Deal`` or a ``GameState`` for each game, or one
            for them all. ``reset_mask`` has a bool for each game, and leaves the false ones be.
        """
        asked = checked_options(options, "deal", "reset_mask")
        chosen = self._chosen(asked.get("reset_mask"))
        games = np.flatnonzero(chosen)
        self._seed(seed, games.tolist())
        if asked.get("deal") is None:
            self._deal(games)
        else:
            starts = self._starts(asked["deal"])
            self._begin(games, *self._dealer.given([starts[game] for game in games]))
        self._ended = self._ended & ~chosen
        self._settle(changed=chosen)
        return self._observations(), self._info(illegal=np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Make a move in each game."""
        restarting, masks, runs = self._ended, self._started(), self._runs
        actions = self._checked(actions)
        playing = masks[self._games, actions] & ~restarting
        self._batch.play(actions, playing)
        self._steps += 1
        if len(games := np.flatnonzero(restarting)):
            self._deal(games)
        self._settle(changed=playing | restarting)

        won = self._runs == self._rules.total_runs
        rewards = (POINTS_PER_RUN * (self._runs - runs) if self._rewards_score else won) * playing
        terminated = ~(self._can_move | restarting)
        truncated = self._steps >= self._most_steps
        self._ended = terminated | truncated
        info = self._info(illegal=~(playing | restarting))
        return self._observations(), rewards.astype(np.float64), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """A fresh array with a line for each game, true for each action on offer."""
        return self._started().copy()

    @property
    def views(self) -> tuple[View, ...]:
        """What each game's player sees now. It is slow, and meant for looking at a few."""
        self._started()
        return tuple(map(self._batch.view, range(self.num_envs)))

    @property
    def deal(self) -> tuple[str, ...]:
        """Each game's deal number as text, as in :attr:`ScorpionEnvV1.deal`.

        A game that has ended keeps its number until the next step deals a new game.

        :raises gymnasium.error.ResetNeeded: before the first reset.
        """
        self._started()
        return tuple(self._names)

    def render(self) -> Any:
        """Each table as text or as pixels, according to the render mode."""
        return (
            tuple(rendered(view, self.render_mode) for view in self.views)
            if self.render_mode
            else None
        )

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, an attribute of :class:`ScorpionEnvV1` or the result of its method.

        :raises AttributeError: for a name such as ``step``, which only the whole batch has.
        """
        found = (self._attribute(name, game) for game in range(self.num_envs))
        return tuple(each(*args, **kwargs) if callable(each) else each for each in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as :meth:`call`."""
        return self.call(name)

    def _attribute(self, name: str, game: int) -> Any:
        match name:
            case "action_space" | "observation_space":
                return getattr(self, f"single_{name}")
            case "metadata" | "render_mode" | "spec":
                return getattr(self, name)
            case "np_random":
                return self._rngs.get(game, self.np_random)
        masks = self._started()
        match name:
            case "action_masks":
                return masks[game].copy
            case "deal":
                return self._names[game]
            case "view":
                return self._batch.view(game)
            case "render":
                return lambda: rendered(self._batch.view(game), self.render_mode)
            case "to_action" | "to_move":
                return getattr(self._offer(self._batch.view(game), game), name)
        raise AttributeError(f"a game in a batch has no {quoted(name)}")

    def _offer(self, view: View, game: int) -> Offer:
        _, offer = self._compact.read(view, self._idle_moves)
        return offer if self._can_move[game] else offer.withdrawn()

    def _started(self) -> Flags:
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._masks

    def _checked(self, actions: Any) -> NDArray[np.intp]:
        given, last = np.asarray(actions), self._compact.action_count - 1
        is_shaped = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not (is_shaped and given.min() >= 0 and given.max() <= last):
            raise InvalidValueError(f"expected {counted(self.num_envs, 'action')} from 0 to {last}")
        return given.astype(np.intp)

    def _chosen(self, reset_mask: Any) -> Flags:
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        chosen = np.asarray(reset_mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_ or not chosen.any():
            wanted = counted(self.num_envs, "bool")
            raise InvalidValueError(f"reset_mask must be {wanted}, with at least one true")
        if not chosen.all():
            self._started()
        return chosen

    def _one_each(self, values: Iterable[Any], noun: str) -> list[Any]:
        listed = list(values)
        if len(listed) != self.num_envs:
            raise InvalidValueError(f"expected {counted(self.num_envs, noun)}, not {len(listed):,}")
        return listed

    def _starts(self, asked: Any) -> list[Start]:
        if isinstance(asked, np.ndarray):
            asked = asked.tolist()
        is_one = isinstance(asked, str) or not isinstance(asked, Iterable)
        return [asked] * self.num_envs if is_one else self._one_each(asked, "deal")

    def _seed(self, seed: int | Sequence[int | None] | None, games: list[int]) -> None:
        if isinstance(seed, Iterable):
            seeds = self._one_each(seed, "seed")
            self._rngs |= {
                game: seeding.np_random(whole_number(seeds[game], "a seed", 0))[0]
                for game in games
                if seeds[game] is not None
            }
        elif seed is not None:
            super().reset(seed=seed)
            for game in games:
                self._rngs.pop(game, None)

    def _deal(self, games: NDArray[np.intp]) -> None:
        if self._rngs:
            rngs = [self._rngs.get(game, self.np_random) for game in games.tolist()]
            self._begin(games, *self._dealer.drawn_apart(rngs))
        else:
            self._begin(games, *self._dealer.drawn(len(games), self.np_random))

    def _begin(self, games: NDArray[np.intp], cards: Bytes, names: list[str]) -> None:
        self._batch.place(games, cards)
        self._names[games] = names
        self._steps[games] = self._moves_made[games] = 0
        if self._can_circle:
            self._recent[:, games] = 0

    def _settle(self, changed: Flags) -> None:
        self._batch.settle()
        self._runs: NDArray[np.int64] = self._batch.finished_runs()
        won = self._runs == self._rules.total_runs
        if self._can_circle:
            hashes, games = self._batch.hashes(), np.flatnonzero(changed)
            self._circled[games] = (
                ((self._recent == hashes).sum(axis=0, dtype=np.uint8) >= 2) & ~won
            )[games]
            self._recent[self._moves_made[games] % CIRCLE_MEMORY, games] = hashes[games]
            self._moves_made += changed
        masks = self._batch.masks(self._idle_moves) & ~(won | self._circled)
        self._can_move: Flags = masks.any(axis=0)
        self._masks = by_game(masks)

    def _observations(self) -> Any:
        cards = self._batch.observations()
        if not self._with_features:
            return cards
        tables = [
            self._compact.feature_table(view, self._offer(view, game))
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
