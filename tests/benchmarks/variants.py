"""The solver where moves can be taken back. Run: nox -s variants [-- NAME [COUNT [PRESETS]]]

`speed` solves each deal with release 1.0 and with this checkout in turn. `halfway` solves the
position in the middle of each of `greedy`'s games. Nothing was tuned on these deals.
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter

from scorpion import VARIANTS, Deal
from scorpion._engine import engine_for
from scorpion.bots import BOTS, play
from scorpion.solver import solve

FIRST = 700_001
RELEASE = "80da1ce"
TIMED = [
    *("double-scorpion", "how-they-run", "scorpion-head", "scorpion-tail", "farmers-wife"),
    *("wasp-face-down", "scorpion"),
]
REVERSIBLE = [name for name, rules in VARIANTS.items() if not engine_for(rules).builds_are_final]
SOLVER = """
import sys, time
from scorpion import Deal, GameState
from scorpion.solver import solve
for line in sys.stdin:
    state = GameState.from_deal(Deal.numbered(int(line.split()[0]), line.split()[1]))
    started = time.process_time()
    print(solve(state).verdict.value, time.process_time() - started, flush=True)
"""


def solver(**environment):
    return subprocess.Popen(
        [sys.executable, "-c", SOLVER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | environment,
        text=True,
    )


def ask(process, number, rules):
    print(number, rules, file=process.stdin, flush=True)
    verdict, seconds = process.stdout.readline().split()
    return verdict, float(seconds)


def speed(count=300, *presets):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
        subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
        with solver(PYTHONPATH=f"{folder}/src") as old, solver() as new:
            for rules in presets or TIMED:
                compare(old, new, rules, int(count) * (1 if rules in REVERSIBLE else 20))


def compare(old, new, rules, count):
    seconds, unknown = Counter(), Counter()
    for number in range(FIRST, FIRST + count):
        verdicts = set()
        for process in (old, new):
            verdict, took = ask(process, number, rules)
            verdicts.add(verdict)
            seconds[process] += took / count
            unknown[process] += verdict == "unknown"
        assert not verdicts >= {"winnable", "unwinnable"}, (number, rules)
    print(
        f"{rules}, {count} deals: {1000 * seconds[new]:.1f} ms against {1000 * seconds[old]:.1f},"
        f" or {seconds[new] / seconds[old]:.2f}; {unknown[new]} unknown against {unknown[old]}"
    )


def halfway(count=200, *presets):
    for rules in presets or REVERSIBLE:
        verdicts = Counter()
        for number in range(FIRST, FIRST + int(count)):
            states = play(BOTS["greedy"](), Deal.numbered(number, rules)).to_game().states
            verdicts[solve(states[len(states) // 2]).verdict.value] += 1
        print(f"{rules}, {count} positions: {dict(verdicts)}")


FIGURES = {f.__name__: f for f in (speed, halfway)}

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for name, *arguments in [sys.argv[1:]] if sys.argv[1:] else zip(FIGURES):
        FIGURES[name](*arguments)
