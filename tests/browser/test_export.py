"""An exported site is played: on real hosts, offline, and across exports."""

import collections
import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from scorpion import Deal, Game, Move
from scorpion._web import _export
from scorpion._web._front_page import PICTURED_DEAL

from ..kit.positions import CASES
from ..kit.sites import downloads, export
from ..kit.store import line_of
from .hosts import hosting, nginx_hosting, wait_for_the_offline_copy
from .player import CALM, NODE_MODULES, PATIENCE

FIVE, TAIL = Game(Deal.numbered(5)), Move.parse("tail")


def of_the_table(player, expression):
    return player.page.locator("scorpion-table").evaluate(f"table => table.{expression}")


def gets_a_hint(player):
    player.press("Hint")
    expect(player.page.locator(".suggested").first).to_be_visible()


def forgive_failed_fetches(player):
    player.faults[:] = [fault for fault in player.faults if "Failed to load resource" not in fault]


def test_one_visit_fetches_each_file_once_and_is_enough_to_play_offline(visit, site, tmp_path):
    site = shutil.copytree(site, tmp_path / "site")
    (site / "custom-words.json").write_text('{"en": {"More": "Menu"}}')
    with hosting(site) as host:
        player = visit(host.url, **CALM)
        assert of_the_table(player, "state.number") == str(PICTURED_DEAL)
        player.plays(line_of(PICTURED_DEAL)[:1])
        gets_a_hint(player)
        wait_for_the_offline_copy(player.page, site)
        counts = collections.Counter(host.asked)
        del counts["service-worker.js"]  # A browser looks for a newer one when it sees fit.
        assert [name for name, count in counts.items() if count > 1] == []
        assert sum((site / url).stat().st_size for url in downloads(site)) < 6_000_000

        host.is_down = True
        player.reload()
        player.sees("[slot=tools]", "Menu")
        player.plays(line_of(PICTURED_DEAL)[1:2], made=1)
        gets_a_hint(player)


def test_it_works_on_nginx_as_it_comes_and_installs_as_an_app(visit, site, tmp_path):
    program = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if not program:
        pytest.skip("nginx is not installed")
    with nginx_hosting(program, site, tmp_path) as url:
        player = visit(url, FIVE, **CALM)
        player.plays([TAIL])
        wait_for_the_offline_copy(player.page, site)
        browser = player.page.context.new_cdp_session(player.page)
        assert browser.send("Page.getAppManifest")["manifest"]["startUrl"] == url
        errors = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_returning_visitor_gets_one_whole_export_and_their_game(
    visit, site, tmp_path, monkeypatch
):
    page = _export.page_files()
    page["page/main.js"] += b"globalThis.isLater = true;"
    monkeypatch.setattr(_export, "page_files", lambda: page)
    folder = shutil.copytree(site, tmp_path / "site")

    def comes_back(*, is_later):
        player.reload()
        player.has_made(1)
        assert player.page.evaluate("'isLater' in globalThis") == is_later

    with hosting(folder) as host:
        player = visit(host.url, FIVE, **CALM)
        player.plays([TAIL])
        wait_for_the_offline_copy(player.page, site)

        export(folder, "--pyodide", NODE_MODULES / "pyodide")
        host.asked.clear()
        host.faults = {"cards.json": "refused"}  # As if the upload were under way.
        player.page.reload()
        player.sees("#loading-failure", "cards.json is missing")
        with player.page.expect_navigation():
            player.press("Play the offline copy")
        player.wait_for_the_table()
        player.has_made(1)
        assert not player.page.evaluate("'isLater' in globalThis")

        host.is_down, host.faults = False, {}
        comes_back(is_later=True)
        wait_for_the_offline_copy(player.page, folder)
        assert not [name for name in host.asked if name.startswith("py")]
        host.is_down = True
        comes_back(is_later=True)
        forgive_failed_fetches(player)


def test_the_coach_works_under_pyodide(visit, exported):
    player = visit(exported, FIVE, **CALM)
    player.plays(line_of(5)[:2])
    gets_a_hint(player)
    for method, field in [
        ("odds()", "odds"),
        ("hint({ safe: true })", "hint"),
        ("verdict()", "verdict"),
        ("solution()", "solution"),
        ("newGame({ deal: 'winnable', rules: 'wasp' })", "state"),
        ("newGame({ deal: 'daily' })", "state"),
        ("calendar()", "calendar"),
    ]:
        reply = of_the_table(player, method)
        assert reply["ok"], reply["error"]
        assert reply[field]
    player.follow("deal", FIVE)
    expect(player.page.get_by_text("Deal 5", exact=True)).to_be_visible()
    of_the_table(player, "restart()")
    player.plays(line_of(5)[:2])
    assert len(of_the_table(player, "review()")["review"]["moves"]) == 2


def test_the_browsers_record_is_exported_reset_and_imported(visit, exported):
    player = visit(exported, FIVE, **CALM)
    player.plays([TAIL])
    game = of_the_table(player, "state.game")
    record = player.exports_and_resets()
    player.sees("dialog[open] [role=status]", "empty now")
    player.reload()
    assert game not in [each["id"] for each in of_the_table(player, "games()")["games"]]
    player.choose("Statistics")
    player.page.locator("input[type=file]").set_input_files(record)
    player.sees("dialog[open] [role=status]", "Games added: 1")


def test_the_browser_record_of_release_1_1_is_taken_in_once_and_left_in_place(visit, exported):
    old = (CASES / "web-1.1.json").read_text(encoding="utf-8")
    store_it = f"localStorage['scorpion /game/'] ??= {json.dumps(old)}"
    player = visit(exported, prepare=lambda context: context.add_init_script(store_it), **CALM)
    for is_back in (False, True):
        if is_back:
            player.reload()
        # The clock goes on from the record's time while the table is in view.
        assert 59 <= of_the_table(player, "state.seconds") < 59 + PATIENCE / 1000
        (row,) = of_the_table(player, "statistics({ rules: 'scorpion' })")["statistics"]
        assert (row["won"], row["played"], row["best_seconds"]) == (1, 3, 25)
    expect(player.page.locator("scorpion-table")).to_have_attribute("four-color", "")
    assert player.page.evaluate("localStorage['scorpion /game/']") == old


def test_when_the_storage_is_full_the_site_says_so_and_plays_on(visit, exported):
    def fill_storage(context):
        quota = {"origin": exported.removesuffix("/game/"), "quotaSize": 1}
        context.new_cdp_session(context.new_page()).send("Storage.overrideQuotaForOrigin", quota)

    plays_unsaved(visit(exported, FIVE, prepare=fill_storage, **CALM))


def test_when_the_storage_is_forbidden_the_site_says_so_and_plays_on(visit, tmp_path, monkeypatch):
    page = _export.page_files()
    page["storage/blocks.js"] += (
        b"indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
    )
    page["loader/loading-screen.js"] += (
        b"caches.open = () => Promise.reject(new DOMException('', 'SecurityError'));"
    )
    monkeypatch.setattr(_export, "page_files", lambda: page)
    with hosting(export(tmp_path / "site", "--pyodide", NODE_MODULES / "pyodide")) as host:
        plays_unsaved(visit(host.url, FIVE, **CALM))


def plays_unsaved(player):
    player.sees("#warning", "not being kept")
    player.plays([TAIL])
    gets_a_hint(player)
    player.has_made(1)


def test_a_page_for_a_server_plays_on_that_servers_store(visit, tmp_path):
    with hosting(export(tmp_path / "site", "--endpoint", "api")) as host:
        player = visit(host.url, FIVE, **CALM)
        player.plays([TAIL])
        assert "/game/api" in host.asked
        assert [kept.game.moves for kept in host.store.games("ada")] == [(TAIL,)]
