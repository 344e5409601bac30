"""The base class of the enums whose members can be used as strings."""

from __future__ import annotations

import enum


class TextEnum(str, enum.Enum):
    """An enum that equals and prints as its text, on every supported Python."""

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"
