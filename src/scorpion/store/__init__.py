"""Many players' games, kept between requests, with their statistics and the daily leaderboard."""

from .._values._public import publish as _publish
from ._errors import StaleError, StoreError
from ._reports import KeptGame, Placing, Statistics
from ._store import Store

__all__ = ["KeptGame", "Placing", "StaleError", "Statistics", "Store", "StoreError"]

_publish(__name__)
