"""Draws ranks, numbers and suits as SVG paths, so that they do not depend on any font."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from .._values._cards import Suit

LETTER_HEIGHT = 14
_LETTER_GAP = 5.5


class _Letter(NamedTuple):
    width: float
    #: SVG path data for the stroke, relative to the letter's top left corner.
    path: str


_LETTERS = {
    "0": _Letter(10, "m5 0c-3.5 0-5 3-5 7s1.5 7 5 7 5-3 5-7-1.5-7-5-7z"),
    "1": _Letter(4, "m0 3 4-3v14"),
    "2": _Letter(10, "m0 3.6c.8-5 9.6-4.8 9.6.4 0 4-8.6 5.5-9.6 10h10"),
    "3": _Letter(10, "m.3 2.2c2-3.5 9-2.9 9 1.2q0 3.2-4.8 3.2 5.5 0 5.5 3.6c0 4.6-8 5-10 1.3"),
    "4": _Letter(11, "m8.5 14v-14l-8.5 10.3h11.5"),
    "5": _Letter(10, "m9 0h-7.5l-1 6.7c3.5-2.7 9.5-1.7 9.5 2.8 0 5.3-7.8 5.7-10 2.3"),
    "6": _Letter(10, "m8.6 1c-4-2.8-8.6 0-8.6 6.5q0 6.5 5 6.5c6.7 0 6.7-8.3.2-8.3q-4 0-5.2 3"),
    "7": _Letter(10, "m0 0h10q-5.5 6.5-6.5 14"),
    "8": _Letter(10, "m5 6.5c-6 0-6-6.5 0-6.5s6 6.5 0 6.5c-7 0-7 7.5 0 7.5s7-7.5 0-7.5"),
    "9": _Letter(10, "m1.4 13c4 2.8 8.6 0 8.6-6.5q0-6.5-5-6.5c-6.7 0-6.7 8.3-.2 8.3q4 0 5.2-3"),
    "A": _Letter(12, "m0 14 6-14 6 14m-10-3.5h8"),
    "J": _Letter(9, "m9 0v9.5c0 6-9 6-9 .5"),
    "Q": _Letter(13, "m6 0c-8.3 0-8.3 14 0 14s8.3-14 0-14m1 9.5 6 5"),
    "K": _Letter(11, "m0 0v14m10.5-14-10.5 8.5m4-3 7 8.5"),
    "c": _Letter(8, "m8 5.5c-3-3-8-1.5-8 3.5s5 6.5 8 3.5"),
}
# Each suit's path is about 20 units wide, and is relative to the symbol's centre.
_SUITS = {
    Suit.CLUBS: "m-4 10q3-2 3.1-6.4a4.7 4.7 0 1 1-1.7-5.2a4.7 4.7 0 1 1 5.2 0"
    "a4.7 4.7 0 1 1-1.7 5.2q.1 4.4 3.1 6.4z",
    Suit.DIAMONDS: "m0-11q3.5 6 8.5 11-5 5-8.5 11-3.5-6-8.5-11 5-5 8.5-11z",
    Suit.HEARTS: "m0 10c-3-5-10-9-10-14.5 0-6.5 8-7 10-.5 2-6.5 10-6 10 .5 0 5.5-7 9.5-10 14.5z",
    Suit.SPADES: "m0-11c3 5 9.5 8 9.5 13.5 0 5-6.5 5.5-8.7 1.5q.2 4 3.2 6h-8q3-2 3.2-6"
    "c-2.2 4-8.7 3.5-8.7-1.5 0-5.5 6.5-8.5 9.5-13.5z",
}


def text_path(word: str, x: float, y: float, color: str, weight: float) -> str:
    """Draw a rank, or a column's or a cell's number, with its top left corner at (x, y)."""
    paths = ""
    for character in word:
        paths += f"M{x:g} {y:g}{_LETTERS[character].path}"
        x += _LETTERS[character].width + _LETTER_GAP
    return (
        f'<path d="{paths}" fill="none" stroke="{color}" stroke-width="{weight:g}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def text_path_width(word: str) -> float:
    return sum(_LETTERS[character].width + _LETTER_GAP for character in word) - _LETTER_GAP


def pips(suit: Suit, centres: Iterable[tuple[float, float]], scale: float) -> str:
    """Draw the suit's symbol at each centre. The symbols inherit the enclosing group's fill."""
    shapes = "".join(f"M{x / scale:.4g} {y / scale:.4g}{_SUITS[suit]}" for x, y in centres)
    return f'<path transform="scale({scale:g})" d="{shapes}"/>'
