"""Reading the moves that people type, and describing moves and places in words."""

from __future__ import annotations

import re
from typing import NamedTuple

from .._engine._packing import CARD_OF, count_face_down
from .._engine._position import Position
from .._engine._symmetry import distinct_moves
from .._values._cards import Card, abbreviate_card_names, find_card, spell_out_cards
from .._values._checks import check_text, quoted
from .._values._errors import NotationError
from .._values._language import either, is_english, listed, tr, tr_count, translatable
from .._values._move_errors import AmbiguousMoveError, Reason
from .._values._moves import (
    MAX_MOVE_TEXT_LENGTH,
    TAIL_MOVE,
    Cell,
    Column,
    Move,
    Place,
    Spot,
    find_move,
)
from ._refusals import (
    Refusal,
    as_error,
    explain,
    explain_between,
    face_up_cards,
    format_refusal,
    refusal,
    why_not_on,
    why_nowhere,
)

_TAIL_COMMANDS = ("tail", "deal", "draw", "deal tail", "draw tail")
_FILLER = r"^(?:move|play|put) |\bthe "
_JOINING_WORD = r"\s*(?:->|>|→|\bonto\b|\bon\b|\bto\b)\s*"
_PLACE = r"(c?)([1-9][0-9]{0,3})(?:\.([1-9][0-9]{0,3}))?"
_PHRASE = r"(\S+)(?: (?:from|in) (\S+))?"


class _Phrase(NamedTuple):
    """One end of a typed move: a card, a place as it was typed, or a card in a place."""

    card: Card | None
    place: str | None


def read_typed_move(position: Position, text: str) -> Move:
    """Return the legal move that the text means."""
    check_text(text, MAX_MOVE_TEXT_LENGTH, "a move")
    typed = _normalize(text)
    if not is_english() and (described := _match_description(position, typed)):
        return described
    typed = re.sub(_FILLER, "", abbreviate_card_names(typed))
    if bracketed := re.search(r"\(([^()]+)\)$", typed):
        typed = bracketed[1]
    exact = TAIL_MOVE if typed in _TAIL_COMMANDS else find_move(typed)
    if exact is not None:
        if refused := explain(position, exact):
            raise as_error(refused, exact)
        return exact

    phrases = _parse_phrases(typed)
    if not phrases:
        sentence = translatable(
            "{text} is not a move; type one like 9H, 9H>4, 9h on 10h, 2>4 or deal"
        )
        raise NotationError(tr(sentence, text=quoted(text)), text=text)
    legal = position.legal_moves()
    if not legal:
        raise as_error(refusal(Reason.GAME_OVER))
    sources = _find_sources(position, phrases[0])
    targets = _find_targets(position, phrases[1], sources) if len(phrases) == 2 else None
    matches = [
        move
        for move in legal
        if position.spot_of(move) in sources and (targets is None or move.target in targets)
    ]
    if not matches:
        raise as_error(_why_no_match(position, sources, targets))
    choices = distinct_moves(position, matches)
    if targets is None and len(choices) > 1:
        choices = [move for move in choices if not position.is_idle(move)] or choices
    if len(choices) > 1:
        moves = either(describe_move(position, move, spoken=False) for move in choices)
        message = tr("that could mean {moves}", moves=moves)
        raise AmbiguousMoveError(message, text=text, candidates=choices)
    return choices[0]


def _normalize(text: str) -> str:
    return " ".join(text.lower().split()).rstrip(".!")


def _match_description(position: Position, typed: str) -> Move | None:
    """Return the legal move whose description is the typed text, or None.

    The parser knows only English. In other languages, this lets players type what they are shown.
    """
    for move in position.legal_moves():
        for spoken in (False, True):
            if _normalize(describe_move(position, move, spoken=spoken)) == typed:
                return move
    return None


def _parse_phrases(typed: str) -> list[_Phrase]:
    """Return the source and, if given, the target. The list is empty if the text is not a move."""
    typed = re.sub(r"\bcolumn ?", "", typed)
    typed = re.sub(r"\bcell ?", "c", typed)
    typed = re.sub(r"\brow ?([0-9]+) of ([0-9]+)", r"\2.\1", typed)
    words = re.sub(_JOINING_WORD, " ", typed).split()
    match = re.fullmatch(f"{_PHRASE}(?: {_PHRASE})?", " ".join(words))
    if match is None:
        return []
    phrases = []
    for word, where in (match.group(1, 2), match.group(3, 4)):
        if word is None:
            break
        card = find_card(word)
        place = where if card else word
        if (where and not card) or (place and not re.fullmatch(_PLACE, place)):
            return []
        phrases.append(_Phrase(card, place))
    return phrases


def _parse_place(position: Position, word: str) -> tuple[Column | Cell, int | None]:
    match = re.fullmatch(_PLACE, word)
    assert match is not None
    is_cell, number, row = match.groups()
    index = int(number) - 1
    if index >= len(position.cells if is_cell else position.columns):
        raise as_error(refusal(Reason.NO_SUCH_PLACE))
    place = Cell(index) if is_cell else Column(index)
    return place, int(row) - 1 if row else None


def _matching_spots(position: Position, phrase: _Phrase) -> list[Spot]:
    """Return where the face-up cards that match the phrase lie."""
    cards = face_up_cards(position)
    spots = [spot for spot, card in cards.items() if phrase.card in (None, card)]
    if phrase.place is None:
        return spots
    place, row = _parse_place(position, phrase.place)
    return [spot for spot in spots if spot.place == place and row in (None, spot.row)]


def _not_face_up(reason: Reason, card: Card, place: str | None) -> Refusal:
    if place:
        return format_refusal(reason, translatable("{card} is not face up there"), card=card)
    return format_refusal(reason, translatable("{card} is not face up on the table"), card=card)


def _find_sources(position: Position, phrase: _Phrase) -> list[Spot]:
    if sources := _matching_spots(position, phrase):
        return sources
    if phrase.card:
        raise as_error(_not_face_up(Reason.NO_CARD, phrase.card, phrase.place))
    assert phrase.place is not None
    place, row = _parse_place(position, phrase.place)
    hidden = isinstance(place, Column) and (row or 0) < len(position.columns[place.index])
    raise as_error(refusal(Reason.FACE_DOWN if hidden else Reason.NO_CARD))


def _find_targets(position: Position, phrase: _Phrase, sources: list[Spot]) -> list[Column | Cell]:
    if phrase.card is None:
        assert phrase.place is not None
        return [_parse_place(position, phrase.place)[0]]
    spots = _matching_spots(position, phrase)
    if not spots:
        raise as_error(_not_face_up(Reason.NO_TARGET, phrase.card, phrase.place))
    targets: list[Column | Cell] = [
        place
        for place, row in spots
        if isinstance(place, Column) and row == len(position.columns[place.index]) - 1
    ]
    if not targets:
        raise as_error(why_not_on(position, sources, spots))
    return targets


def _why_no_match(
    position: Position,
    sources: list[Spot],
    targets: list[Column | Cell] | None,
) -> Refusal:
    cards = {(position.cards_at(place) or b"")[row] for place, row in sources}
    source = sources[0].place
    if targets is None:
        if len(cards) == 1:
            return why_nowhere(position, sources[-1])
        return format_refusal(
            Reason.NO_TARGET, translatable("no card in {source} can move"), source=source
        )
    refused = explain_between(position, sources[-1], targets[0])
    assert refused is not None
    if len(cards) > 1 and refused.reason is Reason.DOES_NOT_BUILD:
        sentence = translatable("no card in {source} builds on the top card of {target}")
        return format_refusal(refused.reason, sentence, source=source, target=targets[0])
    return refused


class _Templates(NamedTuple):
    """The templates that describe a move onto a card and a move to an empty place."""

    on_card: str
    to_place: str


_BY_CARDS = _Templates(translatable("{card} on {parent}"), translatable("{card} to {target}"))
_BY_PLACES = _Templates(
    translatable("{card} from {source} on {parent} in {target}"),
    translatable("{card} from {source} to {target}"),
)
_BY_ROW = _Templates(
    translatable("{card} from row {row} of {source} on {parent} in {target}"),
    translatable("{card} from row {row} of {source} to {target}"),
)


def describe_move(position: Position, move: Move, *, spoken: bool) -> str:
    """Describe a legal move in words that ``read_typed_move`` can read back."""
    if refused := explain(position, move):
        raise as_error(refused, move)
    if spoken:
        return spell_out_cards(_format_move(position, move, _unambiguous_templates(position, move)))
    return _shortest_description(position, move)


def _shortest_description(position: Position, move: Move) -> str:
    """Describe a move by its cards, adding places only if a twin's move would read the same."""
    words = _format_move(position, move, _BY_CARDS)
    if position.engine.copies == 1:
        return words
    card = position.moving_cards(move)[0]
    twin_moves = (
        other
        for other in position.legal_moves()
        if other != move and position.moving_cards(other)[0] == card
    )
    if any(_format_move(position, other, _BY_CARDS) == words for other in twin_moves):
        return _format_move(position, move, _unambiguous_templates(position, move))
    return words


def _unambiguous_templates(position: Position, move: Move) -> _Templates:
    if move.row is None:
        return _BY_PLACES
    column = position.cards_at(move.source) or b""
    return _BY_ROW if column.count(column[move.row]) > 1 else _BY_PLACES


def _format_move(position: Position, move: Move, templates: _Templates) -> str:
    if move.target is None:
        return tr("deal the tail")
    landing = position.cards_at(move.target)
    sentence = templates.on_card if landing else templates.to_place
    return tr(
        sentence,
        card=CARD_OF[position.moving_cards(move)[0]].symbol,
        parent=CARD_OF[landing[-1]].symbol if landing else None,
        source=move.source,
        row=(move.row or 0) + 1,
        target=move.target,
    )


def describe_place(position: Position, place: Place) -> str:
    """Describe the cards in a place, bottom card first, as a screen reader should say it."""
    cards = position.cards_at(place)
    if cards is None:
        raise as_error(refusal(Reason.NO_SUCH_PLACE))
    hidden = count_face_down(cards)
    return describe_pile(str(place), hidden, [CARD_OF[code].name for code in cards[hidden:]])


def describe_pile(place: str, hidden: int, card_names: list[str]) -> str:
    parts = list(card_names)
    if hidden:
        parts.insert(0, tr_count("{count} face-down card", "{count} face-down cards", hidden))
    if not parts:
        return tr("{place}: empty", place=place)
    return tr("{place}: {cards}", place=place, cards=listed(parts))
