"""Reading and writing position text.

Reading has four steps: ``_lines`` removes comments, ``_sections`` classifies the lines, ``_grid``
finds the columns, and the engine's ``checked_position`` validates the cards.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from .._engine._engine import engine_for
from .._engine._packing import CARD_OF, DOWN, EMPTY, HIDDEN, TURN_UP, pack
from .._engine._position import Position, Setup
from .._engine._validation import Pile, Problems, checked_position
from .._values._cards import RUN_LENGTH, Card, Rank, Suit
from .._values._checks import check_text, quoted
from .._values._errors import PositionError, RulesError
from .._values._rules import SCORPION, Rules, as_rules
from ._grid import TypedPile, read_grid, read_pile
from ._lines import GAP_SIGNS, Line, numbered_lines, read_card, words_of
from ._sections import Sections, first_move

MAX_POSITION_LENGTH = 1_000_000

_TITLE_LIKE_RULES = r"(?i)(?:rules?|variant)\b[\s:=]*(.+)"
_PICTURE_HEADING = r"([^:]{1,1000}): [0-9]+ of [0-9]+ runs, score [0-9]+(?:, \w+)?"
_UNKNOWN_CARDS_MESSAGE = (
    "the text does not name the hidden cards, so it is a player's view: read it with "
    "View.parse, or write the whole position with state.to_text()"
)
_SUITS_BY_NAME = {suit.name.lower(): suit for suit in Suit}


class ParsedPosition(NamedTuple):
    setup: Setup
    #: A sentence for each assumption that the parser made. The command line prints these.
    notes: list[str]


def read_position_text(
    text: str, rules: Rules | str | None, *, unknown_cards: bool
) -> ParsedPosition:
    check_text(text, MAX_POSITION_LENGTH, "a position")
    lines = list(numbered_lines(text, hashes_are_cards=True))
    if move := first_move(lines):
        raise PositionError(
            [f"line {move.number}: moves follow, so this is a saved game; read it with Game.parse"],
            line=move.number,
            text=move.text,
        )
    try:
        return read_position(lines, rules, unknown_cards=unknown_cards)
    except PositionError:
        # A comment may be made of cards, as when a line is commented out with ##.
        if "##" in text:
            with contextlib.suppress(PositionError):
                parsed = read_position(numbered_lines(text), rules, unknown_cards=unknown_cards)
                if not _drops_a_run(parsed.setup, text):
                    return parsed
        raise


def _drops_a_run(setup: Setup, text: str) -> bool:
    """Return whether cards count as cleared only because a whole run of them follows a ##."""
    commented = " ".join(re.findall("##.*", text))
    cards = sum(read_card(word) is not None for word in words_of(commented))
    return bool(setup.cleared) and cards >= RUN_LENGTH


def read_position(
    lines: Iterable[Line], rules: Rules | str | None, *, unknown_cards: bool, strict: bool = False
) -> ParsedPosition:
    """Parse and validate the lines of a position.

    ``strict`` is for text that a program wrote, where a title or missing rules indicate damage.
    """
    problems = Problems()
    sections = Sections(lines, problems)
    headers = sections.headers
    if not (headers or sections.table or sections.titles):
        problems.add("the text is empty")
        problems.raise_if_any()
    if strict:
        for title in sections.titles:
            problems.add(f"cannot read {quoted(title.text)}", title.number, title.text)
        if "rules" not in headers:
            problems.add("the 'Rules:' line is missing")
        problems.raise_if_any()
    named_rules = read_rules(sections, rules, problems)
    rules = named_rules or SCORPION
    spare_key = "cells" if rules.cells else "tail"
    if "reserve" in headers:
        sections.set_header(spare_key, headers["reserve"])
    grid = read_grid(sections, rules, problems)
    if grid.left_over:
        sections.set_header(spare_key, grid.left_over.line)

    def pile(name: str, typed: TypedPile) -> Pile:
        return Pile(
            name,
            _read_cards(name, typed, problems),
            typed.line.number,
            typed.line.text,
        )

    def header_pile(key: str, name: str) -> Pile | None:
        if key == spare_key and grid.left_over:
            return pile(name, grid.left_over)
        if key not in headers:
            return None
        without_labels = re.sub(r"(?i)\bc[0-9]:", " ", sections.body(key))
        return pile(name, read_pile(headers[key], without_labels))

    columns = [pile(f"column {number}", typed) for number, typed in enumerate(grid.columns, 1)]
    tail = header_pile("tail", "the tail")
    cells = header_pile("cells", "the cells")
    cleared = header_pile("cleared", "the cleared cards")
    if not unknown_cards:
        _refuse_unknown_cards([*columns, *filter(None, [tail])])
    if len(columns) < len(rules.sizes):
        for title in sections.titles[:3]:
            problems.add(
                f"{quoted(title.text)} was taken for a title, not a column",
                title.number,
                title.text,
            )
    setup = checked_position(engine_for(rules), columns, tail, cells, cleared, problems)
    assumed = (
        "" if named_rules else f"No 'Rules:' line, so assuming {SCORPION}; --rules chooses others."
    )
    return ParsedPosition(setup, [note for note in (assumed, grid.note) if note])


def read_rules(
    sections: Sections, requested: Rules | str | None, problems: Problems
) -> Rules | None:
    """Return the rules that the text or the caller names, or None if neither does."""
    requested = None if requested is None else as_rules(requested)
    if "rules" in sections.headers:
        return _stated_rules(sections.body("rules"), sections.headers["rules"], requested, problems)
    for title in sections.titles:
        heading = re.fullmatch(_PICTURE_HEADING, title.text)
        if heading and _rules_or_none(heading[1]):
            return _stated_rules(heading[1], title, requested, problems)
        near_miss = re.match(_TITLE_LIKE_RULES, title.text)
        meant = _rules_or_none(near_miss[1]) if near_miss else None
        if meant and meant != (requested or SCORPION):
            problems.add(f"to name the rules, write 'Rules: {meant}'", title.number, title.text)
    return requested


def _stated_rules(
    text: str, line: Line, requested: Rules | None, problems: Problems
) -> Rules | None:
    try:
        stated = Rules.parse(text)
    except RulesError as error:
        problems.add(str(error), line.number, line.text)
    else:
        if requested is None or stated == requested:
            return stated
        problems.add(
            f"the text's rules are {stated}, but {requested} was asked for", line.number, line.text
        )
    problems.raise_if_any()  # Without rules, nothing else can be judged.
    return None


def _rules_or_none(text: str) -> Rules | None:
    try:
        return Rules.parse(text)
    except RulesError:
        return None


def _read_cards(name: str, typed: TypedPile, problems: Problems) -> bytes:
    in_cells, are_cleared = name == "the cells", name == "the cleared cards"
    if len(typed.words) == 1 and typed.words[0].text in GAP_SIGNS and not in_cells:
        return b""
    cards = bytearray()
    for word, line in typed.words:
        code = EMPTY if in_cells and word in GAP_SIGNS else read_card(word)
        if are_cleared and word.lower() in _SUITS_BY_NAME:
            cards += pack(Card(rank, _SUITS_BY_NAME[word.lower()]) for rank in Rank)
        elif code is None:
            problems.add(f"{quoted(word)} is not a card", line.number, word)
        elif code >= DOWN and (in_cells or are_cleared):
            problems.add(f"{quoted(word)} cannot be face down in {name}", line.number, word)
        else:
            cards.append(code)
    return bytes(cards)


def _refuse_unknown_cards(piles: Iterable[Pile]) -> None:
    for pile in piles:
        if HIDDEN in pile.cards:
            raise PositionError([_UNKNOWN_CARDS_MESSAGE], line=pile.line, text=pile.text)


def write_position(position: Position, cleared: bytes) -> str:
    engine, columns, spare = position
    lines = [f"Rules: {engine.rules}"]
    if engine.has_cells:
        lines.append(f"Cells:{_write_cards(spare, '-')}")
    elif spare:
        lines.append(f"Tail:{_write_cards(spare.translate(TURN_UP), '??')}")
    if cleared:
        lines.append(f"Cleared:{_write_cards(cleared, '')}")
    lines += [f":{_write_cards(column, '??')}" for column in columns]
    return "\n".join(lines) + "\n"


def _write_cards(cards: bytes, blank: str) -> str:
    faces = [(code, CARD_OF.get(code, blank)) for code in cards]
    return "".join(f" <{face}>" if code >= DOWN else f" {face}" for code, face in faces)
