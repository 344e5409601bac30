import mimetypes
import runpy
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from ..kit.protocol import REPLY

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "fastapi_server.py"


@pytest.fixture
def start(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda **options: TestClient(runpy.run_path(str(EXAMPLE))["app"], **options)


def ask(client, request):
    reply = client.post("/api", json=request).json()
    REPLY.validate(reply)
    return reply


def test_each_player_has_a_game_that_stays_secret_and_outlasts_the_server(start):
    one, other = start(), start()
    state = ask(one, {"do": "move", "from": {"kind": "tail"}})["state"]
    assert state["ply"] == 1
    daily = ask(other, {"do": "new", "deal": "daily"})["state"]
    assert (daily["ply"], daily["number"]) == (0, None)
    assert ask(other, {"do": "share"})["error"]["type"] == "switched-off"
    assert ask(start(cookies=one.cookies), {"do": "state"})["state"]["game"] == state["game"]


def test_its_openapi_carries_the_types_and_a_misspelt_key_makes_no_move(start):
    client = start()
    types = client.get("/openapi.json").json()["components"]["schemas"]
    assert {"MoveRequest", "Reply", "State", "Card"} <= {*types}
    assert "can_undo" in types["State"]["required"]
    misspelt = {"do": "move", "from": {"kind": "tail"}, "verison": 1}
    assert client.post("/api", json=misspelt).status_code == 422
    assert ask(client, {"do": "state"})["state"]["ply"] == 0


def test_the_cookie_comes_with_the_page_and_a_bad_name_is_refused(start):
    client = start()
    assert "token" in client.get("/").cookies
    assert client.post("/name", json={"name": "Ada"}).status_code == 200
    refused = client.post("/name", json={"name": "x" * 101})
    assert (refused.status_code, "100 characters" in refused.text) == (400, True)


def test_scripts_are_served_as_scripts_even_if_the_registry_calls_them_text(start):
    mimetypes.add_type("text/plain", ".js")
    assert start().get("/scorpion-table.js").headers["content-type"].startswith("text/javascript")


def test_another_sites_post_does_not_replace_the_cookie_that_the_browser_left_out(start):
    refused = start().post("/api", json={"do": "state"}, headers={"Origin": "https://example.org"})
    assert (refused.status_code, "set-cookie" in refused.headers) == (403, False)
