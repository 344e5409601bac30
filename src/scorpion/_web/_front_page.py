"""Builds an export's ``index.html``, which holds the loader and the loading screen."""

from __future__ import annotations

import html
import json
import re
import urllib.parse

from .._play._state import GameState
from .._values._deal import Deal
from .._values._language import LANGUAGES, language
from .._values._rules import SCORPION
from ..render import svg
from ._page import words_for

#: A winnable deal that a newcomer sees while the site loads, and then plays.
PICTURED_DEAL = 10003

_LOADER_FILES = ("download.js", "loading-screen.js", "offline-copy.js", "loader.js")
_LOADER_PARTS = "{ downloadAll, LoadingScreen, OfflineCopy }"

_APP_LINKS = """<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="icon-192.png">"""


def front_page(page: dict[str, bytes], *, is_app: bool) -> bytes:
    """Return ``index.html``. It names no file of this version, so an edited copy keeps working."""
    loader = b"".join(page[f"loader/{name}"] for name in _LOADER_FILES)
    words = json.dumps(words_for([loader])).replace("<", r"\u003c")
    styles = page["loader/frame.css"] + page["loader/loading.css"]
    start = f"loadSite({_LOADER_PARTS}, {json.dumps(not is_app)});"
    replacements = {
        '"page/icon.svg"': f'"{_picture_url(page["page/icon.svg"].decode())}"',
        '<link rel="stylesheet" href="loader/frame.css">': f"<style>{styles.decode()}</style>",
        '<script type="module" src="loader/local.js"></script>': (
            f'<script type="application/json" id="words">{words}</script>\n'
            f'<script type="module">{loader.decode()}{start}</script>'
        ),
        "<!-- head -->": _APP_LINKS if is_app else "",
        "<!-- body -->": _loading_screen(_rules_and_table() if is_app else ""),
    }
    markers = "|".join(map(re.escape, replacements))
    template = page["page/index.html"].decode()
    return re.sub(markers, lambda found: replacements[found[0]], template).encode()


def _loading_screen(preview: str) -> str:
    return f"""<main id="loading" tabindex="0">
<div id="loading-head">
<h1>Scorpion</h1>
<progress id="loading-bar" aria-labelledby="loading-status"></progress>
<p id="loading-status"></p>
<noscript><p>This game needs JavaScript.</p></noscript>
<div id="loading-failure" role="alert"></div>
</div>
{preview}
</main>"""


def _rules_and_table() -> str:
    """Return the rules in each language, and a picture of a table without words."""
    versions: list[str] = []
    for name in LANGUAGES:
        with language(name):
            rules = html.escape(SCORPION.describe()).replace("\n\n", "</p><p>")
        versions.append(f'<div lang="{name}"{" hidden" if versions else ""}><p>{rules}</p></div>')
    table = svg(GameState.from_deal(Deal.numbered(PICTURED_DEAL)))
    picture = _picture_url(re.sub(r"<(title|text)\b.*?</\1>", "", table))
    return f'<div id="loading-rules">{"".join(versions)}</div>\n<img alt="" src="{picture}">'


def _picture_url(picture: str) -> str:
    quoted = urllib.parse.quote(picture.replace('"', "'"), safe=" '<>=/:,()")
    return f"data:image/svg+xml,{quoted}"
