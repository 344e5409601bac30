"""Work on many deals at once: spreading it over processes, and intervals for its rates."""

from ._intervals import Z_95, wilson
from ._parallel import map_in_order, process_pool

__all__ = ["Z_95", "map_in_order", "process_pool", "wilson"]
