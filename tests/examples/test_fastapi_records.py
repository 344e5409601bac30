import json
import runpy
from pathlib import Path

import pytest
from fastapi.encoders import jsonable_encoder
from fastapi.testclient import TestClient

from scorpion import Game
from scorpion.coach import review
from scorpion.solver import solve
from scorpion.store import Store

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "fastapi_records.py"


@pytest.fixture
def example():
    return runpy.run_path(str(EXAMPLE))


def test_its_routes_answer_with_moves_that_a_game_can_play(example):
    client = TestClient(example["app"])
    legal = {str(move) for move in Game(5).legal_moves()}
    assert client.get("/deals/5/hint").json()["move"] in legal
    assert set(client.get("/deals/5/odds").json()["by_move"]) == legal
    assert client.get("/deals/-1/hint").status_code == 422


def test_other_records_convert_with_text_for_rules_and_no_private_field(example):
    store = Store()
    with store.session(42) as session:
        session.new_game(5)
        session.play("9h")
        game = session.game
    records = [store.games(42), store.statistics(42), solve(game), solve(Game(1)), review(game)]
    data = jsonable_encoder(example["plain"](records))
    assert data[0][0]["rules"] == "scorpion"
    assert '"_' not in json.dumps(data, allow_nan=False)
