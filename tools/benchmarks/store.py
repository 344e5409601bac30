"""A store's speed. Run: nox -s bench -- store [moves] [processes] [large] [browser]

`moves` and `processes` measure beside earlier releases, so they need git. `processes` and `large`
need PostgreSQL installed, and `browser` needs Chromium.
"""

import contextlib
import datetime
import functools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scorpion import Game
from scorpion.store import Store, _queries
from scorpion.store._players import PlayerId, lock_player
from scorpion.store._store import resources_of
from tests.kit import postgres
from tests.kit.releases import source_of
from tests.kit.store import deal, line_of, win

from .speed import report

LARGE = 50_000
ROUNDS = 7

# It plays deal 5 to the win for each line of its input, in calls that both releases have.
PLAYER = """
import sys, time
from scorpion import Deal, Game
from scorpion.session import Session
from scorpion.solver import solve
from scorpion.store import Store

address, player = sys.argv[1:]
line = solve(Game(Deal.numbered(5)).state).moves
store = None if address == "session" else Store(address)
handle = Session().handle if store is None else lambda request: store.handle(player, request)
for games in sys.stdin:
    cpu = wall = 0
    for _ in range(int(games)):
        game, state = Game(Deal.numbered(5)), handle({"do": "new", "deal": 5})["state"]
        for move in line:
            request = {"do": "move", **state["moves"][game.state.legal_moves().index(move)]}
            game.play(move)
            cpu, wall = cpu - time.process_time(), wall - time.perf_counter()
            state = handle(request)["state"]
            cpu, wall = cpu + time.process_time(), wall + time.perf_counter()
        assert state["status"] == "won"
    print(cpu / len(line) / int(games), wall / len(line) / int(games), flush=True)
"""


def start_player(address, source=None, player="ada"):
    return subprocess.Popen(
        [sys.executable, "-c", PLAYER, str(address), player],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | ({"PYTHONPATH": str(source)} if source else {}),
    )


def play(players, games):
    """Return each player's CPU and wall seconds for a move. They all play at the same time."""
    for player in players:
        print(games, file=player.stdin, flush=True)
    return [tuple(map(float, player.stdout.readline().split())) for player in players]


def moves(folder):
    old_source = source_of("2.0", folder)
    cases = [
        ("a Session, CPU", "session", "session", 0, None),
        ("a store in memory, CPU", ":memory:", ":memory:", 0, 1),
        ("an SQLite file, wall time", folder / "new", folder / "old", 1, 1),
    ]
    for name, new_address, old_address, column, target in cases:
        with start_player(new_address) as new, start_player(old_address, old_source) as old:
            rounds = [
                [play([each], 2)[0][column] for each in (new, old)] for _ in range(2 * ROUNDS)
            ]
        milliseconds = 1000 * statistics.median(new for new, _ in rounds)
        ratio = statistics.median(new / old for new, old in rounds)
        report(f"a move in {name}: {milliseconds:.1f} ms, times 2.0's", ratio, target, at_most=True)


def processes(folder):
    def moves_a_second(address, source=None):
        with contextlib.ExitStack() as stack:
            players = [stack.enter_context(start_player(address, source, str(n))) for n in range(4)]
            play(players, 1)
            started = time.perf_counter()
            play(players, 4)
            return 4 * 4 * len(line_of(5)) / (time.perf_counter() - started)

    old_source, url = source_of("1.2", folder), postgres.Server(syncs=True).url
    stores = [(url,), (folder / "four new",), (folder / "four old", old_source)]
    rounds = [[moves_a_second(*store) for store in stores] for _ in range(3)]
    on_postgres, on_sqlite, before = map(statistics.median, zip(*rounds, strict=True))
    report("four processes, moves a second on PostgreSQL", on_postgres)
    report("four processes, moves a second on SQLite", on_sqlite)
    report("four processes, moves a second on SQLite in 1.2", before)
    report("PostgreSQL, times SQLite in 1.2", on_postgres / before, 2)


def fill(store):
    """Copy one real win for many players, and many times for one player, in one transaction."""
    deal(store, "daily", "keen")
    win(store, "keen")
    with resources_of(store).writing() as db:
        keen = lock_player(db, PlayerId.of("keen"))
        (won,) = _queries.newest_games(db, keen.number, 1, 0)
        today = datetime.date.fromisoformat(won.date)
        own_games = []
        for number in range(1, LARGE):
            seconds = number * 7919 % 3000
            row = won._replace(
                id=f"{number:016x}",
                unaided=number % 3 > 0,
                board_seconds=seconds,
                board_whole_seconds=seconds,
                dealt_order=number,
                streak_order=number,
            )
            _queries.add_games(db, lock_player(db, PlayerId.of(number)).number, [row])
            # The keen player has won every daily deal for three years.
            if number < 1100:
                own_games.append(row._replace(date=str(today - datetime.timedelta(number))))
            else:
                own_games.append(row._replace(date=None, board_whole_seconds=None))
        _queries.add_games(db, keen.number, own_games)
    return today


def seconds_for(store, player, request):
    started = time.perf_counter()
    assert store.handle(player, request)["ok"]
    return time.perf_counter() - started


def seconds_a_move(store, player):
    deal(store, 5, player)
    requests = [{"do": "move", "text": str(move)} for move in line_of(5)]
    return statistics.mean(seconds_for(store, player, request) for request in requests)


def large(folder):
    addresses = {"SQLite": folder / "large", "PostgreSQL": postgres.Server(syncs=True).url}
    for database, address in addresses.items():
        with Store(address) as store:
            today = fill(store)
            if database == "PostgreSQL":  # The server would soon do this by itself.
                subprocess.run(
                    [postgres.program("psql"), address, "-qc", "VACUUM ANALYZE"], check=True
                )
            move = statistics.median(seconds_a_move(store, "keen") for _ in range(3))
            report(f"{database}, {2 * LARGE:,} games: a move, ms", 1000 * move)
            week = {"do": "leaderboard", "since": str(today - datetime.timedelta(6))}
            for name, player, request, target in [
                ("a page of the board", 3, {"do": "leaderboard"}, 10),
                ("a page of games", "keen", {"do": "games"}, 10),
                ("a month of the calendar", "keen", {"do": "calendar"}, 10),
                ("a page of the week's board", 3, week, None),
                ("the statistics", "keen", {"do": "statistics"}, None),
            ]:
                took = statistics.median(seconds_for(store, player, request) for _ in range(ROUNDS))
                label = f"{database}: {name}, {1000 * took:.0f} ms, in moves"
                report(label, took / move, target, at_most=True)


TIME_MOVES = """async (moves) => {
    const table = document.querySelector("scorpion-table");
    await table.request({ do: "new", deal: 5 });
    const started = performance.now();
    for (const text of moves) if (!(await table.request({ do: "move", text })).ok) throw text;
    return (performance.now() - started) / moves.length;
}"""


def browser(folder):
    from playwright.sync_api import sync_playwright

    from tests.browser.hosts import hosting
    from tests.browser.player import CALM, NODE_MODULES, Player
    from tests.kit.sites import export

    source = Store()
    for number in range(1, 1001):
        with source.session("ada") as session:
            session.load(Game(number))
            while session.game.ply < 30 and not session.game.is_over:
                session.play(session.game.legal_moves()[0])
    site = export(folder / "site", "--pyodide", NODE_MODULES / "pyodide")
    line = [str(move) for move in line_of(5)[:30]]
    with sync_playwright() as playwright, hosting(site) as host:
        # A profile on disk is used, because a private window keeps IndexedDB in memory.
        launch = functools.partial(
            playwright.chromium.launch_persistent_context,
            executable_path=shutil.which("chromium"),
            **CALM,
        )
        empty, full = (Player(launch(folder / name), host.url, None).page for name in "ab")
        send = "data => document.querySelector('scorpion-table').request({ do: 'import', data })"
        assert full.evaluate(send, source.export_player("ada"))["imported"] == 1000
        rounds = [
            [page.evaluate(TIME_MOVES, line) for page in (empty, full)] for _ in range(ROUNDS)
        ]
    with_none, with_many = map(statistics.median, zip(*rounds, strict=True))
    report("a move in an exported site, ms", with_none)
    report("more with 1,000 games kept, ms", with_many - with_none, 50, at_most=True)


BENCHES = {bench.__name__: bench for bench in (moves, processes, large, browser)}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHES:
        with tempfile.TemporaryDirectory() as scratch:
            BENCHES[name](Path(scratch))
