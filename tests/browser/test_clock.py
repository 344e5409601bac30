"""The clock counts while the table is in view and connected, and it never runs backwards."""

import pytest
from playwright.sync_api import expect

from scorpion import Game, Move

from ..kit.store import timed_store
from .embedding import embedding, hosted
from .player import CALM


def seconds_in(time):
    minutes, seconds = time.split(":")
    return 60 * int(minutes) + int(seconds)


class TimedGame:
    """A game with one move, in a page and a store whose clocks the test advances together."""

    def __init__(self, site):
        self.store, self.clock = timed_store()
        self.is_down = False
        site.context.clock.install(time=0)
        self.guest = site(hosted("one") + "<p style='height: 300vh'>", one=self.handle)
        self.page = self.guest.page
        self.page.clock.pause_at(3600)
        self.page.evaluate("one.move('tail')")

    def handle(self, request):
        return None if self.is_down else self.store.handle("ada", request)

    def wait(self, seconds, step=2):
        for _ in range(seconds // step):
            self.clock.now += step
            self.page.clock.run_for(step * 1000)

    def scroll_to(self, top):
        self.page.evaluate(
            """(top) => new Promise((resolve) => {
                scrollTo(0, top);
                new IntersectionObserver(resolve).observe(one);
            }).then(() => {})""",
            top,
        )

    def times(self):
        """Return the seconds on the table and in the store, after the page has reported."""
        self.page.evaluate("one.refresh()")
        shown = seconds_in(self.page.locator(".time").inner_text())
        return shown, int(self.store.games("ada")[0].seconds)


@pytest.fixture
def game(browser, tmp_path):
    with embedding(browser, tmp_path) as site:
        yield TimedGame(site)


def test_a_long_thought_counts_in_full_and_time_away_from_the_table_does_not(game):
    game.wait(334)
    game.page.evaluate("one.undo()")
    assert game.times() == (334, 334)

    game.scroll_to(2000)
    game.wait(60, step=60)
    game.scroll_to(0)
    assert game.times() == (334, 334)

    hide = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    game.page.evaluate(hide, True)
    game.wait(60, step=60)
    game.page.evaluate(hide, False)
    game.wait(4)
    assert game.times() == (338, 338)

    game.page.evaluate("one.pause()")
    game.page.evaluate("one.refresh()")
    game.wait(20)
    assert game.times() == (338, 338)
    game.page.evaluate("one.redo()")
    game.wait(4)
    assert game.times() == (342, 342)


def test_the_time_for_which_the_server_is_stopped_does_not_count(game):
    game.wait(94)
    game.is_down = True
    game.wait(10)
    game.guest.sees(".alert", "Lost touch")
    game.wait(300, step=30)
    game.is_down = False
    shown, saved = game.times()
    assert 94 <= saved <= shown <= 104
    game.wait(4)
    assert game.times() == pytest.approx((shown + 4, saved + 4), abs=1)


def test_a_visit_to_another_page_is_not_counted_and_loses_no_time(visit, url):
    player = visit(url, Game(5), **CALM)
    player.by_clicks(Move.parse("tail"))
    player.sees(".time", "0:(0[2-9]|[1-5])")
    before = seconds_in(player.page.locator(".time").inner_text())
    player.page.goto("about:blank")
    player.page.wait_for_timeout(4000)
    player.page.add_init_script(
        """addEventListener("scorpion-change", ({ target }) => {
            window.firstTime ??= target.shadowRoot.querySelector(".time").textContent;
        })"""
    )
    player.page.goto(url)
    player.wait_for_the_table()
    assert before <= seconds_in(player.page.evaluate("firstTime")) <= before + 2
    expect(player.page.locator(".time")).not_to_have_text(player.page.evaluate("firstTime"))
