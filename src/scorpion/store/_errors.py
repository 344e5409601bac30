"""What can go wrong in keeping a game."""

from .._values._errors import ScorpionError


class StoreError(ScorpionError):
    """A store's file is damaged, is of a newer format, or cannot be read or written."""


class StaleError(ScorpionError):
    """Something else changed the game while a ``with store.session()`` block was changing it."""
