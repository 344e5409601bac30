"""Collects and compresses the files that an export takes from the installed library."""

from __future__ import annotations

import contextlib
import gzip
import importlib.metadata
import importlib.resources
import io
import sys
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._values._errors import InvalidValueError

if TYPE_CHECKING:
    if sys.version_info >= (3, 11):
        from importlib.resources.abc import Traversable
    else:
        from importlib.abc import Traversable

# Only source and data are packed, because a browser cannot load compiled extension modules.
_SUFFIXES = (".py", ".bin", ".json", ".mo", ".sql")
_NOT_IN_A_BROWSER = {
    f"scorpion/{name}" for name in ("__main__.py", "_cli", "_web", "gym", "strategies.py", "survey")
}


def site_files(*names: str) -> dict[str, bytes]:
    """Return files from ``site/``, which only a static site needs."""
    folder = importlib.resources.files(__package__) / "site"
    return {name: (folder / name).read_bytes() for name in names}


def packed(content: bytes) -> bytes:
    """Gzip the content, since a host may not. The same content always gives the same bytes."""
    return gzip.compress(content, mtime=0)


def archive_of(files: dict[str, bytes]) -> bytes:
    """Return an uncompressed zip, which gzips smaller than its files do one by one."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return content.getvalue()


def library_archive() -> bytes:
    """Return a zip of the parts of this library and of attrs that a store needs."""
    files: dict[str, bytes] = {}
    for package in ("scorpion", "attr", "attrs"):
        files.update(_files_under(importlib.resources.files(package), package))
        if f"{package}/__init__.py" not in files:
            raise InvalidValueError(f"{package} is installed without the source that a site needs")
    store = importlib.resources.files(__package__) / "_in_browser.py"
    files |= {"scorpion/_web/__init__.py": b"", "scorpion/_web/_in_browser.py": store.read_bytes()}
    for name in ("scorpion-solitaire", "attrs"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            for file in importlib.metadata.files(name) or ():
                if file.name == "LICENSE":
                    files[f"{name}-LICENSE"] = file.read_binary()
    return archive_of(files)


def _files_under(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        name = f"{path}/{entry.name}"
        if name in _NOT_IN_A_BROWSER:
            continue
        if entry.is_dir():
            yield from _files_under(entry, name)
        elif name.endswith(_SUFFIXES):
            yield name, entry.read_bytes()
