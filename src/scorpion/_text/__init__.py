"""Reading and writing moves, positions and saved games, and the sentences for refusals."""

from ._codes import CodedGame, is_meant_as_code, link_fragment, read_code, write_code
from ._files import read_text, write_atomically
from ._move_words import describe_move, describe_place
from ._moves import read_typed_move
from ._positions import read_position_text, write_position
from ._refusals import Refusal, as_error, explain, explain_between, refusal, why_nowhere
from ._saves import LONGEST_SAVE, is_saved_game, read_game, write_game
from ._tags import Tags

__all__ = [
    "LONGEST_SAVE",
    "CodedGame",
    "Refusal",
    "Tags",
    "as_error",
    "describe_move",
    "describe_place",
    "explain",
    "explain_between",
    "is_meant_as_code",
    "is_saved_game",
    "link_fragment",
    "read_code",
    "read_game",
    "read_position_text",
    "read_text",
    "read_typed_move",
    "refusal",
    "why_nowhere",
    "write_atomically",
    "write_code",
    "write_game",
    "write_position",
]
