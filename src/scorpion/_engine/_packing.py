"""The encoding of cards as bytes, which makes positions small and fast.

A card's *code* is one byte: the rank in the low four bits, then the suit, then a face-down bit.

A position is packed as ``columns`` and ``spare``. Each column is a ``bytes`` with the bottom card
first. ``spare`` holds either the tail (face down) or the cells (face up, or ``EMPTY``), because no
game has both.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from .._values._cards import DECK, RUN_LENGTH, Card, Suit

Columns = tuple[bytes, ...]

RANK_BITS: Final = 0x0F
DOWN: Final = 0x40
EMPTY: Final = 0
HIDDEN: Final = DOWN  # A view's face-down card, which has no rank or suit.
# What a HIDDEN card becomes when a move is played on a view and turns it up: face up, with no rank
# or suit. It builds on nothing, nothing builds on it and it cannot move, so whatever can be done
# from there can be done whichever card it is. Only a column holds one; in a cell, 0 is EMPTY.
UNKNOWN_FACE: Final = HIDDEN & ~DOWN
ACE: Final = 1
KING: Final = 13

CODE_OF: Final = {card: index // RUN_LENGTH << 4 | card.rank for index, card in enumerate(DECK)}
CARD_OF: Final = {code | side: card for card, code in CODE_OF.items() for side in (0, DOWN)}
PACKED_DECK: Final = bytes(CODE_OF.values())

# Tables for bytes.translate.
TURN_UP: Final = bytes(code & ~DOWN for code in range(256))
TURN_DOWN: Final = bytes(code | DOWN for code in range(256))
MASK_HIDDEN: Final = bytes(HIDDEN if code & DOWN else code for code in range(256))
FACE_UP_CODES: Final = bytes(range(DOWN))


def pack(cards: Iterable[Card]) -> bytes:
    return bytes([CODE_OF[card] for card in cards])


def unpack(codes: bytes) -> tuple[Card, ...]:
    return tuple([CARD_OF[code] for code in codes])


def unpack_known(codes: bytes) -> tuple[Card | None, ...]:
    """Return the cards, with None for a hidden card or an empty cell."""
    return tuple(map(CARD_OF.get, codes))


def top_card(column: bytes) -> int:
    return column[-1] if column else EMPTY


def is_face_up_king(code: int) -> bool:
    return code & (DOWN | RANK_BITS) == KING


def count_face_down(codes: bytes) -> int:
    return len(codes.translate(None, FACE_UP_CODES))


def _lane_by_color(code: int) -> int:
    card = CARD_OF.get(code)
    if card is None:
        return code
    lane = card.suit.is_red ^ card.rank % 2
    return code & DOWN | lane << 4 | card.rank


# A lane is the cards that can share a run: a suit, or one of the two ways to alternate colours.
# These tables put the lane where the suit was, so that a card builds on the next code up.
LANES_BY_SUIT: Final = bytes(range(256))
LANES_BY_COLOR: Final = bytes(map(_lane_by_color, range(256)))
RUNS: Final = frozenset(bytes(range(lane << 4 | KING, lane << 4, -1)) for lane in range(len(Suit)))
