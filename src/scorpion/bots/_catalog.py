"""The built-in bots, by name."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from ._play import Bot
from ._sampling import SamplingBot
from ._simple import GreedyBot, RandomBot

BOTS: Mapping[str, Callable[..., Bot]] = MappingProxyType(
    {"random": RandomBot, "greedy": GreedyBot, "sampling": SamplingBot}
)
