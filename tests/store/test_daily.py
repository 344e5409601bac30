"""The daily deal, its leaderboard, and a public server's secrets."""

import datetime
import json

import pytest

from scorpion import Game
from scorpion.coach import daily_deal
from scorpion.solver import solve
from scorpion.store import StaleError

from ..kit.clock import DAY, TODAY
from ..kit.requests import REQUESTS
from ..kit.store import ask, counts, deal, step, timed_store, win

ALL = ["export", "import", "delete"]
YESTERDAY = TODAY - datetime.timedelta(days=1)


def board(store, date=TODAY):
    return [(each.player, each.seconds, each.unaided) for each in store.leaderboard(date)]


def test_asking_again_resumes_it_and_it_counts_once():
    store, _ = timed_store()
    game = deal(store, "daily")
    step(store)
    state = ask(store, {"do": "new", "deal": "daily"})["state"]
    assert (state["game"], state["ply"], state["date"]) == (game, 1, "2027-01-15")
    assert state["number"] == str(daily_deal(TODAY).number)
    assert deal(store, "daily", rules="wasp") != game == deal(store, "daily", rules="scorpion")
    win(store)
    assert (deal(store, "daily"), counts(store)) == (game, (1, 1, 1, 1))


def test_two_sessions_cannot_both_deal_it():
    store, _ = timed_store()
    first = deal(store, 5)

    def race():
        with store.session("ada", game=first) as session:
            session.new_game("daily")
            deal(store, "daily")

    with pytest.raises(StaleError):
        race()
    assert [game.kind for game in store.games("ada")] == ["daily", "numbered"]


def test_the_day_comes_from_the_clock_and_the_timezone_and_tomorrow_is_refused():
    store, _ = timed_store(timezone=datetime.timezone(datetime.timedelta(hours=13)))
    assert ask(store, {"do": "new", "deal": "daily"})["state"]["date"] == "2027-01-16"
    error = ask(store, {"do": "new", "deal": "daily", "date": "2027-01-17"})["error"]
    assert (error["type"], "not out yet" in error["message"]) == ("deal", True)


def test_the_board_ranks_unaided_wins_first_and_then_by_a_time_that_no_pause_stops():
    store, clock = timed_store()
    for player in ("slow", "hinted", "quick", "lost"):
        deal(store, "daily", player)
    ask(store, {"do": "hint"}, "hinted")
    win(store, "hinted", clock=clock, seconds=10)
    win(store, "quick", clock=clock, seconds=10)
    step(store, "slow")
    ask(store, {"do": "pause"}, "slow")
    clock.now += 1000
    win(store, "slow")
    ask(store, {"do": "undo"}, "quick")
    assert board(store) == [("quick", 20, True), ("slow", 1020, True), ("hinted", 10, False)]
    reply = ask(store, {"do": "leaderboard"}, "slow")
    assert (reply["place"], reply["total"], reply["leaderboard"][0]["player"]) == (2, 3, "quick")
    assert reply["leaderboard"][0]["moves"] == store.games("quick")[0].game.ply + 1


def test_only_a_win_on_the_day_counts_for_the_board_and_a_streak_that_stands_until_today_ends():
    store, clock = timed_store()
    deal(store, "daily", date=YESTERDAY.isoformat())
    win(store)
    assert (board(store, YESTERDAY), store.statistics("ada").daily_streak) == ([], 0)
    streaks = []
    for is_played in (True, True, False, False):
        deal(store, "daily")
        if is_played:
            win(store)
        streaks.append(store.statistics("ada").daily_streak)
        clock.now += DAY
    assert streaks == [1, 2, 2, 0]
    win(store)
    assert (counts(store)[:2], store.statistics("ada").daily_streak) == ((4, 4), 0)


@pytest.mark.parametrize("when", ["before", "during"])
def test_a_daily_whose_start_the_player_has_met_is_aided(when):
    store, _ = timed_store()
    if when == "during":
        deal(store, "daily")
    deal(store, daily_deal(TODAY).number)
    if when == "during":
        step(store)
    deal(store, "daily")
    win(store)
    assert board(store) == [("ada", 0, False)]


def test_deleting_gives_no_second_ranked_try_and_an_import_never_ranks():
    store, clock = timed_store()
    deal(store, "daily")
    before_the_win = store.export_player("ada")
    win(store)
    store.import_player("bob", store.export_player("ada"))
    store.delete_player("ada")
    assert board(store) == []
    deal(store, "daily")
    win(store)
    store.delete_player("ada")
    for player in ("ada", "cy"):
        store.import_player(player, before_the_win)
        deal(store, "daily", player)
        win(store, player)
    assert board(store) == []
    clock.now += DAY
    deal(store, "daily")
    win(store)
    assert len(store.leaderboard()) == 1


def test_a_secret_daily_is_winnable_its_own_and_the_same_once_dealt(tmp_path):
    def dealt(path, player="ada", rules="scorpion", **options):
        store, _ = timed_store(path, sharing=False, timeout=0, **options)
        deal(store, "daily", player, rules=rules)
        return store.games(player)[0].game

    game = dealt(tmp_path / "games", secret="one")
    assert solve(game.state).verdict == "winnable"
    assert game == dealt(None, secret=b"one") == dealt(tmp_path / "games", "bob", secret="two")
    others = [dealt(None, secret="two"), dealt(None, rules="wasp", secret="one"), daily_deal(TODAY)]
    assert game.number not in [other.number for other in others]
    store, _ = timed_store(sharing=False)
    assert ask(store, {"do": "new", "deal": "daily"})["error"]["type"] == "switched-off"


def everything_said(store):
    requests = [
        *(request for request in REQUESTS if request["do"] not in ("new", "load")),
        *({"do": name} for name in ("games", "statistics", "leaderboard", "export", "state")),
    ]
    return json.dumps([store.handle("ada", request) for request in requests])


def gives_away(said, game):
    return str(game.number) in said or Game(game.start).to_code()[:30] in said or "Deal:" in said


def test_until_its_day_ends_no_reply_gives_a_secret_daily_away():
    store, clock = timed_store(secret="hush", allow=ALL, timeout=0.05)
    deal(store, "daily")
    game = store.games("ada")[0].game
    assert not gives_away(everything_said(store), game)
    assert ask(store, {"do": "share"})["error"]["type"] == "switched-off"
    clock.now += DAY
    assert gives_away(everything_said(store), game)


def test_without_sharing_no_reply_gives_any_deal_away():
    store, _ = timed_store(sharing=False, allow=ALL, timeout=0.05)
    deal(store, "any")
    assert not gives_away(everything_said(store), store.games("ada")[0].game)


def test_the_calendar_marks_each_day_and_its_result_gives_nothing_away():
    store, clock = timed_store()
    deal(store, "daily")
    ask(store, {"do": "hint"})
    win(store)
    clock.now += DAY
    deal(store, "daily", date="2027-01-02")
    deal(store, "daily", date="2027-01-03")
    win(store)
    game = deal(store, "daily")
    win(store, clock=clock, seconds=65)
    calendar = ask(store, {"do": "calendar"})["calendar"]
    assert (calendar["today"], calendar["streak"], len(calendar["days"])) == ("2027-01-16", 2, 31)
    marks = {int(day["date"][-2:]): day["mark"] for day in calendar["days"] if day["mark"]}
    assert marks == {2: "begun", 3: "late", 15: "aided", 16: "won"}
    moves = store.games("ada")[0].game.ply
    result = f"Scorpion, daily deal of 2027-01-16: won unaided in {moves} moves and 1:05"
    assert calendar["days"][15] == {
        "date": "2027-01-16",
        "game": game,
        "mark": "won",
        "result": result,
    }
    for other in ({"date": "2027-02-28"}, {"rules": "wasp"}):
        days = ask(store, {"do": "calendar", **other})["calendar"]["days"]
        assert not any(day["mark"] for day in days)
