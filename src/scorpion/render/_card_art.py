"""One playing card in SVG, drawn from shapes so that nothing has to be fetched."""

from __future__ import annotations

from .._values import Card, Rank, Suit

WIDTH, HEIGHT = 72, 100

_RED, _BLACK, _GOLD = "#c4122f", "#1b1b22", "#d9a520"
_STEM = "M0 1Q0 8-4 10H4Q0 8 0 1Z"
_SUIT_SHAPES = {
    Suit.HEARTS: '<path d="M0 10C-3 5-10 1-10-4.5C-10-11-2-11.5 0-5'
    'C2-11.5 10-11 10-4.5C10 1 3 5 0 10Z"/>',
    Suit.DIAMONDS: '<path d="M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z"/>',
    Suit.SPADES: '<path d="M0-11C3-6 9.5-3 9.5 2.5C9.5 8 2 8 0 3C-2 8-9.5 8-9.5 2.5'
    'C-9.5-3-3-6 0-11Z"/>'
    f'<path d="{_STEM}"/>',
    Suit.CLUBS: '<circle cy="-5.8" r="4.6"/><circle cx="-5.4" cy="2.2" r="4.6"/>'
    f'<circle cx="5.4" cy="2.2" r="4.6"/><circle r="2.5"/><path d="{_STEM}"/>',
}
_OUTLINE = f'width="{WIDTH}" height="{HEIGHT}" rx="6"'


# Nothing has an id: pictures in one page would share it, and hiding one would blank the rest.
_WEAVE = "".join(
    f"M{x} 6l-5 5.5" + "l5 5.5-5 5.5" * 7 + "l5 5.5" + "l5-5.5-5-5.5" * 8 for x in range(11, 62, 10)
)
BACK = (
    f'<rect {_OUTLINE} fill="#f4f1e8" stroke="#4a4a4a"/>'
    f'<rect x="3" y="3" width="{WIDTH - 6}" height="{HEIGHT - 6}" rx="4" fill="#27498c"/>'
    f'<path d="{_WEAVE}" fill="none" stroke="#7d9bd6" stroke-width=".7"/>'
)
SPACE = f'<rect {_OUTLINE} fill="#000" fill-opacity=".14" stroke="#fff" stroke-opacity=".4"/>'

# Pips on a grid that runs from 0 to 1 down the card: those at both sides, and those between.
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
_HEADGEAR = {
    Rank.JACK: "M22 58Q22 44 36 44Q44 44 47 49Q49 40 56 36Q56 47 50 54V58Z",
    Rank.QUEEN: "M23 58L19 44Q26 52 29 49Q33 46 36 37Q39 46 43 49Q46 52 53 44L49 58Z",
    Rank.KING: "M21 58L18 41L27 49L34 41V38H31V35H34V32H38V35H41V38H38V41L45 49L54 41L51 58Z",
}


def face(card: Card, *, face_down: bool = False) -> str:
    """The card's face; shaded if it lies face down and is being revealed."""
    paper = "#b9c6e0" if face_down else "#fffefa"
    return (
        f'<rect {_OUTLINE} fill="{paper}" stroke="#4a4a4a"/>'
        f'<g fill="{_RED if card.suit.is_red else _BLACK}">'
        f'<text x="6" y="17" font-size="17" font-weight="bold">{card.rank.symbol}</text>'
        f"{_pip(card.suit, WIDTH - 13, 11, 0.7)}{_picture(card)}</g>"
    )


def outline(color: str, height: float = HEIGHT) -> str:
    return (
        f'<rect width="{WIDTH}" height="{height:g}" rx="6" fill="{color}" fill-opacity=".18" '
        f'stroke="{color}" stroke-width="4"/>'
    )


def _picture(card: Card) -> str:
    middle = WIDTH / 2
    if card.rank is Rank.ACE:
        return _pip(card.suit, middle, 58, 2)
    if card.rank in _HEADGEAR:
        return (
            f'<rect x="9" y="28" width="54" height="65" rx="3" fill="#fbf0cd" stroke="{_GOLD}"/>'
            f'<path d="{_HEADGEAR[card.rank]}" fill="{_GOLD}"/>'
            '<rect x="21" y="59" width="30" height="3.5" rx="1"/>'
            + _pip(card.suit, middle, 77, 1.05)
        )
    sides, between = _PIPS[card.rank]
    spots = [(middle + dx, y) for y in sides for dx in (-16, 16)] + [(middle, y) for y in between]
    return "".join(_pip(card.suit, x, 35 + 52 * y, 0.68) for x, y in spots)


def _pip(suit: Suit, x: float, y: float, scale: float) -> str:
    return f'<g transform="matrix({scale} 0 0 {scale} {x:g} {y:.4g})">{_SUIT_SHAPES[suit]}</g>'
