"""A game is won, across a reload, in Firefox and in WebKitGTK.

Run: nox -s browser -- tests/browser/test_firefox_and_webkit.py
"""

import contextlib
import shutil
import time

import pytest
from marionette_driver.marionette import Marionette
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService

from scorpion import Deal, Game

from ..kit.sites import export
from ..kit.store import line_of
from ..kit.web import serving
from .hosts import hosting
from .player import NODE_MODULES, PATIENCE, key_of

IN_THE_TABLE = "document.querySelector('scorpion-table')?.shadowRoot"


class Firefox:
    """Debian has no geckodriver, so it is driven by its own protocol."""

    def __init__(self, folder):
        self.driver = Marionette(bin=shutil.which("firefox-esr"), gecko_log=str(folder / "log"))
        self.driver.start_session()
        self.open, self.reload = self.driver.navigate, self.driver.refresh
        self.close = self.driver.cleanup

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def click(self, x, y):
        self.driver.actions.sequence("pointer", "mouse").pointer_move(x, y).click().perform()


class WebKit:
    def __init__(self, folder):
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), log_output=str(folder / "log"))
        self.driver = WebKitGTK(WebKitGTKOptions(), service)
        self.open, self.reload, self.close = self.driver.get, self.driver.refresh, self.driver.quit

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


def wait_for(browser, expression):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (value := browser.value(expression)):
        assert time.monotonic() < deadline, (expression, browser.value("document.body.innerText"))
        time.sleep(0.05)
    return value


def click_on(browser, element):
    wait_for(browser, f"{IN_THE_TABLE}.getAnimations().length === 0")
    box = wait_for(browser, f"{element}?.getBoundingClientRect().toJSON()")
    browser.click(round(box["x"] + box["width"] / 2), round(box["y"] + 5))


def click_at(browser, place, row=None):
    """On a card, or by default on the one that lies lowest, or else on the empty place."""
    chosen = f'[data-key="{key_of(place)}"]' + (
        "[role=button]:not(.covered)" if row is None else f'[data-row="{row}"]'
    )
    click_on(browser, f"{IN_THE_TABLE}.querySelector('{chosen}')")


def shows(browser, selector, text):
    wait_for(browser, f"{IN_THE_TABLE}?.querySelector('{selector}')?.textContent.match(/{text}/)")


@pytest.fixture(params=["served", "exported"])
def url(request, tmp_path):
    if request.param == "served":
        with serving(tmp_path) as address:
            yield address
    else:
        with hosting(export(tmp_path / "site", "--pyodide", NODE_MODULES / "pyodide")) as host:
            yield host.url


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_game_is_won_across_a_reload(engine, url, tmp_path):
    with contextlib.closing(engine(tmp_path)) as browser:
        browser.driver.set_window_rect(0, 0, 1000, 1000)
        browser.open(f"{url}#deal={Game(Deal.numbered(5)).to_code()}")
        wait_for(browser, "'ready' in document.body.dataset")
        click_on(browser, "document.querySelector('dialog[open] button')")
        for ply, move in enumerate(line_of(5), 1):
            click_at(browser, move.source, move.row)
            if move.target:
                click_at(browser, move.target)
            shows(browser, ".moves", f"^{ply}$")
            if ply == 10:
                browser.reload()
                wait_for(browser, "'ready' in document.body.dataset")
        shows(browser, ".notice-text", "You won")
