"""Export, import and delete, and the record of release 1.1's page."""

import json
from unittest import mock

import attrs
import pytest

from scorpion import NotationError, Rules
from scorpion.store import StoreError
from scorpion.store._old_record import import_old_record
from scorpion.store._rows import digest
from scorpion.store._store import resources_of

from ..kit.clock import DAY, TODAY
from ..kit.positions import CASES
from ..kit.store import (
    TAIL,
    WINNABLE,
    ask,
    counts,
    deal,
    sql,
    step,
    timed_store,
    whole_contents,
    win,
)

OLD = (CASES / "web-1.1.json").read_text(encoding="utf-8")
STORED = json.loads((CASES.parent / "export-1.json").read_text(encoding="utf-8"))


def take_in(store, text=OLD):
    import_old_record(resources_of(store), "ada", "web.json", lambda: text)


def played_store(path=None, **options):
    store, clock = timed_store(path, daily="public", **options)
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
    assert attrs.astuple(kept.statistics("ada")) == (5, 2, 1, 1, 20, 1, 1, 20)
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


def test_the_old_record_is_taken_in_whole_and_once():
    store, _ = timed_store()
    for _ in range(2):
        take_in(store)
    games = [(game.seconds, game.current, game.practice) for game in store.games("ada")]
    assert games == [(59, True, False), (10, False, True)]
    assert ask(store, {"do": "settings"})["settings"] == json.loads(OLD)["settings"]
    assert attrs.astuple(store.statistics("ada")) == (3, 1, 0, 1, 25, 0, 0, None)
    assert attrs.astuple(store.statistics("ada", "wasp")) == (1, 1, 1, 1, None, 0, 0, None)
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


def test_deleting_leaves_nothing_that_matches_the_id_once_the_day_is_over(address):
    store, clock = timed_store(address)
    deal(store, "daily", "bob")
    win(store, "bob")
    first_version = "SELECT value FROM scorpion_meta WHERE name = 'first_version'"
    before = whole_contents(address)
    store.update_player("forget me", name="Nemo")
    store.join_group("forget me", "club")
    store.import_player("forget me", STORED)
    deal(store, "daily", "forget me")
    win(store, "forget me")
    store.delete_player("forget me")
    assert [each.player for each in store.leaderboard()] == ["bob"]
    assert len(sql(address, "SELECT * FROM scorpion_deleted_tries")) == 1
    clock.now += DAY
    store.handle("nobody", {"do": "games"})
    ((version,),) = sql(address, first_version)
    assert whole_contents(address) == before.replace("version', '0'", f"version', '{version}'")
    if not isinstance(address, str):
        traces = (b"forget me", b"Nemo", digest("forget me").encode())
        assert [trace for trace in traces if trace in address.read_bytes()] == []


@pytest.mark.parametrize("own", ["begun", "won"])
@pytest.mark.parametrize("imported", ["begun", "won"])
def test_a_day_that_is_imported_again_counts_once_and_a_win_beats_a_try(own, imported):
    def with_daily(how):
        store, _ = timed_store(daily="public")
        deal(store, "daily")
        (win if how == "won" else step)(store)
        deal(store, 6)
        return store

    store, is_won = with_daily(own), "won" in (own, imported)
    store.import_player("ada", with_daily(imported).export_player("ada"))
    day = ask(store, {"do": "calendar"})["calendar"]["days"][TODAY.day - 1]
    assert (day["mark"], counts(store)[:2]) == ("won" if is_won else "begun", (1, is_won))
    assert deal(store, "daily") == day["game"]
    assert len(store.leaderboard()) == (own == "won")


def test_a_daily_imported_from_another_store_does_not_cost_the_player_todays_try():
    public, (secret, _) = played_store(), timed_store()
    secret.import_player("ada", public.export_player("ada"))
    deal(secret, "daily", rules="scorpion")
    win(secret)
    assert [each.player for each in secret.leaderboard()] == ["ada"]


def test_a_copy_is_whole_in_both_directions_and_goes_only_into_an_empty_store(address, tmp_path):
    first = played_store(tmp_path / "first")
    first.update_player("ada", name="Ada")
    first.join_group("ada", 7)
    deal(first, "daily", "gone")
    first.delete_player("gone")
    second, third = timed_store(address)[0], timed_store(tmp_path / "third")[0]
    with mock.patch("scorpion.store._queries._ROWS_PER_COPY", 2):
        first.copy_to(second)
        second.copy_to(third)
    assert whole_contents(tmp_path / "third") == whole_contents(tmp_path / "first")
    assert second.leaderboard(group=7) == first.leaderboard() != []
    deal(second, 5, "newcomer")
    assert all_of(second) == all_of(first)
    for target in (second, first):
        with pytest.raises(StoreError, match="not a new, empty store"):
            first.copy_to(target)
