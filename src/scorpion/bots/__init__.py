"""Bots that see only a :class:`~scorpion.View`, hints, and an arena that measures bots."""

from ._arena._arena import arena
from ._arena._play import Bot, Ending, Result, play
from ._arena._results_file import read_standings
from ._arena._standings import Comparison, Standing, compare
from ._features._features import Measures, features, measure
from ._features._row import Features
from ._hints import Hint, Purpose, hint
from ._players._catalog import BOTS
from ._sample import sample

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
