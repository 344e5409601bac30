"""Games, the current one, settings, and the races between changes."""

import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings

from scorpion import Deal, Game, HistoryError, InvalidValueError, Move, NotationError, RulesError
from scorpion.bots import hint
from scorpion.store import StaleError, Store, StoreError

from ..kit.requests import REQUESTS, junk_requests
from ..kit.store import TAIL, ask, deal, line_of, sql, step, timed_store, whole_contents, win


@pytest.fixture(params=["memory", "lasting"])
def store(request, address):
    return timed_store(address if request.param == "lasting" else None)[0]


def test_a_newcomer_is_dealt_one_game_and_no_spare(store):
    state = ask(store, {"do": "state"})["state"]
    assert (state["kind"], [game.id for game in store.games("ada")]) == (
        "winnable",
        [state["game"]],
    )
    deal(store, 5, "bob")
    assert [game.game.number for game in store.games("bob")] == [5]
    assert store.games("nobody") == []


def test_every_request_of_a_session_is_answered(store):
    deal(store, 5)
    for request in REQUESTS[1:]:
        assert ask(store, request)["ok"], request


def test_no_new_game_destroys_an_old_one_and_the_last_one_touched_is_current(store):
    first = deal(store, 5)
    ask(store, TAIL)
    second = deal(store, 6)
    assert [(game.id, game.moves) for game in store.games("ada")] == [(second, 0), (first, 1)]

    def current():
        return ask(store, {"do": "state"})["state"]["game"]

    for request in ({"do": "state"}, {"do": "hint"}, {"do": "look", "ply": 0}):
        assert ask(store, request | {"game": first})["state"]["ply"] == 1
    assert current() == second
    ask(store, {"do": "resume", "game": first})
    assert current() == first
    ask(store, TAIL | {"game": second})
    assert current() == second


@pytest.mark.parametrize("command", ["resume", "state", "share", "undo"])
def test_nobody_reaches_the_game_of_another(store, command):
    hers, his = deal(store, 5), deal(store, 6, "bob")
    reply = ask(store, {"do": command, "game": hers}, "bob")
    assert (reply["error"]["type"], reply["state"]["game"]) == ("no-such-game", his)
    with pytest.raises(HistoryError), store.session("bob", game=hers):
        pass


def test_games_are_listed_a_hundred_at_a_time():
    store, _ = timed_store()
    ids = [deal(store, number) for number in range(1, 103)]
    listed = [ask(store, {"do": "games", "offset": offset}) for offset in (0, 100)]
    assert [game["id"] for reply in listed for game in reply["games"]] == ids[::-1]
    assert (listed[0]["total"], len(listed[0]["games"])) == (102, 100)


def test_the_clock_runs_between_requests_and_stops_when_the_game_is_left():
    store, clock = timed_store()
    first = deal(store, 5)
    step(store)
    clock.now += 30
    step(store)
    clock.now += 30
    deal(store, 6)
    clock.now += 100
    assert ask(store, {"do": "resume", "game": first})["state"]["seconds"] == 60


def test_settings_are_merged_and_small(store):
    ask(store, {"do": "settings", "settings": {"a": 1, "b": [2]}})
    assert ask(store, {"do": "settings", "settings": {"a": None, "c": 3}})["settings"] == {
        "b": [2],
        "c": 3,
    }
    for junk in ({"big": "x" * 4000}, {"nan": float("nan")}, {"set": {1}}, []):
        assert ask(store, {"do": "settings", "settings": junk})["error"]["type"] == "bad-request"
    assert ask(store, {"do": "settings"})["settings"] == {"b": [2], "c": 3}
    assert ask(store, {"do": "settings"}, "bob")["settings"] == {}


def test_an_id_is_any_text_of_up_to_200_characters(store):
    names = [
        "",
        "ada",
        "Ada",
        "ada ",
        "a\0b",
        "a\0c",
        "\ud800",
        "'; DROP TABLE rows; --",
        "🦂" * 200,
    ]
    ids = [deal(store, 5, name) for name in names]
    assert [[game.id for game in store.games(name)] for name in names] == [[id_] for id_ in ids]
    with pytest.raises(InvalidValueError, match="200 characters"):
        store.handle("x" * 201, {"do": "state"})
    for wrong in (7.0, True, None):
        with pytest.raises(TypeError, match="as a str or an int"):
            store.games(wrong)


def test_a_number_and_its_text_are_one_player(store):
    game = deal(store, 5, 42)
    assert [kept.id for kept in store.games("42")] == [game]
    with pytest.raises(InvalidValueError, match="200 characters"):
        store.games(10**5000)


def test_games_are_listed_with_their_times_and_numbers_and_can_be_paged():
    store, clock = timed_store()
    ids = [deal(store, number) for number in (7, 6, 5)]
    win(store, clock=clock, seconds=65)
    assert [game.id for game in store.games("ada", limit=1, offset=1)] == [ids[1]]
    (won,) = store.games("ada", limit=1)
    assert (str(won.dealt_at), (won.won_at - won.dealt_at).seconds) == (
        "2027-01-15 12:00:00+00:00",
        65,
    )
    listed = ask(store, {"do": "games"})["games"]
    assert [(game["number"], game["won_at"]) for game in listed[:2]] == [
        ("5", "2027-01-15T12:01:05+00:00"),
        ("6", None),
    ]


@pytest.mark.parametrize("command", ["games", "statistics", "leaderboard", "calendar", "delete"])
def test_looking_stores_nothing_for_a_player_who_has_no_game(address, command):
    store, _ = timed_store(address, allow=["delete"])
    before = whole_contents(address)
    reply = store.handle("ada", {"do": command})
    assert (reply["ok"], reply["state"]["game"]) == (True, None)
    assert whole_contents(address) == before


def test_the_delete_request_deals_no_new_game():
    store, _ = timed_store(allow=["delete"])
    deal(store, 5)
    assert store.handle("ada", {"do": "delete"})["state"]["game"] is None
    assert store.games("ada") == []


def test_a_host_can_count_games_with_its_own_sql(address):
    store, clock = timed_store(address)
    store.update_player(42, name="Ada")
    deal(store, 5, 42)
    win(store, 42, clock=clock, seconds=9)
    deal(store, 6, 42)
    assert sql(
        address,
        "SELECT p.id, p.name, p.listed, g.rules, g.kind, g.date, g.won_at - g.dealt_at, g.seconds, "
        "g.has_move, g.unaided, g.practice FROM scorpion_games g JOIN scorpion_players p "
        "ON p.number = g.player WHERE g.moves > 0",
    ) == [("42", "Ada", 1, "scorpion", "numbered", None, 9, 9, 1, 1, 0)]


def test_a_store_closes_at_the_end_of_a_with_block(address):
    with timed_store(address)[0] as store:
        deal(store, 5)
    with pytest.raises(StoreError, match="closed"):
        store.games("ada")
    assert len(timed_store(address)[0].games("ada")) == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_store_works_on_both_sides_of_a_fork(address):
    store, _ = timed_store(address)
    deal(store, 5)
    child = multiprocessing.get_context("fork").Process(target=step, args=[store])
    child.start()
    child.join(60)
    step(store)
    assert (child.exitcode, store.games("ada")[0].moves) == (0, 2)


def test_a_host_can_restrict_the_rules():
    store, _ = timed_store(rules=["wasp", "two-suits"])
    reply = ask(store, {"do": "rules"})
    assert [rules["name"] for rules in reply["presets"]] == ["wasp", "two-suits"]
    assert reply["state"]["rules"]["name"] == "wasp"
    code = Game(Deal.numbered(5)).to_code()
    for request in (
        {"do": "new", "rules": "scorpion"},
        {"do": "new", "rules": "scorpion", "deal": "daily"},
        {"do": "load", "code": code},
        {"do": "look", "code": code},
    ):
        assert ask(store, request)["error"]["type"] == "rules"
    with store.session("ada") as session, pytest.raises(RulesError):
        session.load(Game(Deal.numbered(5)))


@pytest.mark.parametrize(
    "option",
    [
        {"secret": ""},
        {"timezone": "Mars/Olympus"},
        {"rules": []},
        {"allow": ["all"]},
        {"timeout": -1},
        {"daily": "private"},
        {"daily": "public", "secret": "hush"},
    ],
    ids=str,
)
def test_a_bad_option_is_refused_before_any_file_is_made(option, tmp_path):
    with pytest.raises(InvalidValueError):
        Store(tmp_path / "games", **option)
    assert list(tmp_path.iterdir()) == []


@settings(max_examples=300)
@given(junk_requests)
def test_any_input_gives_a_reply_and_a_refusal_changes_nothing(request):
    store, _ = timed_store(timeout=0, allow=["export", "import", "delete"])
    deal(store, 5)
    store.handle("ada", TAIL)
    assert ask(store, request)["state"]["game"]


def test_a_version_never_repeats_among_a_players_games(store):
    versions = []
    first = deal(store, 5)
    for request in (TAIL, {"do": "new", "deal": 6}, TAIL, {"do": "undo", "game": first}):
        versions.append(ask(store, request)["state"]["version"])
    store.delete_player("ada")
    versions.append(ask(store, {"do": "state"})["state"]["version"])
    assert versions == sorted(set(versions))
    for command in ("hint", "odds", "pause"):
        assert ask(store, {"do": command})["state"]["version"] == versions[-1]


def test_two_games_that_are_played_at_once_get_different_versions(store):
    first, second = deal(store, 5), deal(store, 6)
    with store.session("ada", game=first) as one, store.session("ada", game=second) as other:
        one.play(Move.parse("tail"))
        other.play(Move.parse("tail"))
    assert one.version != other.version
    assert ask(store, {"do": "undo", "game": first, "version": one.version})["ok"]


@pytest.mark.parametrize("change", [TAIL, {"do": "new", "deal": 6}], ids=["move", "new"])
def test_of_many_changes_on_one_version_one_wins_and_the_rest_get_the_fresh_state(store, change):
    deal(store, 5)
    request = change | {"version": store.handle("ada", {"do": "state"})["state"]["version"]}
    together = threading.Barrier(6)

    def send(_):
        together.wait()
        return store.handle("ada", request)

    with ThreadPoolExecutor(6) as pool:
        winner, *losers = sorted(pool.map(send, range(6)), key=lambda reply: not reply["ok"])
    assert [reply["error"]["type"] for reply in losers] == ["stale"] * 5
    assert [reply["state"] for reply in losers] == [winner["state"]] * 5


def test_a_block_that_loses_or_raises_keeps_no_move_but_its_aid_counts(store):
    def play_and_then(interference):
        with store.session("ada") as session:
            session.hint()
            session.play(line_of(5)[0])
            session.new_game(6)
            interference()

    deal(store, 5)
    with pytest.raises(ZeroDivisionError):
        play_and_then(lambda: 1 / 0)
    with pytest.raises(StaleError):
        play_and_then(lambda: store.handle("ada", TAIL))
    (game,) = store.games("ada")
    assert (game.game.moves, game.unaided) == ((Move.parse("tail"),), False)
    assert ask(store, {"do": "state"})["state"]["hints"] == 2


def test_a_search_holds_no_lock_and_its_marks_outlive_a_move_made_meanwhile(store, monkeypatch):
    def hint_while_another_thread_moves(view, timeout):
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(store.handle, "ada", TAIL).result(20)["ok"]
        return hint(view)

    deal(store, 5)
    monkeypatch.setattr("scorpion.session._session.hint", hint_while_another_thread_moves)
    assert store.handle("ada", {"do": "hint"})["hint"]["move"]
    state = ask(store, {"do": "state"})["state"]
    assert (state["ply"], state["hints"], state["unaided"]) == (1, 1, False)


def test_a_move_keeps_the_marks_that_were_left_while_it_was_made(store):
    deal(store, 5)
    with store.session("ada") as session:
        session.hint()
        store.handle("ada", {"do": "hint"})
        session.play(Move.parse("tail"))
    assert (session.hints, ask(store, {"do": "state"})["state"]["hints"]) == (2, 2)


def test_a_pause_is_not_lost_beside_a_hint(store):
    deal(store, 5)
    step(store)
    with store.session("ada") as session:
        session.pause()
        store.handle("ada", {"do": "hint"})
    state = ask(store, {"do": "state"})["state"]
    assert (state["clock_running"], state["hints"]) == (False, 1)


AIDS = {
    "hint": lambda session: session.hint(),
    "odds": lambda session: session.odds(),
    "peek": lambda session: session.verdict(),
    "undo": lambda session: session.undo(),
}


@pytest.mark.parametrize("aid", AIDS)
def test_aid_is_remembered_even_if_the_block_then_raises(aid):
    def get_aid_and_fail():
        with store.session("ada") as session:
            AIDS[aid](session)
            session.play("nonsense")

    store, _ = timed_store(timeout=0)
    deal(store, 5)
    step(store)
    with pytest.raises(NotationError):
        get_aid_and_fail()
    assert [(game.moves, game.unaided) for game in store.games("ada")] == [(1, False)]


@pytest.mark.parametrize(
    ("request_", "stays_unaided"),
    [
        ({"do": "undo"}, True),
        ({"do": "odds", "ply": 9}, True),
        ({"do": "hint", "version": 99}, True),
        ({"do": "look", "then": [{"text": "2s"}]}, True),
        ({"do": "look", "then": [{"text": "5h"}, {"text": "3c"}]}, False),
    ],
    ids=str,
)
def test_a_refused_request_marks_the_game_only_if_it_revealed_something(request_, stays_unaided):
    store, _ = timed_store()
    deal(store, 5)
    assert not store.handle("ada", request_)["ok"]
    assert store.games("ada")[0].unaided == stays_unaided


def test_deals_without_a_move_can_be_left_out_of_the_list(store):
    played = deal(store, 5)
    step(store)
    deal(store, 6)
    reply = ask(store, {"do": "games", "with_moves": True})
    assert ([game["id"] for game in reply["games"]], reply["total"]) == ([played], 1)


def test_a_link_to_the_players_own_game_can_go_back_to_that_game(store):
    def opened(game, **fields):
        request = {"do": "load", "code": game.to_code(), "resume": True, **fields}
        state = ask(store, request)["state"]
        return state["game"] == own, state["ply"], state["practice"], state["unaided"]

    own = deal(store, 5)
    for _ in range(3):
        step(store)
    replay, other_moves = store.games("ada")[0].game, Game(5)
    other_moves.play("tail")
    deal(store, 6)
    assert opened(Game(5)) == opened(replay, ply=3) == (True, 3, False, True)
    assert opened(other_moves) == (False, 1, True, True)
    assert opened(replay, ply=1) == (False, 1, True, False)
    assert opened(Game(5), resume=False) == (False, 0, True, True)
    pasted = {"do": "new", "deal": f"https://example.org/#deal={Game(5).to_code()}", "resume": True}
    assert ask(store, pasted)["state"]["game"] == own


def test_the_state_says_why_a_game_is_aided_or_is_practice(store):
    def marks(request):
        return {mark["kind"]: mark["message"] for mark in ask(store, request)["state"]["marks"]}

    assert marks({"do": "new", "deal": 5}) == marks(TAIL) == {}
    assert "took a move back" in marks({"do": "undo"})["aided"]
    assert "played this deal before" in marks({"do": "new", "deal": 5})["practice"]
    assert "took a hint" in marks({"do": "hint"})["aided"]
