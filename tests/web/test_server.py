import http.client
import json
import mimetypes
import threading
import urllib.parse
import urllib.request

import pytest

from scorpion import Deal, Game
from scorpion._cli import main
from scorpion._web._server import folder_server

from ..kit.positions import CASES
from ..kit.sites import export
from ..kit.store import TAIL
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


def ask(url, request):
    return json.loads(fetch(url, "/api", json.dumps(request))[1])


def first_state(url):
    """What a page that opens now shows."""
    game = json.loads(fetch(url, "/config.json")[1])["game"]
    return ask(url, {"do": "state", "game": game})["state"]


def test_it_listens_on_loopback_and_serves_the_page_and_nothing_else(url):
    assert url.startswith("http://127.0.0.1:")
    assert b"<title>Scorpion</title>" in fetch(url, "/")[1]
    for path in ("/../_server.py", "/%2e%2e/_server.py", "/site/NOTICE.txt", "/_server.py"):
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
    assert fetch(url, "/api", json.dumps(TAIL), headers)[0] == status
    assert status != 403 or fetch(url, "/config.json", None, headers)[0] == 403
    assert first_state(url)["ply"] == 0


@pytest.mark.parametrize(
    "body",
    ["", "[]", "[" * 9000, '{"do": 1}', '{"do": "state", "game": 1}'],
    ids=range(5),
)
def test_nonsense_gets_an_error(url, body):
    assert json.loads(fetch(url, "/api", body)[1])["error"]["type"] == "bad-request"


def test_a_restart_loses_nothing_and_another_deal_dodges_no_loss(tmp_path):
    with serving(tmp_path, 5) as url:
        ask(url, TAIL)
    for arguments in ((), (5,), ("--rules", "scorpion")):
        with serving(tmp_path, *arguments) as url:
            assert first_state(url)["ply"] == 1
    with serving(tmp_path, 617) as url:
        assert first_state(url)["number"] == "617"
        assert [game["moves"] for game in ask(url, {"do": "games"})["games"]] == [0, 1]
        assert ask(url, {"do": "statistics"})["statistics"][0]["played"] == 1


def test_two_commands_erase_nothing_of_each_others(tmp_path):
    with serving(tmp_path, 5) as one, serving(tmp_path, 6) as other:
        for url in (one, other):
            assert ask(url, TAIL | {"game": first_state(url)["game"]})["ok"]
        assert [game["moves"] for game in ask(one, {"do": "games"})["games"]] == [1, 1]


def test_a_save_is_shown_whatever_an_old_tab_does_and_is_rewritten_only_after_a_move(tmp_path):
    save, typed = tmp_path / "game", 'Tag "Player": "me"\nDeal: 5\nRules: scorpion\nMoves:\n'
    save.write_text(f"Scorpion saved game, format 2\n{typed}End\n")
    typed = save.read_text()
    with serving(tmp_path, 6) as url:
        old_tab = {"game": first_state(url)["game"]}
    with serving(tmp_path, save) as url:
        ask(url, TAIL | old_tab)
        shown = first_state(url)
        ask(url, {"do": "hint", "game": shown["game"]})
        assert (shown["number"], save.read_text()) == ("5", typed)
        ask(url, TAIL | {"game": shown["game"]})
        assert (Game.load(save).ply, Game.load(save).tags) == (1, {"Player": "me", "Hints": "1"})
    with serving(tmp_path, save) as url:
        assert first_state(url)["game"] == shown["game"]
        Game(Deal.numbered(7)).save(save)
        assert ask(url, {"do": "undo"})["ok"]
        assert Game.load(save).number == 7


def test_the_record_of_release_1_1_is_taken_in_and_left_in_place(tmp_path):
    (tmp_path / "scorpion").mkdir()
    old = (CASES / "web-1.1.json").read_bytes()
    (tmp_path / "scorpion" / "web.json").write_bytes(old)
    for _ in range(2):
        with serving(tmp_path) as url:
            assert (first_state(url)["seconds"], ask(url, {"do": "games"})["total"]) == (59, 2)
    assert (tmp_path / "scorpion" / "web.json").read_bytes() == old


def test_a_port_in_use_and_a_damaged_record_are_explained(url, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    assert main(["web", "--port", str(urllib.parse.urlsplit(url).port)]) == 1
    assert "cannot listen on port" in capsys.readouterr().err
    (tmp_path / "scorpion" / "web.json").write_text("{")
    assert main(["web"]) == 1
    assert "web.json is damaged" in capsys.readouterr().err


def test_an_exported_site_is_served_with_the_right_types_whatever_the_system_says(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    monkeypatch.setattr(mimetypes, "guess_file_type", mimetypes.guess_type, raising=False)
    with folder_server(0, str(export(tmp_path, "--endpoint", "/api"))) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name, media_type in (("scorpion-table.js", "text/javascript"), ("", "text/html")):
            with urllib.request.urlopen(server.url + name) as response:
                assert response.headers.get_content_type() == media_type
        server.shutdown()


def test_the_command_serves_a_site_and_refuses_a_folder_that_has_none(tmp_path, capsys):
    assert main(["web", "--serve", str(tmp_path)]) == 1
    assert "has no index.html" in capsys.readouterr().err
    with serving(tmp_path, "--serve", export(tmp_path / "site")) as url:
        with urllib.request.urlopen(url + "scorpion-export.json") as response:
            assert json.load(response)["format"] == 2
