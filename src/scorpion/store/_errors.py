"""What can go wrong in saving or loading a game."""

import logging

from .._values._errors import ScorpionError

#: A reply never says why storage failed, so the cause goes here for the host.
logger = logging.getLogger("scorpion.store")


class StoreError(ScorpionError):
    """A store's database is damaged, is of a newer format, or cannot be read or written."""


class StaleError(ScorpionError):
    """Something else changed the game while a ``with store.session()`` block was changing it."""
