"""The language in force, and putting sentences into it."""

from __future__ import annotations

import contextlib
import contextvars
import warnings
from collections.abc import Iterable, Iterator
from typing import Protocol


class Catalogue(Protocol):
    """What is used of ``gettext``'s translations."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


# None is English, which needs no catalogue.
_IN_FORCE = contextvars.ContextVar[Catalogue | None]("scorpion.language", default=None)


@contextlib.contextmanager
def using(catalogue: Catalogue | None) -> Iterator[None]:
    token = _IN_FORCE.set(catalogue)
    try:
        yield
    finally:
        _IN_FORCE.reset(token)


def is_english() -> bool:
    return _IN_FORCE.get() is None


def translatable(message: str) -> str:
    """Marks a message for the catalogue, where it is written before it is given to ``tr``."""
    return message


def translated(message: str) -> str:
    """With its fields left open, for a script to fill."""
    catalogue = _IN_FORCE.get()
    return message if catalogue is None else catalogue.gettext(message)


def tr(message: str, /, **fields: object) -> str:
    """A whole sentence or name in the language in force, with its fields filled in."""
    catalogue = _IN_FORCE.get()
    if catalogue is None:
        return message.format_map(fields)
    return _filled(catalogue.gettext(message), message, fields)


def tr_count(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """As ``tr``, in the form that suits the field ``count``."""
    catalogue, english = _IN_FORCE.get(), singular if count == 1 else plural
    if catalogue is None:
        return english.format(count=f"{count:,}", **fields)
    # The digits are left ungrouped, as a comma is the decimal sign in many languages.
    form = catalogue.ngettext(singular, plural, count)
    return _filled(form, english, {"count": count, **fields})


def _filled(form: str, english: str, fields: dict[str, object]) -> str:
    try:
        return form.format_map(fields)
    except (LookupError, ValueError, AttributeError):
        # A slip in a catalogue must not cost a player a move.
        warnings.warn(f"the fields of {form!r} are not those of {english!r}", stacklevel=1)
        return english.format_map(fields)


def listed(items: Iterable[str]) -> str:
    """Such as ``a, b, c``."""
    words, *others = [*items] or [""]
    for item in others:
        words = tr("{some}, {next}", some=words, next=item)
    return words


def either(items: Iterable[str]) -> str:
    """Such as ``a, b or c``."""
    *others, last = [*items] or [""]
    return tr("{some} or {last}", some=listed(others), last=last) if others else last


def clauses(first: str, second: str) -> str:
    """Two whole sentences as one."""
    return tr("{first}; {second}", first=first, second=second)
