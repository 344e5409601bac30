"""A store's speed, on a file in the temporary folder."""

import functools
import random
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from scorpion import Deal, Game
from scorpion.session._record import Sitting
from scorpion.store import Store
from scorpion.store._ledger import Ledger
from scorpion.store._store import policy_of

from .speed import report

PLAYERS, GAMES, MOST_GAMES = 10_000, 200_000, 10_000


@functools.cache
def played(number):
    game, rng = Game(Deal.numbered(number)), random.Random(number)
    while game.ply < 20 and (moves := game.state.legal_moves()):
        game.play(rng.choice(moves))
    return game


def fill(store):
    """Through the store's own rules, but in one transaction, which spares 200,000 syncs."""
    policy, rng = policy_of(store), random.Random(0)
    shares = {"keen": MOST_GAMES, **dict.fromkeys(map(str, range(PLAYERS)), GAMES // PLAYERS)}
    with policy.storage.transaction(writes=True) as rows:
        for player, count in shares.items():
            ledger = Ledger(rows, policy, player)
            for number in rng.sample(range(1, MOST_GAMES + 1), count):
                sitting = Sitting.of(played(number), "numbered", time.time, 0)
                sitting.id = f"{rng.getrandbits(64):016x}"
                ledger.add(sitting, is_practice=False)
            ledger.close()


def seconds_a_move(store, player):
    """Of the first 20 moves of a game, each a whole request."""
    state = store.handle(player, {"do": "new", "deal": 1, "rules": "wasp"})["state"]
    started = time.perf_counter()
    for _ in range(20):
        state = store.handle(player, {"do": "move", **state["moves"][0]})["state"]
    assert state["ply"] == 20
    return (time.perf_counter() - started) / 20


def play_for(seconds, path, seed):
    store, rng, games = Store(path), random.Random(seed), 0
    started = time.perf_counter()
    while time.perf_counter() < started + seconds:
        seconds_a_move(store, str(rng.randrange(seed, PLAYERS, 4)))
        games += 1
    return 20 * games / (time.perf_counter() - started)


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "full"
        empty, full = Store(Path(folder) / "empty"), Store(path)
        fill(full)
        report("a full store's file, MB", path.stat().st_size / 1e6)
        report("opening it, seconds", timed(lambda: Store(path)))
        pairs = [(seconds_a_move(full, str(n)), seconds_a_move(empty, str(n))) for n in range(25)]
        ratio = statistics.median(one / other for one, other in pairs)
        report("a move in a full store, ms", 1000 * statistics.median(one for one, _ in pairs))
        report("the same, against an empty store", ratio, 1.5, at_most=True)
        assert full.statistics("keen").played > 0.9 * MOST_GAMES
        seconds = statistics.median(timed(lambda: full.statistics("keen")) for _ in range(9))
        report("statistics of 10,000 games, seconds", seconds, 0.1, at_most=True)
        for count in (1, 4):
            with ProcessPoolExecutor(count) as pool:
                rates = pool.map(functools.partial(play_for, 5, path), range(count))
                report(f"moves a second on one file, from {count} process(es)", sum(rates))


if __name__ == "__main__":
    measure()
