"""The sentence for each refusal. No sentence depends on a hidden card."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from .._engine import CARD_OF, DOWN, EMPTY, Position
from .._values import (
    Card,
    Cell,
    Column,
    IllegalMoveError,
    Move,
    Reason,
    Spot,
    spelled_out,
)

_SENTENCES = {
    Reason.GAME_OVER: "the game is over",
    Reason.NO_SUCH_PLACE: "the table has no such column or cell",
    Reason.NO_CARD: "there is no card there",
    Reason.FACE_DOWN: "a face-down card cannot move",
    Reason.SAME_PLACE: "a card must move to another column or cell",
    Reason.NEEDS_KING: "only a king may fill an empty column",
    Reason.CELL_FULL: "that cell already holds a card",
    Reason.CELL_IS_RESERVE: "a reserve cell takes no card",
    Reason.NOT_TOP_CARD: "only a column's top card may go to a cell",
    Reason.NO_TAIL: "there is no tail to deal",
    Reason.TAIL_MUST_WAIT: "the tail must wait until the other moves have run out",
    Reason.NO_TARGET: "that card has nowhere to go",
}


class _Wording(NamedTuple):
    """One fact, as it is told for a move to a target and for a card that can go nowhere."""

    with_target: str
    without_target: str


# Why a parent in sight is of no use.
_COVERED = _Wording(
    "{card} cannot go on {parent}, which is covered by {cover}",
    "{card} has nowhere to go: {parent} is covered by {cover}",
)
_IN_CELL = _Wording(
    "{card} cannot go on {parent}, which is in a cell",
    "{card} has nowhere to go: {parent} is in a cell",
)
_SAME_COLUMN = _Wording(
    "{card} cannot go on {parent}, which is in the same column",
    "{card} has nowhere to go: {parent} is in the same column",
)
_ALREADY_ON = _Wording(
    "{card} is already on {parent}",
    "{card} is already on {parent}, and has nowhere else to go",
)
_MOST_TELLING_FIRST = (_COVERED, _IN_CELL, _ALREADY_ON, _SAME_COLUMN)

# What a card needs, by how many different cards it builds on.
_NEEDS = (
    _Wording(
        "{card} cannot go on {target}: it needs an empty column",
        "{card} has nowhere to go: it needs an empty column",
    ),
    _Wording(
        "{card} cannot go on {target}: it needs {parent}",
        "{card} has nowhere to go: it needs {parent} on top of another column",
    ),
    _Wording(
        "{card} cannot go on {target}: it needs {parent} or {other}",
        "{card} has nowhere to go: it needs {parent} or {other} on top of another column",
    ),
)
_ABOUT_THE_TARGET = (
    Reason.DOES_NOT_BUILD,
    Reason.SAME_PLACE,
    Reason.CELL_FULL,
    Reason.CELL_IS_RESERVE,
)


class _Hindrance(NamedTuple):
    """What keeps a card from a parent, and the cards that its sentences name, in their order."""

    wording: _Wording
    cards: dict[str, Card]


@attrs.frozen
class Refusal:
    """Why a move or a click is refused. ``str()`` gives the sentence."""

    #: The rule that refuses it.
    reason: Reason
    #: The same as an English sentence, which never names a hidden card.
    message: str
    #: The cards that the sentence names, in its order: the one to be moved first.
    cards: tuple[Card, ...] = attrs.field(default=(), eq=False)

    @property
    def spoken(self) -> str:
        """The sentence with its cards spelled out, for a screen reader."""
        return spelled_out(self.message)

    def __str__(self) -> str:
        return self.message


def refusal(reason: Reason) -> Refusal:
    return Refusal(reason, _SENTENCES[reason])


def naming(reason: Reason, sentence: str, **fields: Card | Column | Cell) -> Refusal:
    """A refusal with its sentence filled in. Give the cards in the sentence's order."""
    cards = {name: field for name, field in fields.items() if isinstance(field, Card)}
    symbols = {name: card.symbol for name, card in cards.items()}
    return Refusal(reason, sentence.format_map({**fields, **symbols}), tuple(cards.values()))


def as_error(refused: Refusal, move: Move | None = None) -> IllegalMoveError:
    return IllegalMoveError(refused.message, reason=refused.reason, move=move)


def face_up_cards(position: Position) -> dict[Spot, Card]:
    """Every card in sight, by where it lies. The sentences are made from these alone."""
    cards = {
        Spot(Column(index), row): CARD_OF[code]
        for index, column in enumerate(position.columns)
        for row, code in enumerate(column)
        if code < DOWN
    }
    for index, code in enumerate(position.cells):
        if code != EMPTY:
            cards[Spot(Cell(index), 0)] = CARD_OF[code]
    return cards


def explain(position: Position, move: Move) -> Refusal | None:
    reason = position.why_illegal(move)
    if reason is None:
        return None
    # Only these reasons vouch for there being a card to move.
    spot = position.spot_of(move) if reason in _ABOUT_THE_TARGET else None
    return _in_words(position, reason, spot, move.target)


def explain_between(position: Position, spot: Spot, target: Column | Cell) -> Refusal | None:
    """As ``explain``, for a card that was picked before its target was."""
    reason = position.why_not_between(spot, target)
    return None if reason is None else _in_words(position, reason, spot, target)


def why_not_on(position: Position, sources: list[Spot], targets: list[Spot]) -> Refusal:
    """Why no source can go on a card in sight, of which no copy is on top of a column."""
    if found := _hindrance(position, sources, targets):
        return naming(Reason.NO_TARGET, found.wording.with_target, **found.cards)
    if len({_code_at(position, source) for source in sources}) == 1:
        return _wrong_card(position, Reason.NO_TARGET, sources[0], targets[0])
    card = CARD_OF[_code_at(position, targets[0])]
    return naming(Reason.NO_TARGET, "{card} is not on top of a column", card=card)


def why_nowhere(position: Position, spot: Spot) -> Refusal:
    """Why a face-up card has no move."""
    if found := _hindrance(position, [spot], list(face_up_cards(position))):
        return naming(Reason.NO_TARGET, found.wording.without_target, **found.cards)
    code = _code_at(position, spot)
    parents = _parents(position, code)
    sentence = _NEEDS[len(parents)].without_target
    return naming(Reason.NO_TARGET, sentence, card=CARD_OF[code], **parents)


def _in_words(
    position: Position, reason: Reason, spot: Spot | None, target: Column | Cell | None
) -> Refusal:
    if not position.legal_moves():
        return refusal(Reason.GAME_OVER)
    if spot is None or target is None or reason not in _ABOUT_THE_TARGET:
        return refusal(reason)
    # A player who aims at a place with a parent in it means that parent, wherever it lies.
    pile = position.cards_at(target) or b""
    top_first = [Spot(target, row) for row in reversed(range(len(pile)))]
    if found := _hindrance(position, [spot], top_first):
        return naming(reason, found.wording.with_target, **found.cards)
    if reason is Reason.DOES_NOT_BUILD:
        return _wrong_card(position, reason, spot, top_first[0])
    return refusal(reason)


def _wrong_card(position: Position, reason: Reason, spot: Spot, target: Spot) -> Refusal:
    code = _code_at(position, spot)
    parents = _parents(position, code)
    named = {"card": CARD_OF[code], "target": CARD_OF[_code_at(position, target)], **parents}
    return naming(reason, _NEEDS[len(parents)].with_target, **named)


def _hindrance(position: Position, sources: list[Spot], targets: list[Spot]) -> _Hindrance | None:
    """What keeps a source from a face-up parent among the targets, none of which takes it."""
    found = [
        _hindrance_between(position, source, target)
        for source in sources
        for target in targets
        if position.engine.builds_on(_code_at(position, source), _code_at(position, target))
    ]
    return min(found, key=lambda each: _MOST_TELLING_FIRST.index(each.wording), default=None)


def _hindrance_between(position: Position, spot: Spot, parent: Spot) -> _Hindrance:
    cards = {
        "card": CARD_OF[_code_at(position, spot)],
        "parent": CARD_OF[_code_at(position, parent)],
    }
    if isinstance(parent.place, Cell):
        return _Hindrance(_IN_CELL, cards)
    above = Spot(parent.place, parent.row + 1)
    if parent.place == spot.place:
        return _Hindrance(_ALREADY_ON if above == spot else _SAME_COLUMN, cards)
    return _Hindrance(_COVERED, {**cards, "cover": CARD_OF[_code_at(position, above)]})


def _code_at(position: Position, spot: Spot) -> int:
    return (position.cards_at(spot.place) or b"")[spot.row]


def _parents(position: Position, card: int) -> dict[str, Card]:
    engine = position.engine
    parents = [CARD_OF[code] for code in engine.faces if engine.builds_on(card, code)]
    return dict(zip(("parent", "other"), parents, strict=False))
