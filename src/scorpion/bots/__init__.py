"""Players that see only a :class:`~scorpion.View`, hints, and the means to measure a player."""

from .._values import publish as _publish
from ._arena import arena
from ._catalog import BOTS
from ._feature_row import Features
from ._features import features
from ._hints import Hint, Purpose, hint
from ._measures import Measures, measure
from ._play import Bot, Ending, Result, play
from ._results_file import read_standings
from ._sample import sample
from ._standings import Comparison, Standing, compare

__all__ = [
    "BOTS",
    "Bot",
    "Comparison",
    "Ending",
    "Features",
    "Hint",
    "Measures",
    "Purpose",
    "Result",
    "Standing",
    "arena",
    "compare",
    "features",
    "hint",
    "measure",
    "play",
    "read_standings",
    "sample",
]

_publish(__name__)
