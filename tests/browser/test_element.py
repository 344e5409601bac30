"""<scorpion-table> in other people's pages."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorpion import Deal, Game
from scorpion.session import Session
from scorpion.solver import solve
from scorpion.store import Store

from ..kit.requests import REQUESTS
from ..kit.store import line_of, store_requests, timed_store
from .embedding import embedding, hosted
from .player import CALM

DOCS = Path(__file__).parents[2] / "docs"
HOSTILE = """* { font: italic 40px/3 serif !important; direction: rtl; letter-spacing: 1em }
div, p, button, svg, .card, .table { display: none !important; margin: 9em }
html { font-size: 50px; --felt: red; --card-width: 1px }"""


TWO_TABLES = """<style>scorpion-table { width: 600px; height: 600px; float: left }</style>
<scorpion-table id=one endpoint=/api></scorpion-table>
<scorpion-table id=two endpoint=/api></scorpion-table>"""


@pytest.fixture
def embed(browser, tmp_path):
    with embedding(browser, tmp_path) as site:
        yield site


def session(number, **options):
    return Session(Game(Deal.numbered(number)), **options)


def test_a_daily_deal_hides_what_is_off_and_its_win_offers_the_result_to_paste(embed):
    style = "--scorpion-felt: #5c2339"
    guest = embed(f"<scorpion-table id=one endpoint=/api style='{style}'></scorpion-table>")
    page = guest.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(page.locator(".felt")).to_have_css("background-color", "rgb(92, 35, 57)")
    page.evaluate("one.newGame({ deal: 'daily' })")
    guest.sees(".tools button:visible", ["New", "Undo", "Redo", "Hint", "Finish"])
    (player,) = embed.players
    with embed.store.session(player) as daily:
        line = [str(move) for move in solve(daily.game.state).moves]
    page.evaluate("(line) => Promise.all(line.map((move) => one.move(move))).then(() => {})", line)
    guest.press("Copy the result")
    guest.sees(".result-status", "copied")
    days = embed.store.handle(player, {"do": "calendar"})["calendar"]["days"]
    results = [day["result"] for day in days if day["result"]]
    assert [page.evaluate("navigator.clipboard.readText()")] == results


def test_our_page_on_a_hosts_server_offers_only_what_it_allows(visit, embed):
    embed.store = Store(peeking=False, sharing=False)
    player = visit(embed.url, **CALM)
    player.press("More")
    player.sees(".menu button", ["How to play", "My games", "Daily deals", "Statistics"])
    player.press("Statistics")
    player.sees("dialog[open] button", ["Close"])
    player.page.goto("about:blank")


def test_two_tables_fill_their_boxes_and_keep_apart_whatever_the_hosts_styles(embed):
    one, two = session(5), session(6)
    boxes = "scorpion-table { width: 500px; height: 600px; float: left }"
    body = hosted("one") + hosted("two", 'lang="de" controls="none" style="--scorpion-back: teal"')
    guest = embed(f"<style>{HOSTILE}{boxes}</style>{body}", one=one.handle, two=two.handle)
    page = guest.page
    guest.sees(".label", ["Tail", "Runs", "Talon", "Folgen"])
    assert page.locator("#two .felt").bounding_box() == page.locator("#two").bounding_box()
    expect(page.locator("#one .deal")).to_have_css("font-size", "12px")
    expect(page.locator("#one .deal")).to_have_css("letter-spacing", "normal")
    expect(page.locator("#two .card").first).to_have_css("background-color", "rgb(0, 128, 128)")
    for name in ("one", "two"):
        page.locator(f"#{name} [data-key=tail-0][role=button]").click()
    page.keyboard.press("u")
    guest.sees("#two .announcer", "Zurückgenommen")
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("r")  # A letter belongs to the host while no table has the focus.
    page.evaluate("two.refresh()")
    assert (one.game.ply, two.game.ply, two.undos) == (1, 0, 1)


def test_it_raises_events_for_moves_and_once_for_the_win(embed):
    guest = embed(hosted("one"), one=session(5).handle)
    line = [str(move) for move in solve(session(5).game.state).moves]
    heard = guest.page.evaluate(
        """async (line) => {
            const heard = [];
            for (const name of ["move", "win"]) {
                const hear = ({ detail }) => heard.push([name, detail.state.ply]);
                addEventListener(`scorpion-${name}`, hear);
            }
            await Promise.all(line.map((move) => one.move(move)));
            await one.refresh();
            await one.undo();
            await one.redo();
            return heard;
        }""",
        line,
    )
    moves = [["move", ply] for ply in range(1, len(line) + 1)]
    assert heard == [*moves, ["win", len(line)], moves[-1]]


def test_each_command_has_a_documented_method_that_sends_it(embed):
    store, _ = timed_store(allow=["export", "import", "delete"])
    store.handle("ada", {"do": "new", "deal": 5})
    sent = []

    def handle(request):
        reply = store.handle("ada", request)
        sent.append(request["do"] if reply["ok"] else reply["error"])
        return reply

    code, tail = Game(Deal.numbered(5)).to_code(), {"kind": "tail", "index": 0}
    calls = [
        *(["request", {"do": "state"}], ["refresh"], ["rules"], ["hint"], ["odds"], ["pause"]),
        *(["move", "5h"], ["undo"], ["redo"], ["restart"], ["goTo", 1], ["look", {"ply": 0}]),
        ["press", "hint"],
        *(["review"], ["solution"], ["verdict"], ["pick", tail], ["takeBack"], ["finish"]),
        *(["share"], ["replay", code], ["load", code], ["newGame", {"deal": 6}], ["games"]),
        *(["resume", store.games("ada")[0].id], ["statistics"], ["leaderboard"], ["calendar"]),
        *(["replayGame", store.games("ada")[0].id], ["reviewGame", store.games("ada")[0].id]),
        *(["settings"], ["export"], ["import", store.export_player("ada")], ["delete"], ["focus"]),
    ]
    commands = {request["do"] for request in (*REQUESTS, *store_requests(store))}
    embed(hosted("one"), one=handle).page.evaluate(
        "async (calls) => { for (const [name, ...rest] of calls) await one[name](...rest) }", calls
    )
    assert [each for each in sent if isinstance(each, dict)] == []
    assert set(sent) == commands
    reference = (DOCS / "element-reference.rst").read_text("utf-8")
    documented = re.findall(r"``(\w+)\(.*?\)``", reference)
    assert set(documented) == {name for name, *_ in calls}


def test_two_tables_share_one_cookie_and_one_game_until_each_is_given_its_own(embed):
    guest = embed(TWO_TABLES)
    page = guest.page
    guest.counts("[aria-busy=false]", 2)
    assert len(embed.players) == 1
    page.locator("#one [data-key=tail-0][role=button]").click()
    guest.sees(".moves", ["1", "1"])
    page.evaluate("two.newGame({ deal: 5 })")
    guest.sees(".deal", ["Deal 5", "Deal 5"])

    page.evaluate(
        """async () => {
            for (const [table, deal] of [[one, 6], [two, 7]]) {
                const { state } = await table.newGame({ deal });
                table.setAttribute("game", state.game);
            }
        }"""
    )
    guest.sees(".deal", ["Deal 6", "Deal 7"])
    page.locator("#one [data-key=tail-0][role=button]").click()
    guest.sees(".moves", ["1", "0"])
    page.evaluate("two.refresh()")
    guest.sees(".deal", ["Deal 6", "Deal 7"])


def test_a_hosts_mistakes_are_reported_with_their_reasons(embed):
    listen = """<script>
        errors = [];
        addEventListener("scorpion-error", ({ detail }) => errors.push(detail.error.message));
    </script>"""
    guest = embed(f"{listen}<scorpion-table id=one endpoint=/api game=nope></scorpion-table>")
    page = guest.page
    guest.sees(".message", "no game with that id")
    for call, reason in (
        ("one.goTo('far')", "^'ply': .*integer"),
        ("one.request({ do: 'dance' })", "not a command"),
        ("one.request(null)", "must be an object"),
        ("one.goTo(1n)", "must be JSON"),
        ("one.hint({ safe: 'very' })", "^'safe': "),
        ("one.pick({ kind: 'column', index: 99 })", "column"),
        ("one.leaderboard({ group: 'club' })", "not in that group"),
        ("one.leaderboard({ since: 'Monday' })", "since|date"),
    ):
        reply = page.evaluate(call)
        assert not reply["ok"]
        assert re.search(reason, reply["error"]["message"]), reply["error"]
        assert reply["state"]["game"]
    guest.sees(".alert", "^$")
    assert page.evaluate("errors") == [
        '<scorpion-table game="nope">: you have no game with that id'
    ]
    guest.faults[:] = [fault for fault in guest.faults if "422" not in fault]


def test_a_newcomers_list_request_puts_no_unsaved_deal_on_the_table(embed):
    store, _ = timed_store()
    script = """<script type=module>
        window.games = [];
        one.addEventListener("scorpion-change", ({ detail }) => games.push(detail.state.game));
        one.leaderboard();
    </script>"""
    guest = embed(hosted("one") + script, one=lambda request: store.handle("ada", request))
    assert guest.page.evaluate("games") == [store.games("ada")[0].id]


def test_a_storage_error_shows_no_unsaved_deal_and_the_game_comes_back(embed):
    store, _ = timed_store()
    error = {"type": "storage", "message": "the disk is full", "spoken": "the disk is full"}
    failure = session(6).handle({"do": "state", "size": {"width": 900, "height": 600}})
    failures = [failure | {"ok": False, "error": error}]

    def handle(request):
        return failures[0] if failures else store.handle("ada", request)

    guest = embed(hosted("one"), one=handle)
    guest.sees(".message", "The disk is full")
    guest.counts(".card", 0)
    failed = failures.pop()
    guest.page.evaluate("one.newGame({ deal: 5 })")
    guest.counts(".card", 52)
    failures.append(failed)
    guest.page.evaluate("one.undo()")
    guest.sees(".message", "The disk is full")
    guest.sees(".deal", "Deal 5")


def test_the_table_keeps_its_styles_and_its_input_in_another_document(embed):
    game = session(5)
    guest = embed(hosted("one") + "<iframe width=900 height=700></iframe>", one=game.handle)
    guest.page.evaluate("frames[0].document.body.append(one)")
    frame = guest.page.frame_locator("iframe")
    expect(frame.locator(".card").first).to_have_css("position", "absolute")
    frame.locator("[data-key=tail-0][role=button]").click()
    expect(frame.locator(".moves")).to_have_text("1")


def test_looking_at_an_old_game_changes_nothing_and_playing_on_goes_back_to_it(embed):
    store, _ = timed_store()
    for deal in (5, 6):
        store.handle("ada", {"do": "new", "deal": deal})
        store.handle("ada", {"do": "move", "text": "tail"})
    current, old = (game.id for game in store.games("ada"))
    guest = embed(hosted("one"), one=lambda request: store.handle("ada", request))
    before = store.statistics("ada")
    for method in ("replayGame", "reviewGame"):
        guest.page.evaluate(f"(id) => one.{method}(id)", old)
        guest.sees(".deal", "Deal 5")
        guest.press("Forward")
        guest.has_made(1)
        guest.press("Done")
        guest.sees(".deal", "Deal 6")
        assert store.handle("ada", {"do": "state"})["state"]["game"] == current
        assert store.statistics("ada") == before

    code = store.handle("ada", {"do": "share"})["game_code"]
    for method, argument, game in (("replayGame", old, old), ("replay", code, current)):
        guest.page.evaluate(f"(argument) => one.{method}(argument)", argument)
        guest.press("Forward")
        guest.has_made(1)
        guest.press("Play on from here")
        expect(guest.page.locator(".stepper")).to_be_hidden()
        state = store.handle("ada", {"do": "state"})["state"]
        assert (state["game"], state["ply"], len(store.games("ada"))) == (game, 1, 2)


def test_the_player_is_asked_before_a_daily_deal_is_aided_and_the_marks_say_why(embed):
    store, _ = timed_store(daily="public")
    store.handle("ada", {"do": "new", "deal": 5})
    body = hosted("one", "figures='odds moves'")
    guest = embed(body, one=lambda request: store.handle("ada", request))
    page = guest.page
    guest.sees(".odds", "%")
    page.evaluate("one.newGame({ deal: 'daily' })")
    guest.sees(".question-text", "The odds are switched on")
    guest.press("Stay unaided")
    page.evaluate("one.move('tail')")
    guest.press("Review")
    guest.sees(".question-text", "would mark it as aided")
    page.keyboard.press("Escape")
    expect(page.locator(".question")).to_be_hidden()
    guest.sees(".odds", "\N{EN DASH}")
    guest.counts(".mark:visible", 0)
    assert store.games("ada")[0].unaided

    guest.press("Review")
    guest.press("Do it anyway")
    guest.press("Done")
    guest.press("Aided")
    guest.sees(".message", "counts as aided, because")
    game = Game(7)
    game.play("tail")
    page.evaluate("(code) => one.load(code)", game.to_code())
    guest.press("Practice")
    guest.sees(".message", "practice")


def test_a_lost_connection_is_shown_where_the_player_is_looking(embed):
    tall = "<scorpion-table id=one endpoint=/api></scorpion-table><p style='height: 200vh'>"
    page = embed(tall).page
    page.evaluate("scrollTo(0, 300)")
    page.route("**/api", lambda route: route.fulfill(body="The server is restarting."))
    page.evaluate("one.undo().catch(() => {})")
    expect(page.get_by_text("Lost touch")).to_be_in_viewport(ratio=1)


def test_the_game_attribute_follows_the_table_and_a_finished_game_is_a_win(embed):
    store = Store()
    first = store.handle("ada", {"do": "new", "deal": 5})["state"]["game"]
    for move in line_of(5)[:-1]:
        store.handle("ada", {"do": "move", "text": str(move)})
    guest = embed(hosted("one", f"game={first}"), one=lambda asked: store.handle("ada", asked))
    listen = "one.addEventListener('scorpion-win', ({ detail }) => { won = detail.state.game })"
    guest.page.evaluate(f"won = null; {listen}")
    guest.page.get_by_role("button", name="New").dblclick()
    guest.page.wait_for_function("won")
    guest.has_made(0)
    assert guest.page.evaluate("won") == first
    (second,) = {kept.id for kept in store.games("ada")} - {first}
    expect(guest.page.locator("#one")).to_have_attribute("game", second)
    guest.page.evaluate("one.setAttribute('game', 'unknown')")
    expect(guest.page.locator("#one")).to_have_attribute("game", second)
