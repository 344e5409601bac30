"""The page as files for any host: with the library under Pyodide, or for someone's own server."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path

from ._front_page import PICTURED_DEAL, WITHIN_FRONT_PAGE, front_page
from ._packing import library_archive, packed, site_files
from ._page import page_files
from ._pyodide import CDN, CDN_SIZES, LICENCES, runtime_files
from ._site_folder import write_site

_SERVICE_WORKER = "service-worker.js"
_BROWSER_STORE = ("browser-store.js", "blocks.js", "worker.js")
_DECLARATIONS = "protocol.d.ts"


def export(folder: Path, pyodide: Path | None) -> None:
    """Write the site, with a copy of Pyodide if its folder is given.

    What the loader fetches lies in folders that are named for their content, so that no cache can
    mix two exports.
    """
    page = page_files()
    app = _without(page, *WITHIN_FRONT_PAGE, _SERVICE_WORKER, _DECLARATIONS, "backend.js")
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
    files[_SERVICE_WORKER] = page[_SERVICE_WORKER]
    site = {
        "home": f"./{home}/",
        "downloads": downloads,
        "firstDeal": PICTURED_DEAL,
    }
    write_site(folder, files | {"index.html": front_page(page, site)})


def export_for_server(folder: Path, endpoint: str) -> None:
    """Write the page and the element, under names that other pages can rely on."""
    page = page_files()
    files = _without(page, *WITHIN_FRONT_PAGE, _SERVICE_WORKER, *_BROWSER_STORE)
    downloads = _downloads(_without(files, _DECLARATIONS))
    site: dict[str, object] = {"home": "./", "downloads": downloads, "endpoint": endpoint}
    write_site(folder, files | {"index.html": front_page(page, site)})


def _without(files: dict[str, bytes], *names: str) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if name not in names}


def _downloads(files: dict[str, bytes]) -> list[dict[str, object]]:
    return [
        {"url": url, "size": len(content), "sha256": hashlib.sha256(content).hexdigest()}
        for url, content in sorted(files.items())
    ]


def _folder_for(kind: str, files: dict[str, bytes]) -> str:
    return f"{kind}-{hashlib.sha256(json.dumps(_downloads(files)).encode()).hexdigest()[:12]}"


def _within(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}
