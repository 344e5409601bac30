"""Pyodide for a site: on its CDN, or a copy that is cut down to what the game uses."""

from __future__ import annotations

import json
import zipfile
from pathlib import Path

from .._values._errors import InvalidValueError
from ._packing import archive_of

CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
#: As in that release's npm package. They give the loading screen its total.
CDN_SIZES = {
    "pyodide.mjs": 17_758,
    "pyodide.asm.mjs": 1_250_259,
    "pyodide.asm.wasm": 9_597_892,
    "pyodide-lock.json": 119_077,
    "python_stdlib.zip": 2_545_550,
}
LICENCES = ("NOTICE.txt", "LICENSE-Pyodide.txt", "LICENSE-Python.txt")

_LOCK, _STANDARD_LIBRARY = "pyodide-lock.json", "python_stdlib.zip"
# Earlier releases have pyodide.asm.js.
_PATTERNS = ("pyodide.mjs", "pyodide.asm.*js", "pyodide.asm.wasm", _LOCK, _STANDARD_LIBRARY)
# The list names the modules to drop, because lazy imports make a list of those to keep unsafe.
_UNUSED_MODULES = """
    _markupbase _pydatetime _pydecimal _pyio _pyrepl argparse bdb cProfile cmd compileall
    configparser csv ctypes dbm difflib doctest email filecmp fileinput ftplib getopt getpass http
    imaplib mailbox modulefinder netrc optparse pdb pickletools plistlib poplib profile pstats
    pyclbr pydoc pydoc_data rlcompleter shelve smtplib socketserver statistics symtable
    tabnanny tarfile timeit tomllib trace tracemalloc unittest wave wsgiref xml xmlrpc zipapp
"""
_USED_ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "latin_1", "utf_", "unicode_escape")


def runtime_files(folder: Path) -> dict[str, bytes]:
    files = {}
    for pattern in _PATTERNS:
        file = max(folder.glob(pattern), default=None)
        if file is None:
            raise InvalidValueError(f"{folder} is not a Pyodide folder: it has no {pattern}")
        files[file.name] = file.read_bytes()
    try:
        files[_LOCK] = json.dumps(json.loads(files[_LOCK]) | {"packages": {}}).encode()
        with zipfile.ZipFile(folder / _STANDARD_LIBRARY) as whole:
            used = {name: whole.read(name) for name in whole.namelist() if _is_used(name)}
    except (ValueError, TypeError, zipfile.BadZipFile) as error:
        raise InvalidValueError(f"the Pyodide in {folder} is damaged: {error}") from None
    if not any(name.startswith("sqlite3/") for name in used):
        raise InvalidValueError(f"the Pyodide in {folder} has no SQLite; use version 314 or later")
    return files | {_STANDARD_LIBRARY: archive_of(used)}


def _is_used(path: str) -> bool:
    top, _, rest = path.partition("/")
    if top == "encodings" and rest:
        return rest.startswith(_USED_ENCODINGS)
    return top.partition(".")[0] not in _UNUSED_MODULES.split()
