"""Markup that a notebook shows as a picture."""

from __future__ import annotations


class Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        # As plain text, so that a pickle does not depend on this private class.
        return str, (str(self),)
