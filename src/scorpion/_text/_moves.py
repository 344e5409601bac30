"""Moves as people type, read and hear them, given a position."""

from __future__ import annotations

import re

from .._engine import CARD_OF, CODE_OF, DOWN, EMPTY, Position, count_face_down, distinct_moves
from .._values import (
    LONGEST_MOVE_TEXT,
    TAIL_MOVE,
    AmbiguousMoveError,
    Card,
    Cell,
    Column,
    Move,
    NotationError,
    Place,
    Reason,
    Spot,
    check_text,
    counted,
    find_card,
    find_move,
    quoted,
)
from ._refusals import Refusal, as_error, explain, explain_between, refusal, why_nowhere

_DEALING = ("tail", "deal", "deal tail", "deal the tail")
_JOINING_WORD = r"\s*(?:->|>|→|\bonto\b|\bon\b|\bto\b)\s*"
_PLACE = r"(c?)([1-9][0-9]{0,3})(?:\.([1-9][0-9]{0,3}))?"


def read_typed_move(position: Position, text: str) -> Move:
    """The legal move that the text means."""
    check_text(text, LONGEST_MOVE_TEXT, "a move")
    typed = " ".join(text.lower().split())
    if bracketed := re.search(r"\(([^()]+)\)$", typed):
        typed = bracketed[1]
    exact = TAIL_MOVE if typed in _DEALING else find_move(typed)
    if exact is not None:
        if refused := explain(position, exact):
            raise as_error(refused, exact)
        return exact

    typed = re.sub(r"\bcell ?", "c", re.sub(r"\bcolumn ?", "", typed))
    words = re.sub(_JOINING_WORD, " ", typed).split()
    if not 1 <= len(words) <= 2 or not all(find_card(w) or re.fullmatch(_PLACE, w) for w in words):
        raise NotationError(
            f"{quoted(text)} is not a move; type one like 9H, 9H>4, 9h on 10h, 2>4 or deal",
            text=text,
        )
    legal = position.legal_moves()
    if not legal:
        raise as_error(refusal(Reason.GAME_OVER))
    sources = _sources(position, words[0])
    targets = _targets(position, words[1]) if len(words) == 2 else None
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
        listed = " or ".join(
            f"{_describe(position, move, spoken=False)} ({move})" for move in choices
        )
        raise AmbiguousMoveError(
            f"{quoted(text)} could mean {listed}", text=text, candidates=choices
        )
    return choices[0]


def _place(position: Position, word: str) -> tuple[Column | Cell, int | None]:
    match = re.fullmatch(_PLACE, word)
    assert match is not None
    index = int(match[2]) - 1
    if index >= len(position.cells if match[1] else position.columns):
        raise as_error(refusal(Reason.NO_SUCH_PLACE))
    return Cell(index) if match[1] else Column(index), int(match[3]) - 1 if match[3] else None


def _face_up_spots(position: Position) -> dict[Spot, Card]:
    spots: dict[Spot, Card] = {
        Spot(Column(index), row): CARD_OF[code]
        for index, column in enumerate(position.columns)
        for row, code in enumerate(column)
        if code < DOWN
    }
    for index, code in enumerate(position.cells):
        if code != EMPTY:
            spots[Spot(Cell(index), 0)] = CARD_OF[code]
    return spots


def _sources(position: Position, word: str) -> list[Spot]:
    spots = _face_up_spots(position)
    if card := find_card(word):
        if card not in spots.values():
            raise as_error(
                Refusal(Reason.NO_CARD, f"{card.symbol} is not face up on the table", (card,))
            )
        return [spot for spot in spots if spots[spot] == card]
    place, row = _place(position, word)
    sources = [spot for spot in spots if spot.place == place and row in (None, spot.row)]
    if not sources:
        hidden = isinstance(place, Column) and (row or 0) < len(position.columns[place.index])
        raise as_error(refusal(Reason.FACE_DOWN if hidden else Reason.NO_CARD))
    return sources


def _targets(position: Position, word: str) -> list[Column | Cell]:
    card = find_card(word)
    if card is None:
        return [_place(position, word)[0]]
    top = bytes([CODE_OF[card]])
    targets: list[Column | Cell] = [
        Column(i) for i, c in enumerate(position.columns) if c.endswith(top)
    ]
    if not targets:
        raise as_error(
            Refusal(Reason.NO_TARGET, f"{card.symbol} is not on top of a column", (card,))
        )
    return targets


def _why_no_match(
    position: Position,
    sources: list[Spot],
    targets: list[Column | Cell] | None,
) -> Refusal:
    cards = {(position.cards_at(place) or b"")[row] for place, row in sources}
    if targets is None:
        if len(cards) == 1:
            return why_nowhere(position.engine, cards.pop())
        return Refusal(Reason.NO_TARGET, f"no card in {sources[0].place} can move")
    refused = explain_between(position, sources[-1], targets[0])
    assert refused is not None
    if len(cards) > 1 and refused.reason is Reason.DOES_NOT_BUILD:
        return Refusal(refused.reason, f"no card in {sources[0].place} builds on {targets[0]}")
    return refused


def describe_move(position: Position, move: Move, *, spoken: bool) -> str:
    """A legal move in words. Unless it is spoken, ``read_typed_move`` reads it back."""
    if refused := explain(position, move):
        raise as_error(refused, move)
    words = _describe(position, move, spoken=spoken)
    if not spoken:
        try:
            read_typed_move(position, words)
        except AmbiguousMoveError:
            return f"{words} ({move})"
    return words


def _describe(position: Position, move: Move, *, spoken: bool) -> str:
    if move.target is None:
        return "deal the tail"
    card = CARD_OF[position.moving_cards(move)[0]]
    what = f"{card.name} from {move.source}" if spoken else card.symbol
    if isinstance(move.target, Cell) or not position.columns[move.target.index]:
        return f"{what} to {move.target}"
    top = CARD_OF[position.columns[move.target.index][-1]]
    return f"{what} on {top.name} in {move.target}" if spoken else f"{what} on {top.symbol}"


def describe_place(position: Position, place: Place) -> str:
    """What lies in a place, bottom card first, as a screen reader should say it."""
    cards = position.cards_at(place)
    if cards is None:
        raise as_error(refusal(Reason.NO_SUCH_PLACE))
    hidden = count_face_down(cards)
    parts = [counted(hidden, "face-down card")] if hidden else []
    parts += [CARD_OF[code].name for code in cards[hidden:]]
    return f"{place}: {', '.join(parts) or 'empty'}"
