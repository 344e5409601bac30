"""Finding the columns in a typed table.

People type a table in three layouts: a line for each column, a line for each row, or the whole deck
on one line. If the text does not state its layout, the layout is inferred from the cards.
"""

from __future__ import annotations

import itertools
import re
from typing import NamedTuple

from .._engine._packing import DOWN
from .._engine._position import deal_columns
from .._engine._validation import Problems
from .._values._cards import DECK_SIZE
from .._values._checks import quoted
from .._values._rules import Rules
from ._lines import GAP_SIGNS, Line, find_words, read_card, words_of
from ._sections import Kind, Sections, TableLine

_ROWS_ADVICE = "if the lines are rows, add the line 'Layout: rows'"
_COLUMNS_ADVICE = "if the lines are columns, start each with ':'"


class Word(NamedTuple):
    text: str
    line: Line


class TypedPile(NamedTuple):
    words: list[Word]
    #: The line on which the pile begins.
    line: Line


class Grid(NamedTuple):
    columns: list[TypedPile]
    #: How the lines were read, if the text does not say and the choice may surprise the user.
    note: str = ""
    #: What a whole deck leaves for the tail or the cells.
    left_over: TypedPile | None = None


def read_pile(line: Line, body: str) -> TypedPile:
    return TypedPile([Word(word, line) for word in words_of(body)], line)


def read_grid(sections: Sections, rules: Rules, problems: Problems) -> Grid:
    table = sections.table
    kinds = {line.kind for line in table}
    stated = sections.body("layout").strip().lower() if "layout" in sections.headers else None
    if Kind.COLUMN in kinds or stated == "columns" or not table:
        if stated == "rows" or Kind.ROW in kinds:
            problems.add("the table is in rows, but some of its lines are marked as columns")
        return Grid(_read_columns(table, problems))
    is_numbered_both_ways = sections.ruler and all(line.label for line in table)
    if stated == "rows" or Kind.ROW in kinds or is_numbered_both_ways:
        return Grid(_read_rows(sections, rules, problems))
    if len(table) == 1 < len(rules.sizes) and 2 * len(words_of(table[0].body)) > DECK_SIZE:
        return _read_deck(table[0], rules, problems)
    return _read_inferred_layout(sections, rules, problems)


def _read_inferred_layout(sections: Sections, rules: Rules, problems: Problems) -> Grid:
    """Read unlabelled lines as columns, unless a ruler or the face-down cards indicate rows."""
    table = sections.table
    lines = [words_of(line.body) for line in table]
    could_be_rows = _could_be_rows(table, lines, rules)
    if could_be_rows and (sections.ruler or _face_down_cards_rule_out_columns(lines, rules)):
        _refuse_likely_columns(table, problems)
        return Grid(
            _read_rows(sections, rules, problems), f"Read each line as a row; {_COLUMNS_ADVICE}."
        )

    fits_as_rows = max(map(len, lines)) <= len(rules.sizes)
    if fits_as_rows and _must_fail_as_columns(lines, rules):
        problems.add(f"each line was read as a column; {_ROWS_ADVICE}")
    is_doubtful = could_be_rows and len(lines) > 1
    note = f"Read each line as a column; {_ROWS_ADVICE}." if is_doubtful else ""
    return Grid(_read_columns(table, problems), note)


def _could_be_rows(table: list[TableLine], lines: list[list[str]], rules: Rules) -> bool:
    rows = [_fields(line) for line in table]
    has_blank_fields = rows != lines
    lengths = [len(words) for words in lines]
    never_widens = lengths == sorted(lengths, reverse=True)
    # Each card lies on one in the row before, so a row can have no more cards than that one.
    # A spreadsheet's blanks put each card in its column, whatever the lengths.
    if not (never_widens or has_blank_fields):
        return False
    columns = [[word for word in column if word] for column in itertools.zip_longest(*rows)]
    return _could_be_dealt(columns, rules)


def _face_down_cards_rule_out_columns(lines: list[list[str]], rules: Rules) -> bool:
    """Return whether some cards are face down, and the lines could not be these rules' columns."""
    could_be_columns = len(lines) == len(rules.sizes) and _could_be_dealt(lines, rules)
    return not could_be_columns and any(_is_face_down(word) for words in lines for word in words)


def _must_fail_as_columns(lines: list[list[str]], rules: Rules) -> bool:
    return len(lines) != len(rules.sizes) or not all(map(_has_face_down_cards_first, lines))


def _refuse_likely_columns(table: list[TableLine], problems: Problems) -> None:
    """Raise an error if the cards indicate rows but a line is labelled like a column."""
    if any(line.kind is Kind.LIKELY_COLUMN for line in table):
        problems.add(
            f"the face-down cards lie as if the lines were rows; "
            f"{_ROWS_ADVICE}, and {_COLUMNS_ADVICE}"
        )
        problems.raise_if_any()


def _could_be_dealt(columns: list[list[str]], rules: Rules) -> bool:
    """Return whether the face-down cards lie at the bottom, and are no more than the rules deal."""
    for words, max_face_down in zip(columns, rules.face_down, strict=False):
        if sum(map(_is_face_down, words)) > max_face_down or not _has_face_down_cards_first(words):
            return False
    return len(columns) <= len(rules.sizes)


def _has_face_down_cards_first(words: list[str]) -> bool:
    sides = [_is_face_down(word) for word in words]
    return sides == sorted(sides, reverse=True)


def _is_face_down(word: str) -> bool:
    return (read_card(word) or 0) >= DOWN


def _read_columns(table: list[TableLine], problems: Problems) -> list[TypedPile]:
    if all(line.label is not None for line in table):
        table = sorted(table, key=lambda line: line.label or 0)
    for number, line in enumerate(table, 1):
        if line.label not in (None, number):
            problems.add(
                f"expected column {number}, not {line.label}", line.line.number, line.line.text
            )
            break
    piles = [read_pile(line.line, line.body) for line in table]
    for pile in piles:
        while pile.words and pile.words[-1].text in GAP_SIGNS:
            pile.words.pop()
    return piles


def _read_rows(sections: Sections, rules: Rules, problems: Problems) -> list[TypedPile]:
    columns = [TypedPile([], sections.table[0].line) for _ in rules.sizes]
    for row, line in enumerate(sections.table):
        growing = [index for index, column in enumerate(columns) if len(column.words) == row]
        placed = _assign_to_columns(line, growing, len(columns), sections.ruler)
        if placed is None:
            problems.add(
                "the lines are rows, but it is not clear which column each card of this one is in; "
                "write -- for each column that has no card here",
                line.line.number,
                line.line.text,
            )
        elif line.label not in (None, row + 1):
            problems.add(
                f"expected row {row + 1}, not {line.label}", line.line.number, line.line.text
            )
        for index, word in (placed or {}).items():
            if word and word not in GAP_SIGNS:
                if index not in growing:
                    problems.add(f"{quoted(word)} has no card beneath it", line.line.number, word)
                columns[index].words.append(Word(word, line.line))
        problems.raise_if_any()
    return columns


def _assign_to_columns(
    line: TableLine, growing: list[int], width: int, ruler: Line | None
) -> dict[int, str] | None:
    """Map column indexes to a row's words, or return None if the columns are unclear.

    ``growing`` lists the columns that have a card in every earlier row.
    """
    words, fields = words_of(line.body), _fields(line)
    if len(words) == width:
        return dict(enumerate(words))
    if len(fields) == width:
        return dict(enumerate(fields))
    if len(words) == len(growing):
        return dict(zip(growing, words, strict=True))
    if ruler is None:
        return None
    marks = find_words((ruler.indent + ruler.text).expandtabs())
    spaced = (line.line.indent + " " * line.start + line.body).expandtabs()
    placed = {
        index: word[0]
        for word in find_words(spaced)
        for index, mark in enumerate(marks[:width])
        if word.start() < mark.end() and mark.start() < word.end()
    }
    return placed if list(placed.values()) == words else None


def _fields(line: TableLine) -> list[str]:
    """Return the words, with an empty string for each empty field of a spreadsheet's row."""
    body = line.body[1:] if line.start else line.line.indent + line.body
    fields = [field.strip() for field in re.split("[,\t]", body)]
    return fields if list(filter(None, fields)) == words_of(line.body) else words_of(line.body)


def _read_deck(line: TableLine, rules: Rules, problems: Problems) -> Grid:
    words = read_pile(line.line, line.body).words
    wanted = rules.decks * DECK_SIZE
    if len(words) != wanted:
        problems.add(
            f"one line of cards is a whole deck in dealing order, which for {rules} has {wanted} "
            f"cards, not {len(words)}",
            line.line.number,
            line.line.text,
        )
        problems.raise_if_any()
    piles, left_over = deal_columns(words, rules)
    for pile, hidden in zip(piles, rules.face_down, strict=True):
        pile[:hidden] = [Word(f"<{word.text.strip('<>')}>", line.line) for word in pile[:hidden]]
    if rules.cells:
        left_over += [Word("-", line.line)] * (rules.cells - len(left_over))
    columns = [TypedPile(pile, line.line) for pile in piles]
    return Grid(
        columns, "Read the line as a whole deck, in dealing order.", TypedPile(left_over, line.line)
    )
