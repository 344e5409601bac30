"""The page's own screens: links, the record, settings, keys and a host's words."""

import json
import re

import pytest
from playwright.sync_api import expect

from scorpion import Game, Move
from scorpion.solver import solve

from ..kit.sites import export
from ..kit.store import line_of
from ..kit.web import serving
from .hosts import hosting
from .player import CALM, PHONE

TAIL = Move.parse("tail")


@pytest.fixture
def host(tmp_path):
    with hosting(export(tmp_path / "site", "--endpoint", "api")) as host:
        yield host


def current_game(store):
    return next(kept.id for kept in store.games("ada") if kept.current)


def test_a_link_returns_to_its_game_and_offers_the_way_back_to_another(visit, served):
    player = visit(served, Game(5), **CALM)
    player.plays(line_of(5)[:2])
    player.page.goto("about:blank")
    player.page.goto(f"{served}#deal={Game(6).to_code()}")
    player.sees("#replaced", "replaced the game")
    player.wait_for_the_table()
    assert player.accessibility_faults() == []
    player.press("Back to my game")
    player.has_made(2)
    player.sees("#replaced", "^$")
    player.follow("deal", Game(7))
    player.sees("#replaced", "replaced the game")
    player.follow("deal", Game(5))
    player.has_made(2)
    player.sees("#replaced", "^$")
    player.choose("My games")
    player.sees(".games li", [re.compile(r"Deal 5.*20\d\d.*Moves: 2")])
    player.press("Close")

    player.reload()
    player.page.keyboard.press("u")
    player.has_made(1)
    felt = player.page.locator(".felt").bounding_box()
    player.page.mouse.click(felt["x"] + 3, felt["y"] + felt["height"] - 3)
    player.page.keyboard.press("r")
    player.has_made(2)
    player.choose("How to play")
    player.sees("dialog[open]", "scores 100 points.*click it to deal.*its parent")


def test_the_record_shows_the_board_and_looking_at_it_changes_nothing(visit, host):
    store = host.store
    store.update_player("ada", name="<b>Ada</b>", listed=True)
    with store.session("ada") as session:
        session.new_game("daily")
        moves = solve(session.game.state).moves
    for move in moves:
        assert store.handle("ada", {"do": "move", "text": str(move)})["ok"]
    for number in range(1, 102):
        store.handle("ada", {"do": "new", "deal": number})
        store.handle("ada", {"do": "move", "text": "tail"})
    before = current_game(store), store.statistics("ada")

    player = visit(host.url, None, PHONE, **CALM)
    player.choose("Daily deals")
    player.sees(".leaderboard", "1<b>Ada</b>Won.*Your place: 1 of 1")
    assert player.accessibility_faults() == []
    player.page.locator("[aria-current=date]").click()
    player.sees(".deal", "^Daily deal")
    player.press("Done")
    player.sees(".deal", "^Deal 101$")
    assert (current_game(store), store.statistics("ada")) == before

    player.choose("My games")
    player.page.get_by_role("button", name="Older games").evaluate(
        "button => { button.click(); button.click() }"
    )
    player.page.wait_for_load_state("networkidle")
    player.counts(".games li", 102)
    player.press("Close")
    player.choose("Statistics")
    player.sees("dialog[open] th[scope=col]:last-child", "Daily streak")
    player.sees("#statistics td:last-child", "^1$")


def test_a_setting_is_saved_later_a_lost_save_is_reported_and_reset_deals_anew(visit, tmp_path):
    def fail_settings(route):
        if route.request.post_data_json["do"] == "settings":
            route.abort()
        else:
            route.continue_()

    save = tmp_path / "my gäme.txt"
    Game(5).save(save)
    with serving(tmp_path, save) as url:
        player = visit(url, **CALM)
        player.page.route("**/api", fail_settings)
        player.switch("Four colours")
        expect(player.page.locator("scorpion-table")).to_have_attribute("four-color", "")
        with player.page.expect_response(lambda got: "fourColor" in (got.request.post_data or "")):
            player.page.unroute("**/api")
        player.faults.clear()
        player.reload()
        expect(player.page.locator("scorpion-table")).to_have_attribute("four-color", "")

        Game(7).save(save)
        player.plays([TAIL])
        player.sees("#warning", "no longer being written to .*my gäme.txt")
        player.choose("Daily deals")
        player.sees(".streak", "0")
        player.counts(".leaderboard", 0)
        player.press("Close")

        player.exports_and_resets()
        player.sees("dialog[open] [role=status]", "empty now")
        player.press("Close")
        table = player.page.locator("scorpion-table")
        game = table.evaluate("table => table.state.game")
        assert game
        player.plays([TAIL])
        player.reload()
        player.has_made(1)
        assert table.evaluate("table => table.state.game") == game
        player.page.goto("about:blank")


def test_a_host_adds_words_and_the_game_still_plays(visit, host):
    words = {"pt-BR": {"More": "Mais"}, "pt": {"Undo": "Desfazer"}, "no such": {}, "fr": None}
    (host.site / "custom-words.json").write_text(json.dumps(words))
    with (host.site / "table" / "words.json").open("a") as generated:
        generated.write("\n")
    player = visit(host.url, Game(5), locale="pt-BR", **CALM)
    player.sees("[slot=tools]", "Mais")
    player.plays([TAIL])
    player.press("Desfazer")
    player.has_made(0)
    (host.site / "custom-words.json").write_text("{")
    player.reload()
    player.sees("[slot=tools]", "More")
