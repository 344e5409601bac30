"""The protocol's types. ``conftest`` checks every reply of every test against their schema."""

import json
import subprocess
import sys
import typing

import jsonschema_rs
import pytest

from scorpion import Game, Hindrance, Reason, Status
from scorpion.bots import Purpose
from scorpion.coach import Judgement
from scorpion.session import NoticeKind, Session, protocol, schema
from scorpion.session._requests import COMMANDS
from scorpion.solver import Verdict
from tools import generate

from ..kit.positions import run, table
from ..kit.protocol import REPLY, validator
from ..kit.requests import REQUESTS, ask, five
from ..kit.store import store_requests, timed_store


def test_the_schema_and_the_declarations_are_not_stale():
    assert generate.SCHEMA.read_text("utf-8") == generate.schema()
    assert generate.DECLARATIONS.read_text("utf-8").startswith(generate.banner())
    jsonschema_rs.meta.validate(schema)


def test_the_schema_has_each_command_and_takes_a_request_for_it():
    store, _ = timed_store()
    store.handle("ada", {"do": "state"})
    requests = [*REQUESTS, *store_requests(store)]
    for request in requests:
        validator("Request").validate(request)
    kinds = [typing.get_type_hints(kind)["do"] for kind in typing.get_args(protocol.Request)]
    commands = {name for kind in kinds for name in typing.get_args(kind)}
    assert commands == {request["do"] for request in requests} >= {*COMMANDS}


@pytest.mark.parametrize(
    "request_",
    [{"do": "jump"}, {"do": "go_to"}, {"do": "move", "too": None}, {"do": "new", "deal": []}],
)
def test_the_schema_refuses_what_a_session_does(request_):
    assert not validator("Request").is_valid(request_)
    assert not five().handle(request_)["ok"]


def test_a_reply_with_a_key_too_many_or_too_few_is_caught():
    reply = five().handle({"do": "state"})
    assert not REPLY.is_valid(reply | {"state": reply["state"] | {"more": 1}})
    del reply["state"]["places"][0]["cards"][0]["id"]
    assert not REPLY.is_valid(reply)


@pytest.mark.parametrize(
    ("record", "key", "choices"),
    [
        ("Failure", "reason", [*Reason]),
        ("Failure", "hindrance", [*Hindrance]),
        ("State", "status", [*Status]),
        ("Notice", "kind", [*NoticeKind]),
        ("MoveReview", "judgement", [*Judgement]),
        ("Review", "start", [*Verdict]),
        ("Hint", "reason", [purpose.name.lower().replace("_", "-") for purpose in Purpose]),
    ],
)
def test_each_choice_is_that_of_its_enum(record, key, choices):
    field = schema["$defs"][record]["properties"][key]
    assert field.get("anyOf", [field])[0]["enum"] == choices


def test_the_types_need_no_other_package():
    script = "import sys; sys.modules['typing_extensions'] = None; import scorpion.session.protocol"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_move_may_be_text():
    session = five()
    refused = ask(session, {"do": "move", "text": "9d"})["error"]
    assert (refused["type"], refused["hindrance"]) == ("illegal-move", "covered")
    assert [card["key"] for card in refused["cards"]] == ["9D", "TD", "7D"]
    assert ask(session, {"do": "move", "text": "hello"})["error"]["type"] == "notation"
    both = {"do": "move", "text": "5h", "from": {"kind": "tail"}}
    assert "not both" in ask(session, both)["error"]["message"]
    assert ask(session, {"do": "move", "text": "five of hearts"})["state"]["ply"] == 1


def test_an_ambiguous_move_gets_choices_that_can_be_sent_back():
    session = Session(Game(table("AH KH", "", "", run("H", 12, 5), tail=run("H", 4, 2))))
    error = ask(session, {"do": "move", "text": "KH"})["error"]
    assert error["type"] == "ambiguous-move"
    assert error["choices"][0]["message"] == "K♥ to column 2"
    assert ask(session, {"do": "move", **error["choices"][0]["move"]})["ok"]


def test_the_manuals_reply_is_a_real_one():
    ending = table(run("H", 13, 4), "2H AH 3H", rules="scorpion sizes=26,26 face_down=0,0")
    shown = json.loads((generate.ROOT / "docs" / "examples" / "reply.json").read_text("utf-8"))
    assert Session(Game(ending)).handle({"do": "move", "text": "3h"}) == shown


def test_a_request_is_refused_for_a_field_exactly_when_the_schema_refuses_it():
    store, _ = timed_store(timeout=0)
    store.handle("ada", {"do": "state"})
    requests = [*REQUESTS, *store_requests(store)]
    values = {name: value for request in requests for name, value in request.items()}
    for request in requests:
        for name in values.keys() - request.keys():
            # The version is stale, so that no command runs.
            longer = request | {name: values[name], "version": 0}
            error = store.handle("ada", longer)["error"]
            assert (error["type"] == "stale") == validator("Request").is_valid(longer), longer


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({"do": "move", "from": {"kind": "tail"}, "at": {"kind": "tail"}}, "at"),
        ({"do": "new", "code": Game(5).to_code()}, "code"),
        ({"do": "look", "then": [{"text": "5h", "at": None}]}, "at"),
        ({"do": "pick", "held": {"from": {"kind": "tail"}, "to": None}}, "to"),
        ({"do": "state", "game": "0123456789abcdef"}, "game"),
    ],
)
def test_a_field_that_the_command_does_not_take_is_named(request_, field):
    assert ask(five(), request_)["error"]["message"].startswith(f"'{field}' is ")
