"""The page loses no game and miscounts none, served and exported."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorpion import Deal, Game, Move, _web

from ..kit.positions import CASES
from ..kit.store import line_of

CALM = {"reduced_motion": "reduce"}
FIVE, TAIL = Game(Deal.numbered(5)), Move.parse("tail")


def played(number, count=None):
    game = Game(Deal.numbered(number))
    for move in line_of(number)[:count]:
        game.play(move)
    return game


def play(player, moves, made=0):
    for ply, move in enumerate(moves, made + 1):
        player.by_clicks(move)
        player.has_made(ply)


def has_statistics(player, row):
    player.choose("Statistics")
    expect(player.page.locator("dialog[open] #statistics")).to_be_visible()
    player.sees("#statistics", row)
    player.press("Close")


def go_back_a_game(player):
    player.press("More")
    expect(player.page.locator("#previous")).to_have_attribute("aria-disabled", "false")
    player.press("Previous game")


def test_the_browser_record_of_release_1_1_is_taken_in_once_and_left_in_place(visit, exported):
    old = (CASES / "web-1.1.json").read_text(encoding="utf-8")
    store_it = f"localStorage['scorpion /game/'] ??= {json.dumps(old)}"
    player = visit(exported, prepare=lambda context: context.add_init_script(store_it), **CALM)
    for _ in range(2):
        player.sees("#time", "^0:59$")
        has_statistics(player, "Scorpion1 of 3010:25")
        player.reload()
    player.press("More")
    expect(player.page.get_by_label("Four colours")).to_be_checked()
    assert player.page.evaluate("localStorage['scorpion /game/']") == old


def forbid_storage(context, url):
    source = (Path(_web.__file__).parent / "page" / "rows.js").read_text(encoding="utf-8")
    body = f"indexedDB.open = () => {{ throw new DOMException('', 'SecurityError') }};\n{source}"
    context.route("**/rows.js", lambda r: r.fulfill(body=body, content_type="text/javascript"))


def fill_storage(context, url):
    quota = {"origin": url.removesuffix("/game/"), "quotaSize": 1}
    context.new_cdp_session(context.new_page()).send("Storage.overrideQuotaForOrigin", quota)


@pytest.mark.parametrize("fault", [forbid_storage, fill_storage])
def test_without_storage_the_exported_page_says_so_and_plays_on(visit, exported, fault):
    player = visit(exported, FIVE, prepare=lambda context: fault(context, exported), **CALM)
    player.sees("#warning", "not being kept")
    play(player, [TAIL])
    player.press("Hint")
    expect(player.page.locator(".suggested").first).to_be_visible()
    player.has_made(1)
