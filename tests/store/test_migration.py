"""A store that release 1.2 wrote opens whole.

``store-1-club.json`` holds what release 1.2 itself reported about ``store-1-club.sqlite``. That
store used the public list on its first day, and the secret "hush" on its second.
"""

import datetime
import json
import subprocess
import sys

import attrs
import pytest

from scorpion.coach import daily_deal
from scorpion.store._rows import digest

from ..kit.clock import DAY, TODAY, Clock
from ..kit.positions import FIXTURES
from ..kit.store import ask, deal, sql, timed_store, win

REPORTED = json.loads((FIXTURES / "store-1-club.json").read_text(encoding="utf-8"))
YESTERDAY = TODAY - datetime.timedelta(days=1)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "old").write_bytes((FIXTURES / "store-1-club.sqlite").read_bytes())
    return tmp_path / "old"


def opened(path, **options):
    clock = Clock()
    clock.now = REPORTED["now"]
    return timed_store(path, clock=clock, **options)


def assert_is_whole(store):
    for player, reported in REPORTED["players"].items():
        games = [
            [g.id, str(g.rules), g.kind, g.won, g.moves, g.unaided, g.practice, g.current]
            for g in store.games(player)
        ]
        assert games == reported["games"]
        assert attrs.asdict(store.statistics(player)).items() >= reported["statistics"].items()
        if player != "slow":  # That player's daily deal is now timed from the deal.
            assert store.export_player(player) == reported["export"]
    for date, reported in REPORTED["boards"].items():
        board = store.leaderboard(datetime.date.fromisoformat(date))
        assert [{key: getattr(each, key) for key in reported[0]} for each in board] == reported


def test_games_statistics_settings_and_boards_stay_as_they_were(path, address):
    store, clock = opened(path)
    assert_is_whole(store)
    other, _ = timed_store(address, clock=clock)
    store.copy_to(other)
    assert_is_whole(other)


def test_an_old_daily_win_keeps_both_of_its_times(path):
    store, _ = opened(path)
    assert (store.games("ada")[0].seconds, store.leaderboard()[0].seconds) == (104, 196)


def test_only_an_id_that_was_on_a_board_becomes_a_name(path):
    store, _ = opened(path)
    assert [each.name for each in store.leaderboard()] == ["ada", "ab" + "x" * 98, "42"]
    win(store, "slow")
    (slow,) = (each for each in store.leaderboard() if each.player == "slow")
    assert (slow.name.startswith("Player "), slow.seconds) == (True, 203)


def test_a_day_that_was_begun_keeps_its_deal_and_its_secrecy(path):
    store, _ = opened(path)
    today = ask(store, {"do": "new", "deal": "daily"}, "new")["state"]
    assert today["number"] is None
    assert store.games("new")[0].game.start == store.games("slow")[0].game.start
    request = {"do": "new", "deal": "daily", "date": YESTERDAY.isoformat()}
    assert ask(store, request, "new")["state"]["number"] == str(daily_deal(YESTERDAY).number)


def test_todays_public_deal_stays_public_and_tomorrows_is_secret(tmp_path):
    (tmp_path / "old").write_bytes((FIXTURES / "store-1.sqlite").read_bytes())
    store, clock = timed_store(tmp_path / "old")
    request = {"do": "new", "deal": "daily"}
    assert ask(store, request, "new")["state"]["number"] == str(daily_deal(TODAY).number)
    clock.now += DAY
    assert ask(store, request, "new")["state"]["number"] is None


def test_a_deleted_player_leaves_no_row_and_cannot_rank_again_that_day(path):
    store, _ = opened(path)
    assert digest("gone").encode() not in path.read_bytes()
    deal(store, "daily", "gone")
    win(store, "gone")
    assert "gone" not in [each.player for each in store.leaderboard()]


def test_release_1_1s_record_stays_imported_after_its_player_was_deleted(path):
    row = json.dumps([None, 9, 0.0, {}, True])
    sql(path, f"UPDATE rows SET text = '{row}' WHERE name = '{digest('gone')}'")
    opened(path)
    assert sql(path, "SELECT value FROM scorpion_meta WHERE name LIKE 'old%'") == [("yes",)]


@pytest.mark.parametrize("junk", ["'{'", "'[1]'", "'null'", "x'ff00fe'", "CAST(x'ff' AS TEXT)"])
@pytest.mark.parametrize("folders", ["players", "sittings%", "entries%", "starts%", "daily%", "%"])
def test_a_damaged_row_never_stops_a_migration(path, folders, junk):
    sql(path, f"UPDATE rows SET text = {junk} WHERE folder LIKE '{folders}'")
    store, _ = opened(path)
    reported = REPORTED["players"]["quiet"]["games"]
    assert {game.id for game in store.games("quiet")} == {game[0] for game in reported}
    if folders not in ("sittings%", "%"):
        assert {game.id: game.game.ply for game in store.games("quiet")} == {
            game[0]: game[4] for game in reported
        }
    deal(store, "daily", "quiet")
    assert store.handle("quiet", {"do": "leaderboard"})["ok"]


def test_only_the_settings_that_locked_a_player_out_are_dropped(path):
    settings = '{"kept": 1, "half": "\\ud83d", "deep": ' + "[" * 500 + "]" * 500 + "}"
    sql(path, f"UPDATE rows SET text = '[null, 9, 0, {settings}, false]' WHERE folder = 'players'")
    assert ask(opened(path)[0], {"do": "settings"})["settings"] == {"kept": 1}


OPEN = """
import datetime, os, sys
from scorpion.store import Store, _queries
if sys.argv[2] == "die":
    _queries.add_deleted_try = lambda *_: os._exit(9)
Store(sys.argv[1], clock=lambda: float(sys.argv[3]), timezone=datetime.timezone.utc)
"""


def start_opening(path, fate):
    return subprocess.Popen([sys.executable, "-c", OPEN, path, fate, str(REPORTED["now"])])


def test_a_migration_that_is_killed_at_its_end_changes_nothing(path):
    before = sql(path, "SELECT * FROM rows")
    assert start_opening(path, "die").wait() == 9
    assert (sql(path, "SELECT * FROM rows"), sql(path, "PRAGMA user_version")) == (before, [(1,)])
    assert_is_whole(opened(path)[0])


@pytest.mark.parametrize("is_old", [True, False])
def test_processes_that_start_at_once_migrate_or_create_a_store_once(path, address, is_old):
    target = path if is_old else address
    assert [each.wait() for each in [start_opening(target, "live") for _ in range(4)]] == [0] * 4
    assert sql(target, "SELECT COUNT(*) FROM scorpion_players") == [(5 if is_old else 0,)]
