"""Particular cases of a store's promises, which a random run seldom or never reaches."""

import datetime
import random
import time
from unittest import mock

import pytest

from scorpion import SCORPION, Deal, Game, InvalidValueError
from scorpion.session import Session, SwitchedOffError
from scorpion.store import Store, _queries
from scorpion.store._resources import ReplayCache

from ..kit.clock import DAY, TODAY
from ..kit.games import played
from ..kit.positions import reshuffled
from ..kit.store import TAIL, ask, counts, deal, line_of, sql, step, timed_store, win


def test_two_tables_each_keep_the_time_of_their_own_game():
    store, clock = timed_store()
    games = [deal(store, number, played_seconds=0) for number in (5, 6)]
    for game in games:
        store.handle("ada", TAIL | {"game": game, "played_seconds": 0})
    clock.now += 20
    for game in games:
        store.handle("ada", {"do": "undo", "game": game, "played_seconds": 20})
    assert [kept.seconds for kept in store.games("ada")] == [20, 20]


def test_a_store_loads_a_copy_and_refuses_a_direct_change():
    store, shared = timed_store()[0], Game(5)
    with store.session("ada") as session:
        session.load(shared)
        session.play("tail")
    assert shared == Game(5)
    with pytest.raises(InvalidValueError, match="directly"), store.session("ada") as session:
        session.game.undo()
    assert store.games("ada")[0].moves == 1


def stored_as_2_0_did(address, game):
    """A won game whose save is then replaced, as going back in it used to do."""
    store, _ = timed_store(address)
    won = deal(store, 5)
    win(store)
    sql(address, f"UPDATE scorpion_games SET save = '{game.to_text()}'")
    return store, won


def test_a_win_that_was_stored_rewound_is_replayed_whole_and_never_overwritten(address):
    rewound = played(5)
    rewound.restart()
    store, won = stored_as_2_0_did(address, rewound)
    assert ask(store, {"do": "look"})["seen"]["status"] == "won"
    state = ask(store, TAIL)["state"]
    assert (state["game"] != won, state["practice"], state["ply"]) == (True, True, 1)
    assert store.games("ada")[1].game == rewound


def test_a_win_that_was_stored_overwritten_still_opens_and_counts(address):
    store, won = stored_as_2_0_did(address, played(5, 1))
    assert ask(store, {"do": "look"})["seen"]["ply"] == 1
    assert ask(store, TAIL)["state"]["game"] != won
    assert counts(store) == (1, 1, 1, 1)
    assert timed_store()[0].import_player("ada", store.export_player("ada")) == 2


def test_a_step_that_fails_or_goes_nowhere_makes_no_copy_of_a_won_game():
    store, _ = timed_store()
    deal(store, 5)
    win(store)
    for request in ({"do": "redo"}, TAIL, {"do": "go_to", "ply": len(line_of(5))}):
        ask(store, request)
    assert len(store.games("ada")) == 1


def test_a_won_secret_daily_cannot_be_played_again_until_its_day_ends():
    store, clock = timed_store()
    daily = deal(store, "daily")
    win(store)
    with store.session("ada") as session, pytest.raises(SwitchedOffError, match="day ends"):
        session.undo()
    clock.now += DAY
    state = ask(store, {"do": "undo"})["state"]
    assert (state["game"] != daily, state["practice"], state["date"]) == (True, True, None)


def test_resuming_a_loss_does_not_join_the_wins_around_it():
    store, _ = timed_store()
    deal(store, 5)
    win(store)
    lost = deal(store, 6)
    ask(store, TAIL)
    deal(store, 7)
    ask(store, {"do": "resume", "game": lost})
    assert counts(store) == (1, 1, 1, 1)
    deal(store, 33)
    win(store)
    ask(store, {"do": "resume", "game": lost})
    assert counts(store) == (3, 2, 1, 1)


def test_a_secret_dailys_number_is_confirmed_neither_by_dealing_nor_by_importing_it():
    store, _ = timed_store(allow=["export", "import"])
    deal(store, "daily", "bob")
    right = store.games("bob")[0].game.number
    for player, number in (("right", right), ("wrong", right + 1)):
        data = store.export_player("bob")
        data["games"][0]["session"]["game"] = Game(number).to_text()
        assert store.handle(player, {"do": "import", "data": data})["ok"]
        deal(store, number, player)
        ask(store, TAIL, player)
        state = store.handle(player, {"do": "new", "deal": "daily"})["state"]
        numbers = [game["number"] for game in store.handle(player, {"do": "games"})["games"]]
        assert (state["practice"], numbers) == (False, [None, str(number), str(number)])


def test_overlapping_requests_count_no_wait_twice(monkeypatch):
    store, clock = timed_store()

    def let_another_request_save_first(resources):
        monkeypatch.undo()
        clock.now += 10
        store.handle("ada", {"do": "state"})
        return resources.writing()

    deal(store, "daily")
    clock.now += 2
    monkeypatch.setattr(type(store._resources), "writing", let_another_request_save_first)
    store.handle("ada", {"do": "state"})
    win(store, clock=clock, seconds=5)
    assert store.leaderboard()[0].seconds == 17


def test_an_ending_is_plain_or_not_whichever_way_the_hidden_cards_lie():
    state, marks = played(57, 38).state, set()
    for seed in range(8):
        session = Session(Game(reshuffled(state, random.Random(seed))))
        error = session.handle({"do": "finish", "stay_unaided": True}).get("error", {})
        assert session.finish()
        marks.add((error.get("type"), session.unaided))
    assert marks == {("would-aid", False)}


@pytest.mark.parametrize(
    "request_",
    [
        *({"do": name} for name in ("undo", "restart", "hint", "odds", "verdict", "review")),
        *({"do": name} for name in ("take_back", "solution")),
        {"do": "go_to", "ply": 0},
        {"do": "look", "then": [{"text": "tail"}]},
    ],
    ids=str,
)
def test_a_session_refuses_each_aid_to_a_player_who_stays_unaided(request_):
    session, asking = Session(played(5, 1), timeout=0, clock=int), request_ | {"stay_unaided": True}
    before = session.to_data()
    assert session.handle(asking)["error"]["type"] == "would-aid"
    assert session.to_data() == before
    session.hint()
    assert session.handle(asking)["ok"]


def test_statistics_take_the_same_queries_however_many_rules_a_player_has_used():
    store, _ = timed_store()
    for hidden in range(6):
        deal(store, 5, rules=str(SCORPION.replace(face_down=[hidden] * 7)))
    with mock.patch.object(_queries, "results", wraps=_queries.results) as results:
        assert len(store.handle("ada", {"do": "statistics"})["statistics"]) == 6
    assert results.call_count == 1


def test_the_cache_of_replays_holds_many_short_games_but_few_long_ones():
    cache, game = ReplayCache(), Game(5)
    for length, most in ((70_000, 2), (300, 70)):
        saves = [f"{number:{length}}" for number in range(70)]
        for save in saves:
            cache.put(save, game)
        with mock.patch.object(Game, "parse", return_value=None):
            assert sum(cache.take(save) is game for save in saves) == most


def test_a_request_that_runs_again_gets_only_the_time_that_is_left(monkeypatch):
    store, now, timeouts = timed_store(timeout=10)[0], [0.0], []

    def slow_search_that_loses_a_race(rules, timeout):
        timeouts.append(timeout)
        now[0] += timeout * 0.75
        if len(timeouts) < 3:
            step(store)
        return Deal.numbered(6)

    deal(store, 5)
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr("scorpion.session._dealer.winnable_deal", slow_search_that_loses_a_race)
    deal(store, "winnable")
    assert timeouts == [10, 2.5, 0.625]


def test_today_is_in_the_stores_time_zone():
    store, _ = timed_store(timezone=datetime.timezone(datetime.timedelta(hours=13)))
    assert store.today == TODAY + datetime.timedelta(days=1)


def test_an_export_names_the_damaged_games_that_it_leaves_out(address):
    store, _ = timed_store(address)
    damaged = deal(store, 5)
    assert "damaged" not in store.export_player("ada")
    sql(address, "UPDATE scorpion_games SET save = 'junk'")
    data = store.export_player("ada")
    assert (data["games"], data["damaged"]) == ([], [damaged])
    assert Store().import_player("ada", data) == 0


def test_a_table_that_opens_with_a_new_deal_does_not_stop_another_tables_clock():
    store, clock = timed_store()
    first = deal(store, 5)
    store.handle("ada", TAIL | {"played_seconds": 0})
    deal(store, 6, played_seconds=0)
    clock.now += 60
    reply = store.handle("ada", {"do": "state", "game": first, "played_seconds": 60})
    assert reply["state"]["seconds"] == 60


def test_a_move_for_an_unsaved_deal_is_not_made_in_another():
    store, _ = timed_store()
    version = store.handle("ada", {"do": "games"})["state"]["version"]
    assert store.handle("ada", TAIL | {"version": version})["error"]["type"] == "stale"


def test_an_export_has_a_secret_dailys_whole_time_and_settings_are_counted_in_characters():
    store, clock = timed_store()
    deal(store, "daily")
    assert store.handle("ada", {"do": "settings", "settings": {"note": "é" * 3000}})["ok"]
    clock.now += DAY
    store.import_player("bob", store.export_player("ada"))
    assert store.games("bob")[0].seconds == store.games("ada")[0].seconds == DAY / 2
