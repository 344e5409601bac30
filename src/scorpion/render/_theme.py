"""The colours of a picture."""

from __future__ import annotations

import re

import attrs

from .._values._cards import Suit
from .._values._checks import flag, quoted, require
from .._values._errors import InvalidValueError

_GREEN_CLUBS, _BLUE_DIAMONDS = "#0b7431", "#1359c9"
_MID_LUMINANCE = 0.179  # Black and white contrast equally with this, at over 4.5 to 1.


@attrs.frozen(kw_only=True)
class Theme:
    """The colours for pictures and animations, each as ``"#rgb"`` or ``"#rrggbb"``.

    Labels are black or white, whichever is clearer on the felt.

    >>> night = Theme(felt="#203040", back="#a02020")
    >>> 'fill="#a02020"' in card_svg(None, theme=night)
    True

    :raises InvalidValueError: for a colour that is written in any other way.
    """

    #: The table.
    felt: str = "#17603a"
    #: The backs of the cards, under their ornament.
    back: str = "#233f7a"
    #: The outline of the cards that are picked up, or that a hint would move.
    picked: str = "#ffb000"
    #: The outline of a place that those cards can move to.
    target: str = "#2fd4ff"
    #: The ranks, pips and robes of the clubs. ``four_color=True`` makes them green instead.
    clubs: str = "#1b1b22"
    #: The colour of the diamonds. ``four_color=True`` makes them blue instead.
    diamonds: str = "#c4122f"
    #: The colour of the hearts.
    hearts: str = "#c4122f"
    #: The colour of the spades.
    spades: str = "#1b1b22"

    def __attrs_post_init__(self) -> None:
        # The values go into markup unescaped, so nothing but a colour may pass.
        for name in attrs.fields_dict(Theme):
            color = getattr(self, name)
            if not (isinstance(color, str) and re.fullmatch("#([0-9a-fA-F]{3}){1,2}", color)):
                raise InvalidValueError(
                    f"{name} must be a colour such as '#203040' or '#234', not {quoted(color)}"
                )
            # A member of a str enum may be formatted as its name, so keep only the characters.
            object.__setattr__(self, name, str.__str__(color))


_DEFAULT_THEME = Theme()


def resolve_theme(theme: Theme | None, four_color: bool) -> Theme:
    """Return the theme to draw with, after applying the default and ``four_color``."""
    require(theme, (Theme, type(None)), "a Theme")
    theme = theme or _DEFAULT_THEME
    if flag(four_color, "four_color"):
        return attrs.evolve(theme, clubs=_GREEN_CLUBS, diamonds=_BLUE_DIAMONDS)
    return theme


def suit_color(theme: Theme, suit: Suit) -> str:
    color: str = getattr(theme, suit.name.lower())
    return color


def label_color(theme: Theme) -> str:
    return "#000" if _luminance(theme.felt) > _MID_LUMINANCE else "#fff"


def _luminance(color: str) -> float:
    """Return the relative luminance from 0 to 1, as the WCAG guidelines define it."""
    digits = color[1:] if len(color) == 7 else "".join(digit * 2 for digit in color[1:])
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (byte / 255 for byte in bytes.fromhex(digits))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
