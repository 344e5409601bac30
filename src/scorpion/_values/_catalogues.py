"""Choosing a language: by its name, or by a catalogue of the user's own."""

from __future__ import annotations

import contextlib
import functools
import re

from ._checks import quoted
from ._errors import InvalidValueError
from ._language import Catalogue, using

#: Those that come with the library. All but English have a catalogue in ``locale``.
LANGUAGES = ("en", "de")

_DOMAIN = "scorpion"
_NAME = r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,8}){0,3})(?:\.[A-Za-z0-9-]{1,20})?"


def language(choice: str | Catalogue) -> contextlib.AbstractContextManager[None]:
    """Put what players read into a language, within a ``with`` block.

    The choice holds for this thread or task alone. :doc:`/languages` says how to add a language.

    >>> with language("de"):
    ...     print(Card.parse("9H").name)
    Herz-Neun

    :param choice: a name such as ``"de"``, ``"de-AT"`` or ``"en"``, or ``gettext`` translations.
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

    if match := re.fullmatch(_NAME, name):
        base = match[1].lower()
        with contextlib.suppress(FileNotFoundError):
            users_folder = gettext.bindtextdomain(_DOMAIN)
            return gettext.translation(_DOMAIN, users_folder, [base + match[2].replace("-", "_")])
        if base in LANGUAGES:
            return None if base == "en" else _shipped(base)
    raise InvalidValueError(f"there is no language {quoted(name)}; use {', '.join(LANGUAGES)}")


@functools.cache
def _shipped(name: str) -> Catalogue:
    import gettext
    import importlib.resources

    path = importlib.resources.files("scorpion") / f"locale/{name}/LC_MESSAGES/{_DOMAIN}.mo"
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)
