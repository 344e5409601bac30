"""Moves and places as people read and hear them, given a position."""

from __future__ import annotations

from typing import NamedTuple

from .._engine._packing import CARD_OF, count_face_down
from .._engine._position import Position
from .._values._cards import spelled_out
from .._values._language import listed, tr, tr_count, translatable
from .._values._move_errors import Reason
from .._values._moves import Move, Place
from ._refusals import as_error, explain, refusal


class _Wording(NamedTuple):
    """A move's words, for a landing on a card and in an empty place."""

    on_card: str
    to_place: str


_BY_CARDS = _Wording(translatable("{card} on {parent}"), translatable("{card} to {target}"))
_BY_PLACES = _Wording(
    translatable("{card} from {source} on {parent} in {target}"),
    translatable("{card} from {source} to {target}"),
)
_BY_ROW = _Wording(
    translatable("{card} from row {row} of {source} on {parent} in {target}"),
    translatable("{card} from row {row} of {source} to {target}"),
)


def describe_move(position: Position, move: Move, *, spoken: bool) -> str:
    """A legal move in words. ``read_typed_move`` reads it back."""
    if refused := explain(position, move):
        raise as_error(refused, move)
    if spoken:
        return spelled_out(_worded(position, move, _exact_wording(position, move)))
    return _written(position, move)


def _written(position: Position, move: Move) -> str:
    """The move by its cards alone, unless twins make those the words of another move too."""
    words = _worded(position, move, _BY_CARDS)
    if position.engine.copies == 1:
        return words
    card = position.moving_cards(move)[0]
    rivals = (
        other
        for other in position.legal_moves()
        if other != move and position.moving_cards(other)[0] == card
    )
    if any(_worded(position, rival, _BY_CARDS) == words for rival in rivals):
        return _worded(position, move, _exact_wording(position, move))
    return words


def _exact_wording(position: Position, move: Move) -> _Wording:
    if move.row is None:
        return _BY_PLACES
    column = position.cards_at(move.source) or b""
    return _BY_ROW if column.count(column[move.row]) > 1 else _BY_PLACES


def _worded(position: Position, move: Move, wording: _Wording) -> str:
    if move.target is None:
        return tr("deal the tail")
    landing = position.cards_at(move.target)
    sentence = wording.on_card if landing else wording.to_place
    return tr(
        sentence,
        card=CARD_OF[position.moving_cards(move)[0]].symbol,
        parent=CARD_OF[landing[-1]].symbol if landing else None,
        source=move.source,
        row=(move.row or 0) + 1,
        target=move.target,
    )


def describe_place(position: Position, place: Place) -> str:
    """What lies in a place, bottom card first, as a screen reader should say it."""
    cards = position.cards_at(place)
    if cards is None:
        raise as_error(refusal(Reason.NO_SUCH_PLACE))
    hidden = count_face_down(cards)
    parts = [CARD_OF[code].name for code in cards[hidden:]]
    if hidden:
        parts.insert(0, tr_count("{count} face-down card", "{count} face-down cards", hidden))
    if not parts:
        return tr("{place}: empty", place=place)
    return tr("{place}: {cards}", place=place, cards=listed(parts))
