"""What the outer layers use of the renderer, beyond its public names."""

from ._card_art import back_overlay_svg
from ._layout import scrolling_layout

__all__ = ["back_overlay_svg", "scrolling_layout"]
