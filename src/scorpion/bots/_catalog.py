"""The built-in bots, by name."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, Protocol, overload

from .._values import InvalidValueError
from ._learned import LearnedBot
from ._play import Bot
from ._sampling import SamplingBot
from ._simple import GreedyBot, RandomBot

_MAKERS: dict[str, Callable[..., Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "sampling": SamplingBot,
    "learned": LearnedBot,
}


class _MakesBot(Protocol):
    def __call__(self, *, seed: int = ...) -> Bot: ...


class _MakesSamplingBot(Protocol):
    def __call__(
        self,
        *,
        seed: int = ...,
        samples: int = ...,
        max_positions: int = ...,
        timeout: float | None = ...,
    ) -> Bot: ...


class _Catalog(Mapping[str, Callable[..., Bot]]):
    """A read-only mapping that tells a type checker which arguments each bot takes."""

    @overload
    def __getitem__(self, name: Literal["random", "greedy", "learned"]) -> _MakesBot: ...
    @overload
    def __getitem__(self, name: Literal["sampling"]) -> _MakesSamplingBot: ...
    @overload
    def __getitem__(self, name: str) -> Callable[..., Bot]: ...
    def __getitem__(self, name: str) -> Callable[..., Bot]:
        return _MAKERS[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_MAKERS)

    def __len__(self) -> int:
        return len(_MAKERS)

    def __repr__(self) -> str:
        return f"<the bots {', '.join(self)}>"


BOTS = _Catalog()


def name_of(make_bot: Callable[..., Bot]) -> str:
    """What tells this bot, with its arguments, from the others in a file of results."""
    if isinstance(make_bot, functools.partial):
        settings = [f"{key}={value!r}" for key, value in sorted(make_bot.keywords.items())]
        return " ".join([name_of(make_bot.func), *map(repr, make_bot.args), *settings])
    for name, maker in _MAKERS.items():
        if make_bot is maker:
            return name
    name = getattr(make_bot, "__qualname__", "<unnamed>")
    if "<" in name:
        raise InvalidValueError(
            "to save its results, a bot needs a name: a class or a function of a module"
        )
    return f"{make_bot.__module__}:{name}"
