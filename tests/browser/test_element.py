"""<scorpion-table> in other people's pages."""

import re
import runpy
import shutil
import socket
import threading
from pathlib import Path

import pytest
import uvicorn
from playwright.sync_api import expect

from scorpion import Deal, Game
from scorpion._cli import main
from scorpion.session import Session
from scorpion.solver import solve

from ..kit.requests import REQUESTS
from ..kit.store import store_requests, timed_store
from .player import CALM, DESKTOP, Player

DOCS = Path(__file__).parents[2] / "docs"
HOSTILE = """* { font: italic 40px/3 serif !important; direction: rtl; letter-spacing: 1em }
div, p, button, svg, .card, .table { display: none !important; margin: 9em }
html { font-size: 50px; --felt: red; --card-width: 1px }"""


@pytest.fixture
def club(tmp_path, monkeypatch):
    """The manual's server with its page. Yields the address and the store."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DAILY_SECRET", "secret")
    assert main(["web", "--export", "site", "--endpoint", "/api"]) == 0
    shutil.copy(DOCS / "examples" / "club.html", "site")
    example = runpy.run_path(str(DOCS / "examples" / "fastapi_server.py"))
    server = uvicorn.Server(uvicorn.Config(example["app"], log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/", example
        server.should_exit = True
        thread.join()


class Guest(Player):
    def wait_for_the_table(self):
        expect(self.page.locator(".frame").last).to_have_attribute("aria-busy", "false")


@pytest.fixture
def embed(browser, club):
    """Opens a page with this body, where `ask(name, request)` reaches the handler of that name."""
    context, guests = browser.new_context(**DESKTOP, **CALM), []

    def open_page(body, **handlers):
        head = '<link rel=icon href="data:,"><script type=module src=scorpion-table.js></script>'
        Path("site/host.html").write_text(
            f"<!doctype html><meta charset=utf-8>{head}{body}", "utf-8"
        )
        context.expose_function("ask", lambda name, request: handlers[name](request))
        guests.append(Guest(context, club[0], None, page="host.html"))
        return guests[-1]

    yield open_page
    context.close()
    assert guests[-1].faults == []


def hosted(name, attributes=""):
    """The function is given before the element is defined."""
    script = f"document.getElementById('{name}').handle = (request) => ask('{name}', request)"
    return f"<scorpion-table id={name} {attributes}></scorpion-table><script>{script}</script>"


def session(number, **options):
    return Session(Game(Deal.numbered(number)), **options)


def test_the_daily_deal_is_won_in_the_german_example_which_hides_what_is_off(browser, club):
    url, example = club
    with browser.new_context(**DESKTOP, **CALM) as context:
        guest = Guest(context, url, None, page="club.html")
        expect(guest.page.locator(".felt")).to_have_css("background-color", "rgb(92, 35, 57)")
        guest.sees(".tools button:visible", ["Neu", "Zurück", "Vor", "Tipp", "Beenden"])
        guest.press("Das Tagesspiel")
        guest.sees(".deal", "^Tagesspiel, ")
        with example["store"].session(example["name_for"](context.cookies()[0]["value"])) as kept:
            line = solve(kept.game.state).moves
        for ply, move in enumerate(line, 1):
            guest.by_clicks(move)
            guest.has_made(ply)
        guest.sees(".notice-text", "Gewonnen")
        guest.sees("output", "Platz 1")
        assert (guest.accessibility_faults(), guest.faults) == ([], [])


def test_our_page_on_that_server_offers_only_what_it_allows(visit, club):
    player = visit(club[0], **CALM)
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
    guest.sees("#two .announcer", "zurückgenommen")
    assert (one.game.ply, two.game.ply, two.undos) == (1, 0, 1)


def test_it_raises_events_for_moves_and_the_win(embed):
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
            return heard;
        }""",
        line,
    )
    assert heard == [*(["move", ply] for ply in range(1, len(line) + 1)), ["win", len(line)]]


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
        *(["review"], ["solution"], ["verdict"], ["pick", tail], ["takeBack"], ["finish"]),
        *(["share"], ["replay", code], ["load", code], ["newGame", {"deal": 6}], ["games"]),
        *(["resume", store.games("ada")[0].id], ["statistics"], ["leaderboard"], ["calendar"]),
        *(["settings"], ["export"], ["import", store.export_player("ada")], ["delete"], ["focus"]),
    ]
    commands = {request["do"] for request in (*REQUESTS, *store_requests(store))}
    embed(hosted("one"), one=handle).page.evaluate(
        "async (calls) => { for (const [name, ...rest] of calls) await one[name](...rest) }", calls
    )
    assert [each for each in sent if isinstance(each, dict)] == []
    assert set(sent) == commands
    documented = re.findall(r"``(\w+)\(.*?\)``", (DOCS / "element.rst").read_text("utf-8"))
    assert set(documented) == {name for name, *_ in calls}
