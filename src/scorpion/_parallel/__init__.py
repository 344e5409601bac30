"""Work on many deals at once: spreading it over processes, and intervals for its rates."""

from ._intervals import Z_95, wilson
from ._journal import Journal, JournalFormat, check_same_deal, open_journal, read_journal
from ._mapper import Mapper
from ._pool import Watch
from ._worker import Loss, check_in

__all__ = [
    "Z_95",
    "Journal",
    "JournalFormat",
    "Loss",
    "Mapper",
    "Watch",
    "check_in",
    "check_same_deal",
    "open_journal",
    "read_journal",
    "wilson",
]
