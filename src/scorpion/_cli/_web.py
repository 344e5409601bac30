"""``scorpion web``: serving the browser game, or exporting it."""

from __future__ import annotations

import argparse
import contextlib
import sys
import threading
import webbrowser
from pathlib import Path

from .._play import Game
from .._values import InvalidValueError, as_rules, whole_number
from .._web import Server, Store, default_store_path, export
from ..solver import winnable_deal
from ._sources import Source
from ._terminal import note

# A search on one thread must not hold up a move on another. Python's default is ten times this.
_SWITCH_SECONDS = 0.0005


def run(arguments: argparse.Namespace) -> None:
    if arguments.export is not None:
        _export(arguments)
        return
    if arguments.pyodide is not None:
        raise InvalidValueError("--pyodide goes with --export")
    store = Store(default_store_path())
    if arguments.source is not None:
        source = Source(arguments.source, arguments.rules)
        is_kept = source.is_saved_game and arguments.source != "-"
        store.open_with(source.game(), arguments.source if is_kept else None)
    elif arguments.rules is not None and store.rules != as_rules(arguments.rules):
        store.open_with(Game(winnable_deal(arguments.rules)), None)
    try:
        server = Server(whole_number(arguments.port, "the port", 0, 65535), store)
    except OSError as error:
        raise InvalidValueError(
            f"cannot listen on port {arguments.port}: {error.strerror}"
        ) from None
    sys.setswitchinterval(_SWITCH_SECONDS)
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"Scorpion is at {server.url}", flush=True)
        note("Press Ctrl-C to stop.")
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def _export(arguments: argparse.Namespace) -> None:
    if arguments.source is not None or arguments.rules is not None:
        raise InvalidValueError("an exported site lets its players choose the deal and the rules")
    export(Path(arguments.export), arguments.pyodide and Path(arguments.pyodide))
    print(f"Wrote the site to {arguments.export}. Any static host can serve it, as can:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {arguments.export}")
