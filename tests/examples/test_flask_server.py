import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "flask_server.py"


def test_each_player_has_a_game_that_stays_secret_and_outlasts_the_server(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COOKIE_SECRET", "one")
    monkeypatch.setenv("DAILY_SECRET", "two")
    app = runpy.run_path(str(EXAMPLE))["app"]
    one, other = app.test_client(), app.test_client()
    state = one.post("/play", json={"do": "move", "from": {"kind": "tail"}}).json["state"]
    assert (state["ply"], state["number"]) == (1, None)
    assert other.post("/play", json={"do": "new", "deal": "daily"}).json["state"]["ply"] == 0
    assert one.post("/play", json={"do": "share"}).json["error"]["type"] == "switched-off"
    back = runpy.run_path(str(EXAMPLE))["app"].test_client()
    back.set_cookie("session", one.get_cookie("session").value)
    assert back.post("/play", json={"do": "state"}).json["state"]["game"] == state["game"]
