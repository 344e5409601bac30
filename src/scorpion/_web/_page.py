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
#: The file in which a host adds words, and its content until the host does.
CUSTOM_WORDS = {"custom-words.json": b"{}\n"}
_PLACEHOLDER_COLOR = "#010203"


def page_files() -> dict[str, bytes]:
    """Return the page's files by their paths, with those that are generated for ``table/``."""
    package = importlib.resources.files("scorpion")
    files = {
        f"{folder}/{file.name}": file.read_bytes()
        for folder in ("loader", "page", "storage", "table")
        for file in (package / "_web" / folder).iterdir()
        if file.name.rpartition(".")[2] in MEDIA_TYPES
    }
    scripts = [content for name, content in files.items() if name.endswith(".js")]
    return files | {
        "scorpion-table.js": (package / "_web" / "scorpion-table.js").read_bytes(),
        "table/protocol.d.ts": (package / "session" / "protocol.d.ts").read_bytes(),
        "table/cards.json": json.dumps(_card_art(), indent=0).encode(),
        "table/words.json": json.dumps(words_for(scripts), indent=0).encode(),
    }


def _card_art() -> dict[str, str]:
    """Return each card's SVG without a colour or a name, since the element adds both."""
    ink = _PLACEHOLDER_COLOR
    theme = Theme(clubs=ink, diamonds=ink, hearts=ink, spades=ink)
    art = {str(card): card_svg(card, theme=theme) for card in DECK} | {"back": back_overlay_svg()}
    return {
        key: re.sub('<title>.*?</title>| role="img"', "", picture).replace(ink, "currentColor")
        for key, picture in art.items()
    }


def words_for(scripts: list[bytes]) -> dict[str, dict[str, str]]:
    """Return each language's translations of the messages that the scripts give to ``tr``."""
    source = b"".join(scripts).decode()
    messages = sorted(map(json.loads, re.findall(r'\btr\(\s*("(?:[^"\\]|\\.)*")', source)))
    words: dict[str, dict[str, str]] = {"en": {}}
    for name in LANGUAGES[1:]:
        with language(name):
            words[name] = {message: translated(message) for message in messages}
    return words
