"""Moves as people type them, given a position."""

from __future__ import annotations

import re
from typing import NamedTuple

from .._engine._position import Position
from .._engine._symmetry import distinct_moves
from .._values._cards import Card, find_card, with_card_codes
from .._values._checks import check_text, quoted
from .._values._errors import NotationError
from .._values._language import either, is_english, tr, translatable
from .._values._move_errors import AmbiguousMoveError, Reason
from .._values._moves import LONGEST_MOVE_TEXT, TAIL_MOVE, Cell, Column, Move, Spot, find_move
from ._move_words import describe_move
from ._refusals import (
    Refusal,
    as_error,
    explain,
    explain_between,
    face_up_cards,
    naming,
    refusal,
    why_not_on,
    why_nowhere,
)

_DEALING = ("tail", "deal", "draw", "deal tail", "draw tail")
_FILLER = r"^(?:move|play|put) |\bthe "
_JOINING_WORD = r"\s*(?:->|>|→|\bonto\b|\bon\b|\bto\b)\s*"
_PLACE = r"(c?)([1-9][0-9]{0,3})(?:\.([1-9][0-9]{0,3}))?"
_PHRASE = r"(\S+)(?: (?:from|in) (\S+))?"


class _Phrase(NamedTuple):
    """One end of a typed move: a card, a place as it was typed, or a card in a place."""

    card: Card | None
    place: str | None


def read_typed_move(position: Position, text: str) -> Move:
    """The legal move that the text means."""
    check_text(text, LONGEST_MOVE_TEXT, "a move")
    typed = _tidied(text)
    if not is_english() and (described := _described_as(position, typed)):
        return described
    typed = re.sub(_FILLER, "", with_card_codes(typed))
    if bracketed := re.search(r"\(([^()]+)\)$", typed):
        typed = bracketed[1]
    exact = TAIL_MOVE if typed in _DEALING else find_move(typed)
    if exact is not None:
        if refused := explain(position, exact):
            raise as_error(refused, exact)
        return exact

    phrases = _phrases(typed)
    if not phrases:
        sentence = translatable(
            "{text} is not a move; type one like 9H, 9H>4, 9h on 10h, 2>4 or deal"
        )
        raise NotationError(tr(sentence, text=quoted(text)), text=text)
    legal = position.legal_moves()
    if not legal:
        raise as_error(refusal(Reason.GAME_OVER))
    sources = _sources(position, phrases[0])
    targets = _targets(position, phrases[1], sources) if len(phrases) == 2 else None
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


def _tidied(text: str) -> str:
    return " ".join(text.lower().split()).rstrip(".!")


def _described_as(position: Position, typed: str) -> Move | None:
    """Other languages have no grammar here, but what the library itself wrote is read back."""
    for move in position.legal_moves():
        for spoken in (False, True):
            if _tidied(describe_move(position, move, spoken=spoken)) == typed:
                return move
    return None


def _phrases(typed: str) -> list[_Phrase]:
    """The source, and the target if one is given; nothing if the text is no move."""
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


def _place(position: Position, word: str) -> tuple[Column | Cell, int | None]:
    match = re.fullmatch(_PLACE, word)
    assert match is not None
    index = int(match[2]) - 1
    if index >= len(position.cells if match[1] else position.columns):
        raise as_error(refusal(Reason.NO_SUCH_PLACE))
    return Cell(index) if match[1] else Column(index), int(match[3]) - 1 if match[3] else None


def _spots(position: Position, phrase: _Phrase) -> list[Spot]:
    """Where the face-up cards that fit the phrase lie."""
    cards = face_up_cards(position)
    spots = [spot for spot, card in cards.items() if phrase.card in (None, card)]
    if phrase.place is None:
        return spots
    place, row = _place(position, phrase.place)
    return [spot for spot in spots if spot.place == place and row in (None, spot.row)]


def _not_in_sight(reason: Reason, card: Card, place: str | None) -> Refusal:
    if place:
        return naming(reason, translatable("{card} is not face up there"), card=card)
    return naming(reason, translatable("{card} is not face up on the table"), card=card)


def _sources(position: Position, phrase: _Phrase) -> list[Spot]:
    if sources := _spots(position, phrase):
        return sources
    if phrase.card:
        raise as_error(_not_in_sight(Reason.NO_CARD, phrase.card, phrase.place))
    assert phrase.place is not None
    place, row = _place(position, phrase.place)
    hidden = isinstance(place, Column) and (row or 0) < len(position.columns[place.index])
    raise as_error(refusal(Reason.FACE_DOWN if hidden else Reason.NO_CARD))


def _targets(position: Position, phrase: _Phrase, sources: list[Spot]) -> list[Column | Cell]:
    if phrase.card is None:
        assert phrase.place is not None
        return [_place(position, phrase.place)[0]]
    spots = _spots(position, phrase)
    if not spots:
        raise as_error(_not_in_sight(Reason.NO_TARGET, phrase.card, phrase.place))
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
        return naming(Reason.NO_TARGET, translatable("no card in {source} can move"), source=source)
    refused = explain_between(position, sources[-1], targets[0])
    assert refused is not None
    if len(cards) > 1 and refused.reason is Reason.DOES_NOT_BUILD:
        sentence = translatable("no card in {source} builds on the top card of {target}")
        return naming(refused.reason, sentence, source=source, target=targets[0])
    return refused
