"""``scorpion web``: serving the browser game, or exporting it."""

from __future__ import annotations

import argparse
import contextlib
import os
import shlex
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._values._checks import whole_number
from .._values._errors import InvalidValueError, ScorpionError
from .._values._rules import as_rules
from .._web._export import export, export_for_server
from .._web._server import LocalServer, Server, folder_server
from ..session.protocol import Reply
from ..store import Store
from ..store._local import LOCAL_PLAYER
from ._saving import SaveFile, open_deal_or_link, open_save, open_store
from ._sources import Source
from ._terminal import describe_error, print_stderr

# A search on one thread must not hold up a move on another. Python's default is ten times this.
_SWITCH_SECONDS = 0.0005


def run(arguments: argparse.Namespace) -> None:
    if arguments.export is not None:
        _export(arguments)
        return
    for flag in ("pyodide", "endpoint"):
        if getattr(arguments, flag) is not None:
            raise InvalidValueError(f"--{flag} goes with --export")
    port = whole_number(arguments.port, "the port", 0, 65535)
    if arguments.serve is not None:
        _serve_site(arguments, port)
        return
    games = _LocalBackend(open_store())
    with _listening(lambda: Server(port, games), port) as server:
        sys.setswitchinterval(_SWITCH_SECONDS)
        if arguments.source is not None:
            games.open_source(arguments.source, arguments.rules)
        elif arguments.rules is not None:
            games.open_rules(arguments.rules)
        _serve(server, opens_browser=not arguments.no_browser)


def _serve_site(arguments: argparse.Namespace, port: int) -> None:
    _refuse_a_chosen_game(arguments)
    if not Path(arguments.serve, "index.html").is_file():
        raise InvalidValueError(f"{arguments.serve} has no index.html; write a site with --export")
    with _listening(lambda: folder_server(port, arguments.serve), port) as server:
        _serve(server, opens_browser=not arguments.no_browser)


def _refuse_a_chosen_game(arguments: argparse.Namespace) -> None:
    if arguments.source is not None or arguments.rules is not None:
        raise InvalidValueError("an exported site lets its players choose the deal and the rules")


def _listening(make_server: Callable[[], LocalServer], port: int) -> LocalServer:
    try:
        return make_server()
    except OSError as error:
        raise InvalidValueError(f"cannot listen on port {port}: {error.strerror}") from None


def _serve(server: LocalServer, *, opens_browser: bool) -> None:
    with contextlib.suppress(KeyboardInterrupt):
        print(f"Scorpion is at {server.url}", flush=True)
        print_stderr("Press Ctrl-C to stop.")
        if opens_browser and _has_display():
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def _has_display() -> bool:
    """Return whether a graphical browser can open.

    Without a display, ``webbrowser`` would start a text browser on top of our output.
    """
    is_desktop = sys.platform in ("win32", "darwin")
    return is_desktop or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


class _LocalBackend:
    """Answers the page's requests from the local store, and keeps save files up to date."""

    def __init__(self, store: Store) -> None:
        self._store = store
        #: The id of the game that the command named, until the player opens another game.
        self.first_game_id: str | None = None
        self.unwritten_save: str | None = None
        self._saves: dict[str | None, SaveFile] = {}
        self._save_lock = threading.Lock()

    def open_source(self, name: str, rules: str | None) -> None:
        source = Source(name, rules)
        open_in = open_save if source.is_saved_game else open_deal_or_link
        self.first_game_id = open_in(self._store, source.game())
        if source.is_saved_game and name != "-":
            self._saves[self.first_game_id] = SaveFile(name, source.text)

    def open_rules(self, rules: str) -> None:
        with self._store.session(LOCAL_PLAYER) as session:
            if session.view.rules != as_rules(rules):
                session.new_game("winnable", rules)
        self.first_game_id = session.game_id

    def handle(self, request: Any) -> Reply:
        reply = self._store.handle(LOCAL_PLAYER, request)
        if reply["ok"] and request["do"] in ("new", "load", "resume", "delete"):
            self.first_game_id = None
        if reply["ok"] and request["do"] == "delete":
            self._abandon_saves()
        self._update_save(reply["state"]["game"])
        return reply

    def _abandon_saves(self) -> None:
        with self._save_lock:
            for save in self._saves.values():
                self.unwritten_save = save.path
            self._saves.clear()

    def _update_save(self, game_id: str | None) -> None:
        with self._save_lock:
            if game_id not in self._saves:
                return
            try:
                with self._store.session(LOCAL_PLAYER, game=game_id) as session:
                    self._saves[game_id].update(session)
            except (ScorpionError, OSError) as error:
                if self.unwritten_save is None:
                    print_stderr(f"scorpion: {describe_error(error)}")
                self.unwritten_save = self._saves[game_id].path
            else:
                self.unwritten_save = None


def _export(arguments: argparse.Namespace) -> None:
    _refuse_a_chosen_game(arguments)
    if arguments.endpoint is not None:
        _export_for_server(arguments)
        return
    for note in export(Path(arguments.export), arguments.pyodide and Path(arguments.pyodide)):
        print_stderr(note)
    print(f"Wrote the site to {arguments.export}. Any static host can serve it. To try it, run:")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    print(" ", join(["scorpion", "web", "--serve", arguments.export]))


def _export_for_server(arguments: argparse.Namespace) -> None:
    if arguments.pyodide is not None:
        raise InvalidValueError("a page with an --endpoint has no use for --pyodide")
    if not arguments.endpoint.strip():
        raise InvalidValueError("--endpoint needs an address, such as /api")
    for note in export_for_server(Path(arguments.export), arguments.endpoint):
        print_stderr(note)
    print(f"Wrote the page to {arguments.export}. It sends its requests to {arguments.endpoint}.")
