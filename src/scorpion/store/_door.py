"""What our own front ends need of a store: rows in the browser, and release 1.1's record."""

from ._exchange import Exchange
from ._old_record import LONGEST_OLD_RECORD, take_in_old_record
from ._policy import Policy
from ._rows import FORMAT, MemoryStorage
from ._store import every_statistic, policy_of

# Each has a store for one person, whose searches hold up nobody else.
LOCAL_PLAYER, LOCAL_TIMEOUT = "me", 60

__all__ = [
    "FORMAT",
    "LOCAL_PLAYER",
    "LOCAL_TIMEOUT",
    "LONGEST_OLD_RECORD",
    "Exchange",
    "MemoryStorage",
    "Policy",
    "every_statistic",
    "policy_of",
    "take_in_old_record",
]
