"""Draws positions as text or SVG, and computes layouts for front ends that draw their own.

Hidden cards appear only with ``reveal=True``.
"""

from ._animation import animation
from ._card_art import card_svg
from ._layout import Layout, Rect, layout
from ._sprites import Sprite, sprites
from ._svg import svg
from ._text import text, text_layout
from ._theme import Theme

__all__ = [
    "Layout",
    "Rect",
    "Sprite",
    "Theme",
    "animation",
    "card_svg",
    "layout",
    "sprites",
    "svg",
    "text",
    "text_layout",
]
