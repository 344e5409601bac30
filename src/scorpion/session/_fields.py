"""Reading the fields of untrusted JSON data, such as a request or an export."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from typing import Any, TypeVar

from .._values._checks import quoted, whole_number
from .._values._errors import InvalidValueError
from .._values._moves import Cell, Column, Place, Tail
from ..render._layout import checked_length

Data = dict[str, Any]

_Value = TypeVar("_Value")
_KINDS_IN_JSON = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}
MAX_NUMBER = 10**15  # JavaScript holds this exactly, with room to count on.


class Fields:
    """A JSON object whose fields are checked as they are read. A null field counts as missing."""

    def __init__(self, data: object, name: str = "a request") -> None:
        if not isinstance(data, dict):
            raise InvalidValueError(f"{name} must be an object")
        self._fields = data

    def check_names(self, known: Sequence[str], *, of: str) -> None:
        """Refuse other fields, because a move that ignored ``at`` would go to the wrong place."""
        for name in self._fields:
            if name not in known:
                raise InvalidValueError(
                    f"{quoted(name)} is not a field of {of}; use {', '.join(known)}"
                )

    def check_format(self, newest: int) -> None:
        version = whole_number(self.required("format", int), "'format'", 1)
        if version > newest:
            raise InvalidValueError(f"format {quoted(version)} needs a newer version of scorpion")

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def optional(self, name: str, kind: type[_Value]) -> _Value | None:
        value = self._fields.get(name)
        if value is not None and type(value) is not kind:
            raise InvalidValueError(f"{name!r} must be {_KINDS_IN_JSON[kind]}, not {quoted(value)}")
        return value

    def required(self, name: str, kind: type[_Value]) -> _Value:
        value = self.optional(name, kind)
        if value is None:
            raise InvalidValueError(f"{name!r} is missing")
        return value

    def part(self, name: str) -> Fields:
        return Fields(self._fields.get(name), repr(name))

    def parts(self, name: str, max_items: int) -> list[Fields]:
        items = self.optional(name, list) or []
        if len(items) > max_items:
            raise InvalidValueError(f"{name!r} may have at most {max_items:,} items")
        return [Fields(item, f"each of {name!r}") for item in items]

    def choice(self, name: str, choices: Sequence[_Value]) -> _Value:
        text = self.required(name, str)
        for choice in choices:
            if choice == text:
                return choice
        raise InvalidValueError(
            f"{name!r} must be one of {', '.join(map(str, choices))}, not {quoted(text)}"
        )

    def count(self, name: str) -> int:
        return whole_number(self.required(name, int), repr(name), 0, MAX_NUMBER)

    def seconds(self, name: str, lowest: int = 0, highest: int = MAX_NUMBER) -> float:
        value: Any = self._fields.get(name)
        if type(value) not in (int, float) or not lowest <= value <= highest:
            raise InvalidValueError(f"{name!r} must be a number of seconds, not {quoted(value)}")
        return float(value)

    def timestamp(self, name: str) -> float:
        return self.seconds(name, lowest=-MAX_NUMBER)

    def place(self, name: str) -> Place | None:
        if not self.has(name):
            return None
        place = self.part(name)
        place.check_names(("kind", "index"), of="a place")
        kind = place.choice("kind", ("column", "cell", "tail"))
        if kind == "tail":
            return Tail()
        return (Column if kind == "column" else Cell)(place.required("index", int))

    def number_or_text(self, name: str) -> int | str | None:
        if type(self._fields.get(name)) is int:
            return self.required(name, int)
        return self.optional(name, str)

    def date(self, name: str = "date") -> datetime.date | None:
        text = self.optional(name, str)
        try:
            return None if text is None else datetime.date.fromisoformat(text)
        except ValueError:
            raise InvalidValueError(
                f"{name!r} must be like 2027-01-31, not {quoted(text)}"
            ) from None

    def size(self) -> Data | None:
        size = self.optional("size", dict)
        if size is None:
            return None
        return {name: checked_length(size.get(name), name) for name in ("width", "height")}
