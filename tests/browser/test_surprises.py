"""The page acts on the game that is shown, asks before it takes, and ignores late replies."""

import datetime
import re

import pytest
from playwright.sync_api import expect

from scorpion import Game, Move
from scorpion.store import Store

from ..kit.games import played
from ..kit.sites import export
from ..kit.store import deal, line_of, win
from .hosts import hosting
from .player import CALM, PHONE, SIDEWAYS

TAIL = Move.parse("tail")


@pytest.fixture
def host(tmp_path):
    with hosting(export(tmp_path / "site", "--endpoint", "api")) as host:
        host.store = Store(daily="public")
        yield host


def current(store):
    return next(kept for kept in store.games("ada") if kept.current)


def hints(store):
    return store.handle("ada", {"do": "state", "played_seconds": 0})["state"]["hints"]


def begin_daily(store):
    game = deal(store, "daily")
    assert store.handle("ada", {"do": "move", "text": "tail"})["ok"]
    return game


def wait_until(player, condition):
    for _ in range(2000):
        if condition():
            return
        player.page.wait_for_timeout(10)
    pytest.fail("it did not happen")


def test_a_replays_menu_is_about_the_replayed_game(host, visit):
    old = deal(host.store, 5)
    win(host.store)
    begin_daily(host.store)
    player = visit(host.url, **CALM)
    player.page.evaluate("(id) => document.querySelector('scorpion-table').replayGame(id)", old)
    for button, reason in (("restart", "only a replay"), ("redo", "one of undo, restart")):
        reply = player.page.locator("scorpion-table").evaluate("(it, b) => it.press(b)", button)
        assert reason in reply["error"]["message"]
    assert current(host.store).unaided
    player.press("More")
    offered = ["How to play", "My games", "Daily deals", "Statistics", "Share"]
    player.sees(".menu button", offered)
    player.press("Share")
    expect(player.page.get_by_label("The deal's number").first).to_have_value("5")


def test_an_owners_title_stays(host, visit):
    page = host.site / "index.html"
    page.write_bytes(page.read_bytes().replace(b"<title>Scorpion", b"<title>Our club", 1))
    assert visit(host.url, Game(5, "wasp"), **CALM).page.title() == "Our club"


def test_a_shared_replay_survives_a_reload_until_it_is_closed(host, visit):
    player = visit(host.url, Game(5), **CALM)
    player.follow("replay", played(33))
    player.sees(".deal", "^Deal 33$")
    player.reload()
    player.sees(".deal", "^Deal 33$")
    player.press("Done")
    player.sees(".deal", "^Deal 5$")
    player.reload()
    player.sees(".deal", "^Deal 5$")


def test_a_won_daily_deal_is_replayed_and_the_game_under_way_stays(host, visit):
    deal(host.store, "daily")
    win(host.store)
    under_way = deal(host.store, 5)
    player = visit(host.url, **CALM)
    player.press("New")
    player.page.get_by_label("Today's").check()
    player.press("Deal")
    player.sees(".deal", "^Daily deal, ")
    player.press("Done")
    player.sees(".deal", "^Deal 5$")
    assert current(host.store).id == under_way


@pytest.mark.parametrize("daily", ["public", "secret"])
def test_a_daily_deals_link_holds_no_card_and_gives_the_friend_the_daily(host, visit, daily):
    host.store = Store(daily=daily)
    begin_daily(host.store)
    player = visit(host.url, timezone_id="UTC", **CALM)
    player.choose("Share")
    link = player.page.get_by_label("This daily deal").first.input_value()
    today = datetime.datetime.now(datetime.timezone.utc).date()
    assert link == f"{host.url}#daily={today}&rules=scorpion"
    player.page.goto("about:blank")

    host.store = Store(daily=daily)
    player.page.goto(link)
    if daily == "secret":
        player.sees("dialog[open]", "The clock starts")
        assert [kept for kept in host.store.games("ada") if kept.date] == []
        player.press("Deal")
    player.sees(".deal", "^Daily deal, ")
    assert (current(host.store).date, current(host.store).practice) == (today, False)


def test_every_aid_in_a_daily_deal_asks_first_and_only_once(host, visit):
    begin_daily(host.store)
    player = visit(host.url, **CALM)
    presses = [(player.press, name) for name in ("Hint", "Undo", "Review")]
    menu = ("Restart this deal", "Take me back", "Give up and see the solution")
    for press, name in presses + [(player.choose, name) for name in menu]:
        press(name)
        expect(player.page.locator(".question")).to_be_visible()
        player.press("Stay unaided")
        assert (current(host.store).unaided, current(host.store).game.ply) == (True, 1), name
    player.press("Undo")
    player.press("Do it anyway")
    player.has_made(0)
    player.press("Hint")
    wait_until(player, lambda: hints(host.store) == 1)


def test_finish_asks_before_it_aids_any_game(host, visit):
    deal(host.store, 5)
    for move in line_of(5):
        state = host.store.handle("ada", {"do": "move", "text": str(move)})["state"]
        if state["can_finish"]:
            break
    player = visit(host.url, **CALM)
    player.press("Finish")
    player.sees(".question-text", "would mark the game as aided")
    assert current(host.store).unaided
    player.press("Do it anyway")
    player.sees(".notice-text", "You won")


def test_playing_on_from_an_earlier_move_of_ones_own_game_asks(host, visit):
    player = visit(host.url, Game(5), **CALM)
    player.plays(line_of(5)[:2])
    player.choose("My games")
    player.press("Replay")
    for answer, ply in (("Cancel", 2), ("Go back", 0)):
        player.press("Play on from here")
        player.press(answer)
        wait_until(player, lambda ply=ply: current(host.store).game.ply == ply)


def test_a_cancelled_deal_does_not_take_the_table_or_cost_a_loss(host, visit):
    player = visit(host.url, Game(5), **CALM)
    player.plays(line_of(5)[:1])
    late = player.hold_back("new")
    player.press("New")
    player.press("Deal")
    wait_until(player, lambda: late)
    player.press("Cancel")
    player.plays(line_of(5)[1:2], made=1)
    with player.page.expect_request(lambda asked: asked.post_data_json["do"] == "resume"):
        late.pop().continue_()
    player.plays(line_of(5)[2:3], made=2)
    assert current(host.store).game.moves == line_of(5)[:3]
    assert host.store.statistics("ada").played == 0


def test_a_held_key_and_a_double_click_ask_for_one_hint_each(host, visit):
    player = visit(host.url, Game(5), **CALM)
    for _ in range(4):
        player.page.keyboard.down("h")
    player.page.keyboard.up("h")
    player.plays(line_of(5)[:1])
    player.page.get_by_role("button", name="Hint").dblclick()
    player.plays(line_of(5)[1:2], made=1)
    wait_until(player, lambda: hints(host.store) >= 2)
    assert hints(host.store) == 2


def test_a_server_that_hangs_or_is_down_is_reported(host, visit):
    player = visit(host.url, Game(5), **CALM)
    late = player.hold_back("pick")
    player.by_clicks(TAIL)
    player.sees(".table-alert, .felt [role=alert]", "Waiting for an answer")
    late.pop().continue_()
    player.has_made(1)
    player.page.route("**/api", lambda route: route.abort())
    player.choose("My games")
    player.counts("dialog[open]", 0)
    player.faults[:] = [fault for fault in player.faults if "Failed to load" not in fault]


def test_a_phone_that_is_turned_during_the_first_request_gets_the_right_layout(host, visit):
    player = visit(host.url, Game(5), PHONE, **CALM)
    late = player.hold_back("state")
    player.page.reload()
    wait_until(player, lambda: late)
    player.page.set_viewport_size(SIDEWAYS["viewport"])
    player.page.unroute("**/api")
    last_column = player.page.locator('.card[data-key="column-6"]').first
    wait_until(player, lambda: last_column.bounding_box()["x"] > PHONE["viewport"]["width"])


def test_scrolling_with_a_finger_keeps_the_picked_card(host, visit):
    game = Game(3, "double-scorpion")
    for move in "10.3>4 2.7>4 tail 4.6>1 1.5>7 6.8>7 3.6>7".split():
        game.play(move)
    move = next(
        each for each in game.state.legal_moves() if re.match("3.*♦.*4♦", game.state.describe(each))
    )
    player = visit(host.url, game, SIDEWAYS, **CALM)
    x, y = player.point_at(move.source, move.row)
    player.page.touchscreen.tap(x, y)
    expect(player.page.locator(".card.picked").first).to_be_attached()
    fingers = player.page.context.new_cdp_session(player.page)
    scroll = {"x": x, "y": y, "yDistance": -60, "gestureSourceType": "touch"}
    felt = player.page.locator(".scroller").bounding_box()
    fingers.send("Input.synthesizeScrollGesture", scroll | {"x": felt["x"] + 2, "y": 250})
    player.page.touchscreen.tap(*player.point_at(move.target))
    player.has_made(8)


def test_a_card_that_cannot_be_dragged_says_why(host, visit):
    player = visit(host.url, Game(5), **CALM)
    first, _, third = (move.source for move in [Move.parse(f"{n}.1>7") for n in (1, 2, 3)])
    player.drag(first, 0, third)
    player.sees(".message", "face-down card cannot move")


@pytest.mark.parametrize("screen", ["Statistik", "Meine Spiele"])
def test_german_fits_a_narrow_phone_and_close_is_in_view(host, visit, screen):
    for number in range(1, 15):
        deal(host.store, number)
        host.store.handle("ada", {"do": "move", "text": "tail"})
    narrow = PHONE | {"viewport": {"width": 320, "height": 568}}
    player = visit(host.url, device=narrow, locale="de-DE", **CALM)
    spilling = """(all) => all
        .filter((each) => each.checkVisibility() && each.scrollWidth > each.clientWidth + 1)
        .map((each) => each.textContent)"""
    assert player.page.locator(".tools button, [slot=tools]").evaluate_all(spilling) == []
    player.press("Mehr")
    player.press(screen)
    expect(player.page.get_by_role("button", name="Schließen")).to_be_in_viewport()
    assert player.page.locator("dialog, dialog :is(dt, dd, li)").evaluate_all(spilling) == []
