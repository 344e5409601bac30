"""What the outer layers use of the renderer, beyond its public names."""

from ._card_art import back_overlay_svg
from ._layout import arrange

__all__ = ["arrange", "back_overlay_svg"]
