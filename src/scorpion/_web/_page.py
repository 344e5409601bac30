"""The files that make up the page."""

from __future__ import annotations

import importlib.resources
import json

from .._values import DECK
from ..render import card_svg

MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
}


def page_files() -> dict[str, bytes]:
    """By name. The page also needs a ``config.json``, which says where the library runs."""
    folder = importlib.resources.files(__package__) / "page"
    files = {
        file.name: file.read_bytes()
        for file in folder.iterdir()
        if file.name.rpartition(".")[2] in MEDIA_TYPES
    }
    art = {
        "back": card_svg(None),
        "twoColor": {str(card): card_svg(card) for card in DECK},
        "fourColor": {str(card): card_svg(card, four_color=True) for card in DECK},
    }
    return files | {"cards.json": json.dumps(art).encode()}
