"""The packed position, the rules of play on it, and the checks on one from outside."""

from ._card_lists import position_from_cards
from ._dealing import dealt_out, lay_out
from ._engine import POINTS_PER_RUN, Engine, engine_for, is_idle, why_not_carried
from ._packing import (
    ACE,
    CARD_OF,
    CODE_OF,
    DOWN,
    EMPTY,
    FACE_UP_CODES,
    HIDDEN,
    KING,
    NAMELESS,
    PACKED_DECK,
    RANK_BITS,
    TURN_DOWN,
    TURN_UP,
    Columns,
    count_face_down,
    is_face_up_king,
    pack,
    unpack,
    unpack_known,
)
from ._position import Position, Setup
from ._symmetry import alike_moves, distinct_moves, position_key, way_back
from ._validation import Pile, Problems, checked_position

__all__ = [
    "ACE",
    "CARD_OF",
    "CODE_OF",
    "DOWN",
    "EMPTY",
    "FACE_UP_CODES",
    "HIDDEN",
    "KING",
    "NAMELESS",
    "PACKED_DECK",
    "POINTS_PER_RUN",
    "RANK_BITS",
    "TURN_DOWN",
    "TURN_UP",
    "Columns",
    "Engine",
    "Pile",
    "Position",
    "Problems",
    "Setup",
    "alike_moves",
    "checked_position",
    "count_face_down",
    "dealt_out",
    "distinct_moves",
    "engine_for",
    "is_face_up_king",
    "is_idle",
    "lay_out",
    "pack",
    "position_from_cards",
    "position_key",
    "unpack",
    "unpack_known",
    "way_back",
    "why_not_carried",
]
