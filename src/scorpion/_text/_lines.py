"""Lines, comments and the words for cards, as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._engine import CODE_OF, DOWN, HIDDEN
from .._values import find_card

GAP_SIGNS = ("-", "--", ".", "_")
_HIDDEN_SIGNS = ("??", "?", "##", "xx")
_WORD = r"<\s*[^\s,<>]*\s*>|[^\s,<>]+|[<>]"
# A colour code or an emoji selector. They take no room on the screen.
_INVISIBLE = "\x1b\\[[0-9;]{0,9}m|[\ufe0e\ufe0f]"
_NUMBER_AFTER_HASH = r"(?i)\s*deal\s*:\s*#\s*(?:ms)?[0-9][^#]*"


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
    # Any other hash starts a comment, and so does a ## with anything but cards after it.
    line = re.split(r"(?<![^\s,:<])##(?=[^\s,>])|(?<=[^\s,:<#])#|(?<!#)#(?!#)", line, maxsplit=1)[0]
    lead = 0  # Cards less other words, from here to the end.
    for word in reversed(list(re.finditer(r"##|[^\s,:#]+", line))):
        if word[0] == "##" and lead <= 0 and line[word.end() :].strip(" \t,>-._"):
            line, lead = line[: word.start()], 0
        elif word[0] not in GAP_SIGNS and word[0] not in "<>":
            lead += -1 if read_card(word[0]) is None else 1
    return line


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
