"""What the outer layers use of the renderer, beyond its public names."""

from ._card_art import back_overlay_svg
from ._layout import scrolling_layout
from ._text import text_within

__all__ = ["back_overlay_svg", "scrolling_layout", "text_within"]
