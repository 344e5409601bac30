"""Scores a move by the usual advice to players, using only what the player sees.

To *park* a card is to move it to a cell, or to an empty column if it is not a king. To *lift* a
card is to take it off its parent.
"""

from __future__ import annotations

from ..._engine._engine import Engine
from ..._engine._packing import HIDDEN, KING, RANK_BITS, Columns
from ..._engine._position import Position
from ..._values._moves import BETWEEN_CELLS, BETWEEN_COLUMNS, DEAL_TAIL, TO_CELL, Move, route_of

# The weights are rounded from a fit to winnable Scorpion deals numbered above 5,000.
_TURNS_UP = 140
_PER_CARD_STILL_HIDDEN = 30
_OPENS_A_BUILD = 90
_EMPTIES_COLUMN = 50
_PER_CARD_UNBLOCKED = 25
_PER_CARD_BLOCKED = -40
_PER_CARD_PILED_ON_HIDDEN = -3
_KING_TAKES_COLUMN = -40
_PARKS = -200  # Parking takes the room that a king or a later card needs.
_LIFTS = -250
_DEALS = -300


def heuristic_score(position: Position, move: Move) -> int:
    """Return the move's score. A higher score is better."""
    engine, columns, _ = position
    kind, source, _, target = route_of(move)
    if kind == DEAL_TAIL:
        return _DEALS
    if kind == BETWEEN_CELLS:
        return _PARKS
    cards = position.moving_cards(move)
    score = 0
    if kind in (BETWEEN_COLUMNS, TO_CELL):
        score += _LIFTS * engine.is_lift(columns, move) + _source_score(
            engine, columns, source, cards
        )
    if kind == TO_CELL:
        return score + _PARKS
    landing = columns[target]
    if not landing:
        return score + (_KING_TAKES_COLUMN if cards[0] & RANK_BITS == KING else _PARKS)
    if landing[0] == HIDDEN:
        score += _PER_CARD_PILED_ON_HIDDEN * len(cards)
    return score + _PER_CARD_BLOCKED * count_blocked(engine, landing, cards)


def _source_score(engine: Engine, columns: Columns, source: int, cards: bytes) -> int:
    """Return the score for what the cards uncover in the column that they leave."""
    left = columns[source][: -len(cards)]
    if not left:
        return _EMPTIES_COLUMN
    if left[-1] == HIDDEN:
        return _TURNS_UP + _PER_CARD_STILL_HIDDEN * len(left)
    elsewhere = b"".join((cards, *columns[:source], *columns[source + 1 :]))
    opens = engine.child_of[left[-1]] in elsewhere.translate(engine.lanes)
    return _OPENS_A_BUILD * opens + _PER_CARD_UNBLOCKED * count_blocked(engine, left, cards)


def count_blocked(engine: Engine, below: bytes, above: bytes) -> int:
    """Return how many cards in ``below`` need a parent that is in ``above``."""
    faces, children = below.translate(engine.lanes), above.translate(engine.child_of)
    if faces.translate(None, children) == faces:
        return 0
    rows = [faces.find(child) for child in children]
    return sum(row == 0 or (row > 0 and faces[row - 1] != faces[row] + 1) for row in rows)


def may_tie_knot(position: Position, move: Move) -> bool:
    """Return whether the move deals, fills a column or puts a parent above its child.

    Where builds are final, no other move can make a knot.
    """
    if move.target is None:
        return True
    landing = position.columns[move.target.index]
    if not landing:
        return not position.is_idle(move)
    return count_blocked(position.engine, landing, position.moving_cards(move)) > 0


def is_harmless(position: Position, move: Move) -> bool:
    """Return whether the move can make no knot, and changes no column that the tail lands on."""
    kind, source, _, target = route_of(move)
    is_clear_of_tail = kind == BETWEEN_COLUMNS and min(source, target) >= len(position.tail)
    return is_clear_of_tail and not may_tie_knot(position, move)
