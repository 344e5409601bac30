"""The built-in bots, by name."""

from __future__ import annotations

import ast
import contextlib
import functools
import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, Protocol, overload

from ..._values._errors import InvalidValueError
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
_LONGEST_LITERAL = 200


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


def name_of(make_bot: Callable[..., object]) -> str:
    """What tells this bot, with its arguments, from the others in a file of results."""
    if inspect.ismethod(make_bot):
        make_bot = functools.partial(make_bot.__func__, make_bot.__self__)
    if isinstance(make_bot, functools.partial):
        settings = [f"{key}={_label(value)}" for key, value in sorted(make_bot.keywords.items())]
        return " ".join([name_of(make_bot.func), *map(_label, make_bot.args), *settings])
    for name, maker in _MAKERS.items():
        if make_bot is maker:
            return name
    name = getattr(make_bot, "__qualname__", "<unnamed>")
    if "<" in name:
        raise InvalidValueError(
            "to save its results, a bot needs a name: give name=, or use a class or a function "
            "of a module"
        )
    return f"{make_bot.__module__}:{name}"


def _label(argument: object) -> str:
    """A short literal as it is written, and anything else by a digest of its contents.

    A repr will not do for those: an array's leaves out numbers, and an object's is its address.
    """
    written = repr(argument)
    with contextlib.suppress(ValueError, SyntaxError):
        if len(written) <= _LONGEST_LITERAL and ast.literal_eval(written) == argument:
            return written
    try:
        contents = pickle.dumps(argument, protocol=4)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise InvalidValueError(
            f"to save its results, a bot needs name=, or arguments that can be pickled: {error}"
        ) from None
    return f"{type(argument).__name__}#{hashlib.sha256(contents).hexdigest()[:12]}"
