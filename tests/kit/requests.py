"""Requests for a session, and the check that it must pass on any request."""

import contextlib
import json

from scorpion import Deal, Game
from scorpion.session import Session

SIZE = {"width": 390, "height": 700}
#: One for each command. Made in this order on deal 5, they all succeed.
REQUESTS = [
    {"do": "state", "version": 1},
    {"do": "rules"},
    {"do": "hint", "safe": False},
    {"do": "odds"},
    {
        "do": "move",
        "from": {"kind": "column", "index": 0},
        "row": 3,
        "to": {"kind": "column", "index": 2},
    },
    {"do": "undo"},
    {"do": "redo"},
    {"do": "pause"},
    {"do": "verdict"},
    {"do": "review"},
    {"do": "take_back"},
    {"do": "finish"},
    {"do": "share"},
    {"do": "look", "ply": 0},
    {"do": "go_to", "ply": 1},
    {"do": "restart"},
    {"do": "new", "rules": "how-they-run cells=3", "deal": "617", "date": "2027-01-31"},
    {"do": "load", "code": Game(Deal.numbered(5)).to_code(), "ply": 0},
]


def five(**options):
    return Session(Game(Deal.numbered(5)), **options)


def ask(session, request):
    """The reply, which must reach JavaScript whole. An error must leave the game as it was."""

    def safe_integer(text):
        assert abs(int(text)) < 2**53
        return int(text)

    before = session.game.to_text(), session.version
    reply = session.handle(request)
    assert json.loads(json.dumps(reply, allow_nan=False), parse_int=safe_integer) == reply
    if not reply["ok"]:
        assert (session.game.to_text(), session.version) == before
        assert reply["error"].keys() >= {"type", "message", "spoken"}
    return reply


def ask_each_line(text):
    """The replies to those lines of the text that are JSON."""
    requests, session = [], five(timeout=0)
    for line in text.splitlines():
        with contextlib.suppress(ValueError, RecursionError):
            requests.append(json.loads(line))
    return [ask(session, request) for request in requests]
