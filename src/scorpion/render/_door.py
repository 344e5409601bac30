"""What the outer layers use of the renderer, beyond its public names."""

from ._layout import arrange

__all__ = ["arrange"]
