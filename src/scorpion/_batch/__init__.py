"""Work on many deals at once: spreading it over processes, and intervals for its rates."""

from ._intervals import Z_95, wilson
from ._journal import open_journal
from ._parallel import Crew

__all__ = ["Z_95", "Crew", "open_journal", "wilson"]
