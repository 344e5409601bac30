"""Many players' games, kept between requests, with their statistics and the daily leaderboard."""

from .._values._errors import publish_errors as _publish_errors
from ._errors import StaleError, StoreError
from ._leaderboard import Placing
from ._statistics import KeptGame, Statistics
from ._store import Store

__all__ = ["KeptGame", "Placing", "StaleError", "Statistics", "Store", "StoreError"]

_publish_errors(__name__)
