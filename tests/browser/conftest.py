"""The page in real Chromium, served by the command and exported. Run: nox -s browser"""

import functools
import http.server
import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright

from scorpion._cli import main

from ..kit.web import serving
from .player import DESKTOP, NODE_MODULES, Player


@pytest.fixture(scope="session")
def browser():
    path = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    assert path, "install Chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """In a subfolder of a plain static host."""
    root = tmp_path_factory.mktemp("host")
    assert (
        main(["web", "--export", str(root / "game"), "--pyodide", str(NODE_MODULES / "pyodide")])
        == 0
    )
    handler = functools.partial(QuietHandler, directory=root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}/game/"
        server.shutdown()


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path) as url:
        yield url


@pytest.fixture(params=["served", "exported"])
def url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser, served):
    """It asks for `served` so that the pages close before that stops."""
    players = []

    def open_page(url, game=None, device=DESKTOP, prepare=None, **options):
        context = browser.new_context(**device, **options)
        if prepare:
            prepare(context)
        players.append(Player(context, url, game))
        return players[-1]

    yield open_page
    for player in players:
        player.page.context.close()
        assert player.faults == []
