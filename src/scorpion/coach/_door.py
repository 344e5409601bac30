"""What the outer layers use of the coach, beyond its public names."""

from ._odds import percent, reckon

__all__ = ["percent", "reckon"]
