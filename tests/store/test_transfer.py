"""Export, import and delete, and the record of release 1.1's page."""

import json

import attrs
import pytest

from scorpion import NotationError, Rules
from scorpion.store._old_record import take_in_old_record
from scorpion.store._store import policy_of

from ..kit.positions import CASES
from ..kit.store import TAIL, WINNABLE, ask, counts, deal, step, timed_store, win

OLD = (CASES / "web-1.1.json").read_text(encoding="utf-8")
STORED = json.loads((CASES.parent / "export-1.json").read_text(encoding="utf-8"))


def take_in(store, text=OLD):
    take_in_old_record(policy_of(store), "ada", "web.json", lambda: text)


def played_store(path=None, **options):
    store, clock = timed_store(path, **options)
    take_in(store)
    deal(store, "daily", rules="scorpion")
    win(store, clock=clock, seconds=20)
    deal(store, 6)
    store.handle("ada", TAIL)
    return store


def all_of(store, player="ada"):
    games = [(game.game, attrs.astuple(game)[:-1]) for game in store.games(player)]
    replies = [store.handle(player, {"do": name}) for name in ("statistics", "settings")]
    return games, replies[0]["statistics"], replies[1]["settings"]


def test_an_export_arrives_whole_and_importing_twice_changes_nothing():
    source, (target, _) = played_store(), timed_store()
    data = json.loads(json.dumps(source.export_player("ada")))
    assert target.import_player("bob", data) == 4
    once = target.export_player("bob")
    assert (target.import_player("bob", data), target.export_player("bob")) == (0, once)
    assert all_of(target, "bob") == all_of(source)
    assert (source.import_player("ada", data), source.export_player("ada")) == (0, data)


def test_an_import_leaves_the_game_under_way_on_the_table():
    store, _ = timed_store()
    mine = deal(store, WINNABLE[1])
    step(store)
    store.import_player("ada", STORED)
    assert ask(store, {"do": "state"})["state"]["game"] == mine


def test_format_1_opens_whole(tmp_path):
    imported, _ = timed_store()
    imported.import_player("ada", STORED)
    (tmp_path / "games").write_bytes((CASES.parent / "store-1.sqlite").read_bytes())
    kept, _ = timed_store(tmp_path / "games")
    assert kept.export_player("ada") == STORED
    assert all_of(kept) == all_of(imported)
    assert attrs.astuple(kept.statistics("ada")) == (5, 2, 1, 1, 20, 1)
    assert [(each.player, each.seconds) for each in kept.leaderboard()] == [("ada", 20)]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": 2}, "format 2 needs a newer version"),
        ({"games": [*STORED["games"], {"id": "x"}]}, "'session' is missing"),
        ({"games": [STORED["games"][0] | {"id": "../x"}]}, "not a game's id"),
        ({"games": [None] * 100_001}, "more than 100,000 games"),
    ],
    ids=range(4),
)
def test_a_damaged_export_adds_nothing(damage, cause):
    store, _ = timed_store()
    with pytest.raises(NotationError, match=cause):
        store.import_player("ada", STORED | damage)
    assert store.games("ada") == []


def test_they_are_requests_only_where_the_host_allows_them():
    requests = [{"do": "export"}, {"do": "delete"}, {"do": "import", "data": STORED}]
    closed, open_ = played_store(), played_store(allow=["export", "import", "delete"])
    assert {ask(closed, request)["error"]["type"] for request in requests} == {"switched-off"}
    exported, deleted, imported = (ask(open_, request) for request in requests)
    assert len(exported["data"]["games"]) == imported["imported"] == 4
    assert (deleted["state"]["ply"], imported["state"]["ply"]) == (0, 1)


def test_deleting_leaves_neither_games_nor_the_name(tmp_path):
    store, clock = timed_store(tmp_path / "games")
    for player in ("a name to forget", "bob"):
        deal(store, "daily", player)
        win(store, player, clock=clock, seconds=5)
    store.delete_player("a name to forget")
    assert store.export_player("a name to forget") == store.export_player("nobody")
    assert [each.player for each in store.leaderboard()] == ["bob"]
    assert b"a name to forget" not in (tmp_path / "games").read_bytes()


def test_the_old_record_is_taken_in_whole_and_once():
    store, _ = timed_store()
    for _ in range(2):
        take_in(store)
    games = [(game.seconds, game.current, game.practice) for game in store.games("ada")]
    assert games == [(59, True, False), (10, False, True)]
    assert ask(store, {"do": "settings"})["settings"] == json.loads(OLD)["settings"]
    assert attrs.astuple(store.statistics("ada")) == (3, 1, 0, 1, 25, 0)
    assert attrs.astuple(store.statistics("ada", "wasp")) == (1, 1, 1, 1, None, 0)
    assert len(ask(store, {"do": "statistics"})["statistics"]) == 5
    deal(store, 1, rules="wasp")
    win(store)
    assert (counts(store, rules="wasp"), counts(store)) == ((2, 2, 2, 2), (4, 1, 0, 1))
    store.delete_player("ada")
    take_in(store)
    assert store.games("ada") == []


@pytest.mark.parametrize(
    "rules", ["farmers-wife", "scorpion-ii", "wasp runs=stay face_down=1,1,1,0,0,0,0"]
)
def test_the_old_totals_are_found_by_their_titles(rules):
    store, _ = timed_store()
    row = {"played": 2, "won": 1, "streak": 1, "bestStreak": 1, "bestTime": 9}
    take_in(store, json.dumps({"game": None, "statistics": {Rules.parse(rules).title: row}}))
    assert counts(store, rules=rules) == (2, 1, 1, 1)
