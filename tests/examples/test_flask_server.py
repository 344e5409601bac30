import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "flask_server.py"


def test_each_player_has_a_game_of_their_own_whose_deal_stays_secret():
    app = runpy.run_path(str(EXAMPLE))["app"]
    one, other = app.test_client(), app.test_client()
    state = one.post("/play", json={"do": "move", "from": {"kind": "tail"}}).json["state"]
    assert (state["ply"], state["number"]) == (1, None)
    assert other.post("/play", json={"do": "state"}).json["state"]["ply"] == 0
    assert one.post("/play", json={"do": "share"}).json["error"]["type"] == "switched-off"
