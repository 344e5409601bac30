"""The manual's club site, started by the manual's command."""

import contextlib
import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from scorpion.store import Store

from ..kit.store import deal, win, winning_line
from .player import CALM, DESKTOP, Player

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
NAME = "<img src=x onerror=alert(1)>"


@contextlib.contextmanager
def club_in(folder):
    for name in ("club.html", "fastapi_server.py"):
        shutil.copy(EXAMPLES / name, folder)
    command = [sys.executable, "-m", "uvicorn", "fastapi_server:app", "--port=0", "--no-access-log"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            addresses = (re.search(r"http://\S+", line) for line in server.stderr)
            yield next(filter(None, addresses))[0] + "/"
        finally:
            server.kill()


class Visitor(Player):
    def wait_for_the_table(self):
        expect(self.page.locator(".frame")).to_have_attribute("aria-busy", "false")


def test_a_visitor_chooses_a_name_wins_the_daily_deal_and_sees_both_boards(browser, tmp_path):
    with club_in(tmp_path) as url, browser.new_context(**DESKTOP, **CALM) as context:
        store = Store(tmp_path / "games.sqlite")
        deal(store, "daily", "rival")
        win(store, "rival")
        visitor = Visitor(context, url, None)
        expect(visitor.page.locator(".felt")).to_have_css("background-color", "rgb(92, 35, 57)")
        visitor.sees("#week p", "not on this board")
        expect(visitor.page.get_by_text("does not count for the boards")).to_be_visible()
        visitor.page.get_by_label("Your name").fill(NAME)
        visitor.press("Play today's deal")
        visitor.sees(".deal", "^Daily deal, ")
        visitor.sees(".tools button:visible", ["New", "Undo", "Redo", "Hint", "Finish"])

        (cookie,) = context.cookies()
        player = f"guest {hashlib.sha256(cookie['value'].encode()).hexdigest()[:24]}"
        visitor.plays(winning_line(store.games(player)[0].game.state))
        for board in ("#today", "#week"):
            visitor.sees(f"{board} p", "place 2 of 2")
            visitor.sees(f"{board} .you", f"^{re.escape(NAME)}: 1 won, 1 unaided")
        assert (visitor.accessibility_faults(), visitor.faults) == ([], [])
