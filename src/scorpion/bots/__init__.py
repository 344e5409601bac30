"""Players that see only a :class:`~scorpion.View`, hints, and the means to measure a player."""

from .._values import publish as _publish
from ._arena import Comparison, Standing, arena, compare
from ._catalog import BOTS
from ._hints import Hint, Purpose, hint
from ._measures import Measures, measure
from ._play import Bot, Ending, Result, play
from ._sample import sample

__all__ = [
    "BOTS",
    "Bot",
    "Comparison",
    "Ending",
    "Hint",
    "Measures",
    "Purpose",
    "Result",
    "Standing",
    "arena",
    "compare",
    "hint",
    "measure",
    "play",
    "sample",
]

_publish(__name__)
