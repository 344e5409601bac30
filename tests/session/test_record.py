"""A session that is put down and picked up, and the marks that it keeps."""

import datetime
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from scorpion import Deal, Game, Move, NotationError
from scorpion.session import Session
from scorpion.solver import solve

from ..kit.clock import Clock
from ..kit.positions import deal, run, table
from ..kit.requests import SIZE, ask, five

TAIL = {"do": "move", "from": {"kind": "tail"}}
WINNING = solve(deal(5)).moves
STORED = json.loads((Path(__file__).parents[1] / "fixtures" / "session-1.json").read_text())


def again(session, **options):
    return Session.from_data(json.loads(json.dumps(session.to_data())), **options)


def won(**options):
    session = five(**options)
    for move in WINNING:
        session.play(move)
    return session


def test_a_session_that_is_restored_for_each_move_keeps_its_time_and_its_version():
    clock = Clock()
    session = five(clock=clock)
    for move in WINNING:
        clock.now += 30
        session = again(session, clock=clock)
        session.play(move)
    assert (session.seconds, session.version) == (30 * (len(WINNING) - 1), 1 + len(WINNING))
    session = again(session)
    assert ask(session, {"do": "undo", "version": 1})["error"]["type"] == "stale"
    assert ask(session, {"do": "undo", "version": session.version})["ok"]


@pytest.mark.parametrize(("gap", "counted"), [(299, 299), (86_400, 300), (-50, 0)])
def test_a_clock_that_was_put_down_runs_on_for_five_minutes_at_most(gap, counted):
    clock = Clock()
    session = five(clock=clock)
    session.handle(TAIL)
    running = session.to_data()
    session.pause()
    paused = session.to_data()
    clock.now += gap
    assert Session.from_data(running, clock=clock).seconds == counted
    assert Session.from_data(paused, clock=clock).seconds == 0


def test_a_live_clock_has_no_such_limit():
    clock = Clock()
    session = five(clock=clock)
    session.handle(TAIL)
    clock.now += 1000
    assert again(session, clock=clock).seconds == session.seconds == 1000


def test_the_default_clock_runs_on_by_wall_time_in_another_process(monkeypatch):
    session, two_minutes_ago = five(), time.time() - 120
    session.handle(TAIL)
    monkeypatch.setattr(time, "time", lambda: two_minutes_ago)
    script = (
        f"from scorpion.session import *; print(Session.from_data({session.to_data()}).seconds)"
    )
    assert 120 <= float(subprocess.check_output([sys.executable, "-c", script])) < 240


def test_the_time_of_a_won_game_is_final_and_later_aid_does_not_count():
    clock = Clock()
    session = won(clock=clock)
    session.undo()
    session.go_to(3)
    session.hint()
    session = again(session, clock=clock)
    session.redo()
    clock.now += 60
    assert (session.seconds, session.unaided, session.undos, session.hints) == (0, True, 1, 1)


@pytest.mark.parametrize(
    "command", ["undo", "restart", "hint", "odds", "verdict", "review", "take_back"]
)
def test_any_aid_leaves_its_mark_for_good(command):
    session = five(timeout=0)
    session.handle(TAIL)
    assert not ask(session, {"do": command})["state"]["unaided"]
    assert not again(session).unaided
    assert not Session(Game.parse(session.tagged_game().to_text())).unaided
    session.new_game(5)
    assert session.unaided


@pytest.mark.parametrize(
    "request_",
    [
        *({"do": command} for command in ("pause", "share", "rules", "finish", "redo", "verdict")),
        {"do": "look", "ply": 0},
        {"do": "go_to", "ply": 1},
    ],
    ids=str,
)
def test_what_is_refused_or_tells_nothing_new_is_no_aid(request_):
    session = five(peeking=False)
    session.handle(TAIL)
    assert ask(session, request_)["state"]["unaided"]


@pytest.mark.parametrize(
    ("state", "is_plain"),
    [
        (table("KH QH", "2H AH", run("H", 11, 3)), True),
        (table("KH QH", f"<AH> {run('H', 11, 2)}"), True),
        (table(f"{run('H', 13, 3)} {run('S', 5)}", run("S", 13, 6), "2H AH"), True),
        (table(f"{run('H', 12)} KH"), False),
        (table(run("H", 13, 3), f"2H {run('S', 5)}", run("S", 13, 7) + " AH", "6S"), True),
        (table(run("H", 13, 4), tail="3H 2H AH"), False),
        (table(f"<AH> <2H> {run('H', 12, 3)}", "KH"), None),
        (deal(1, "wasp").apply(Move.parse("tail")), False),
    ],
)
def test_finish_is_an_aid_unless_the_ending_is_plain(state, is_plain):
    session = Session(Game(state))
    if session.finish():
        assert (session.view.status, session.unaided) == ("won", is_plain)
    else:
        assert (is_plain, session.unaided) == (None, True)


def test_look_shows_an_earlier_position_and_changes_nothing():
    session = five(clock=Clock())
    first = ask(session, {"do": "state", "size": SIZE})["state"]
    session.handle(TAIL)
    before = session.to_data()
    reply = ask(session, {"do": "look", "ply": 0, "size": SIZE})
    assert (reply["seen"]["places"], reply["state"]["ply"]) == (first["places"], 1)
    code = won().game.to_code()
    assert ask(session, {"do": "look", "code": code})["seen"]["status"] == "won"
    assert ask(session, {"do": "look", "code": code, "ply": 7})["seen"]["ply"] == 7
    assert ask(session, {"do": "look", "ply": 2})["error"]["type"] == "history"
    assert session.to_data() == before
    assert ask(session, {"do": "load", "code": code, "ply": 7})["state"]["ply"] == 7
    assert not ask(five(sharing=False), {"do": "look", "code": code})["ok"]


def test_the_state_says_what_is_switched_on_and_what_kind_of_deal_this_is():
    session = Session(peeking=False)
    state = ask(session, {"do": "state"})["state"]
    assert (state["peeking"], state["sharing"], state["kind"]) == (False, True, "winnable")
    for wanted, kind in (("Easy", "easy"), ("any", "any"), (7, "numbered"), ("daily", "daily")):
        session.handle({"do": "new", "deal": wanted, "date": "2027-01-31"})
        state = ask(again(session), {"do": "state"})["state"]
        assert (state["kind"], state["date"]) == (kind, "2027-01-31" if kind == "daily" else None)
    session.new_game("daily", date=datetime.datetime(2027, 1, 31, 9))
    assert again(session).to_data()["date"] == "2027-01-31"


def test_any_game_can_be_had_as_a_save():
    session = five()
    session.handle(TAIL)
    assert Game.parse(ask(session, {"do": "share"})["save"]).moves == (Move.parse("tail"),)


def test_tags_and_undone_moves_are_kept():
    game = Game(Deal.numbered(5))
    game.tags["Note"] = "mine"
    session = Session(game)
    session.handle(TAIL)
    session.undo()
    assert again(session).game == game


def test_format_1_opens_whole():
    session = Session.from_data(STORED, clock=lambda: STORED["running_at"])
    assert session.to_data() == STORED | {"game": STORED["game"].replace("format 1", "format 2")}
    assert (session.seconds, session.game.ply, session.undos, session.hints) == (12.5, 1, 1, 1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": 2}, "format 2 needs a newer version"),
        ({"seconds": float("nan")}, "'seconds' must be a number"),
        ({"undos": -1}, "'undos' must be from 0"),
        ({"kind": "eazy"}, "'kind' must be one of"),
        ({"game": None}, "'game' is missing"),
    ],
)
def test_damaged_data_is_refused_with_its_cause(damage, cause):
    with pytest.raises(NotationError, match=cause):
        Session.from_data(STORED | damage)
