"""Positions as text, in and out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .._engine import (
    CARD_OF,
    CODE_OF,
    DOWN,
    EMPTY,
    HIDDEN,
    TURN_UP,
    Pile,
    Position,
    Problems,
    Setup,
    checked_position,
    engine_for,
)
from .._values import SCORPION, Rules, RulesError, as_rules, check_text, find_card, quoted

LONGEST_POSITION = 1_000_000
_MOST_COLUMN_LINES = 100

Line = tuple[int, str]

_HEADER = r"(?i)(rules|tail|talon|stock|reserve|cells|cleared)\s*:(.*)"
_TITLE_LIKE_RULES = r"(?i)(?:rules?|variant)\b[\s:=]*(.+)"


def numbered_lines(text: str) -> Iterator[Line]:
    """The lines that say something, without their comments."""
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if content := line.partition("#")[0].strip():
            yield number, content


def position_lines(text: str) -> list[Line]:
    check_text(text, LONGEST_POSITION, "a position")
    return list(numbered_lines(text))


def states_rules(lines: Iterable[Line]) -> bool:
    return any(_header(content)[0] == "rules" for _, content in lines)


def read_position(
    lines: Iterable[Line], rules: Rules | str | None, *, unknown_cards: bool, strict: bool = False
) -> Setup:
    """``strict`` is for text that a program wrote, where a title or absent rules mean damage."""
    problems = Problems()
    headers, column_lines, titles = _sort_lines(lines, problems)
    if not (headers or column_lines or titles):
        problems.add("the text is empty")
        problems.raise_any()
    if strict:
        for title in titles:
            problems.add(f"cannot read {quoted(title[1])}", *title)
        if "rules" not in headers:
            problems.add("the 'Rules:' line is missing")
        problems.raise_any()
    rules = _read_rules(headers.get("rules"), rules, titles, problems)
    if "reserve" in headers:
        _set_header(headers, "cells" if rules.cells else "tail", headers["reserve"], problems)

    def pile(name: str, line: Line, body: str) -> Pile:
        return Pile(name, _read_cards(name, line, body, problems, unknown_cards), *line)

    def header_pile(key: str, name: str) -> Pile | None:
        line = headers.get(key)
        return pile(name, line, _header(line[1])[1]) if line else None

    columns = [
        pile(f"column {number}", line, line[1].removeprefix(":"))
        for number, line in enumerate(column_lines, 1)
    ]
    tail = header_pile("tail", "the tail")
    cells = header_pile("cells", "the cells")
    cleared = header_pile("cleared", "the cleared cards")
    if len(columns) < len(rules.sizes):
        for number, content in titles[:3]:
            problems.add(f"{quoted(content)} was taken for a title, not a column", number, content)
    return checked_position(engine_for(rules), columns, tail, cells, cleared, problems)


def _header(content: str) -> tuple[str, str]:
    match = re.fullmatch(_HEADER, content)
    if match is None:
        return "", content
    key = match[1].lower()
    return "tail" if key in ("talon", "stock") else key, match[2]


def _sort_lines(
    lines: Iterable[Line], problems: Problems
) -> tuple[dict[str, Line], list[Line], list[Line]]:
    headers: dict[str, Line] = {}
    columns, titles = [], []
    for line in lines:
        content = line[1]
        if key := _header(content)[0]:
            _set_header(headers, key, line, problems)
        elif content.startswith(":") or _is_mostly_cards(content):
            columns.append(line)
            if len(columns) > _MOST_COLUMN_LINES:
                problems.add(f"more than {_MOST_COLUMN_LINES} columns", *line)
                problems.raise_any()
        elif _words(content):
            titles.append(line)
    return headers, columns, titles


def _set_header(headers: dict[str, Line], key: str, line: Line, problems: Problems) -> None:
    if key in headers:
        problems.add(f"line {headers[key][0]} already gives the {key}", *line)
    else:
        headers[key] = line


def _read_rules(
    line: Line | None, asked: Rules | str | None, titles: list[Line], problems: Problems
) -> Rules:
    rules = SCORPION if asked is None else as_rules(asked)
    if line is None:
        for title in titles:
            if (meant := _rules_in_title(title[1])) and meant != rules:
                problems.add(f"to name the rules, write 'Rules: {meant}'", *title)
        return rules
    try:
        stated = Rules.parse(_header(line[1])[1])
    except RulesError as error:
        problems.add(str(error), *line)
    else:
        if asked is None or stated == rules:
            return stated
        problems.add(f"the text's rules are {stated}, but {rules} was asked for", *line)
    problems.raise_any()  # Without rules, nothing else can be judged.
    return rules


def _rules_in_title(title: str) -> Rules | None:
    match = re.match(_TITLE_LIKE_RULES, title)
    try:
        return Rules.parse(match[1]) if match else None
    except RulesError:
        return None


def _words(body: str) -> list[str]:
    spaced = " ".join(body.replace(",", " ").replace("<", " <").replace(">", "> ").split())
    return spaced.replace("< ", "<").replace(" >", ">").split()


def _read_word(word: str) -> int | None:
    face_down = word.startswith("<") and word.endswith(">")
    face = word[1:-1] if face_down else word
    if face == "??":
        return HIDDEN
    card = find_card(face)
    return None if card is None else CODE_OF[card] | DOWN * face_down


def _is_mostly_cards(content: str) -> bool:
    words = _words(content)
    return 2 * sum(_read_word(word) is not None for word in words) > len(words)


def _read_cards(name: str, line: Line, body: str, problems: Problems, unknown: bool) -> bytes:
    words = _words(body)
    in_cells = name == "the cells"
    if words == ["-"] and not in_cells:
        return b""
    cards = bytearray()
    for word in words:
        code = EMPTY if in_cells and word == "-" else _read_word(word)
        if code is None:
            problems.add(f"{quoted(word)} is not a card", line[0], word)
        elif code >= DOWN and name in ("the cells", "the cleared cards"):
            problems.add(f"{quoted(word)} cannot be face down in {name}", line[0], word)
        else:
            cards.append(code)
    if HIDDEN in cards and not unknown:
        problems.add("?? hides a card, so this is a player's view and not a whole position", *line)
    return bytes(cards)


def write_position(position: Position, cleared: bytes) -> str:
    engine, columns, spare = position
    lines = [f"Rules: {engine.rules}"]
    if engine.has_cells:
        lines.append(f"Cells:{_written(spare, '-')}")
    elif spare:
        lines.append(f"Tail:{_written(spare.translate(TURN_UP), '??')}")
    if cleared:
        lines.append(f"Cleared:{_written(cleared, '')}")
    lines += [f":{_written(column, '??')}" for column in columns]
    return "\n".join(lines) + "\n"


def _written(cards: bytes, blank: str) -> str:
    faces = [(code, CARD_OF.get(code, blank)) for code in cards]
    return "".join(f" <{face}>" if code >= DOWN else f" {face}" for code, face in faces)
