"""Splitting typed text into lines and words, removing comments, and reading cards.

A ``#`` starts a comment. However, ``##`` is also a common way to write a hidden card, so the words
around a ``##`` decide which is meant.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._engine._packing import CODE_OF, DOWN, HIDDEN
from .._values._cards import find_card

GAP_SIGNS = ("-", "--", ".", "_")
_HIDDEN_SIGNS = ("??", "?", "##", "xx")
_WORD = r"<\s*[^\s,<>]*\s*>|[^\s,<>]+|[<>]"
# A colour code or an emoji selector. They take no room on the screen.
_INVISIBLE = "\x1b\\[[0-9;]{0,9}m|[\ufe0e\ufe0f]"
_DEAL_LINE_WITH_HASH = r"(?i)\s*deal\s*:\s*#\s*(?:ms)?[0-9][^#]*"
_COMMENT_START = (
    r"(?<![^\s,:<])##(?=[^\s,>])"  # A pair that only begins a word: ##note
    r"|(?<=[^\s,:<#])#"  # A hash that is joined to the word before: KH## note
    r"|(?<!#)#(?!#)"  # A single hash.
)
_HASH_PAIR_OR_WORD = r"##|[^\s,:#]+"
_PUNCTUATION = (*GAP_SIGNS, "<", ">", "<>")


class Line(NamedTuple):
    number: int
    #: The line without its comment and without surrounding whitespace.
    text: str
    #: The whitespace that came before the text.
    indent: str = ""


def numbered_lines(text: str, *, hashes_are_cards: bool = False) -> Iterator[Line]:
    """Yield the lines that are not blank, without their comments.

    If ``hashes_are_cards`` is true, a ``##`` among cards is a hidden card and not a comment.
    """
    visible = re.sub(_INVISIBLE, "", text.removeprefix("\ufeff"))
    for number, line in enumerate(visible.splitlines(), 1):
        if "#" in line:
            line = _without_comment(line, hashes_are_cards)
        if content := line.strip():
            yield Line(number, content, line[: line.index(content[0])])


def _without_comment(line: str, hashes_are_cards: bool) -> str:
    if numbered := re.match(_DEAL_LINE_WITH_HASH, line):
        return numbered[0]
    if not hashes_are_cards or line.strip() == "##":
        return line.partition("#")[0]
    if comment := re.search(_COMMENT_START, line):
        line = line[: comment.start()]
    return _without_double_hash_comment(line)


def _without_double_hash_comment(line: str) -> str:
    """Remove a ``##`` comment. A ``##`` is a card if it ends the line or mostly cards follow."""
    cards_after = others_after = 0
    words = list(re.finditer(_HASH_PAIR_OR_WORD, line))
    for word in reversed(words):
        text = word[0]
        if text in _PUNCTUATION:
            continue
        may_start_comment = text == "##" and cards_after <= others_after
        if may_start_comment and _has_content(line[word.end() :]):
            line = line[: word.start()]
            cards_after = others_after = 0
        elif read_card(text) is None:
            others_after += 1
        else:
            cards_after += 1
    return line


def _has_content(text: str) -> bool:
    return bool(text.strip(" \t,>-._"))


def find_words(text: str) -> list[re.Match[str]]:
    return list(re.finditer(_WORD, text))


def words_of(text: str) -> list[str]:
    return re.findall(_WORD, text)


def read_card(word: str) -> int | None:
    """Return a card's code, ``HIDDEN`` for a sign such as ``??``, or None for any other word."""
    face_down = word.startswith("<") and word.endswith(">")
    face = word[1:-1].strip() if face_down else word
    if face.lower() in _HIDDEN_SIGNS:
        return HIDDEN
    card = find_card(face)
    return None if card is None else CODE_OF[card] | DOWN * face_down


def is_mostly_cards(text: str) -> bool:
    words = [word for word in words_of(text) if word not in GAP_SIGNS]
    return 2 * sum(read_card(word) is not None for word in words) > len(words)
