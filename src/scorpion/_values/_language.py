"""Choosing a language, and translating sentences into it.

A catalogue is a set of ``gettext`` translations. The current catalogue is kept in a context
variable, so each thread and each asyncio task has its own.
"""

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

#: The languages that come with the library. All but English have a catalogue in ``locale``.
LANGUAGES = ("en", "de")

_DOMAIN = "scorpion"
# A name may end in a locale's encoding, as de_DE.UTF-8 does.
_LANGUAGE_NAME = r"(?P<tag>[A-Za-z]{2,8}(?:[-_][A-Za-z0-9]{1,8}){0,20})(?:\.[A-Za-z0-9-]{1,20})?"


class Catalogue(Protocol):
    """The methods of ``gettext``'s translation classes that the library calls."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


# None is English, which needs no catalogue.
_CURRENT_CATALOGUE = contextvars.ContextVar[Catalogue | None]("scorpion.language", default=None)


@contextlib.contextmanager
def using(catalogue: Catalogue | None) -> Iterator[None]:
    """Make a catalogue the current one within a ``with`` block."""
    token = _CURRENT_CATALOGUE.set(catalogue)
    try:
        yield
    finally:
        _CURRENT_CATALOGUE.reset(token)


def is_english() -> bool:
    return _CURRENT_CATALOGUE.get() is None


def translatable(message: str) -> str:
    """Mark a message for extraction into the catalogue. ``tr`` translates the message later."""
    return message


def translated(message: str) -> str:
    """Return the translation with its placeholders unfilled, for JavaScript to fill."""
    catalogue = _CURRENT_CATALOGUE.get()
    return message if catalogue is None else catalogue.gettext(message)


def tr(message: str, /, **fields: object) -> str:
    """Translate a whole sentence or name into the current language, and fill in its fields."""
    catalogue = _CURRENT_CATALOGUE.get()
    if catalogue is None:
        return message.format_map(fields)
    return _format_translation(catalogue.gettext(message), message, fields)


def tr_count(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """Translate like ``tr``, choosing the plural form that suits ``count``."""
    catalogue = _CURRENT_CATALOGUE.get()
    english = singular if count == 1 else plural
    if catalogue is None:
        return english.format(count=f"{count:,}", **fields)
    # The digits are left ungrouped, as a comma is the decimal sign in many languages.
    form = catalogue.ngettext(singular, plural, count)
    return _format_translation(form, english, {"count": count, **fields})


def _format_translation(form: str, english: str, fields: dict[str, object]) -> str:
    try:
        return form.format_map(fields)
    except (LookupError, ValueError, AttributeError):
        # A mistake in a translation must not make a player's move fail.
        warnings.warn(f"the fields of {form!r} are not those of {english!r}", stacklevel=1)
        return english.format_map(fields)


def listed(items: Iterable[str]) -> str:
    """Join the items as ``a, b, c`` in the current language."""
    if is_english():
        return ", ".join(items)
    words, *others = [*items] or [""]
    for item in others:
        words = tr("{some}, {next}", some=words, next=item)
    return words


def either(items: Iterable[str]) -> str:
    """Join the items as ``a, b or c`` in the current language."""
    *others, last = [*items] or [""]
    return tr("{some} or {last}", some=listed(others), last=last) if others else last


def clauses(first: str, second: str) -> str:
    """Join two whole sentences into one in the current language."""
    return tr("{first}; {second}", first=first, second=second)


def language(choice: str | Catalogue) -> contextlib.AbstractContextManager[None]:
    """Return a context manager that sets the language of the text that players read.

    The choice applies only to the current thread or task. :doc:`/languages` says how to add a
    language.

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
        locale_folder = gettext.bindtextdomain(_DOMAIN)
        base_language = tags[-1]
        with contextlib.suppress(FileNotFoundError):
            spellings = {_normalized(each): each for each in os.listdir(locale_folder)}
            found = [spellings[tag] for tag in tags if tag in spellings]
            # Given a plain language, gettext also tries its usual region: fr_FR for fr.
            return gettext.translation(_DOMAIN, locale_folder, [*found, base_language])
        if base_language in LANGUAGES:
            return None if base_language == "en" else _bundled_catalogue(base_language)
    raise InvalidValueError(f"there is no language {quoted(name)}; use {', '.join(LANGUAGES)}")


def _tags_to_try(name: str) -> list[str]:
    """Return the tags of RFC 4647's lookup, such as zh-hant-tw, zh-hant and zh, in that order."""
    match = re.fullmatch(_LANGUAGE_NAME, name)
    subtags = _normalized(match["tag"]).split("-") if match else []
    return ["-".join(subtags[:length]) for length in range(len(subtags), 0, -1)]


def _normalized(tag: str) -> str:
    return tag.lower().replace("_", "-")


@functools.cache
def _bundled_catalogue(name: str) -> Catalogue:
    import gettext
    import importlib.resources

    path = importlib.resources.files("scorpion") / f"locale/{name}/LC_MESSAGES/{_DOMAIN}.mo"
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)
