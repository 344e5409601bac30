"""The files that make up the page and the table element."""

from __future__ import annotations

import importlib.resources
import json
import re

from .._values._cards import DECK
from .._values._language import LANGUAGES, language, translated
from ..render import Theme, card_svg
from ..render._card_art import back_overlay_svg

MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
    "ts": "text/plain",
    "webmanifest": "application/manifest+json",
}
_STAND_IN_INK = "#010203"


def page_files() -> dict[str, bytes]:
    """By name. The page also needs a ``config.json``, which says where the library runs."""
    package = importlib.resources.files("scorpion")
    found = [*(package / "_web" / "page").iterdir(), *(package / "_web" / "table").iterdir()]
    files = {
        file.name: file.read_bytes()
        for file in (*found, package / "session" / "protocol.d.ts")
        if file.name.rpartition(".")[2] in MEDIA_TYPES
    }
    scripts = b"".join(content for name, content in files.items() if name.endswith(".js"))
    made = {"cards.json": _card_art(), "words.json": _words(scripts.decode())}
    return files | {name: json.dumps(data, indent=0).encode() for name, data in made.items()}


def _card_art() -> dict[str, str]:
    """The element gives the colours of the suits and the back, and names the cards."""
    ink = _STAND_IN_INK
    theme = Theme(clubs=ink, diamonds=ink, hearts=ink, spades=ink)
    art = {str(card): card_svg(card, theme=theme) for card in DECK} | {"back": back_overlay_svg()}
    return {
        key: re.sub('<title>.*?</title>| role="img"', "", picture).replace(ink, "currentColor")
        for key, picture in art.items()
    }


def _words(scripts: str) -> dict[str, dict[str, str]]:
    """For each language, the catalogue's words for each message that a script gives to ``tr``."""
    messages = sorted(map(json.loads, re.findall(r'\btr\(\s*("(?:[^"\\]|\\.)*")', scripts)))
    words: dict[str, dict[str, str]] = {"en": {}}
    for name in LANGUAGES[1:]:
        with language(name):
            words[name] = {message: translated(message) for message in messages}
    return words
