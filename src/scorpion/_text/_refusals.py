"""Explaining to a player why a move is illegal.

The engine gives a ``Reason``. This module turns the reason into a ``Refusal``, whose sentence names
the cards involved. No sentence depends on a hidden card. A card's parent is a card that it may be
placed on.
"""

from __future__ import annotations

from typing import NamedTuple

import attrs

from .._engine._packing import CARD_OF, DOWN, EMPTY
from .._engine._position import Position
from .._values._cards import Card, spell_out_cards
from .._values._language import tr, translatable
from .._values._move_errors import Hindrance, IllegalMoveError, Reason
from .._values._moves import Cell, Column, Move, Spot

_SENTENCES = {
    Reason.GAME_OVER: translatable("the game is over"),
    Reason.NO_SUCH_PLACE: translatable("the table has no such column or cell"),
    Reason.NO_CARD: translatable("there is no card there"),
    Reason.FACE_DOWN: translatable("a face-down card cannot move"),
    Reason.SAME_PLACE: translatable("a card must move to another column or cell"),
    Reason.NEEDS_KING: translatable("only a king may fill an empty column"),
    Reason.CELL_FULL: translatable("that cell already holds a card"),
    Reason.CELL_IS_RESERVE: translatable("a reserve cell takes no card"),
    Reason.NOT_TOP_CARD: translatable("only a column's top card may go to a cell"),
    Reason.NO_TAIL: translatable("there is no tail to deal"),
    Reason.TAIL_MUST_WAIT: translatable("the tail must wait until the other moves have run out"),
    Reason.NO_TARGET: translatable("that card has nowhere to go"),
}


class _Templates(NamedTuple):
    """The two sentences for a hindrance: for a move to a target, and for a card with no move."""

    hindrance: Hindrance
    with_target: str
    without_target: str


# The reasons why a card cannot go on a face-up parent.
_COVERED = _Templates(
    Hindrance.COVERED,
    translatable("{card} cannot go on {parent}, which is covered by {cover}"),
    translatable("{card} has nowhere to go: {parent} is covered by {cover}"),
)
_IN_CELL = _Templates(
    Hindrance.IN_CELL,
    translatable("{card} cannot go on {parent}, which is in a cell"),
    translatable("{card} has nowhere to go: {parent} is in a cell"),
)
_SAME_COLUMN = _Templates(
    Hindrance.SAME_COLUMN,
    translatable("{card} cannot go on {parent}, which is in the same column"),
    translatable("{card} has nowhere to go: {parent} is in the same column"),
)
_ALREADY_ON = _Templates(
    Hindrance.ALREADY_ON,
    translatable("{card} is already on {parent}"),
    translatable("{card} is already on {parent}, and has nowhere else to go"),
)
_BY_PRIORITY = (_COVERED, _IN_CELL, _ALREADY_ON, _SAME_COLUMN)

# What a card needs, indexed by how many different cards it builds on.
_NEEDS = (
    _Templates(
        Hindrance.NEEDS_EMPTY_COLUMN,
        translatable("{card} cannot go on {target}: it needs an empty column"),
        translatable("{card} has nowhere to go: it needs an empty column"),
    ),
    _Templates(
        Hindrance.NEEDS_PARENT,
        translatable("{card} cannot go on {target}: it needs {parent}"),
        translatable("{card} has nowhere to go: it needs {parent} on top of another column"),
    ),
    _Templates(
        Hindrance.NEEDS_PARENT,
        translatable("{card} cannot go on {target}: it needs {parent} or {other}"),
        translatable(
            "{card} has nowhere to go: it needs {parent} or {other} on top of another column"
        ),
    ),
)
_TARGET_REASONS = (
    Reason.DOES_NOT_BUILD,
    Reason.SAME_PLACE,
    Reason.CELL_FULL,
    Reason.CELL_IS_RESERVE,
)


class BlockedMove(NamedTuple):
    """Why a card cannot reach a parent, with the cards that the sentence names, in order."""

    templates: _Templates
    cards: dict[str, Card]

    def refusal(self, reason: Reason, *, has_target: bool) -> Refusal:
        sentence = self.templates.with_target if has_target else self.templates.without_target
        refused = format_refusal(reason, sentence, **self.cards)
        return attrs.evolve(refused, hindrance=self.templates.hindrance)


@attrs.frozen
class Refusal:
    """The reason why a move or a click is not allowed. ``str()`` gives the message."""

    #: The rule that the move breaks.
    reason: Reason
    #: The reason as a sentence for the player, which never names a hidden card.
    message: str
    #: The cards that the sentence names, starting with the card to be moved.
    cards: tuple[Card, ...] = attrs.field(default=(), eq=False)
    #: What is in the card's way, if the sentence says.
    hindrance: Hindrance | None = attrs.field(default=None, eq=False, kw_only=True)
    #: The sentence with its cards spelled out, for a screen reader.
    spoken: str = attrs.field(init=False, eq=False, repr=False)

    @spoken.default
    def _spell_out_message(self) -> str:
        return spell_out_cards(self.message)

    def __str__(self) -> str:
        return self.message


def refusal(reason: Reason) -> Refusal:
    """Return a refusal with the general sentence for a reason, which names no cards."""
    return Refusal(reason, tr(_SENTENCES[reason]))


def format_refusal(reason: Reason, sentence: str, **fields: Card | Column | Cell) -> Refusal:
    """Return a refusal with its sentence filled in. Give the cards in the sentence's order."""
    cards = {name: field for name, field in fields.items() if isinstance(field, Card)}
    symbols = {name: card.symbol for name, card in cards.items()}
    return Refusal(reason, tr(sentence, **{**fields, **symbols}), tuple(cards.values()))


def as_error(refused: Refusal, move: Move | None = None) -> IllegalMoveError:
    return IllegalMoveError(
        refused.message,
        reason=refused.reason,
        move=move,
        cards=refused.cards,
        hindrance=refused.hindrance,
    )


def face_up_cards(position: Position) -> dict[Spot, Card]:
    """Return every face-up card by its spot. Sentences may name only these cards."""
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
    """Return why a move is illegal, or None if it is legal."""
    reason = position.why_illegal(move)
    if reason is None:
        return None
    # Only these reasons guarantee that there is a card to move.
    spot = position.spot_of(move) if reason in _TARGET_REASONS else None
    return _explain_reason(position, reason, spot, move.target)


def explain_between(position: Position, spot: Spot, target: Column | Cell) -> Refusal | None:
    """Return why the card at a spot cannot go to the target, or None if it can."""
    reason = position.why_not_between(spot, target)
    return None if reason is None else _explain_reason(position, reason, spot, target)


def why_not_on(position: Position, sources: list[Spot], targets: list[Spot]) -> Refusal:
    """Explain why "9H on 10H" fails when no 10H is on top. Several decks give several spots."""
    if blocked := _find_blocked_move(position, sources, targets):
        return blocked.refusal(Reason.NO_TARGET, has_target=True)
    if len({_code_at(position, source) for source in sources}) == 1:
        return _explain_wrong_target(position, Reason.NO_TARGET, sources[0], targets[0])
    card = CARD_OF[_code_at(position, targets[0])]
    return format_refusal(
        Reason.NO_TARGET, translatable("{card} is not on top of a column"), card=card
    )


def why_nowhere(position: Position, spot: Spot) -> Refusal:
    """Explain why a face-up card has no move."""
    if blocked := _find_blocked_move(position, [spot], list(face_up_cards(position))):
        return blocked.refusal(Reason.NO_TARGET, has_target=False)
    code = _code_at(position, spot)
    parents = _parents(position, code)
    needs = BlockedMove(_NEEDS[len(parents)], {"card": CARD_OF[code], **parents})
    return needs.refusal(Reason.NO_TARGET, has_target=False)


def _explain_reason(
    position: Position, reason: Reason, spot: Spot | None, target: Column | Cell | None
) -> Refusal:
    if not position.legal_moves():
        return refusal(Reason.GAME_OVER)
    if spot is None or target is None or reason not in _TARGET_REASONS:
        return refusal(reason)
    # A player who aims at a place with a parent in it means that parent, wherever it lies.
    pile = position.cards_at(target) or b""
    top_first = [Spot(target, row) for row in reversed(range(len(pile)))]
    if blocked := _find_blocked_move(position, [spot], top_first):
        return blocked.refusal(reason, has_target=True)
    if reason is Reason.DOES_NOT_BUILD:
        return _explain_wrong_target(position, reason, spot, top_first[0])
    return refusal(reason)


def _explain_wrong_target(position: Position, reason: Reason, spot: Spot, target: Spot) -> Refusal:
    code = _code_at(position, spot)
    parents = _parents(position, code)
    named = {"card": CARD_OF[code], "target": CARD_OF[_code_at(position, target)], **parents}
    return BlockedMove(_NEEDS[len(parents)], named).refusal(reason, has_target=True)


def _find_blocked_move(
    position: Position, sources: list[Spot], targets: list[Spot]
) -> BlockedMove | None:
    """Return what keeps a source from a face-up parent among the targets, if there is a parent.

    The caller has already found that none of the targets accepts the card.
    """
    blocked = [
        _blocked_move(position, source, target)
        for source in sources
        for target in targets
        if position.engine.builds_on(_code_at(position, source), _code_at(position, target))
    ]
    return min(blocked, key=lambda each: _BY_PRIORITY.index(each.templates), default=None)


def _blocked_move(position: Position, spot: Spot, parent: Spot) -> BlockedMove:
    cards = {
        "card": CARD_OF[_code_at(position, spot)],
        "parent": CARD_OF[_code_at(position, parent)],
    }
    if isinstance(parent.place, Cell):
        return BlockedMove(_IN_CELL, cards)
    above = Spot(parent.place, parent.row + 1)
    if parent.place == spot.place:
        return BlockedMove(_ALREADY_ON if above == spot else _SAME_COLUMN, cards)
    return BlockedMove(_COVERED, {**cards, "cover": CARD_OF[_code_at(position, above)]})


def _code_at(position: Position, spot: Spot) -> int:
    return (position.cards_at(spot.place) or b"")[spot.row]


def _parents(position: Position, card: int) -> dict[str, Card]:
    engine = position.engine
    parents = [CARD_OF[code] for code in engine.faces if engine.builds_on(card, code)]
    return dict(zip(("parent", "other"), parents, strict=False))
