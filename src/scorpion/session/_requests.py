"""Reading a request that may be anything at all."""

from __future__ import annotations

import datetime
from typing import Any, TypeVar

from .._values import Cell, Column, InvalidValueError, Place, Tail, quoted

_Value = TypeVar("_Value")
_KINDS_IN_JSON = {dict: "an object", str: "a string", int: "a whole number", bool: "true or false"}

_FIELDS = (
    *("do", "version", "size", "from", "row", "to", "ply"),
    *("rules", "deal", "date", "safe", "code"),
)


class RequestError(InvalidValueError):
    """A request of the wrong shape."""


class Request:
    def __init__(self, data: object, name: str = "a request") -> None:
        if not isinstance(data, dict):
            raise RequestError(f"{name} must be an object")
        self._fields = data

    def check_names(self) -> None:
        """A misspelt ``to`` or ``version`` would otherwise make another move than was meant."""
        for name in self._fields:
            if name not in _FIELDS:
                raise RequestError(f"{quoted(name)} is not a field; use {', '.join(_FIELDS)}")

    def optional(self, name: str, kind: type[_Value]) -> _Value | None:
        value = self._fields.get(name)
        if value is not None and type(value) is not kind:
            raise RequestError(f"{name!r} must be {_KINDS_IN_JSON[kind]}, not {quoted(value)}")
        return value

    def required(self, name: str, kind: type[_Value]) -> _Value:
        value = self.optional(name, kind)
        if value is None:
            raise RequestError(f"{name!r} is missing")
        return value

    def place(self, name: str) -> Place | None:
        if self._fields.get(name) is None:
            return None
        place = Request(self._fields[name], repr(name))
        kind = place.required("kind", str)
        if kind == "tail":
            return Tail()
        if kind not in ("column", "cell"):
            raise RequestError(f"a place's kind is column, cell or tail, not {quoted(kind)}")
        return (Column if kind == "column" else Cell)(place.required("index", int))

    def deal(self) -> int | str:
        if type(self._fields.get("deal")) is int:
            return self.required("deal", int)
        kind = self.optional("deal", str)
        return "winnable" if kind is None else kind

    def date(self) -> datetime.date | None:
        text = self.optional("date", str)
        try:
            return None if text is None else datetime.date.fromisoformat(text)
        except ValueError:
            raise RequestError(f"'date' must be like 2027-01-31, not {quoted(text)}") from None

    def size(self) -> dict[str, Any] | None:
        """The layout checks the values."""
        size = self.optional("size", dict)
        return None if size is None else {name: size.get(name) for name in ("width", "height")}
