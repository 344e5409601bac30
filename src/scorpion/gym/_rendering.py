"""This module draws a view as text, or as the small picture that Gymnasium's videos use."""

from __future__ import annotations

import functools

import numpy as np
from numpy.typing import NDArray

from .._play._view import View
from .._values._cards import Card, Suit
from ..render import text

RENDER_MODES = ["ansi", "rgb_array"]

_CARD_WIDTH, _CARD_HEIGHT, _ZOOM = 16, 8, 2
_ROWS_PER_DECK = 32  # A taller column shows only its top cards.
_FELT, _PAPER, _BACK = (23, 96, 58), (255, 254, 250), (39, 73, 140)
_RED, _BLACK = (196, 18, 47), (27, 27, 34)

# A glyph has five rows of pixels, and each row is written as one digit in base 32.
_RANK_GLYPHS = "25755 71747 71717 55711 74717 74757 71222 75757 75717 72222 11157 25573 56465"
_SUIT_GLYPHS = {
    Suit.CLUBS: "eevl4",
    Suit.DIAMONDS: "4eve4",
    Suit.HEARTS: "avve4",
    Suit.SPADES: "4evv4",
}


def rendered(view: View, mode: str | None) -> str | NDArray[np.uint8] | None:
    """Return the view as the render mode draws it, or None if there is no mode."""
    if mode is None:
        return None
    return text(view) if mode == "ansi" else _pixels(view)


def _pixels(view: View) -> NDArray[np.uint8]:
    """Draw the tail or the cells above the columns. The picture's size depends on the rules."""
    rules = view.rules
    rows, across = _ROWS_PER_DECK * rules.decks, max(len(rules.sizes), rules.cells)
    picture = np.full((rows + 2, across, _CARD_HEIGHT, _CARD_WIDTH, 3), _FELT, np.uint8)
    for index, card in enumerate(view.cells or view.tail):
        if card or view.tail:
            picture[0, index] = _card_picture(card)
    for index, column in enumerate(view.columns):
        for row, card in enumerate(column[-rows:], 2):
            picture[row, index] = _card_picture(card)
    flat = picture.swapaxes(1, 2).reshape(-1, across * _CARD_WIDTH, 3)
    return flat.repeat(_ZOOM, 0).repeat(_ZOOM, 1)


@functools.cache
def _card_picture(card: Card | None) -> NDArray[np.uint8]:
    picture = np.full((_CARD_HEIGHT, _CARD_WIDTH, 3), _FELT, np.uint8)
    picture[:-1, 1:-1] = _PAPER if card else _BACK
    if card:
        ink = _RED if card.suit.is_red else _BLACK
        picture[1:6, 1:6][_glyph(_RANK_GLYPHS.split()[card.rank - 1])] = ink
        picture[1:6, 8:13][_glyph(_SUIT_GLYPHS[card.suit])] = ink
    return picture


def _glyph(rows: str) -> NDArray[np.bool_]:
    return np.array([[bit == "1" for bit in f"{int(row, 32):05b}"] for row in rows])
