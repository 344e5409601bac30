"""An exported site's games in IndexedDB: upgrading them, and losing the connection."""

import os
import subprocess
import sys

import pytest

from scorpion import Game

from ..kit.games import played
from ..kit.releases import source_of
from ..kit.sites import export
from ..kit.store import line_of
from .hosts import hosting, wait_for_the_offline_copy
from .player import CALM, NODE_MODULES


def request(player, **fields):
    table = player.page.locator("scorpion-table")
    reply = table.evaluate("(table, request) => table.request(request)", fields)
    assert reply["ok"], reply["error"]
    return reply


def without_clock(record):
    """The unfinished game's clock runs again as soon as the table shows it."""
    for game in record["games"]:
        if not game["session"]["win"]:
            game["session"] |= {"seconds": None, "running_at": None}
    return record


def test_the_record_that_release_1_2_kept_opens_whole_and_is_still_saved(visit, tmp_path):
    site, flags = tmp_path / "site", ["--pyodide", NODE_MODULES / "pyodide"]
    subprocess.run(
        [sys.executable, "-m", "scorpion", "web", "--export", site, *flags],
        env=os.environ | {"PYTHONPATH": str(source_of("1.2", tmp_path))},
        check=True,
    )
    with hosting(site) as host:
        player = visit(host.url, Game(7), **CALM)
        request(player, do="delete")  # This leaves rows that are marked as deleted.
        request(player, do="new", deal="daily")
        for step in request(player, do="solution")["solution"]["moves"]:
            request(player, do="move", **step["move"])
        request(player, do="settings", settings={"fourColor": True, "welcomed": True})
        player.follow("deal", Game(5))
        player.sees(".deal", "^Deal 5$")
        player.plays(line_of(5)[:2])
        request(player, do="pause")
        record, calendar = request(player, do="export")["data"], request(player, do="calendar")
        wait_for_the_offline_copy(player.page, site)
        player.page.goto("about:blank")

        export(site, *flags)
        # The upload is under way, so release 1.2's service worker is still the one in control.
        host.faults = {"cards.json": "refused", "service-worker.js": "refused"}
        player.page.goto(host.url)
        player.press("Play the offline copy")
        player.wait_for_the_table()
        player.has_made(2)
        host.faults = {}
        player.page.goto("about:blank")

        player.page.goto(host.url)
        player.wait_for_the_table()
        assert request(player, do="settings")["daily"] == "public"
        assert without_clock(request(player, do="export")["data"]) == without_clock(record)
        assert request(player, do="calendar")["calendar"] == calendar["calendar"]
        player.plays(line_of(5)[2:3], made=2)
        wait_for_the_offline_copy(player.page, site)
        host.is_down = True
        player.reload()
        player.has_made(3)
        player.faults[:] = [fault for fault in player.faults if "Failed to load" not in fault]


@pytest.mark.parametrize("is_data_cleared", [False, True])
def test_a_dropped_connection_is_opened_again_and_no_move_is_lost(visit, exported, is_data_cleared):
    player = visit(exported, Game(5), **CALM)
    player.plays(line_of(5)[:1])
    if is_data_cleared:
        where = {"origin": exported.removesuffix("/game/"), "storageTypes": "indexeddb"}
        player.page.context.new_cdp_session(player.page).send("Storage.clearDataForOrigin", where)
    else:
        for worker in player.page.workers:
            worker.evaluate(DROP_ONCE)
    player.plays(line_of(5)[1:3], made=1)
    assert not player.page.locator("#warning").is_visible()
    player.reload()
    player.has_made(3)


DROP_ONCE = """() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (names, mode, options) {
        if (mode === "readwrite") {
            IDBDatabase.prototype.transaction = transaction;
            const started = transaction.call(this, names, mode, options);
            // This comes after the move has been made in memory.
            queueMicrotask(() => {
                started.objectStore("rows").count().onsuccess = () => started.abort();
            });
            return started;
        }
        return transaction.call(this, names, mode, options);
    };
}"""


def test_the_site_asks_for_persistent_storage_only_once_a_game_is_won(visit, exported):
    count_asks = "window.asks = 0; navigator.storage.persist = async () => { asks += 1 }"
    moves = line_of(5)
    player = visit(
        exported,
        played(5, len(moves) - 1),
        prepare=lambda context: context.add_init_script(count_asks),
        **CALM,
    )
    assert player.page.evaluate("asks") == 0
    request(player, do="move", text=str(moves[-1]))
    request(player, do="state")
    assert player.page.evaluate("asks") == 1
    player.sees("#warning", "may delete your games")


FILL_OR_EMPTY = """(isFull) => {
    self.realPut ??= IDBObjectStore.prototype.put;
    const refuse = () => { throw new DOMException("full", "QuotaExceededError") };
    IDBObjectStore.prototype.put = isFull ? refuse : realPut;
}"""


def test_saving_resumes_when_there_is_room_and_stops_for_a_newer_version(visit, exported):
    player = visit(exported, Game(5), **CALM)
    for made, is_full in enumerate([True, False]):
        for worker in player.page.workers:
            worker.evaluate(FILL_OR_EMPTY, is_full)
        player.plays(line_of(5)[made : made + 1], made=made)
        player.sees("#warning", "storage is full" if is_full else "^$")
    player.reload()
    player.has_made(2)
    player.page.evaluate(
        """async () => {
            for (const { name, version } of await indexedDB.databases())
                await new Promise((done) => { indexedDB.open(name, version + 1).onsuccess = done });
        }"""
    )
    player.plays(line_of(5)[2:3], made=2)
    player.sees("#warning", "Reload this page")
