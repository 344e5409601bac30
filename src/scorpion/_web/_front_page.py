"""An export's ``index.html``. It holds all that must show, or report a failure, before the rest."""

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

#: It can be won. A newcomer looks at it while the rest loads, and then plays it.
PICTURED_DEAL = 10003

# Each comes after those that it imports.
_LOADER = ("loading.js", "download.js", "offline.js", "loader.js")
#: The page's files that the front page holds or replaces.
WITHIN_FRONT_PAGE = (*_LOADER, "index.html", "boot.js", "icon.svg", "loading.css", "page.css")

_APP_LINKS = """<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="icon-192.png">"""


def front_page(page: dict[str, bytes], site: dict[str, object]) -> bytes:
    """``site`` is what ``loader.js`` is told, but for its words."""
    text = {name: page[name].decode() for name in WITHIN_FRONT_PAGE}
    loader = re.sub(r"(?m)^import .*\n", "", "".join(text[name] for name in _LOADER))
    words = {
        name: {message: said for message, said in catalogue.items() if f'"{message}"' in loader}
        for name, catalogue in json.loads(page["words.json"]).items()
    }
    told = json.dumps(site | {"words": words}).replace("<", r"\u003c")
    is_app = "endpoint" not in site
    replacements = {
        '"icon.svg"': f'"{_data_url(text["icon.svg"])}"',
        '<link rel="stylesheet" href="page.css">': (
            f"<style>{text['page.css']}{text['loading.css']}</style>"
        ),
        '<script type="module" src="boot.js"></script>': (
            f'<script type="application/json" id="site">{told}</script>\n'
            f'<script type="module">{loader}</script>'
        ),
        "<!-- head -->": _APP_LINKS if is_app else "",
        "<!-- body -->": _loading_screen(_rules_and_table() if is_app else ""),
    }
    markers = "|".join(map(re.escape, replacements))
    return re.sub(markers, lambda found: replacements[found[0]], text["index.html"]).encode()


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
    """The rules in each language, for the loader to choose from, and a table without words."""
    versions: list[str] = []
    for name in LANGUAGES:
        with language(name):
            rules = html.escape(SCORPION.describe()).replace("\n\n", "</p><p>")
        versions.append(f'<div lang="{name}"{" hidden" if versions else ""}><p>{rules}</p></div>')
    table = svg(GameState.from_deal(Deal.numbered(PICTURED_DEAL)))
    picture = _data_url(re.sub(r"<(title|text)\b.*?</\1>", "", table))
    return f'<div id="loading-rules">{"".join(versions)}</div>\n<img alt="" src="{picture}">'


def _data_url(picture: str) -> str:
    quoted = urllib.parse.quote(picture.replace('"', "'"), safe=" '<>=/:,()")
    return f"data:image/svg+xml,{quoted}"
