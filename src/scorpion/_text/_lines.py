"""Lines, comments and the words for cards, as people type them."""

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
_NUMBER_AFTER_HASH = r"(?i)\s*deal\s*:\s*#\s*(?:ms)?[0-9][^#]*"
_HASH_THAT_IS_NO_CARD = (
    r"(?<![^\s,:<])##(?=[^\s,>])"  # A pair that only begins a word: ##note
    r"|(?<=[^\s,:<#])#"  # One that is joined to the word before: KH## note
    r"|(?<!#)#(?!#)"  # One alone.
)
_HASH_PAIR_OR_WORD = r"##|[^\s,:#]+"
_PUNCTUATION = (*GAP_SIGNS, "<", ">", "<>")


class Line(NamedTuple):
    number: int
    #: Without its comment and the space around it.
    text: str
    #: How far in it began.
    indent: str = ""


def numbered_lines(text: str, *, hashes_hide: bool = False) -> Iterator[Line]:
    """The lines that say something. With ``hashes_hide``, ``##`` among cards is a hidden card."""
    visible = re.sub(_INVISIBLE, "", text.removeprefix("\ufeff"))
    for number, line in enumerate(visible.splitlines(), 1):
        if "#" in line:
            line = _without_comment(line, hashes_hide)
        if content := line.strip():
            yield Line(number, content, line[: line.index(content[0])])


def _without_comment(line: str, hashes_hide: bool) -> str:
    if numbered := re.match(_NUMBER_AFTER_HASH, line):
        return numbered[0]
    if not hashes_hide or line.strip() == "##":
        return line.partition("#")[0]
    if comment := re.search(_HASH_THAT_IS_NO_CARD, line):
        line = line[: comment.start()]
    return _without_double_hash_comment(line)


def _without_double_hash_comment(line: str) -> str:
    """A ``##`` is a hidden card if it ends the line or mostly cards follow, and else a comment."""
    cards_after = others_after = 0
    words = list(re.finditer(_HASH_PAIR_OR_WORD, line))
    for word in reversed(words):
        text = word[0]
        if text in _PUNCTUATION:
            continue
        may_start_comment = text == "##" and cards_after <= others_after
        if may_start_comment and _says_something(line[word.end() :]):
            line = line[: word.start()]
            cards_after = others_after = 0
        elif read_card(text) is None:
            others_after += 1
        else:
            cards_after += 1
    return line


def _says_something(text: str) -> bool:
    return bool(text.strip(" \t,>-._"))


def find_words(text: str) -> list[re.Match[str]]:
    return list(re.finditer(_WORD, text))


def words_of(text: str) -> list[str]:
    return re.findall(_WORD, text)


def read_card(word: str) -> int | None:
    """The card's code, which is ``HIDDEN`` if it is not named; None if the word is no card."""
    face_down = word.startswith("<") and word.endswith(">")
    face = word[1:-1].strip() if face_down else word
    if face.lower() in _HIDDEN_SIGNS:
        return HIDDEN
    card = find_card(face)
    return None if card is None else CODE_OF[card] | DOWN * face_down


def is_mostly_cards(text: str) -> bool:
    words = [word for word in words_of(text) if word not in GAP_SIGNS]
    return 2 * sum(read_card(word) is not None for word in words) > len(words)
