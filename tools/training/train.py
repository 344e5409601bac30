"""Train the `learned` bot's two networks from nothing. Run: nox -s train

Each network plays games against the library's own engine. The seed fixes the result.
"""

import multiprocessing
import statistics
import sys
from pathlib import Path

from . import final, reversible

WEIGHTS = Path(__file__).parents[2] / "src" / "scorpion" / "bots" / "_players" / "_weights"
TRAINERS = {"final": final, "reversible": reversible}
REPORTS = 20


def train(name: str, seed: int = 1) -> None:
    trainer, wins = TRAINERS[name], []
    for round_number, (network, results) in enumerate(trainer.train(seed), 1):
        wins += results
        if round_number % (trainer.ROUNDS // REPORTS) == 0:
            won = statistics.fmean(wins)
            print(f"{name}: round {round_number} of {trainer.ROUNDS}, won {won:.1%}", flush=True)
            wins.clear()
            (WEIGHTS / f"{name}.bin").write_bytes(network.to_bytes())


if __name__ == "__main__":
    with multiprocessing.Pool(len(TRAINERS)) as pool:
        pool.map(train, sys.argv[1:] or TRAINERS)
