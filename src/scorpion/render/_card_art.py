"""Draws one playing card in SVG, from shapes alone, so that it needs no font or other file."""

from __future__ import annotations

import html
import re

from .._values._cards import Card, Rank
from .._values._checks import require
from .._values._language import tr
from ._courts import COURT_HALVES, GOLD
from ._glyphs import pips, text_path
from ._theme import Theme, label_color, resolve_theme, suit_color

_INVALID_XML_CHARACTERS = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
WIDTH, HEIGHT = 72, 100

_OUTLINE = f'x=".4" y=".4" width="{WIDTH - 0.8}" height="{HEIGHT - 0.8}" rx="6"'
_EDGE = 'stroke="#6b6b6b" stroke-width=".8"'

# No element has an id. Pictures on one page would share that id, and hiding one picture would then
# blank the others.
_WEAVE = "".join(f"M{x} 6l" + "-5 5.5 5 5.5" * 8 + " 5-5.5-5-5.5" * 8 for x in range(11, 62, 10))
_SCORPION = (
    '<ellipse cy="1" rx="3.4" ry="6.5"/><path d="M-7-13q-4 4 0 7l2-3zM7-13q4 4 0 7l-2-3z"/>'
    f'<path fill="none" stroke="{GOLD}" stroke-width="1.2" stroke-linecap="round" '
    'd="M-2-3l-5-3M2-3l5-3M-3 0l-5-1-2 2M3 0l5-1 2 2M-3 2.5l-5 1-1 3M3 2.5l5 1 1 3"/>'
    f'<path fill="none" stroke="{GOLD}" stroke-width="2.2" stroke-linecap="round" '
    'd="M0 7q0 7 4.5 6.5t2-4"/>'
)
# Everything inside the border is translucent or gold, so that it suits any colour beneath.
_BACK_ORNAMENT = (
    f'<path d="{_WEAVE}" fill-opacity=".12" stroke="#fff" stroke-opacity=".35" stroke-width=".7"/>'
    f'<circle cx="36" cy="50" r="18" fill-opacity=".6" stroke="{GOLD}"/>'
    f'<g transform="matrix(1 0 0 1 36 50)" fill="{GOLD}">{_SCORPION}</g>'
    f'<g fill="none"><rect x="1.8" y="1.8" width="{WIDTH - 3.6}" height="{HEIGHT - 3.6}" rx="4.7" '
    f'stroke="#f4f1e8" stroke-width="2.6"/><rect {_OUTLINE} {_EDGE}/></g>'
)
_COURT_PANEL = f'<rect x="4" y="23" width="64" height="54" rx="3" fill="#fbf0cd" stroke="{GOLD}"/>'

# For each rank, this gives the heights of the pips at both sides, and of the pips in the middle.
# Heights run from 0 at the top to 1 at the bottom.
_PIPS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (0, 1)),
    3: ((), (0, 1 / 2, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (1 / 2,)),
    6: ((0, 1 / 2, 1), ()),
    7: ((0, 1 / 2, 1), (1 / 4,)),
    8: ((0, 1 / 2, 1), (1 / 4, 3 / 4)),
    9: ((0, 1 / 3, 2 / 3, 1), (1 / 2,)),
    10: ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}


def card_svg(card: Card | None, *, four_color: bool = False, theme: Theme | None = None) -> str:
    """Draw one card as an SVG picture that is 72 by 100 units and scales to any size.

    >>> "<title>ten of hearts</title>" in card_svg(Card.parse("TH"))
    True

    :param card: the card, or ``None`` for the back of a card.
    :param four_color: draw clubs green and diamonds blue, whatever the theme. Leave it off where
        colours alternate.
    :param theme: the colours of the back and the suits.
    :return: the SVG markup.
    """
    require(card, (Card, type(None)), "a Card, or None for the back")
    theme = resolve_theme(theme, four_color)
    return _standalone_svg(card, face(card, theme) if card else back(theme))


def back_overlay_svg() -> str:
    """Return a card's back with no background, which a page can lay over its own colour."""
    return _standalone_svg(None, _BACK_ORNAMENT)


def _standalone_svg(card: Card | None, drawing: str) -> str:
    return SvgText(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" role="img">'
        f"{card_title(card)}{drawing}</svg>"
    )


def face(card: Card, theme: Theme, *, face_down: bool = False) -> str:
    """Draw a card's face. The face is shaded if the card lies face down and is being revealed."""
    paper = "#b9c6e0" if face_down else "#fffefa"
    ink = suit_color(theme, card.suit)
    # The rank and the suit keep to the top 22 units, which is all that shows of a covered card.
    index = text_path(card.rank.symbol, 7, 5.4, ink, 3.5) + pips(card.suit, [(59, 12)], 0.88)
    if card.rank in COURT_HALVES:
        half = COURT_HALVES[card.rank] + index
        drawing = f'{_COURT_PANEL}{half}<g transform="rotate(180 36 50)">{half}</g>'
    else:
        drawing = index + _number_card_pips(card)
    return f'<rect {_OUTLINE} fill="{paper}" {_EDGE}/><g fill="{ink}">{drawing}</g>'


def back(theme: Theme) -> str:
    return f'<rect {_OUTLINE} fill="{theme.back}"/>{_BACK_ORNAMENT}'


def empty_place(theme: Theme) -> str:
    return (
        f'<rect {_OUTLINE} fill="#000" fill-opacity=".14" stroke="{label_color(theme)}" '
        'stroke-opacity=".4"/>'
    )


def outline(color: str, height: float = HEIGHT) -> str:
    return (
        f'<rect width="{WIDTH}" height="{height:g}" rx="6" fill="{color}" fill-opacity=".18" '
        f'stroke="{color}" stroke-width="4"/>'
    )


def _number_card_pips(card: Card) -> str:
    middle = WIDTH / 2
    if card.rank is Rank.ACE:
        return pips(card.suit, [(middle, 61)], 2.1)
    sides, between = _PIPS[card.rank]
    spots = [(middle + dx, y) for y in sides for dx in (-18, 18)] + [(middle, y) for y in between]
    size = 0.64 if len(sides) > 3 else 0.76
    return pips(card.suit, [(x, 39 + 49 * y) for x, y in spots], size)


def card_title(card: Card | None) -> str:
    return title(card.name if card else tr("face-down card"))


def title(text: str) -> str:
    return f"<title>{escape_xml(text)}</title>"


def escape_xml(text: str) -> str:
    return html.escape(re.sub(_INVALID_XML_CHARACTERS, "\ufffd", text))


class SvgText(str):
    """SVG markup that a notebook displays as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        # It is pickled as a plain str, so that a pickle does not depend on this private class.
        return str, (str(self),)
