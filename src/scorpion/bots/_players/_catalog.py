"""The built-in bots, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, Protocol, overload

from ..._play._view import View
from ..._values._moves import Move
from ._learned import LearnedBot
from ._sampling import SamplingBot
from ._simple import GreedyBot, RandomBot


class BuiltInBot(Protocol):
    """A ``Bot`` that never gives its move as text."""

    def choose(self, view: View, /) -> Move | None: ...


_BOT_CLASSES: dict[str, Callable[..., BuiltInBot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "sampling": SamplingBot,
    "learned": LearnedBot,
}


class _BotFactory(Protocol):
    def __call__(self, *, seed: int = ...) -> BuiltInBot: ...


class _SamplingBotFactory(Protocol):
    def __call__(
        self,
        *,
        seed: int = ...,
        samples: int = ...,
        max_positions: int = ...,
        timeout: float | None = ...,
    ) -> BuiltInBot: ...


class _Catalog(Mapping[str, Callable[..., BuiltInBot]]):
    """A read-only mapping that tells a type checker which arguments each bot takes.

    A plain mapping has one type for all its values, and a ``TypedDict`` refuses a key that is not a
    literal. The overloads return protocols and not the bots' own classes so that every bot has the
    same type, and one variable or list can hold different bots.
    """

    @overload
    def __getitem__(self, name: Literal["random", "greedy", "learned"]) -> _BotFactory: ...
    @overload
    def __getitem__(self, name: Literal["sampling"]) -> _SamplingBotFactory: ...
    @overload
    def __getitem__(self, name: str) -> Callable[..., BuiltInBot]: ...
    def __getitem__(self, name: str) -> Callable[..., BuiltInBot]:
        return _BOT_CLASSES[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_BOT_CLASSES)

    def __len__(self) -> int:
        return len(_BOT_CLASSES)

    def __repr__(self) -> str:
        return f"<the bots {', '.join(self)}>"


BOTS = _Catalog()
