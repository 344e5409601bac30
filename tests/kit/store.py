"""Playing through a store."""

import contextlib
import datetime
import functools
import json
import sqlite3

from scorpion import Deal, GameState
from scorpion.solver import solve
from scorpion.store import Store

from . import postgres
from .clock import TODAY, Clock

TAIL = {"do": "move", "from": {"kind": "tail"}}
#: Deals of Scorpion that can be won.
WINNABLE = (5, 33)


def timed_store(path=None, **options):
    clock = options.pop("clock", None) or Clock()
    if path is None and postgres.IS_WANTED:
        path = postgres.shared_server().new_url()
    return Store(path, clock=clock, **{"timezone": datetime.timezone.utc, **options}), clock


def new_address(folder):
    return postgres.shared_server().new_url() if postgres.IS_WANTED else folder / "games"


def sql(address, statement):
    """Run SQL as a host would, on a connection of its own, and return any rows."""
    if str(address).startswith("postgresql://"):
        import psycopg

        connection = psycopg.connect(address)
    else:
        connection = sqlite3.connect(address)
    with contextlib.closing(connection):
        cursor = connection.execute(statement)
        rows = cursor.fetchall() if cursor.description else []
        connection.commit()
    return rows


def whole_contents(address):
    """Every row of every table, as one text."""
    tables = "meta players games daily_deals deleted_tries group_members old_totals".split()
    return repr([sql(address, f"SELECT * FROM scorpion_{table} ORDER BY 1, 2") for table in tables])


@functools.cache
def winning_line(state):
    return solve(state).moves


def line_of(number, rules="scorpion"):
    return winning_line(GameState.from_deal(Deal.numbered(number, rules)))


def ask(store, request, player="ada"):
    """The reply, which must be JSON. If it is a refusal, nothing may have changed."""
    before = store.export_player(player)
    reply = store.handle(player, request)
    assert json.loads(json.dumps(reply, allow_nan=False, ensure_ascii=False).encode()) == reply
    assert reply["ok"] or not before["games"] or store.export_player(player) == before
    return reply


def deal(store, which, player="ada", **fields):
    """Gives the game's id."""
    reply = store.handle(player, {"do": "new", "deal": which, **fields})
    assert reply["ok"], reply["error"]
    return reply["state"]["game"]


def win(store, player="ada", *, clock=None, seconds=0, game=None):
    """Play the solver's line, which takes so many seconds from its first move to its last."""
    with store.session(player, game=game) as session:
        first, *rest = winning_line(session.game.state)
        session.play(first)
        if clock:
            clock.now += seconds
        for move in rest:
            session.play(move)


def step(store, player="ada"):
    """Make one move that keeps the win."""
    with store.session(player) as session:
        session.play(winning_line(session.game.state)[0])


def store_requests(store):
    """One for each command that a store adds to a session's."""
    return [
        {"do": "resume", "game": store.games("ada")[0].id},
        {"do": "games", "offset": 0, "with_moves": False},
        {"do": "statistics", "rules": "scorpion"},
        {"do": "leaderboard", "rules": "scorpion", "date": TODAY.isoformat(), "offset": 0},
        {"do": "leaderboard", "since": TODAY.isoformat(), "group": None},
        {"do": "calendar", "rules": "scorpion", "date": TODAY.isoformat()},
        {"do": "settings", "settings": {}},
        {"do": "export"},
        {"do": "import", "data": store.export_player("ada")},
        {"do": "delete"},
    ]


def counts(store, player="ada", rules="scorpion"):
    found = store.statistics(player, rules)
    return found.played, found.won, found.streak, found.best_streak
