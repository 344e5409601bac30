"""Losses that a player can see."""

from __future__ import annotations

from .._engine._packing import HIDDEN, NAMELESS
from .._engine._position import Position
from .._play._position_base import position_of
from .._play._state import AnyPosition, as_view
from .._play._view import unseen_of
from ._proofs._knot_search import find_knot
from ._proofs._knots import Knot
from ._proofs._reach import PEG, Reach


def why_lost(view: AnyPosition) -> Knot | None:
    """A proof that the game is lost however the hidden cards lie, if one is in plain sight.

    It is fair, names only face-up cards, and makes no search. ``None`` does not mean that the game
    can be won.

    >>> print(why_lost(GameState.from_deal(Deal.numbered(13)).view()))
    9♣ needs 10♣, which is under 8♠; 8♠ needs 9♠, which is under 9♣
    """
    view = as_view(view)
    return find_knot(_most_hopeful_reach(position_of(view), unseen_of(view)))


def is_plainly_lost(masked: Position, unseen: bytes) -> bool:
    return _most_hopeful_reach(masked, unseen).is_lost()


def _most_hopeful_reach(masked: Position, unseen: bytes) -> Reach:
    """Reachability with each unseen card out on a peg, face up and covering nothing.

    Wherever such a card really lies it is no easier to build on or to move than that, and a column
    is no easier to empty for having it at the bottom. So what is stuck here is stuck for certain.
    """
    columns = [column.lstrip(bytes([HIDDEN, NAMELESS])) for column in masked.columns]
    pegs = [bytes([PEG, card]) for card in unseen]
    return Reach(masked.engine, (*columns, *pegs), masked.cells)
