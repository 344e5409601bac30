"""A view as a small picture, for Gymnasium's ``rgb_array`` mode and so for videos."""

from __future__ import annotations

import functools

import numpy as np
from numpy.typing import NDArray

from .._play import View
from .._values import Card, Suit

_SLOT_WIDTH, _SLOT_HEIGHT, _ZOOM = 16, 8, 2
_ROWS_PER_DECK = 32  # Of a column that is taller still, the top is shown.
_FELT, _PAPER, _BACK = (23, 96, 58), (255, 254, 250), (39, 73, 140)
_RED, _BLACK = (196, 18, 47), (27, 27, 34)

# Five rows of pixels for each sign, a digit a row in base 32.
_RANK_GLYPHS = "25755 71747 71717 55711 74717 74757 71222 75757 75717 72222 11157 25573 56465"
_SUIT_GLYPHS = {
    Suit.CLUBS: "eevl4",
    Suit.DIAMONDS: "4eve4",
    Suit.HEARTS: "avve4",
    Suit.SPADES: "4evv4",
}


def pixels(view: View) -> NDArray[np.uint8]:
    """The tail or cells in the first row, then the columns. Its size depends on the rules alone."""
    rules = view.rules
    rows, across = _ROWS_PER_DECK * rules.decks, max(len(rules.sizes), rules.cells)
    picture = np.full((rows + 2, across, _SLOT_HEIGHT, _SLOT_WIDTH, 3), _FELT, np.uint8)
    for index, card in enumerate(view.cells or view.tail):
        if card or view.tail:
            picture[0, index] = _slot(card)
    for index, column in enumerate(view.columns):
        for row, card in enumerate(column[-rows:], 2):
            picture[row, index] = _slot(card)
    flat = picture.swapaxes(1, 2).reshape(-1, across * _SLOT_WIDTH, 3)
    return flat.repeat(_ZOOM, 0).repeat(_ZOOM, 1)


@functools.cache
def _slot(card: Card | None) -> NDArray[np.uint8]:
    slot = np.full((_SLOT_HEIGHT, _SLOT_WIDTH, 3), _FELT, np.uint8)
    slot[:-1, 1:-1] = _PAPER if card else _BACK
    if card:
        ink = _RED if card.suit.is_red else _BLACK
        slot[1:6, 1:6][_glyph(_RANK_GLYPHS.split()[card.rank - 1])] = ink
        slot[1:6, 8:13][_glyph(_SUIT_GLYPHS[card.suit])] = ink
    return slot


def _glyph(rows: str) -> NDArray[np.bool_]:
    return np.array([[bit == "1" for bit in f"{int(row, 32):05b}"] for row in rows])
