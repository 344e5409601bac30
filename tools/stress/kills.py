"""Four processes play on one store, and are killed at random: 200 times, or as many as are given.

They race over two players' games, naming the version in each move, and report what was answered.
The store is an SQLite file, or is in PostgreSQL if SCORPION_TEST_DATABASE=postgres.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from scorpion.store import Store
from tests.kit.store import new_address

PLAYERS = ("ada", "bob")
LONGEST_GAME = 40


def play_for_ever(path):
    store, rng = Store(path), random.Random()
    while True:
        player = rng.choice(PLAYERS)
        state = store.handle(player, {"do": "state"})["state"]
        if not state["moves"] or state["ply"] >= LONGEST_GAME:
            store.handle(player, {"do": "new", "deal": "any", "version": state["version"]})
            continue
        index = rng.randrange(len(state["moves"]))
        move = [state["game"], state["ply"], index]
        print(json.dumps(["sent", *move]), flush=True)
        request = {"do": "move", **state["moves"][index], "version": state["version"]}
        reply = store.handle(player, request)
        assert reply["ok"] or reply["error"]["type"] == "stale", reply["error"]
        print(json.dumps(["kept" if reply["ok"] else "refused", *move]), flush=True)


def main(kills):
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        path, logs = new_address(Path(folder)), []
        for player in PLAYERS:
            Store(path).handle(player, {"do": "new", "deal": "any", "rules": "wasp"})

        def start():
            logs.append(Path(folder) / f"log {len(logs)}")
            with logs[-1].open("w") as log:
                command = [sys.executable, "-m", "tools.stress.kills", "play", path]
                return subprocess.Popen(command, stdout=log), logs[-1]

        running = [start() for _ in range(4)]
        try:
            for _ in range(kills):
                process, log = running.pop(rng.randrange(4))
                while not log.stat().st_size and process.poll() is None:
                    time.sleep(0.01)
                time.sleep(rng.uniform(0, 0.2))
                assert process.poll() is None
                process.kill()
                process.wait()
                running.append(start())
        finally:
            for process, _ in running:
                process.kill()
                process.wait()
        lines = [line for log in logs for line in log.read_text().split("\n")[:-1]]
        check(Store(path), [json.loads(line) for line in lines], kills)


def check(store, reports, kills):
    sent, kept, refused = (
        Counter(tuple(move) for word, *move in reports if word == wanted)
        for wanted in ("sent", "kept", "refused")
    )
    stored = Counter()
    for entry in (entry for player in PLAYERS for entry in store.games(player)):
        game = entry.game
        # Dealing anew may have finished a plain ending, whose moves nobody sent.
        last_sent = max((ply for game_id, ply, _ in sent if game_id == entry.id), default=-1)
        for ply, (state, move) in enumerate(zip(game.states, game.moves, strict=False)):
            if ply <= last_sent or not entry.won:
                stored[entry.id, ply, state.legal_moves().index(move)] += 1
    in_doubt = sent - kept - refused
    assert kept, "no move was answered"
    assert not kept - stored, "an answered move was lost, or two were answered on one version"
    assert not stored - kept - in_doubt, "a move was kept that was refused, or was kept twice"
    print(f"{kills} kills: {kept.total():,} moves kept and {refused.total():,} stale, none lost")


if __name__ == "__main__":
    if sys.argv[1:2] == ["play"]:
        play_for_ever(sys.argv[2])
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 200)
