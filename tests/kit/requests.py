"""Requests for a session, and the check that it must pass on any request."""

import contextlib
import json

from hypothesis import strategies as st

from scorpion import Deal, Game
from scorpion.session import Session

SIZE = {"width": 390, "height": 700}
#: One for each command. Made in this order on deal 5, they all succeed.
REQUESTS = [
    {"do": "state", "version": 1, "played_seconds": 0},
    {"do": "rules", "language": "de"},
    {"do": "hint", "safe": False},
    {"do": "odds", "ply": 0},
    {
        "do": "pick",
        "held": {"from": {"kind": "column", "index": 6}, "row": 1},
        "at": {"kind": "column", "index": 0},
        "row": 4,
        "one_tap": False,
    },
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
    {"do": "solution"},
    {"do": "finish"},
    {"do": "share"},
    {"do": "look", "ply": 0, "then": [{"text": "5h"}, {"from": {"kind": "tail"}}]},
    {"do": "go_to", "ply": 1},
    {"do": "restart"},
    {"do": "new", "rules": "how-they-run cells=3", "deal": "617", "date": "2027-01-31"},
    {"do": "load", "code": Game(Deal.numbered(5)).to_code(), "ply": 0, "resume": False},
]


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.integers(0, 7)
    | st.sampled_from(["tail", "column", "cell", "any", "daily", "wasp", "2027-02-30", 10**400]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["kind", "index", "width", "height"]), inner)
    ),
    max_leaves=4,
)
NAMES = [
    "from",
    "to",
    "row",
    "ply",
    "deal",
    "rules",
    "date",
    "code",
    "size",
    "version",
    "safe",
    "then",
    "text",
    "held",
    "at",
    "one_tap",
    "language",
    "game",
    "offset",
    "settings",
    "data",
]
COMMANDS = [
    "new",
    "load",
    "move",
    "move",
    "undo",
    "redo",
    "go_to",
    "hint",
    "finish",
    "state",
    "x",
    "look",
    "pick",
    "calendar",
    "resume",
    "games",
    "statistics",
    "leaderboard",
    "settings",
    "export",
    "import",
    "delete",
]
junk_requests = junk | st.builds(
    lambda do, rest: {"do": do, **rest},
    st.sampled_from(COMMANDS) | junk,
    st.dictionaries(st.sampled_from(NAMES), junk, max_size=3),
)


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
