"""The compiled build beside this checkout's source. Run: nox -s bench -- builds [NAME ...]"""

import functools
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from scorpion import Deal
from scorpion.bots import BOTS, hint, play
from scorpion.coach import odds
from scorpion.solver import solve
from scorpion.survey import survey

from .speed import bench_play, clock, deals, report

HERE = Path(__file__).parent
PURE = os.environ | {"PYTHONPATH": str(HERE.parents[1] / "src")}
ROUNDS = 5


def views(rules, count):
    """Every sixth of the first 24 positions of `greedy`'s games of winnable deals."""
    numbers = [n for n, start in enumerate(deals(rules, count), 1) if solve(start).moves]
    games = [play(BOTS["greedy"](), Deal.numbered(n, rules)).to_game() for n in numbers]
    return [state.view() for game in games for state in game.states[:24:6] if state.legal_moves()]


def solving(rules, count):
    return functools.partial(solve, max_positions=20_000), lambda: deals(rules, count), None


#: By name: the call, what it is called on, and the target.
WORK = {
    "solve scorpion": (solve, lambda: deals("scorpion", 2000), 2.5),
    "odds scorpion": (odds, lambda: views("scorpion", 60), 2),
    "hint scorpion": (hint, lambda: views("scorpion", 100), 2),
    "hint scorpion-tail": (hint, lambda: views("scorpion-tail", 2), 2),
    **{
        f"solve {rules}": solving(rules, 20)
        for rules in (
            "wasp",
            "wasp-face-down",
            "wasp-ii",
            "scorpion-tail",
            "farmers-wife",
            "how-they-run",
            "scorpion-head",
            "one-suit",
            "two-suits",
            "double-scorpion",
        )
    },
    "solve triple-scorpion": solving("triple-scorpion", 5),
}


def serve():
    """Times whatever is named on standard input."""
    inputs = functools.cache(lambda name: WORK[name][1]())
    for name in map(str.strip, sys.stdin):
        call, given, started = WORK[name][0], inputs(name), clock()
        for each in given:
            call(each)
        print((clock() - started) / len(given), flush=True)


def speed():
    def seconds(process, name):
        print(name, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    start = functools.partial(
        subprocess.Popen,
        [sys.executable, "-m", __spec__.name, "serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    with start(env=PURE) as pure, start() as compiled:
        for name, (_, _, target) in WORK.items():
            rounds = [(seconds(pure, name), seconds(compiled, name)) for _ in range(ROUNDS)]
            ratio = statistics.median(slow / fast for slow, fast in rounds)
            each = 1000 * statistics.median(fast for _, fast in rounds)
            report(f"{name}, {each:.2f} ms compiled, times the pure rate", ratio, target)


def same_answers():
    command = [sys.executable, HERE / "answers.py"]
    pure, compiled = (
        subprocess.check_output(command, env=env).splitlines() for env in (PURE, None)
    )
    for one, other in zip(pure, compiled, strict=True):
        assert one == other, (one, other)
    report("answers that are the same in both builds", len(pure))


def million():
    started = time.monotonic()
    print(survey(range(1, 1_000_001), workers=2))
    report("a survey of a million deals on two cores, seconds", time.monotonic() - started)


BENCHES = {
    "answers": same_answers,
    "play": functools.partial(bench_play, chess_target=15, spiel_target=1.6),
    "speed": speed,
    "million": million,
}

if __name__ == "__main__":
    version = subprocess.check_output([sys.executable, "-m", "scorpion", "--version"], text=True)
    for name in sys.argv[1:] or BENCHES:
        assert name == "serve" or "compiled" in version, version
        (BENCHES | {"serve": serve})[name]()
