"""Damaged rows, hostile input and killed processes, on either database."""

import contextlib
import copy
import functools
import json
import subprocess
import sys
from pathlib import Path

import pytest

from scorpion import Game, InvalidValueError, Move
from scorpion.store import StoreError
from scorpion.store._store import resources_of

from ..kit.positions import FIXTURES
from ..kit.store import TAIL, ask, counts, deal, line_of, sql, step, timed_store, win

EXPORT = json.loads((FIXTURES / "export-1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("damage", "is_listed"),
    [("save = 'junk'", True), ("rules = 'spider'", False), ("won_at = 1e300", False)],
)
def test_one_damaged_game_gives_an_error_and_its_player_carries_on(address, damage, is_listed):
    store, _ = timed_store(address, allow=["export"])
    good = deal(store, 5)
    win(store)
    bad = deal(store, 6)
    sql(address, f"UPDATE scorpion_games SET {damage} WHERE id = '{bad}'")
    for request in (TAIL, {"do": "state", "version": 3}, {"do": "resume", "game": bad}):
        reply = store.handle("ada", request)
        assert (reply["error"]["type"], reply["state"]["game"]) == ("storage", None)
    with pytest.raises(StoreError, match=f"{bad} .* damaged"), store.session("ada"):
        pass
    listed = [game["id"] for game in store.handle("ada", {"do": "games"})["games"]]
    assert listed == [game.id for game in store.games("ada")] == [bad] * is_listed + [good]
    assert store.handle("ada", {"do": "statistics"})["ok"]
    assert timed_store()[0].import_player("ada", store.handle("ada", {"do": "export"})["data"]) == 1
    deal(store, 7)
    assert store.handle("ada", TAIL)["state"]["ply"] == 1


@pytest.mark.parametrize(
    "value",
    [functools.reduce(lambda inner, _: [inner], range(985), []), "\ud83d", {"\ud83d": 1}],
    ids=["deep", "surrogate", "surrogate key"],
)
def test_settings_that_could_not_be_sent_again_are_refused(value):
    store, _ = timed_store()
    assert (
        ask(store, {"do": "settings", "settings": {"a": value}})["error"]["type"] == "bad-request"
    )
    assert ask(store, {"do": "settings", "settings": {"a": "\0🦂"}})["settings"] == {"a": "\0🦂"}


@pytest.mark.parametrize(
    "field", ["do", "text", "rules", "deal", "game", "date", "group", "\ud83d"]
)
def test_a_refusal_that_quotes_broken_text_can_still_be_sent(field):
    store, _ = timed_store()
    command = {"text": "move", "group": "leaderboard"}.get(field, "new")
    assert not ask(store, {"do": command, field: "\ud83d\0"})["ok"]


def export_with(**changes):
    data = copy.deepcopy(EXPORT)
    data["games"][-1]["session"] |= changes
    return data


@pytest.mark.parametrize(
    "changes",
    [{"seconds": 1e15}, {"win": {"ply": 1, "wall_time": 1.8e12}}, {"dealt_at": -1e15}],
    ids=str,
)
def test_an_import_with_an_impossible_time_is_refused(changes):
    store, _ = timed_store(allow=["import"])
    error = ask(store, {"do": "import", "data": export_with(**changes)})["error"]
    assert (error["type"], "number of seconds" in error["message"]) == ("notation", True)


@pytest.mark.parametrize("date", ["0001-01-01", "9999-12-31"])
def test_an_import_at_every_limit_can_be_played_listed_and_exported_again(date):
    store, clock = timed_store(timezone=None)
    limits = {"seconds": 1e10, "undos": 10**15, "hints": 10**15, "dealt_at": 1e11, "date": date}
    data = export_with(**limits, kind="daily", game=Game(5).to_text())
    data["games"][-1]["order"] = 1e15
    store.import_player("ada", data)
    ask(store, {"do": "hint"})
    win(store, clock=clock, seconds=50)
    deal(store, 6)
    for command in ("games", "statistics"):
        assert ask(store, {"do": command})["ok"]
    for command in ("calendar", "leaderboard"):
        assert ask(store, {"do": command, "date": date})["ok"]
    assert timed_store()[0].import_player("ada", store.export_player("ada")) == 5


@functools.cache
def long_game_text(length):
    """A game of Wasp in which one column slides to and fro."""
    game = Game(5, "wasp")
    game.play("6.1>1")
    game.play("7.1>6")
    slides = [Move.parse("6.1>7"), Move.parse("7.1>6")]
    for ply in range(length - 2):
        game.play(slides[ply % 2])
    return game.to_text()


def test_a_game_holds_ten_thousand_moves_and_a_longer_one_that_is_stored_still_opens():
    store, _ = timed_store(allow=["import"], timeout=0)
    with store.session("ada") as session:
        session.load(Game.parse(long_game_text(9999)))
        session.play("6.1>7" if session.game.state.columns[5] else "7.1>6")
        with pytest.raises(InvalidValueError, match="at most 10,000 moves"):
            session.load(Game.parse(long_game_text(10_001)))
    too_long = export_with(game=long_game_text(10_001))
    code = Game.parse(long_game_text(10_001)).to_code()
    for request in (TAIL, {"do": "load", "code": code}, {"do": "import", "data": too_long}):
        assert "at most 10,000 moves" in store.handle("ada", request)["error"]["message"]
    store.import_player("bob", too_long)
    assert store.handle("bob", {"do": "undo"})["state"]["ply"] == 10_000


def test_no_game_is_replayed_or_searched_inside_a_write_transaction(monkeypatch):
    store, _ = timed_store(allow=["import"])
    database = resources_of(store).database
    transaction, library_calls = database.transaction, set()

    def note_call(frame, event, argument):
        module = frame.f_globals.get("__name__", "")
        if module.startswith(("scorpion._play", "scorpion._text", "scorpion.solver")):
            library_calls.add(module)

    @contextlib.contextmanager
    def watched(*, writes):
        with transaction(writes=writes) as db:
            previous = sys.getprofile()
            sys.setprofile(note_call if writes else previous)
            try:
                yield db
            finally:
                sys.setprofile(previous)

    monkeypatch.setattr(database, "transaction", watched)
    older = deal(store, 6)
    deal(store, 5)
    with store.session("ada") as session:
        for move in line_of(5)[:-1]:
            session.play(move)
    deal(store, "daily")
    deal(store, "daily", game=older)
    step(store)
    assert counts(store)[:2] == (1, 1)
    assert store.handle("ada", {"do": "import", "data": EXPORT})["imported"] == 4
    assert library_calls == set()


def test_processes_that_are_killed_at_random_lose_no_answered_move_and_double_none():
    command = [sys.executable, "-m", "tools.stress.kills", "8"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
