"""Moves as people type, read and hear them, given a position."""

from __future__ import annotations

import re

from ._cards import Card, find_card
from ._engine import Engine, is_idle
from ._errors import NotationError
from ._inputs import check_text, counted, quoted
from ._move_errors import AmbiguousMoveError, Reason
from ._moves import LONGEST_MOVE_TEXT, TAIL_MOVE, Cell, Column, Move, Place, find_move, move_between
from ._packing import CARD_OF, CODE_OF, DOWN, Columns, count_face_down
from ._refusals import Refusal, as_error, explain, moving_cards, parent_names, refusal

_DEALING = ("tail", "deal", "deal tail", "deal the tail")
_JOINING_WORD = r"\s*(?:->|>|→|\bonto\b|\bon\b|\bto\b)\s*"
_PLACE = r"(c?)([1-9][0-9]{0,3})(?:\.([1-9][0-9]{0,3}))?"

Spot = tuple[Column | Cell, int]


def parse_move(engine: Engine, columns: Columns, spare: bytes, text: str) -> Move:
    """The legal move that the text means."""
    check_text(text, LONGEST_MOVE_TEXT, "a move")
    typed = " ".join(text.lower().split())
    if bracketed := re.search(r"\(([^()]+)\)$", typed):
        typed = bracketed[1]
    exact = TAIL_MOVE if typed in _DEALING else find_move(typed)
    if exact is not None:
        if refused := explain(engine, columns, spare, exact):
            raise as_error(refused, exact)
        return exact

    typed = re.sub(r"\bcell ?", "c", re.sub(r"\bcolumn ?", "", typed))
    words = re.sub(_JOINING_WORD, " ", typed).split()
    if not 1 <= len(words) <= 2 or not all(find_card(w) or re.fullmatch(_PLACE, w) for w in words):
        raise NotationError(
            f"{quoted(text)} is not a move; type one like 9H, 9H>4, 9h on 10h, 2>4 or deal",
            text=text,
        )
    legal = engine.legal_moves(columns, spare)
    if not legal:
        raise as_error(refusal(Reason.GAME_OVER))
    cells = spare if engine.has_cells else b""
    sources = _sources(columns, cells, words[0])
    targets = _targets(columns, cells, words[1]) if len(words) == 2 else None
    matches = [
        move
        for move in legal
        if spot_of(columns, move) in sources and (targets is None or move.target in targets)
    ]
    if not matches:
        raise as_error(_why_no_match(engine, columns, spare, sources, targets))
    choices = distinct_moves(engine, columns, spare, matches)
    if targets is None and len(choices) > 1:
        choices = [move for move in choices if not is_idle(columns, move)] or choices
    if len(choices) > 1:
        listed = " or ".join(
            f"{_describe(columns, spare, move, spoken=False)} ({move})" for move in choices
        )
        raise AmbiguousMoveError(
            f"{quoted(text)} could mean {listed}", text=text, candidates=choices
        )
    return choices[0]


def spot_of(columns: Columns, move: Move) -> Spot | None:
    """Where the lowest card of a move lies."""
    match move.source:
        case Column(index):
            return move.source, len(columns[index]) - 1 if move.row is None else move.row
        case Cell():
            return move.source, 0
    return None


def distinct_moves(engine: Engine, columns: Columns, spare: bytes, moves: list[Move]) -> list[Move]:
    """The moves, with the first of any that differ only in an interchangeable empty place."""
    awaiting_tail = 0 if engine.has_cells else len(spare)
    firsts: dict[object, Move] = {}
    for move in moves:
        target: object = move.target
        if isinstance(target, Cell):
            target = "any cell"
        elif (
            isinstance(target, Column)
            and not columns[target.index]
            and target.index >= awaiting_tail
        ):
            target = "any empty column"
        firsts.setdefault((move.source, move.row, target), move)
    return list(firsts.values())


def _place(columns: Columns, cells: bytes, word: str) -> tuple[Column | Cell, int | None]:
    match = re.fullmatch(_PLACE, word)
    assert match is not None
    index = int(match[2]) - 1
    if index >= len(cells if match[1] else columns):
        raise as_error(refusal(Reason.NO_SUCH_PLACE))
    return Cell(index) if match[1] else Column(index), int(match[3]) - 1 if match[3] else None


def _face_up_spots(columns: Columns, cells: bytes) -> dict[Spot, Card]:
    spots: dict[Spot, Card] = {
        (Column(index), row): CARD_OF[code]
        for index, column in enumerate(columns)
        for row, code in enumerate(column)
        if code < DOWN
    }
    spots.update({(Cell(index), 0): CARD_OF[code] for index, code in enumerate(cells) if code})
    return spots


def _sources(columns: Columns, cells: bytes, word: str) -> list[Spot]:
    spots = _face_up_spots(columns, cells)
    if card := find_card(word):
        if card not in spots.values():
            raise as_error(Refusal(Reason.NO_CARD, f"{card.symbol} is not face up on the table"))
        return [spot for spot in spots if spots[spot] == card]
    place, row = _place(columns, cells, word)
    sources = [spot for spot in spots if spot[0] == place and row in (None, spot[1])]
    if not sources:
        hidden = isinstance(place, Column) and (row or 0) < len(columns[place.index])
        raise as_error(refusal(Reason.FACE_DOWN if hidden else Reason.NO_CARD))
    return sources


def _targets(columns: Columns, cells: bytes, word: str) -> list[Column | Cell]:
    card = find_card(word)
    if card is None:
        return [_place(columns, cells, word)[0]]
    top = bytes([CODE_OF[card]])
    targets: list[Column | Cell] = [Column(i) for i, c in enumerate(columns) if c.endswith(top)]
    if not targets:
        raise as_error(Refusal(Reason.NO_TARGET, f"{card.symbol} is not on top of a column"))
    return targets


def why_not_between(
    engine: Engine, columns: Columns, spare: bytes, spot: Spot, target: Column | Cell
) -> Refusal | None:
    """As ``explain``, for a card that was picked before its target was."""
    source, row = spot
    refused = explain(engine, columns, spare, move_between(source, row, target))
    from_column_to_cell = isinstance(source, Column) and isinstance(target, Cell)
    if refused is None and from_column_to_cell and row != len(columns[source.index]) - 1:
        return refusal(Reason.NOT_TOP_CARD)
    return refused


def why_nowhere(engine: Engine, card: int) -> Refusal:
    return Refusal(
        Reason.NO_TARGET,
        f"{CARD_OF[card].symbol} has nowhere to go: it needs {parent_names(engine, card)}"
        + ("" if engine.lanes[card] not in engine.child_of else " on top of another column"),
    )


def _why_no_match(
    engine: Engine,
    columns: Columns,
    spare: bytes,
    sources: list[Spot],
    targets: list[Column | Cell] | None,
) -> Refusal:
    cards = {
        columns[place.index][row] if isinstance(place, Column) else spare[place.index]
        for place, row in sources
    }
    if targets is None:
        if len(cards) == 1:
            return why_nowhere(engine, cards.pop())
        return Refusal(Reason.NO_TARGET, f"no card in {sources[0][0]} can move")
    refused = why_not_between(engine, columns, spare, sources[-1], targets[0])
    assert refused is not None
    if len(cards) > 1 and refused.reason is Reason.DOES_NOT_BUILD:
        return Refusal(refused.reason, f"no card in {sources[0][0]} builds on {targets[0]}")
    return refused


def describe(engine: Engine, columns: Columns, spare: bytes, move: Move, *, spoken: bool) -> str:
    """A legal move in words. Unless it is spoken, ``parse_move`` reads it back."""
    if refused := explain(engine, columns, spare, move):
        raise as_error(refused, move)
    words = _describe(columns, spare, move, spoken=spoken)
    if not spoken:
        try:
            parse_move(engine, columns, spare, words)
        except AmbiguousMoveError:
            return f"{words} ({move})"
    return words


def _describe(columns: Columns, spare: bytes, move: Move, *, spoken: bool) -> str:
    if move.target is None:
        return "deal the tail"
    card = CARD_OF[moving_cards(columns, spare, move)[0]]
    what = f"{card.name} from {move.source}" if spoken else card.symbol
    if isinstance(move.target, Cell) or not columns[move.target.index]:
        return f"{what} to {move.target}"
    top = CARD_OF[columns[move.target.index][-1]]
    return f"{what} on {top.name} in {move.target}" if spoken else f"{what} on {top.symbol}"


def describe_place(engine: Engine, columns: Columns, spare: bytes, place: Place) -> str:
    """What lies in a place, bottom card first, as a screen reader should say it."""
    cards = cards_at(engine, columns, spare, place)
    if cards is None:
        raise as_error(refusal(Reason.NO_SUCH_PLACE))
    hidden = count_face_down(cards)
    parts = [counted(hidden, "face-down card")] if hidden else []
    parts += [CARD_OF[code].name for code in cards[hidden:]]
    return f"{place}: {', '.join(parts) or 'empty'}"


def cards_at(engine: Engine, columns: Columns, spare: bytes, place: Place) -> bytes | None:
    """The cards in a place, or None if the table has no such place."""
    match place:
        case Column(index):
            return columns[index] if index < len(columns) else None
        case Cell(index):
            return spare[index : index + 1].strip(b"\0") if index < engine.rules.cells else None
    return b"" if engine.has_cells else spare
