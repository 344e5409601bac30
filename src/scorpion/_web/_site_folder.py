"""Writing a site to a folder, in place of an earlier export and of nothing else."""

from __future__ import annotations

import contextlib
import json
import re
from pathlib import Path

from .._values._errors import InvalidValueError

_LISTING, _FORMAT = "scorpion-export.json", 1
_MARK_OF_RELEASE_1_1 = "scorpion.zip"
# The listing says what to remove, so no name in it may lead out of the folder.
_OUR_NAME = re.compile(r"((app|pyodide)-[0-9a-f]{12}/)?\w[\w.-]*")


def write_site(folder: Path, files: dict[str, bytes]) -> None:
    """In the order given. What the last export wrote and this one does not is then removed."""
    stale = _last_written(folder) - set(files)
    folder.mkdir(parents=True, exist_ok=True)
    _list(folder, {*files, *stale})  # First, so that an export that breaks off can be made again.
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    for name in stale:
        (folder / name).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            (folder / name).parent.rmdir()
    _list(folder, set(files))


def _list(folder: Path, names: set[str]) -> None:
    listing = {"format": _FORMAT, "files": sorted(names)}
    (folder / _LISTING).write_text(json.dumps(listing, indent=1), encoding="utf-8")


def _last_written(folder: Path) -> set[str]:
    if not (folder / _LISTING).exists():
        if (
            folder.is_dir()
            and any(folder.iterdir())
            and not (folder / _MARK_OF_RELEASE_1_1).exists()
        ):
            raise InvalidValueError(f"{folder} holds other files; choose a new or an empty folder")
        return set()
    with contextlib.suppress(ValueError, TypeError, KeyError):
        listing = json.loads((folder / _LISTING).read_bytes())
        if listing["format"] == _FORMAT and all(map(_OUR_NAME.fullmatch, listing["files"])):
            return set(listing["files"])
    raise InvalidValueError(
        f"{folder / _LISTING} is damaged or from a later release; choose a new or an empty folder"
    )
