"""SVG drawings of the upper halves of the jack, the queen and the king.

Each half stands on a slanting line through the card's centre, so that it meets a copy of itself
that is rotated by 180 degrees. The head sits between the rank and the suit. A shape with no fill
takes the suit's colour.
"""

from __future__ import annotations

from .._values._cards import Rank

GOLD = "#eab535"
_BLUE, _STEEL, _WHITE, _SKIN, _LINE = "#3d6db5", "#d5dde8", "#fff", "#fbdfc0", "#2b2430"
_AUBURN, _BROWN, _GREY, _LIPS, _LEAF = "#b9571f", "#8a5a2b", "#e9e6e0", "#c33", "#4c9a52"


def _shape(outline: str, fill: str = "") -> str:
    return f'<path d="{outline}" fill="{fill}"/>' if fill else f'<path d="{outline}"/>'


def _lines(path: str, color: str, width: float) -> str:
    """Draw a path as strokes. A stroke of almost no length makes a dot."""
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width:g}"/>'


# Later parts cover earlier ones.
_JACK = {
    "doublet": _shape("M8 56Q7 40 19 37l11-4h12l11 3q10 2 11 8z"),
    "front": _shape("M28 35h16v13.3l-16 3.4z", _BLUE),
    "braid": _lines(
        "M31 41l5 3 5-3m-10 4.5 5 3 5-3M23 38q-2 7-1 14M17 41q-2 6-1.5 12M49 37q2 5 2 9", GOLD, 1.5
    ),
    "halberd": _shape("M56.7 44V29l1.3-4 1.3 4v1q3 0 5-2 2 4.5 0 9-2-3-5-3V44z", _STEEL),
    "hand": _shape("M55 40q3-2 6 0v4h-6z", _SKIN),
    "neck": _shape("M33 26h8v9h-8z", _SKIN),
    "collar": _shape("M31 32q5 2.5 11-.5l5 3q-4 7-11 2.5-6 4-10-2z", _WHITE),
    "face": _shape("M29.5 15h12v11q-4 6-10 5-2-.5-2-2.5v-3l-2.5-1 2.5-5z", _SKIN),
    "hair": _shape("M36 15h9q2 7 2 11 3 1 1 4-4 3-8 0-3-5-4-15z", _BROWN),
    "cap": _shape("M26 14q-3-7 8-7.5 14-.5 13 8z", _BLUE),
    "feather": _shape("M33 13q1-10 14-10-1 8-14 10z", _WHITE),
    "cap's band": _shape("M26.5 13l20 1v3.5l-20-1z", GOLD),
    "brow, mouth, locks and quill": _shape(
        "M31 19q2-1 3.5 0M29.5 27.5h2.5M40 19q0 7 3 10M43 19q0 5 2 8M35 12l8-6", "none"
    ),
    "eye": _lines("M32.3 21.2v.3", _LINE, 1.6),
}
_QUEEN = {
    "veil": _shape("M28 14q-6 8-7 23h30q-1-15-7-23z", _STEEL),
    "gown": _shape("M8 56Q8 41 20 37l9-3h14l9 2q11 2 12 8z"),
    "bodice": _shape("M27 36h18l-3 12.7-12 2.6z", _BLUE),
    "braid": _lines("M24 38q1 8 4 13M48 37q-1 7-4 11", GOLD, 2.4),
    "hair": _shape("M28 15q-4 7-3 12-3 6 1 10 4 1 6-4h8q2 5 6 4 4-4 1-10 1-5-3-12z", _AUBURN),
    "neck": _shape("M33 29v4l-4 2q1 7 7 7t7-7l-4-2v-4z", _SKIN),
    "face": _shape("M35 16q-2 3.5-6 4.5-.5 9.5 6.5 11 7-1.5 7.5-11-5-1-8-4.5z", _SKIN),
    "crown": _shape(
        "M28 16l-2.5-8q4 4 6 2.5Q35 9 36 5q1 4 4.5 5.5 2 1.5 6-2.5L44 16q-8-2.5-16 0z", GOLD
    ),
    "brows and nose": _shape("M30.5 21.3q1.5-1 3 0m3.5 0q2-1 3.5 0M35 23l-.8 3h1.3", "none"),
    "eyes": _lines("M32.3 23v.2m6.3-.2v.2", _LINE, 1.5),
    "lips": _lines("M34.3 28.3q1.2.7 2.4 0", _LIPS, 1.2),
    "pearls": _lines(
        "M25.5 7.5h.01M36 4.5h.01M46.5 7.5h.01M36 39h.01M33 37.5h.01M39 37.5h.01M36 45h.01",
        GOLD,
        2.6,
    ),
    "jewel": _lines("M36 11.5h.01", _BLUE, 2.6),
    "stalk": _lines("M13 34l2 11m-1-6 4-3", _LEAF, 1.5),
    "petals": _shape(
        "M10.5 28a2.3 2.3 0 1 1 4.4 0 2.3 2.3 0 1 1 1.3 4"
        " 2.3 2.3 0 1 1-3.5 2.6 2.3 2.3 0 1 1-3.5-2.6 2.3 2.3 0 1 1 1.3-4z",
        GOLD,
    ),
    "flower's eye": _lines("M12.7 31h.01", _AUBURN, 2.8),
    "hand": _shape("M12 44q3-2.5 6 0l-.5 4q-3 1.5-5.5-.5z", _SKIN),
}
_KING = {
    "robe": _shape("M8 56Q6 39 19 35l10-3h14l10 2q11 2 11 10z"),
    "front": _shape("M28 34h16v14.3l-16 3.4z", _BLUE),
    "ermine": _shape("M28 31l-8 3.5q1 10 4 18l6.5-1.3zM44 31l8 3q-1 7-3.5 13.3l-7 1.5z", _WHITE),
    "ermine's tails": _lines(
        "M24.5 37v1.5m1.5 3.5v1.5m1 3.5v1.5M47.5 36v1.5m-1.5 4v1.5", _LINE, 1.3
    ),
    "braid": _lines("M56 38q2 3 2 7M36 42v7m-2.5-4h5", GOLD, 1.6),
    "hair": _shape("M28 16q-3 6-3 11-3 5 3 5.5h16q6-.5 3-5.5 0-5-3-11z", _GREY),
    "face": _shape("M29 16h14v14H29z", _SKIN),
    "beard": _shape("M29 23q1 5 6.5 5t7.5-5q2 11-7.5 16.5Q27 34 29 23z", _GREY),
    "moustache": _shape("M35.5 25.5q-4 0-6 4 4 .5 6-2 2 2.5 6.5 2-2.5-4-6.5-4z", _WHITE),
    "crown": _shape("M28 17 25 6l6 4.5L36 3.5l5 7L47 6l-3 11z", GOLD),
    "crown's band": _shape("M27.2 14h17.6l-.8 3H28z"),
    "brows, nose, mouth and whiskers": _shape(
        "M30.5 19.5l3.3-.3m3.2 0 3.8.3M35 21l-1 3.7h2M34.5 30.3h2M33 32l1 3m4-3-1 3", "none"
    ),
    "eyes": _lines("M32.2 21.3v.2m6.5-.2v.2", _LINE, 1.6),
    "blade": _shape("M11 42V28l2-4 2 4v14z", _STEEL),
    "hilt": _shape("M7.5 41h11v2.5h-11zm4 2.5h3v8h-3z", GOLD),
    "hand": _shape("M10 45q3-1.5 6 0v4q-3 1.5-6 0z", _SKIN),
}
_SASH = _shape("M8 56v-2l56-12v2z", GOLD)

COURT_HALVES = {
    rank: f'<g stroke="{_LINE}" stroke-width=".6" stroke-linejoin="round" stroke-linecap="round">'
    f"{''.join(parts.values())}{_SASH}</g>"
    for rank, parts in {Rank.JACK: _JACK, Rank.QUEEN: _QUEEN, Rank.KING: _KING}.items()
}
