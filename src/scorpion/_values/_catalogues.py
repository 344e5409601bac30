"""Choosing a language: by its name, or by a catalogue of the user's own."""

from __future__ import annotations

import contextlib
import functools
import os
import re

from ._checks import quoted
from ._errors import InvalidValueError
from ._language import Catalogue, using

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
