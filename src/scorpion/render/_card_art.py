"""One playing card in SVG, drawn from shapes so that nothing has to be fetched."""

from __future__ import annotations

from typing import NamedTuple

from .._values import Card, Rank, Suit, require

WIDTH, HEIGHT = 72, 100

_GOLD, _SKIN, _LINE = "#e0a92e", "#f7d9b5", "#3b3340"
_TWO_COLORS = dict(zip(Suit, ("#1b1b22", "#c4122f", "#c4122f", "#1b1b22"), strict=True))
_FOUR_COLORS = _TWO_COLORS | {Suit.CLUBS: "#0b7431", Suit.DIAMONDS: "#1359c9"}
FONT = "Helvetica,Arial,Liberation Sans,sans-serif"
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
_OUTLINE = f'x=".4" y=".4" width="{WIDTH - 0.8}" height="{HEIGHT - 0.8}" rx="6"'
_EDGE = 'stroke="#6b6b6b" stroke-width=".8"'

# Nothing has an id: pictures in one page would share it, and hiding one would blank the rest.
_WEAVE = "".join(f"M{x} 6" + "l-5 5.5 5 5.5" * 8 + "l5-5.5-5-5.5" * 8 for x in range(11, 62, 10))
_SCORPION = (
    '<ellipse cy="1" rx="3.4" ry="6.5"/><path d="M-7-13q-4 4 0 7l2-3zM7-13q4 4 0 7l-2-3z"/>'
    f'<path fill="none" stroke="{_GOLD}" stroke-width="1.2" stroke-linecap="round" '
    'd="M-2-3l-5-3M2-3l5-3M-3 0l-5-1-2 2M3 0l5-1 2 2M-3 2.5l-5 1-1 3M3 2.5l5 1 1 3"/>'
    f'<path fill="none" stroke="{_GOLD}" stroke-width="2.2" stroke-linecap="round" '
    'd="M0 7q0 7 4.5 6.5t2-4"/>'
)
BACK = (
    f'<rect {_OUTLINE} fill="#f4f1e8" {_EDGE}/>'
    f'<rect x="3" y="3" width="{WIDTH - 6}" height="{HEIGHT - 6}" rx="4" fill="#233f7a"/>'
    f'<path d="{_WEAVE}" fill="none" stroke="#5f7fc0" stroke-width=".7"/>'
    f'<circle cx="36" cy="50" r="18" fill="#182c58" stroke="{_GOLD}"/>'
    f'<g transform="matrix(1 0 0 1 36 50)" fill="{_GOLD}">{_SCORPION}</g>'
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


class _Courtier(NamedTuple):
    hair: str
    hair_color: str
    headgear: str
    beard: str = ""


_COURT = {
    Rank.JACK: _Courtier(
        "M26 48h20v14q-3 3-5 0H31q-2 3-5 0Z",
        "#8a5a2b",
        "M24 51Q24 39 37 40Q43 40 45 44Q47 35 55 32Q55 43 48 48V51Z",
    ),
    Rank.QUEEN: _Courtier(
        "M26 48h20q2 12 6 22q-6 4-11 0H31q-5 4-11 0q4-10 6-22Z",
        "#b5541f",
        "M27 50L24 38Q29 44 31 42Q34 40 36 33Q38 40 41 42Q43 44 48 38L45 50Z",
    ),
    Rank.KING: _Courtier(
        "M25 48h22l2 17H23Z",
        "#c9c4bd",
        "M25 50L22 36L29 42L34.5 37V35H32.5V33H34.5V31H37.5V33H39.5V35H37.5V37L43 42L50 36L47 50Z",
        "M28 58q3 5 8 3q5 2 8-3q0 12-8 17q-8-5-8-17Z",
    ),
}


def card_svg(card: Card | None, *, four_color: bool = False) -> str:
    """One card as a picture of its own, 72 by 100, that scales to any size. ``None`` is the back.

    >>> "<title>ten of hearts</title>" in card_svg(Card.parse("TH"))
    True

    :param four_color: draw clubs green and diamonds blue. Leave it off where colours alternate.
    """
    require(card, (Card, type(None)), "a Card, or None for the back")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="{FONT}">'
        f"<title>{card.name if card else 'face-down card'}</title>"
        f"{face(card, four_color=four_color) if card else BACK}</svg>"
    )


def face(card: Card, *, face_down: bool = False, four_color: bool = False) -> str:
    """The card's face; shaded if it lies face down and is being revealed."""
    paper = "#b9c6e0" if face_down else "#fffefa"
    ink = (_FOUR_COLORS if four_color else _TWO_COLORS)[card.suit]
    # The rank and the suit share the top edge, which is all that shows of a card in a column.
    return (
        f'<rect {_OUTLINE} fill="{paper}" {_EDGE}/><g fill="{ink}">'
        f'<text x="5" y="20" font-size="23" font-weight="bold" letter-spacing="-1">'
        f"{card.rank.symbol}</text>{_pip(card.suit, WIDTH - 14, 12, 0.88)}{_picture(card)}</g>"
    )


def outline(color: str, height: float = HEIGHT) -> str:
    return (
        f'<rect width="{WIDTH}" height="{height:g}" rx="6" fill="{color}" fill-opacity=".18" '
        f'stroke="{color}" stroke-width="4"/>'
    )


def _picture(card: Card) -> str:
    middle = WIDTH / 2
    if card.rank is Rank.ACE:
        return _pip(card.suit, middle, 61, 2.1)
    if card.rank in _COURT:
        return _portrait(_COURT[card.rank], card.suit)
    sides, between = _PIPS[card.rank]
    spots = [(middle + dx, y) for y in sides for dx in (-18, 18)] + [(middle, y) for y in between]
    size = 0.64 if len(sides) > 3 else 0.76
    return "".join(_pip(card.suit, x, 39 + 49 * y, size) for x, y in spots)


def _portrait(courtier: _Courtier, suit: Suit) -> str:
    """The robe takes the suit's colour."""
    return (
        f'<rect x="7" y="29" width="58" height="65" rx="3" fill="#fbf0cd" stroke="{_GOLD}"/>'
        '<path d="M12 93.5Q12 74 28 69H44Q60 74 60 93.5Z"/>'
        f'<path d="M27 70Q36 80 45 70M19 76V93M53 76V93" fill="none" stroke="{_GOLD}" '
        'stroke-width="2"/>'
        f'<g stroke="{_LINE}" stroke-width=".6" stroke-linejoin="round">'
        f'<path d="{courtier.hair}" fill="{courtier.hair_color}"/>'
        f'<path d="M28 49h16v9q0 10-8 11q-8-1-8-11Z" fill="{_SKIN}"/>'
        f'<path d="{courtier.beard}" fill="{courtier.hair_color}"/>'
        f'<path d="{courtier.headgear}" fill="{_GOLD}"/>'
        f'<path d="M36 56.5l-1 3.5h1.6M33.5 63.5q2.5 1.6 5 0" fill="none"/></g>'
        f'<path d="M32.5 55v.6M39.5 55v.6" stroke="{_LINE}" stroke-width="1.8" '
        'stroke-linecap="round"/>'
        f'<g fill="#fffefa">{_pip(suit, 36, 85, 0.55)}</g>'
    )


def _pip(suit: Suit, x: float, y: float, scale: float) -> str:
    return f'<g transform="matrix({scale} 0 0 {scale} {x:g} {y:.4g})">{_SUIT_SHAPES[suit]}</g>'
