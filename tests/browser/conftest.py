"""The page in real Chromium, served by the command and exported. Run: nox -s browser"""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from ..kit.sites import export
from ..kit.web import serving
from .hosts import hosting
from .player import DESKTOP, NODE_MODULES, Player

# It needs two more browsers, so it runs only when it is named.
collect_ignore = ["test_firefox_and_webkit.py"]


def chromium_path():
    path = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    assert path, "install Chromium, or set CHROMIUM to its path"
    return path


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return export(tmp_path_factory.mktemp("site"), "--pyodide", NODE_MODULES / "pyodide")


@pytest.fixture(scope="session")
def exported(site):
    with hosting(site) as host:
        yield host.url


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
        # The workers import Pyodide from memory, which counts as a request.
        assert [fault for fault in player.faults if not fault.startswith("blob:")] == []
