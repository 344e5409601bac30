from scorpion import VARIANTS, Move, Status

from ..kit import recorded
from ..kit.positions import deal

pytestmark = recorded.needs_recordings


def test_numbers_deal_as_pysolfc_does():
    records = recorded.records("deals.jsonl")
    assert records
    for record in records:
        rules = record["variant"]
        assert deal(record["number"], rules) == recorded.layout(record["start"], rules)


def test_recorded_games_agree_on_every_legal_move():
    records = recorded.records("games.jsonl")
    assert records
    for record in records:
        rules = VARIANTS[record["variant"]].replace(runs=record["runs"])
        state = deal(record["number"], rules)
        assert state == recorded.layout(record["start"], rules)
        for step in record["steps"]:
            assert sorted(map(str, state.legal_moves())) == step["legal"].split()
            state = state.apply(Move.parse(step["play"]))
        assert (state.status is Status.WON) == record["won"]
        if "final" in record:
            assert state == recorded.layout(record["final"], rules)
