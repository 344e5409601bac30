import http.client
import json
import subprocess
import sys
import urllib.parse
import zipfile

import pytest

from scorpion import Deal, Game, Move
from scorpion._cli import main

from ..kit.web import serving

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("state"), 5) as address:
        yield address


def fetch(url, path, body=None, headers=JSON):
    connection = http.client.HTTPConnection(urllib.parse.urlsplit(url).netloc, timeout=30)
    connection.request("GET" if body is None else "POST", path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def data(url, path, sent=None):
    return json.loads(fetch(url, path, None if sent is None else json.dumps(sent))[1])


def play_the_tail(url):
    record = data(url, "/store")
    asked = {
        "snapshot": record["game"]["snapshot"],
        "request": {"do": "move", "from": {"kind": "tail"}},
    }
    record["game"]["snapshot"] = data(url, "/exchange", asked)["snapshot"]
    data(url, "/store", record | {"stamp": 2})


def stored_game(url, key="game"):
    return Game.from_code(data(url, "/store")[key]["snapshot"]["code"])


def test_it_listens_on_loopback_and_serves_the_page_and_nothing_else(url):
    assert url.startswith("http://127.0.0.1:")
    assert b"<title>Scorpion</title>" in fetch(url, "/")[1]
    for path in ("/../_server.py", "/%2e%2e/_server.py", "/page/main.js", "/_server.py"):
        assert fetch(url, path)[0] == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (JSON | {"Host": "elsewhere.example"}, 403),
        (JSON | {"Origin": "https://elsewhere.example"}, 403),
        (JSON | {"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        (JSON | {"Content-Length": "600000"}, 413),
        (JSON | {"Content-Length": "-1"}, 411),
    ],
)
def test_other_hosts_and_origins_and_oversized_requests_are_refused(url, headers, status):
    assert fetch(url, "/store", "", headers)[0] == status
    assert status != 403 or fetch(url, "/store", None, headers)[0] == 403
    assert stored_game(url).number == 5


@pytest.mark.parametrize(
    "body",
    ["", "[]", "[" * 9000, '{"snapshot": 1, "request": 1}', '{"snapshot": {"code": "x"}}'],
    ids=range(5),
)
def test_nonsense_gets_an_error(url, body):
    assert json.loads(fetch(url, "/exchange", body)[1])["error"]["type"] == "bad-request"


def test_a_restart_loses_nothing_and_another_deal_keeps_the_last_game(tmp_path):
    with serving(tmp_path, 5) as url:
        play_the_tail(url)
        data(url, "/store", {"stamp": 1, "game": None})  # It set out earlier, and came late.
    for arguments in ((), (5,)):
        with serving(tmp_path, *arguments) as url:
            assert stored_game(url).moves == (Move.parse("tail"),)
    with serving(tmp_path, 6) as url:
        assert (stored_game(url).number, stored_game(url, "previous").ply) == (6, 1)


def test_a_saved_game_is_kept_up_to_date_with_its_tags(tmp_path):
    game = Game(Deal.numbered(5))
    game.tags["Player"] = "me"
    game.save(tmp_path / "game")
    with serving(tmp_path, tmp_path / "game") as url:
        play_the_tail(url)
    saved = Game.load(tmp_path / "game")
    assert (saved.ply, saved.tags) == (1, {"Player": "me"})


def test_a_port_in_use_and_a_damaged_record_are_explained(url, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    assert main(["web", "--port", str(urllib.parse.urlsplit(url).port)]) == 1
    assert "cannot listen on port" in capsys.readouterr().err
    (tmp_path / "scorpion").mkdir()
    (tmp_path / "scorpion" / "web.json").write_text("{")
    assert main(["web"]) == 1
    assert "web.json is damaged" in capsys.readouterr().err


def test_the_export_holds_a_library_that_runs_on_its_own(tmp_path):
    site = tmp_path / "site"
    assert main(["web", "--export", str(site)]) == main(["web", "--export", str(site)]) == 0
    assert json.loads((site / "config.json").read_text())["pyodide"].startswith("https://")
    with zipfile.ZipFile(site / "scorpion.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    asked = json.dumps({"snapshot": None, "request": {"do": "hint"}})
    script = f"from scorpion._web._exchange import exchange; print(exchange({asked!r}))"
    said = subprocess.check_output([sys.executable, "-SEc", script], cwd=tmp_path / "unpacked")
    assert json.loads(said)["hint"]["move"]


def test_the_export_writes_over_nothing_of_the_users(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["web", "--export", str(tmp_path)]) == 1
    assert main(["web", "--export", str(tmp_path / "site"), "--pyodide", str(tmp_path)]) == 1
    assert "not a Pyodide folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
