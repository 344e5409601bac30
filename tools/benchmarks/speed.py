"""The speed targets, as ratios measured side by side. Run: nox -s bench -- speed [play ...]"""

import functools
import gc
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import chess
import gymnasium
import numpy as np
import pyspiel

from scorpion import Deal, Game, GameState, Move, apply, legal_moves
from scorpion._parallel._mapper import ParallelMapper
from scorpion.bots import BOTS, hint, play
from scorpion.solver import last_winnable, move_verdicts, solve

ROUNDS = 9
MOST_STEPS = 200
clock = time.process_time


def report(name, value, target=None, *, at_most=False):
    verdict = ""
    if target is not None:
        met = value <= target if at_most else value >= target
        verdict = f"target {'<=' if at_most else '>='} {target:<5g} {'met' if met else 'MISSED'}"
    print(f"{name:62}{value:12,.2f}  {verdict}", flush=True)


def deals(rules, count):
    return [GameState.from_deal(Deal.numbered(n, rules)) for n in range(1, count + 1)]


def rate(play):
    """Steps a second. Every contender gets its start positions ready-made."""
    choose, started = random.Random(1).choice, clock()
    return play(choose) / (clock() - started)


def chess_rate():
    boards = [chess.Board() for _ in range(40)]

    def play(choose):
        steps = 0
        for board in boards:
            for _ in range(MOST_STEPS):
                moves = list(board.legal_moves)
                if not moves:
                    break
                board.push(choose(moves))
                steps += 1
        return steps

    return rate(play)


def scorpion_rate(starts):
    def play(choose):
        steps = 0
        for state in starts:
            for _ in range(MOST_STEPS):
                moves = legal_moves(state)
                if not moves:
                    break
                state = apply(state, choose(moves))
                steps += 1
        return steps

    return rate(play)


def spiel_rate():
    """A step is a player's move with the cards it turns up, which there are chance nodes."""
    game, rng = pyspiel.load_game("solitaire"), random.Random(1)
    starts = [game.new_initial_state() for _ in range(100)]
    for state in starts:
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
    # Counted in a rehearsal with the same seed, so that the timed loop is the same as ours.
    choose, player_moves = random.Random(1).choice, 0
    for state in [start.clone() for start in starts]:
        while moves := state.legal_actions():
            player_moves += not state.is_chance_node()
            state.apply_action(choose(moves))

    def play(choose):
        for state in starts:
            while moves := state.legal_actions():
                state.apply_action(choose(moves))
        return player_moves

    return rate(play)


def gym_rate():
    """Return the steps a second of random masked play, through gymnasium.make's wrappers.

    The time includes choosing each action and every reset, which shuffles a new deal.
    """
    env = gymnasium.make("scorpion.gym:Scorpion-v1")
    env.reset(seed=1)

    def play(choose):
        steps = 0
        for _ in range(500):
            _, info = env.reset()
            is_over = False
            while not is_over:
                actions = info["action_mask"].nonzero()[0].tolist()
                _, _, terminated, truncated, info = env.step(choose(actions))
                is_over = terminated or truncated
                steps += 1
        return steps

    return rate(play)


def bench_gym():
    ratios = [gym_rate() / chess_rate() for _ in range(ROUNDS)]
    report("Scorpion-v1 with resets / python-chess", statistics.median(ratios), 1.2)


def bench_play(chess_target=7, spiel_target=1):
    single, triple = deals("scorpion", 3000), deals("triple-scorpion", 150)
    rounds = [
        (chess_rate(), scorpion_rate(single), spiel_rate(), scorpion_rate(triple))
        for _ in range(ROUNDS)
    ]

    def ratio(top, bottom):
        return statistics.median(rates[top] / rates[bottom] for rates in rounds)

    report("python-chess, steps a second", statistics.median(rates[0] for rates in rounds))
    report("scorpion / python-chess", ratio(1, 0), chess_target)
    report("scorpion / OpenSpiel solitaire", ratio(1, 2), spiel_target)
    report("triple-scorpion / python-chess", ratio(3, 0), 2.5)


def batch_rate(rules):
    """Observations, masks, choosing at random and resets are all timed. Only moves count."""
    envs, rng = (
        gymnasium.make_vec("scorpion.gym:Scorpion-v1", 1024, rules=rules),
        np.random.default_rng(1),
    )
    _, info = envs.reset(seed=1)
    steps, ended, started = 0, np.zeros(1024, bool), clock()
    for _ in range(200):
        masks = info["action_mask"]
        games, actions = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
        counts = np.bincount(games, minlength=1024)
        picks = counts.cumsum() - counts + (rng.random(1024) * counts).astype(int)
        _, _, terminated, truncated, info = envs.step(actions.take(picks, mode="clip"))
        steps += 1024 - ended.sum()
        ended = terminated | truncated
    return steps / (clock() - started)


def bench_batch():
    for rules, target in (("scorpion", 30), ("double-scorpion", 8)):
        ratios = [batch_rate(rules) / chess_rate() for _ in range(ROUNDS)]
        report(f"1,024 games of {rules} / python-chess", statistics.median(ratios), target)


def bench_memory():
    for rules, count in (("scorpion", 2000), ("triple-scorpion", 200)):
        starts = deals(rules, count)
        scorpion_rate(starts)  # Fills the move tables, which all states share.
        kept, choose = [None] * (count * MOST_STEPS), random.Random(1).choice
        total = 0
        gc.collect()
        tracemalloc.start()
        for state in starts:
            for _ in range(MOST_STEPS):
                if not (moves := legal_moves(state)):
                    break
                kept[total] = state = apply(state, choose(moves))
                total += 1
        report(
            f"{rules}, bytes a state kept",
            tracemalloc.get_traced_memory()[0] / total,
            300,
            at_most=True,
        )
        tracemalloc.stop()


def bench_history():
    shuttle = [Move.parse("c1>c2"), Move.parse("c2>c1")]

    def step_time(ply):
        game = Game(Deal.numbered(1, "scorpion-head"))
        for move in [Move.parse("1>c1"), *shuttle * (ply // 2)]:
            game.play(move)
        started = clock()
        for _ in range(10_000):
            game.play(shuttle[0])
            game.undo()
        return clock() - started

    ratios = [step_time(10_000) / step_time(10) for _ in range(ROUNDS)]
    report(
        "a Game's step at move 10,000 / at move 10", statistics.median(ratios), 1.1, at_most=True
    )


def bench_import():
    script = (
        "import attrs, time; started = time.perf_counter(); "
        "import scorpion; print(time.perf_counter() - started)"
    )
    with tempfile.TemporaryDirectory() as cache:
        # With bytecode cached, as in any installed package.
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [subprocess.check_output([sys.executable, "-c", script], env=env) for _ in range(12)]
    report(
        "import scorpion after attrs, ms",
        1000 * statistics.median(map(float, runs[1:])),
        30,
        at_most=True,
    )


def solve_all(rules, count):
    starts, started = deals(rules, count), clock()
    solutions = [solve(state) for state in starts]
    seconds = (clock() - started) / count
    return (
        Counter(s.verdict for s in solutions),
        sum(s.positions for s in solutions) / count,
        seconds,
    )


def bench_solver():
    before = chess_rate()
    verdicts, positions, seconds = solve_all("scorpion", 10_000)
    steps = seconds * statistics.mean([before, chess_rate()])
    report("scorpion, % of 10,000 decided", 100 - verdicts["unknown"] / 100, 99.9)
    report("scorpion, positions a deal", positions, 250, at_most=True)
    report("scorpion, ms a deal", 1000 * seconds)
    report("scorpion, python-chess steps a deal", steps, 400, at_most=True)
    for rules, target in (("wasp", 99), ("wasp-face-down", 98), ("three-blind-mice", 98)):
        verdicts = solve_all(rules, 500)[0]
        report(f"{rules}, % of 500 decided", 100 - verdicts["unknown"] / 5, target)


def slow_calls():
    """Each call that searches, on a position or game that uses its whole budget."""
    cells, triple = (
        GameState.from_deal(Deal.numbered(*deal))
        for deal in ((20169, "how-they-run"), (2, "triple-scorpion"))
    )
    game = Game(Deal.numbered(928, "farmers-wife"))
    for move in play(BOTS["greedy"](), game.state).moves:
        game.play(move)
    return {
        "solve, farmers-wife": functools.partial(solve, game.start),
        "solve, triple-scorpion": functools.partial(solve, triple),
        "move_verdicts, how-they-run": functools.partial(move_verdicts, cells),
        "move_verdicts, triple-scorpion": functools.partial(move_verdicts, triple),
        "last_winnable, farmers-wife": functools.partial(last_winnable, game),
        "hint, triple-scorpion": functools.partial(hint, triple.view()),
    }


def bench_timeouts():
    def seconds(call, **options):
        started = time.perf_counter()
        call(**options)
        return time.perf_counter() - started

    for name, call in slow_calls().items():
        report(f"{name}, seconds by default", seconds(call), 10, at_most=True)
        late = max(seconds(call, timeout=timeout) - timeout for timeout in (0, 0.05, 0.3, 2))
        report(f"{name}, ms past a timeout", 1000 * late, 50, at_most=True)


def nap(seconds):
    time.sleep(seconds)


def bench_executors():
    rng = random.Random(1)
    mixed = [2 if rng.random() < 0.02 else 0.1 for _ in range(20_000)]
    for workers, naps in ((500, mixed), (64, [1] * 64)):
        seconds = []
        for ours in (False, True):
            with ThreadPoolExecutor(workers) as pool:
                started = time.perf_counter()
                list((ParallelMapper(pool, None, None) if ours else pool).map(nap, naps))
                seconds.append(time.perf_counter() - started)
        name = f"{len(naps):,} items on {workers} workers, time / Executor.map's"
        report(name, seconds[1] / seconds[0], 1.3, at_most=True)


LIMITS = {
    "the default budget spent on double-scorpion": (
        "start = GameState.from_deal(Deal.numbered(1159, 'double-scorpion'))",
        "assert solve(start).verdict == 'unknown'",
    ),
    "the default budget spent on 4 decks and 20 columns": (
        "rules = Rules(decks=4, sizes=[10] * 20, face_down=[8] * 20, build='alternate-color')\n"
        "start = GameState.from_deal(Deal.numbered(1, rules))",
        "assert solve(start).verdict == 'unknown'",
    ),
    **{
        f"loading a game of {moves:,} moves": (
            "text = Game(Deal.numbered(1, 'scorpion-head')).to_text()\n"
            f"moves = '1>c1\\n2>c3\\n' + 'c1>c2\\nc2>c1\\n' * {moves // 2 - 1}\n"
            "text = text.replace('End', moves + 'End')",
            "Game.parse(text)",
        )
        for moves in (100_000, 1_000_000)
    },
}


def bench_limits():
    for name, (setup, work) in LIMITS.items():
        script = (
            "import re, time\nfrom scorpion import *\nfrom scorpion.solver import solve\n"
            f"{setup}\nstarted = time.process_time()\n{work}\n"
            "print(time.process_time() - started)\n"
            "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
        )
        seconds, peak = map(float, subprocess.check_output([sys.executable, "-c", script]).split())
        report(f"{name}, seconds", seconds)
        report(f"{name}, MB", peak / 1000, 1000, at_most=True)


BENCHES = {
    "play": bench_play,
    "gym": bench_gym,
    "batch": bench_batch,
    "memory": bench_memory,
    "history": bench_history,
    "import": bench_import,
    "solver": bench_solver,
    "executors": bench_executors,
    "timeouts": bench_timeouts,
    "limits": bench_limits,
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, chess {chess.__version__}")
    for name in sys.argv[1:] or BENCHES:
        BENCHES[name]()
