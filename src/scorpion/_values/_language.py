"""Choosing a language, and translating sentences into it."""

from __future__ import annotations

import contextlib
import contextvars
import functools
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Protocol

from ._checks import quoted
from ._errors import InvalidValueError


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


#: Those that come with the library. All but English have a catalogue in ``locale``.
LANGUAGES = ("en", "de")

_DOMAIN = "scorpion"
# A name may end in a locale's encoding, as de_DE.UTF-8 does.
_NAME = r"(?P<tag>[A-Za-z]{2,8}(?:[-_][A-Za-z0-9]{1,8}){0,20})(?:\.[A-Za-z0-9-]{1,20})?"


def language(choice: str | Catalogue) -> contextlib.AbstractContextManager[None]:
    """Put what players read into a language, within a ``with`` block.

    The choice holds for this thread or task alone. :doc:`/languages` says how to add a language.

    >>> with language("de"):
    ...     print(Card.parse("9H").name)
    Herz-Neun

    :param choice: a name such as ``"de"``, ``"de-AT"`` or ``"en"``, or ``gettext`` translations.
        Case is ignored, and subtags are dropped from the end until a catalogue matches.
    :raises InvalidValueError: if there is no catalogue of that name.
    """
    if isinstance(choice, str):
        return using(_catalogue_named(choice))
    if not (hasattr(choice, "gettext") and hasattr(choice, "ngettext")):
        kind = type(choice).__name__
        raise TypeError(f"expected a language's name or gettext translations, not {kind}")
    return using(choice)


def _catalogue_named(name: str) -> Catalogue | None:
    import gettext

    tags = _tags_to_try(name)
    if tags:
        hosts_folder = gettext.bindtextdomain(_DOMAIN)
        plain_language = tags[-1]
        with contextlib.suppress(FileNotFoundError):
            spellings = {_normalized(each): each for each in os.listdir(hosts_folder)}
            found = [spellings[tag] for tag in tags if tag in spellings]
            # Given a plain language, gettext also tries its usual region: fr_FR for fr.
            return gettext.translation(_DOMAIN, hosts_folder, [*found, plain_language])
        if plain_language in LANGUAGES:
            return None if plain_language == "en" else _shipped(plain_language)
    raise InvalidValueError(f"there is no language {quoted(name)}; use {', '.join(LANGUAGES)}")


def _tags_to_try(name: str) -> list[str]:
    """Return the tags of RFC 4647's lookup, such as zh-hant-tw, zh-hant and zh, in that order."""
    match = re.fullmatch(_NAME, name)
    subtags = _normalized(match["tag"]).split("-") if match else []
    return ["-".join(subtags[:length]) for length in range(len(subtags), 0, -1)]


def _normalized(tag: str) -> str:
    return tag.lower().replace("_", "-")


@functools.cache
def _shipped(name: str) -> Catalogue:
    import gettext
    import importlib.resources

    path = importlib.resources.files("scorpion") / f"locale/{name}/LC_MESSAGES/{_DOMAIN}.mo"
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)
