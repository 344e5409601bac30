"""The daily deal, its leaderboard, and a public server's secrets."""

import datetime
import json
import os
import subprocess
import sys

import pytest

from scorpion import Game
from scorpion.coach import daily_deal
from scorpion.session import SwitchedOffError
from scorpion.solver import solve
from scorpion.store import StaleError

from ..kit.clock import DAY, TODAY
from ..kit.requests import REQUESTS
from ..kit.store import ask, counts, deal, step, timed_store, whole_contents, win, winning_line

ALL = ["export", "import", "delete"]
#: What release 1.2 dealt for the secret "hush" on the tests' first day.
NUMBER_IN_1_2 = 22553242120882313458
YESTERDAY = TODAY - datetime.timedelta(days=1)


def board(store, date=TODAY):
    return [(each.player, each.seconds, each.unaided) for each in store.leaderboard(date)]


def test_asking_again_resumes_it_and_it_counts_once():
    store, _ = timed_store(daily="public")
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
    assert (reply["place"], reply["total"], reply["leaderboard"][1]["you"]) == (2, 3, True)
    assert reply["leaderboard"][0]["moves"] == store.games("quick")[0].game.ply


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
    found = store.statistics("ada")
    assert (found.won, found.daily_streak, found.best_daily_streak) == (4, 0, 2)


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


def test_a_secret_daily_is_winnable_its_own_and_the_same_once_dealt(address):
    def dealt(path, player="ada", rules="scorpion", **options):
        store, _ = timed_store(path, sharing=False, timeout=0, **options)
        deal(store, "daily", player, rules=rules)
        return store.games(player)[0].game

    game = dealt(address, secret="one")
    assert solve(game.state).verdict == "winnable"
    assert game == dealt(None, secret=b"one") == dealt(address, "bob", secret="two")
    others = [dealt(None, secret="two"), dealt(None, rules="wasp", secret="one"), daily_deal(TODAY)]
    assert game.number not in [other.number for other in others]
    store, _ = timed_store(sharing=False, daily="public")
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
    store, clock = timed_store(allow=ALL, timeout=0.05)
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


def test_a_store_makes_its_own_secret_and_keeps_it(address):
    def number(store, date):
        deal(store, "daily", date=date.isoformat())
        return store.games("ada")[0].game.number

    first, copy = timed_store(address)[0], timed_store()[0]
    first.copy_to(copy)
    ours = number(timed_store(address)[0], TODAY)
    assert ours == number(copy, TODAY)
    assert ours not in (number(timed_store()[0], TODAY), daily_deal(TODAY).number)
    assert ask(first, {"do": "settings"})["daily"] == "secret"


def test_a_hosts_secret_gives_the_deals_of_release_1_2_and_is_not_stored(address):
    store, _ = timed_store(address, secret="hush")
    deal(store, "daily")
    assert store.games("ada")[0].game.number == NUMBER_IN_1_2
    assert "hush" not in whole_contents(address)


@pytest.mark.parametrize(
    "options",
    [{"daily": "public"}, {"timezone": datetime.timezone(datetime.timedelta(hours=14))}],
    ids=["public", "a day ahead"],
)
def test_a_process_with_other_options_follows_the_stored_day(address, options):
    first, clock = timed_store(address, secret="hush")
    deal(first, "daily", "bob")
    second, _ = timed_store(address, clock=clock, allow=ALL, timeout=0.05, **options)
    deal(second, "daily", date=TODAY.isoformat())
    game = second.games("ada")[0].game
    assert game.number == NUMBER_IN_1_2
    assert not gives_away(everything_said(second), game)
    second.handle("ada", {"do": "restart"})
    win(second)
    assert [each.player for each in first.leaderboard()] == ["ada"]


PEEKS = [
    *({"do": name} for name in ("verdict", "solution", "take_back", "review")),
    {"do": "hint", "safe": True},
    {"do": "look", "ply": 0, "then": [{"text": "tail"}]},
]


def test_nothing_peeks_at_a_secret_daily_but_its_winner_may_review_it():
    def allowed():
        replies = [ask(store, request) for request in PEEKS]
        return [request["do"] for request, reply in zip(PEEKS, replies, strict=True) if reply["ok"]]

    def flags():
        state = ask(store, {"do": "state"})["state"]
        return state["peeking"], state["can_review"], state["unaided"]

    store, clock = timed_store(timeout=0.05)
    deal(store, "daily")
    assert (allowed(), flags()) == ([], (False, False, True))
    with store.session("ada") as session:
        for peek in (session.verdict, session.solution, session.take_back, session.review):
            with pytest.raises(SwitchedOffError, match="until its day ends"):
                peek()
    win(store)
    ask(store, {"do": "restart"})
    assert (allowed(), flags()) == (["review"], (False, True, True))
    clock.now += DAY
    assert len(allowed()) == len(PEEKS)


def test_a_hint_in_a_daily_that_was_dealt_in_a_failed_block_still_counts():
    def deal_and_hint_and_fail():
        with store.session("ada") as session:
            session.new_game("daily")
            session.play(session.hint().move)
            raise ZeroDivisionError

    store, clock = timed_store()
    with pytest.raises(ZeroDivisionError):
        deal_and_hint_and_fail()
    clock.now += 50
    assert ask(store, {"do": "new", "deal": "daily"})["state"]["ply"] == 0
    win(store)
    assert board(store) == [("ada", 50, False)]


@pytest.mark.parametrize(
    ("daily", "seconds", "text"), [("secret", 1196, "19:56"), ("public", 104, "1:44")]
)
def test_the_table_the_list_the_result_and_the_board_show_one_time(daily, seconds, text):
    store, clock = timed_store(daily=daily)
    deal(store, "daily")
    clock.now += 92
    deal(store, 5)
    clock.now += 1000
    deal(store, "daily")
    win(store, clock=clock, seconds=104)
    clock.now += 50
    reply = ask(store, {"do": "calendar"})
    assert reply["calendar"]["days"][TODAY.day - 1]["result"].endswith(text)
    listed = next(game for game in store.games("ada") if game.won)
    assert reply["state"]["seconds"] == listed.seconds == store.leaderboard()[0].seconds == seconds


def test_a_secret_daily_is_timed_until_its_day_ends_and_then_like_any_game():
    store, clock = timed_store()
    deal(store, "daily")
    clock.now += DAY
    state = ask(store, {"do": "state"})["state"]
    assert (state["seconds"], state["clock_running"]) == (DAY / 2, False)
    step(store)
    clock.now += 5
    ask(store, {"do": "pause"})
    clock.now += 100
    assert ask(store, {"do": "state"})["state"]["seconds"] == DAY / 2 + 5


@pytest.mark.parametrize("within_a_block", [False, True])
def test_setting_the_clock_back_takes_no_time_off_a_game(within_a_block):
    store, clock = timed_store()
    deal(store, "daily")
    clock.now += 1800
    if not within_a_block:
        assert store.handle("ada", {"do": "state"})["state"]["seconds"] == 1800
        clock.now -= 3600
    with store.session("ada") as session:
        first, second, *rest = winning_line(session.game.state)
        session.play(first)
        clock.now -= 3600 * within_a_block
        session.play(second)
        clock.now += 20
        for move in rest:
            session.play(move)
    assert board(store) == [("ada", 1820, True)]


def test_machines_whose_clocks_differ_a_little_do_not_inflate_a_time():
    store, clock = timed_store()
    deal(store, "daily")
    for _ in range(5):
        for difference in (4, -4):
            clock.now += difference
            step(store)
    win(store)
    assert board(store) == [("ada", 4, True)]


def test_where_python_has_no_time_zones_the_error_names_the_extra():
    script = "import sys; sys.modules['tzdata'] = None; import scorpion.store as s; "
    failed = subprocess.run(
        [sys.executable, "-c", script + "s.Store(timezone='Europe/Berlin')"],
        env=os.environ | {"PYTHONTZPATH": ""},
        capture_output=True,
        text=True,
    )
    assert 'pip install ".[tzdata]"' in failed.stderr.splitlines()[-1]
