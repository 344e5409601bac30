"""What the outer layers use of the bots, beyond their public names."""

from ._play import describe_fault

__all__ = ["describe_fault"]
