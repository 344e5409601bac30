"""Exports the page: as a static site that runs under Pyodide, or for a host's own server."""

from __future__ import annotations

import json
from pathlib import Path

from ._front_page import PICTURED_DEAL, front_page
from ._packing import library_archive, packed, site_files
from ._page import CUSTOM_WORDS, page_files
from ._pyodide import CDN, CDN_SIZES, LICENCES, runtime_files
from ._site_folder import digest_of, write_site

_BROWSER_STORAGE = ("storage/browser-backend.js", "storage/blocks.js", "storage/worker.js")
_SERVER_STORAGE = "storage/server-backend.js"


def export(folder: Path, pyodide: Path | None) -> list[str]:
    """Write the static site, and return the notes for its owner.

    The site gets a copy of Pyodide if that folder is given. The loader fetches files from folders
    that are named for their content, so that no cache can mix two exports.
    """
    page = page_files()
    app = _without(_fetched_files(page), _SERVER_STORAGE, "scorpion-table.js")
    app["scorpion.zip.bin"] = packed(library_archive())
    home = _folder_for("app", app)
    files = _within(home, app)
    if pyodide is None:
        downloads = _downloads(files)
        downloads += [{"url": CDN + name, "size": size} for name, size in CDN_SIZES.items()]
    else:
        runtime = {f"{name}.bin": packed(each) for name, each in runtime_files(pyodide).items()}
        runtime_home = _folder_for("pyodide", runtime)
        files |= _within(runtime_home, runtime)
        downloads = _downloads(files)
        files |= _within(runtime_home, site_files(*LICENCES))
    files |= site_files("manifest.webmanifest", "icon-192.png", "icon-512.png")
    files["service-worker.js"] = page["loader/service-worker.js"]
    files["index.html"] = front_page(page, is_app=True)
    files["site.json"] = _site_json(f"./{home}/", downloads, firstDeal=PICTURED_DEAL)
    return write_site(folder, files, starter_files=CUSTOM_WORDS)


def export_for_server(folder: Path, endpoint: str) -> list[str]:
    """Write the page and the element for a server, and return the notes for their owner."""
    page = page_files()
    files = _without(_fetched_files(page), *_BROWSER_STORAGE)
    # These files have no digests, because the owner may have edited one and an export keeps it.
    downloads = [
        {"url": url, "size": len(content), "mayChange": True}
        for url, content in sorted(files.items())
    ]
    files["protocol.d.ts"] = files["table/protocol.d.ts"] = page["table/protocol.d.ts"]
    files["index.html"] = front_page(page, is_app=False)
    files["site.json"] = _site_json("./", downloads, endpoint=endpoint)
    return write_site(folder, files, starter_files=CUSTOM_WORDS)


def _site_json(home: str, downloads: list[dict[str, object]], **more: object) -> bytes:
    """Return what the loader needs to know about this version.

    An owner's edited front page keeps its own release's loader. So these keys, and the functions
    that the loader calls in ``home``, must stay as they are.
    """
    return json.dumps({"format": 1, "home": home, "downloads": downloads, **more}).encode()


def _fetched_files(page: dict[str, bytes]) -> dict[str, bytes]:
    """Return the files that a browser fetches. ``index.html`` holds the loader and its styles."""
    files = {name: content for name, content in page.items() if not name.startswith("loader/")}
    inlined = ("page/index.html", "page/icon.svg")
    return _without(files, *inlined, "table/protocol.d.ts")


def _without(files: dict[str, bytes], *names: str) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if name not in names}


def _downloads(files: dict[str, bytes]) -> list[dict[str, object]]:
    return [
        {"url": url, "size": len(content), "sha256": digest_of(content)}
        for url, content in sorted(files.items())
    ]


def _folder_for(kind: str, files: dict[str, bytes]) -> str:
    return f"{kind}-{digest_of(json.dumps(_downloads(files)).encode())[:12]}"


def _within(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}
