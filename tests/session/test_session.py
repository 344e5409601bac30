import datetime
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorpion import Deal, Game, HistoryError, Move, strategies
from scorpion.coach import daily_deal, difficulty
from scorpion.session import Session, SwitchedOffError
from scorpion.solver import solve

from ..kit.positions import deal, late_states, reshuffled, rngs, run, table
from ..kit.requests import REQUESTS, SIZE, ask, five, junk_requests

TAIL = {"do": "move", "from": {"kind": "tail"}}


def test_the_clock_runs_from_the_first_move_to_the_last_and_is_saved_with_the_counts():
    now = [100.0]
    session = five(clock=lambda: now[0])
    now[0] += 50
    session.play(Move.parse("tail"))
    now[0] += 7
    session.undo()
    session.hint()
    session.pause()
    now[0] += 50
    resumed = Session(Game.parse(session.tagged_game().to_text()), clock=lambda: now[0])
    assert (resumed.seconds, resumed.undos, resumed.hints, session.game.tags) == (7, 1, 1, {})
    for move in solve(resumed.game.state).moves:
        resumed.play(move)
    now[0] += 50
    assert (resumed.seconds, resumed.notice().kind) == (7, "won")


def test_each_kind_of_deal():
    session, day = five(), datetime.date(2027, 1, 1)
    session.new_game("hard")
    assert difficulty(Deal.numbered(session.game.number)) == "hard"
    session.new_game("daily", "wasp", date=day)
    assert session.game == Game(daily_deal(day, "wasp"))
    state = ask(session, {"do": "new", "deal": "#99999999999999999999"})["state"]
    assert (state["number"], state["rules"]["title"]) == ("9" * 20, "Wasp")
    with pytest.raises(HistoryError):
        session.undo()


def test_a_game_is_won_by_sending_back_the_moves_that_the_replies_offer():
    session = five()
    state = ask(session, {"do": "state"})["state"]
    for move in solve(deal(5)).moves:
        offered = state["moves"][session.view.legal_moves().index(move)]
        reply = ask(session, {"do": "move", **offered, "version": state["version"], "size": SIZE})
        state = reply["state"]
        assert session.game.moves[-1] == move
    assert [event["type"] for event in reply["events"]][-2:] == ["run-finished", "game-won"]
    assert sorted(number for run in state["cleared"] for number in run["ids"]) == list(range(52))
    assert {run["king"]["suit"] for run in state["cleared"]} == {
        "clubs",
        "diamonds",
        "hearts",
        "spades",
    }


def test_a_refusal_is_typed_and_carries_its_cards():
    request = {"do": "move", "from": {"kind": "column", "index": 0}, "row": 3}
    error = ask(five(), request | {"to": {"kind": "column", "index": 1}})["error"]
    assert (error["type"], error["reason"], error["cards"][0]["rank"]) == (
        "illegal-move",
        "does-not-build",
        5,
    )
    assert ask(five(), request | {"to": {"kind": "tail"}})["state"]["ply"] == 0
    assert ask(five(), request)["state"]["ply"] == 1


@pytest.mark.parametrize(
    ("misspelt", "kind", "cause"),
    [
        (TAIL | {"vesrion": 0}, "bad-request", "'vesrion' is not a field of move; use version"),
        ({"do": "new", "deal": "esay"}, "deal", "'esay' is not a kind of deal; use winnable, easy"),
    ],
)
def test_a_misspelt_word_is_refused_with_the_right_ones(misspelt, kind, cause):
    reply = ask(five(), misspelt)
    assert (reply["error"]["type"], reply["state"]["ply"]) == (kind, 0)
    assert reply["error"]["message"].startswith(cause)


def test_a_late_request_is_refused():
    session = five()
    version = session.version
    session.handle(TAIL)
    assert ask(session, {"do": "undo", "version": version})["error"]["type"] == "stale"


def test_the_coach_answers_through_it():
    session = five()
    assert (
        ask(session, {"do": "hint"})["hint"]["cards"][0]["name"]
        in ask(session, {"do": "hint"})["hint"]["spoken"]
    )
    assert len(ask(session, {"do": "odds"})["odds"]["moves"]) == 4
    session.handle(TAIL)
    assert ask(session, {"do": "verdict"})["verdict"] == "unwinnable"
    assert ask(session, {"do": "review"})["review"]["moves"][0]["judgement"] == "mistake"
    assert ask(session, {"do": "take_back"})["state"]["ply"] == 0
    shared = ask(session, {"do": "share"})
    assert (
        Game.from_code(shared["game_code"]) == session.game != Game.from_code(shared["deal_code"])
    )


@pytest.mark.parametrize(
    ("state", "kind"),
    [
        (deal(13), "lost"),
        (table(f"KH {run('H', 11)} QH"), "stuck"),
        (table(), "won"),
        (deal(5), None),
    ],
)
def test_the_notice(state, kind):
    assert (ask(Session(Game(state)), {"do": "state"})["state"]["notice"] or {}).get("kind") == kind


def test_the_timeout_bounds_the_search_for_a_dead_end():
    columns = f"<2H> <AH> <3H> {run('H', 13, 4)}", f"<2H> <AH> {run('H', 13, 3)}"
    game = Game(table(*columns, rules="double-scorpion sizes=52,52 face_down=0,0"))
    assert Session(game).notice().kind == "dead-end"
    assert getattr(Session(game, timeout=0).notice(), "kind", None) != "dead-end"


def test_finishing_plays_a_sure_win_and_nothing_else():
    reply = ask(Session(Game(table("KH QH", "2H AH", run("H", 11, 3)))), {"do": "finish"})
    assert (len(reply["played"]), reply["state"]["status"]) == (2, "won")
    assert ask(five(), {"do": "finish"})["played"] == []


PEEKS = [{"do": "review"}, {"do": "verdict"}, {"do": "take_back"}, {"do": "hint", "safe": True}]
SHARES = [
    {"do": "share"},
    {"do": "new", "deal": 7},
    {"do": "new", "deal": "daily"},
    {"do": "load", "code": ""},
]


@pytest.mark.parametrize(("switch", "requests"), [("peeking", PEEKS), ("sharing", SHARES)])
def test_a_host_can_switch_off_peeking_and_sharing(switch, requests):
    session = five(**{switch: False})
    assert {ask(session, request)["error"]["type"] for request in requests} == {"switched-off"}
    with pytest.raises(SwitchedOffError):
        session.review() if switch == "peeking" else session.new_game(7)


@settings(max_examples=15)
@given(late_states, rngs)
def test_with_both_switched_off_no_reply_depends_on_a_hidden_card(state, rng):
    sessions = [
        Session(Game(s), peeking=False, sharing=False, timeout=0)
        for s in (state, reshuffled(state, rng))
    ]
    requests = [{"do": name} for name in ("state", "rules", "hint", "odds", "undo", "restart")]
    for request in [
        *requests,
        *PEEKS,
        *SHARES,
        {
            "do": "move",
            "from": {"kind": "column", "index": 0},
            "row": 0,
            "to": {"kind": "cell", "index": 9},
        },
    ]:
        one, other = (ask(session, request | {"size": SIZE}) for session in sessions)
        assert one == other


def test_a_review_names_no_card_that_is_still_hidden():
    session = five()
    session.play(random.Random(1).choice(session.view.legal_moves()))
    said = json.dumps([ask(session, request) for request in PEEKS[:2]], ensure_ascii=False)
    assert not any(card.symbol in said or card.name in said for card in session.view.unseen)


@settings(max_examples=400)
@given(junk_requests)
def test_any_input_gives_a_reply_and_an_error_leaves_the_game_whole(request):
    session = five(timeout=0)
    session.handle(TAIL)
    version = session.version
    assert ask(session, request)["state"]["version"] >= version


lengths = st.sampled_from([1, 1.5, 390, 10**6])


@settings(max_examples=25)
@given(strategies.games(), st.permutations(REQUESTS), lengths, lengths)
def test_every_command_is_answered_under_any_rules_and_at_any_size(game, requests, width, height):
    session = Session(game, timeout=0.005)
    for request in sorted(requests, key=lambda request: request["do"] in ("new", "load")):
        reply = ask(session, request | {"size": {"width": width, "height": height}})
        refusals = ("history", "illegal-move", "ambiguous-move", "stale")
        assert reply["ok"] or reply["error"]["type"] in refusals


def test_a_saved_game_remembers_that_it_was_dealt_as_winnable():
    session = Session()
    for _ in range(2):
        session = Session(Game.parse(session.tagged_game().to_text()))
        assert (session.odds().given_winnable, session.odds().winnable) == (True, 1)
    assert not Session(five().tagged_game()).odds().given_winnable
