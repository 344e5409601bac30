"""A game's tags, which are named strings, and the lines that store them in a saved game."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, MutableMapping

from .._values._checks import quoted, require
from .._values._errors import InvalidValueError, NotationError
from ._lines import Line

TAG_LINE = r'(?i)tag\s+(".*)'
_QUOTED = r'"(?:[^"\\\r\n]|\\.)*"'
_SPACE = r"[^\S\r\n]*"
_TYPED_TAG = rf"(?i)(?<![^\r\n\ufeff]){_SPACE}tag{_SPACE}{_QUOTED}{_SPACE}:{_SPACE}{_QUOTED}"
_MAX_TAGS = 50
_MAX_NAME_LENGTH = 100
_MAX_VALUE_LENGTH = 1000


class Tags(MutableMapping[str, str]):
    """A mapping of strings to strings that rejects any entry that could not be saved."""

    def __init__(self) -> None:
        self._tags: dict[str, str] = {}

    def __setitem__(self, name: str, value: str) -> None:
        require(name, str, "a tag's name as text")
        require(value, str, "a tag's value as text")
        if len(name) > _MAX_NAME_LENGTH or len(value) > _MAX_VALUE_LENGTH:
            raise InvalidValueError(
                f"a tag's name may have {_MAX_NAME_LENGTH} characters "
                f"and its value {_MAX_VALUE_LENGTH:,}"
            )
        if name not in self._tags and len(self._tags) == _MAX_TAGS:
            raise InvalidValueError(f"a game holds at most {_MAX_TAGS} tags")
        self._tags[name] = value

    def __getitem__(self, name: str) -> str:
        return self._tags[name]

    def __delitem__(self, name: str) -> None:
        del self._tags[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tags)

    def __len__(self) -> int:
        return len(self._tags)

    def __repr__(self) -> str:
        return repr(self._tags)


def write_tag(name: str, value: str) -> str:
    # A hash is escaped too, as it would start a comment.
    return "Tag " + json.dumps({name: value})[1:-1].replace("#", "\\u0023")


def with_tags_escaped(text: str) -> str:
    """Escape the text inside tags' quotes, so that none is read as a comment or a line break."""

    def escaped(sign: re.Match[str]) -> str:
        return "\\u0023" if sign[0] == "#" else json.dumps(sign[0])[1:-1]

    def escaped_within(quoted: re.Match[str]) -> str:
        return re.sub("#|[^ -~]", escaped, quoted[0])

    return re.sub(_TYPED_TAG, lambda tag: re.sub(_QUOTED, escaped_within, tag[0]), text)


def read_tags(lines: Iterable[Line]) -> Tags:
    tags = Tags()
    for line in lines:
        try:
            ((name, value),) = json.loads("{" + line.text[len("Tag") :] + "}").items()
            if name in tags:
                raise InvalidValueError(f"the tag {quoted(name)} is given twice")
            tags[name] = value
        except InvalidValueError as error:
            raise NotationError(str(error), text=line.text, line=line.number) from None
        except (ValueError, TypeError, RecursionError):
            advice = (
                r'write a tag as Tag "name": "value", with \" for a quote and \\ for a backslash'
            )
            raise NotationError(advice, text=line.text, line=line.number) from None
    return tags
