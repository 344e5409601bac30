"""Writes a site to a folder, replacing an earlier export's files and no others.

``scorpion-export.json`` lists what was written. Format 1 has only names. Format 2 maps each name
to its SHA-256 digest in ``files``. While an export is under way, ``pending`` has the new digests.
"""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import json
import re
import secrets
import shutil
from pathlib import Path

from .._values._errors import InvalidValueError

_LISTING = "scorpion-export.json"
_FORMAT = 2
_BACKUP_FOLDER = "scorpion-backup"
_TEMPORARY_SUFFIX = ".scorpion-tmp"
_MARK_OF_RELEASE_1_1 = "scorpion.zip"
_OFTEN_EDITED = ("index.html", "words.json")
# The listing says what to remove, so no name in it may lead out of the folder.
_VALID_NAME = re.compile(r"((app|pyodide)-[0-9a-f]{12}/)?((page|storage|table)/)?\w[\w.-]*")


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def write_site(folder: Path, files: dict[str, bytes], starter_files: dict[str, bytes]) -> list[str]:
    """Write the files in order, remove the last export's others, and return notes for the owner.

    A file that no export wrote, or that has changed since, is kept. ``starter_files`` are for the
    owner to edit, so they are written only if they are missing.
    """
    written, undigested = _read_listing(folder)
    notes = _back_up(folder, undigested)
    written |= _digests_on_disk(folder, undigested)
    wanted = {name: digest_of(content) for name, content in files.items()}
    found = _digests_on_disk(folder, [*written, *wanted])
    kept = {name for name in found if found[name] not in (written.get(name), wanted.get(name))}
    changes = {name: wanted[name] for name in wanted if found.get(name) != wanted[name]}
    pending = {name: digest for name, digest in changes.items() if name not in kept}
    if pending:
        # This comes first, so that an export that breaks off can be run again.
        _write_listing(folder, {"files": written, "pending": pending})
    for name, content in starter_files.items():
        if not _exists(folder / name):
            _write_file(folder / name, content)
    for name in pending:
        _write_file(folder / name, files[name])
    outdated = written.keys() - wanted.keys() - kept
    needed = _named_by_front_page(folder, outdated)
    for name in outdated - needed:
        _remove(folder, name)
    # A kept file keeps its old digest, so that it is replaced if the owner undoes the change.
    listed = {name: written.get(name) if name in kept else wanted[name] for name in wanted}
    listed |= {name: written[name] for name in sorted(needed)}
    _write_listing(folder, {"files": {name: each for name, each in listed.items() if each}})
    notes += [_kept_note(folder / name, name in written, name in wanted) for name in sorted(kept)]
    if any(name.startswith("app-") for name in needed):
        notes.append(
            f"{folder / 'index.html'} still runs the old version, so that version's files are "
            "kept. Move it aside, export again and repeat your edits; later upgrades keep them."
        )
    return notes


def _named_by_front_page(folder: Path, names: set[str]) -> set[str]:
    """Return the files that an edited page of release 2.0 loads, since it lists them itself."""
    page = folder / "index.html"
    content = page.read_bytes() if page.is_file() else b""
    return {name for name in names if f'"url": "{name.partition("/")[0]}'.encode() in content}


def _kept_note(file: Path, was_written: bool, is_wanted: bool) -> str:
    reason = "it has changed since the last export" if was_written else "no export wrote it"
    advice = (
        "To get ours, remove it and export again." if is_wanted else "The site no longer uses it."
    )
    return f"Kept {file}, because {reason}. {advice}"


def _read_listing(folder: Path) -> tuple[dict[str, str], list[str]]:
    """Return the last export's digests, and the names that it listed without a digest."""
    # The folder is read first, because another export may be starting in it.
    others = [file for file in folder.glob("[!.]*") if file.suffix != _TEMPORARY_SUFFIX]
    if not (folder / _LISTING).exists():
        if (folder / _MARK_OF_RELEASE_1_1).exists():
            return {}, ["index.html"]
        if others:
            raise InvalidValueError(f"{folder} holds other files; choose a new or an empty folder")
        return {}, []
    with contextlib.suppress(ValueError, TypeError, KeyError):
        listing = json.loads((folder / _LISTING).read_bytes())
        files = listing["files"]
        pending = {**listing.get("pending", {})}
        if all(map(_VALID_NAME.fullmatch, [*files, *pending])):
            if listing["format"] == 1:
                return {}, list(files)
            if listing["format"] == _FORMAT:
                found = _digests_on_disk(folder, list(pending))
                return {**files, **dict(found.items() & pending.items())}, []
    raise InvalidValueError(
        f"{folder / _LISTING} is damaged or from a later release; choose a new or an empty folder"
    )


def _write_listing(folder: Path, fields: dict[str, dict[str, str]]) -> None:
    content = json.dumps({"format": _FORMAT, **fields}, indent=1).encode()
    if _digests_on_disk(folder, [_LISTING]).get(_LISTING) != digest_of(content):
        _write_file(folder / _LISTING, content)


def _back_up(folder: Path, names: list[str]) -> list[str]:
    """Copy the files that the owner may have edited, since no digest can tell, and say where."""
    edited = [name for name in names if _may_be_edited(folder, name)]
    if not edited:
        return []
    numbered = (folder / f"{_BACKUP_FOLDER}-{number}" for number in itertools.count(2))
    choices = itertools.chain([folder / _BACKUP_FOLDER], numbered)
    backup = next(choice for choice in choices if not _exists(choice))
    for name in edited:
        (backup / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(folder / name, backup / name)
    return [f"Copied the old {name} to {backup / name}, in case you edited it." for name in edited]


def _may_be_edited(folder: Path, name: str) -> bool:
    file = folder / name
    if not file.is_file():
        return False
    # An export writes its listing last.
    return file.name in _OFTEN_EDITED or file.stat().st_mtime > (folder / _LISTING).stat().st_mtime


def _digests_on_disk(folder: Path, names: list[str]) -> dict[str, str]:
    """Return the digests of the files that exist. A folder or a broken link matches no digest."""
    return {
        name: digest_of((folder / name).read_bytes()) if (folder / name).is_file() else "no file"
        for name in names
        if _exists(folder / name)
    }


def _exists(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _write_file(file: Path, content: bytes) -> None:
    """Replace the file in one step, so that a server never sends half of it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    temporary = file.with_name(secrets.token_hex(8) + _TEMPORARY_SUFFIX)
    try:
        temporary.write_bytes(content)
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)


def _remove(folder: Path, name: str) -> None:
    """Remove a file, and the folders that this leaves empty."""
    (folder / name).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        for parent in list(Path(name).parents)[:-1]:
            (folder / parent).rmdir()
