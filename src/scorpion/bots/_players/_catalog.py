"""The built-in bots, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, Protocol, overload

from .._arena._play import Bot
from ._learned import LearnedBot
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
