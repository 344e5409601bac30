"""What the outer layers use of the bots, beyond their public names."""

from ._features import Describer
from ._play import describe_fault

__all__ = ["Describer", "describe_fault"]
