"""The page as a static site, with the library running under Pyodide."""

from __future__ import annotations

import contextlib
import importlib.metadata
import io
import json
import shutil
import zipfile
from pathlib import Path

import attr
import attrs

from .._values import InvalidValueError
from ..store._door import FORMAT
from ._page import page_files

PYODIDE_CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip")
_ARCHIVE = "scorpion.zip"


def export(folder: Path, pyodide: Path | None) -> None:
    """Write the site, with a copy of Pyodide if its folder is given."""
    if folder.is_dir() and any(folder.iterdir()) and not (folder / _ARCHIVE).exists():
        raise InvalidValueError(f"{folder} holds other files; choose a new or an empty folder")
    runtime = [] if pyodide is None else _runtime_files(pyodide)
    config = {
        "backend": "pyodide",
        "pyodide": "pyodide/" if runtime else PYODIDE_CDN,
        "archive": _ARCHIVE,
        "format": FORMAT,
    }
    folder.mkdir(parents=True, exist_ok=True)
    files = {_ARCHIVE: _archive(), **page_files(), "config.json": json.dumps(config).encode()}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    for file in runtime:
        (folder / "pyodide").mkdir(exist_ok=True)
        with contextlib.suppress(shutil.SameFileError):
            shutil.copyfile(file, folder / "pyodide" / file.name)


def _runtime_files(pyodide: Path) -> list[Path]:
    for pattern in _PYODIDE_FILES:
        if not any(pyodide.glob(pattern)):
            raise InvalidValueError(f"{pyodide} is not a Pyodide folder: it has no {pattern}")
    return [file for pattern in _PYODIDE_FILES for file in pyodide.glob(pattern)]


def _archive() -> bytes:
    """What the wheels of this library and of attrs hold, from where they are installed."""
    packages = [Path(__file__).parents[1], Path(attr.__file__).parent, Path(attrs.__file__).parent]
    files = {
        file.relative_to(package.parent).as_posix(): file.read_bytes()
        for package in packages
        for file in sorted(package.rglob("*"))
        if file.suffix in (".py", ".bin", ".json")
    }
    for name in ("scorpion-solitaire", "attrs"):
        licences = [file for file in importlib.metadata.files(name) or () if file.name == "LICENSE"]
        files |= {f"{name}-LICENSE": file.read_binary() for file in licences}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
