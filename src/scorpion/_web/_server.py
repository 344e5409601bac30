"""The local server, which serves the page and answers its requests."""

from __future__ import annotations

import functools
import json
import re
import sys
import urllib.parse
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any, Protocol

from .._values._errors import ScorpionError
from ..session.protocol import Reply
from ._page import CUSTOM_WORDS, MEDIA_TYPES, page_files

_LARGEST_REQUEST = {"/api": 500_000, "/import": 200_000_000}
_CONFIG = {"backend": "server", "endpoint": "api", "importEndpoint": "import", "isLocal": True}
_SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Games(Protocol):
    #: The id of the game that a page should open with, if not the current one.
    first_game_id: str | None
    #: The name of a save file that is no longer being written, if there is one.
    unwritten_save: str | None

    def handle(self, request: object) -> Reply: ...


class LocalServer(ThreadingHTTPServer):
    """A server that only this machine can reach."""

    # Windows would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64  # A browser asks for all the page's modules at once.

    def __init__(self, port: int, handler: Callable[..., BaseHTTPRequestHandler]) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # This skips HTTPServer's look-up of a host name.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # A page that closes is no error.
            super().handle_error(request, client_address)


def folder_server(port: int, folder: str) -> LocalServer:
    """Return a server for the files of an exported site."""
    return LocalServer(port, functools.partial(_FolderHandler, directory=folder))


class _FolderHandler(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        # Python's own guess follows the registry on Windows, which may call a script plain text.
        return MEDIA_TYPES.get(path.rpartition(".")[2]) or super().guess_type(path)

    def log_message(self, format: str, *args: Any) -> None:
        """A visit asks for dozens of files, so they are not listed."""


class Server(LocalServer):
    def __init__(self, port: int, games: Games) -> None:
        super().__init__(port, _Handler)
        self.games = games
        self.files = page_files() | CUSTOM_WORDS
        self.files["index.html"] = self.files.pop("page/index.html")
        port = self.server_address[1]
        # A page elsewhere can point its own name at this address, but its requests carry that name.
        self.hosts = {
            name + ("" if port == 80 else f":{port}") for name in ("127.0.0.1", "localhost")
        }


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if not self._is_from_our_page():
            self._refuse(HTTPStatus.FORBIDDEN)
        elif name == "config.json":
            self._send(json.dumps(_CONFIG | {"game": self.server.games.first_game_id}).encode())
        elif name in self.server.files:
            self._send(self.server.files[name], MEDIA_TYPES[name.rpartition(".")[2]])
        else:
            self._refuse(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._is_from_our_page():
            self._refuse(HTTPStatus.FORBIDDEN)
        elif not re.fullmatch("[0-9]{1,18}", length):
            self._refuse(HTTPStatus.LENGTH_REQUIRED)
        elif self.path not in _LARGEST_REQUEST:
            self._refuse(HTTPStatus.NOT_FOUND)
        elif int(length) > _LARGEST_REQUEST[self.path]:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        elif self.headers.get_content_type() != "application/json":  # No form can send that.
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        else:
            self._answer(self.rfile.read(int(length)).decode(errors="replace"))

    def _answer(self, text: str) -> None:
        try:
            request = json.loads(text)
        except (ValueError, RecursionError):
            request = None  # It is refused like any other that is no object.
        try:
            self._send(json.dumps(self.server.games.handle(request)).encode())
        except ScorpionError as error:
            print(f"scorpion: {error}", file=sys.stderr)
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR)

    def _is_from_our_page(self) -> bool:
        host, origin = self.headers.get("Host"), self.headers.get("Origin")
        return host in self.server.hosts and origin in (None, f"http://{host}")

    def _refuse(self, status: HTTPStatus) -> None:
        self._send(status.phrase.encode(), "text/plain", status)

    def _send(
        self, body: bytes, media_type: str = "application/json", status: HTTPStatus = HTTPStatus.OK
    ) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in _SAFETY_HEADERS.items():
            self.send_header(name, value)
        if status == HTTPStatus.OK and (file := self.server.games.unwritten_save):
            self.send_header("Scorpion-Unwritten-Save", urllib.parse.quote(file, errors="replace"))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Every move is a request, so they are not listed."""
