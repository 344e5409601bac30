"""The manual's figures for hints and the coach. Run: nox -s bench -- coach [NAME [ARGUMENTS]]

No player or scale was tuned on these deals.

Nothing was tuned on the deals from 500001, nor on the daily deals after the first forty.
"""

import functools
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from subprocess import PIPE

from scorpion import VARIANTS, Deal, Game, GameState
from scorpion.bots import BOTS, hint, play
from scorpion.coach import (
    Level,
    difficulty,
    graded_deal,
    odds,
    odds_given_winnable,
    review,
    safe_hint,
)
from scorpion.coach._deals import preset_facts
from scorpion.coach._review import judge_losing_move
from scorpion.solver import is_dead_end, last_winnable, solve, why_lost
from scorpion.solver._budget import Budget
from tests.kit.releases import source_of

from .speed import report

FIRST = 500_001


def deals(rules="scorpion"):
    return (Deal.numbered(number, rules) for number in itertools.count(FIRST))


def winnable(count, rules="scorpion"):
    found = (
        d
        for d in deals(rules)
        if solve(GameState.from_deal(d), max_positions=20_000).verdict == "winnable"
    )
    return list(itertools.islice(found, count))


def timed(call, *arguments):
    started = time.process_time()
    return call(*arguments), time.process_time() - started


def spread(seconds):
    ordered = sorted(seconds)
    mean, most = statistics.mean(ordered), ordered[len(ordered) * 99 // 100]
    return f"of {len(ordered)}: mean {mean:.4f} s, 99% within {most:.3f}, all {ordered[-1]:.3f}"


class Hinted:
    def __init__(self):
        self.seconds = []

    def choose(self, view):
        found, seconds = timed(hint, view)
        self.seconds.append(seconds)
        return found.move


class Hasty:
    """Turns up a card if it can, or else makes any move, and deals the tail last."""

    def __init__(self, seed=0):
        self.rng = random.Random(seed)

    def choose(self, view):
        moves = [move for move in view.legal_moves() if move.target and not view.is_idle(move)]
        turning = [move for move in moves if 0 < move.row == view.face_down[move.source.index]]
        return self.rng.choice(turning or moves or view.legal_moves()[:1])


def hints(count=12, *presets):
    for rules in presets or VARIANTS:
        follower, pairs = Hinted(), []
        for deal in winnable(int(count), rules):
            ours, theirs = (play(bot, deal) for bot in (follower, BOTS["sampling"]()))
            pairs.append((ours.won, theirs.won))
            if ours.won != theirs.won:
                print(f"  deal {deal.number}: hints {ours.ending}, sampling {theirs.ending}")
        ours, theirs = map(sum, zip(*pairs, strict=True))
        print(f"{rules}: of {count}, hints won {ours} and sampling {theirs}")
        print("  hints", spread(follower.seconds))


def safe_hints(count=2, *presets):
    for rules in presets or VARIANTS:
        wins = 0
        for deal in winnable(int(count), rules):
            state = GameState.from_deal(deal)
            while move := safe_hint(state).move:
                state = state.apply(move)
            wins += state.status == "won"
        print(f"{rules}: safe hints won {wins} of {count}")


def knots():
    leads, lost = [], 0
    for deal in itertools.islice(deals(), 1000):
        result = play(BOTS["greedy"](), deal)
        if not result.won:
            views, lost = [state.view() for state in result.to_game().states], lost + 1
            ends = [
                next((ply for ply, view in enumerate(views) if test(view)), len(views) - 1)
                for test in (why_lost, is_dead_end)
            ]
            leads.append(max(0, ends[1] - ends[0]))
    sooner = [lead for lead in leads if lead]
    print(f"why_lost is sooner in {len(sooner)} of {lost} lost games")
    print(f"by {statistics.mean(sooner):.1f} moves in those, {statistics.mean(leads):.1f} over all")
    print(
        spread(
            [
                timed(why_lost, GameState.from_deal(deal).view())[1]
                for deal in itertools.islice(deals(), 1000)
            ]
        )
    )


def calibration():
    """One position from each of `learned`'s games, picked without looking at the hidden cards."""
    bands, seconds, rng = defaultdict(list), [], random.Random(1)
    for deal in itertools.islice(deals(), 1500):
        states = play(BOTS["learned"](), deal, max_moves=rng.randint(1, 30)).to_game().states
        found, took = timed(odds, states[-1].view())
        seconds.append(took)
        band = sum(found.winnable > edge for edge in (0, 0.05, 0.15, 0.25, 0.5, 0.75))
        bands[band].append((found.winnable, solve(states[-1]).verdict == "winnable"))
    for _, pairs in sorted(bands.items()):
        given, real = map(statistics.mean, zip(*pairs, strict=True))
        print(f"{len(pairs)} positions given {given:.1%} on average: {real:.1%} are winnable")
    print(spread(seconds))


def blame():
    """Of each bot's first losses of winnable deals."""
    for name, count in (("random", 50), ("greedy", 50), ("sampling", 40)):
        games = (play(BOTS[name](), deal) for deal in winnable(160))
        tally = Counter()
        for result in itertools.islice((game for game in games if not game.won), count):
            point = last_winnable(result.to_game())
            judged = judge_losing_move(point.state.view(), point.move, Budget(30_000))
            tally[judged.judgement.value] += 1
        print(name, dict(tally))
    games = [play(BOTS["learned"](), deal).to_game() for deal in winnable(15)]
    print("review:", spread([timed(review, game)[1] for game in games]))


def levels():
    graded = defaultdict(list)
    for deal in winnable(450):
        graded[difficulty(deal)].append(deal)
    print({level.value: len(graded[level]) for level in Level})
    for name, make in (
        ("hasty", Hasty),
        *((name, BOTS[name]) for name in ("random", "greedy", "learned", "sampling")),
    ):
        most = 20 if name == "sampling" else None
        wins = [[play(make(seed=9), deal).won for deal in graded[level][:most]] for level in Level]
        print(name, [f"{statistics.mean(won):.0%}" for won in wins])
    rng = random.Random(1)
    print(
        "graded_deal:",
        spread(
            [timed(lambda: graded_deal(rng.choice(list(Level)), rng=rng))[1] for _ in range(40)]
        ),
    )


def first_views(count=100, rules="scorpion"):
    """The default odds of the last daily deals, beside those from 2,000 guesses."""
    errors, seconds = [], []
    for number in preset_facts()[rules]["daily"][-int(count) :]:
        view = GameState.from_deal(Deal.numbered(number, rules)).view()
        found, took = timed(odds, view)
        truth = odds(view, samples=2000).winnable
        errors.append(abs(found.winnable - truth) if found.known else 1.0)
        seconds.append(took)
    print(f"{rules}: {sum(error <= 0.1 for error in errors)} of {count} within 10 points")
    print(f"  mean error {statistics.mean(errors):.1%}, worst {max(errors):.1%}; {spread(seconds)}")


def given_winnable(count=1000):
    """One position from moves 1 to 25 of each of `greedy`'s games of winnable deals."""
    rng, given, real, seconds, unknown = random.Random(1), [], [], [], 0
    for deal in winnable(int(count)):
        game = play(BOTS["greedy"](), deal).to_game()
        game.go_to(rng.randint(1, min(25, game.ply)))
        found, took = timed(odds_given_winnable, game)
        given.append(found.winnable)
        real.append(solve(game.state).verdict == "winnable")
        seconds.append(took)
        unknown += not found.known
    rate = statistics.mean(real)
    brier = statistics.mean((a - b) ** 2 for a, b in zip(given, real, strict=True))
    print(f"given {statistics.mean(given):.1%} on average, and {rate:.1%} are winnable")
    print(f"Brier score {brier:.3f}, against {rate * (1 - rate):.3f} for the best constant")
    print(f"{unknown} not known; median {statistics.median(seconds):.2f} s; {spread(seconds)}")


def won_games(count, rules="scorpion", player="solver"):
    found = []
    for deal in deals(rules):
        solution, game = solve(deal, max_positions=20_000), Game(deal)
        if player == "solver":
            for move in solution.moves:
                game.play(move)
        elif solution.moves:
            game = play(BOTS[player](), deal).to_game()
        if game.is_won:
            found.append(game)
        if len(found) == count:
            return found


def reviews(count=10, *presets):
    """How many moves a review leaves unknown in the solver's wins."""
    for rules in presets or VARIANTS:
        tally, seconds = Counter(), []
        for game in won_games(int(count), rules):
            found, took = timed(review, game)
            tally.update(move.judgement.value for move in found.moves)
            seconds.append(took)
        unknown = f"{tally['unknown']} of {tally.total()} ({tally['unknown'] / tally.total():.1%})"
        print(f"{rules}: {unknown} unknown, {tally['risky']} risky; {spread(seconds)}")


REVIEWER = """
import sys, time
from scorpion import Game
from scorpion.coach import review

for code in sys.stdin:
    started = time.process_time()
    review(Game.from_code(code.strip()))
    print(time.process_time() - started, flush=True)
"""


def review_speed(count=25, rules="scorpion", *players):
    """The CPU time of a review beside that of release 2.0. The two take turns. It needs git."""
    with tempfile.TemporaryDirectory() as folder:
        old_source = {"PYTHONPATH": str(source_of("2.0", Path(folder)))}
        command = [sys.executable, "-c", REVIEWER]
        start = functools.partial(subprocess.Popen, command, stdin=PIPE, stdout=PIPE, text=True)
        with start() as new, start(env=os.environ | old_source) as old:
            for player in players or ("solver", "greedy", "sampling"):
                seconds = Counter()
                for game, reviewer in itertools.product(
                    won_games(int(count), rules, player), (new, old)
                ):
                    print(game.to_code(), file=reviewer.stdin, flush=True)
                    seconds[reviewer] += float(reviewer.stdout.readline())
                ratio = seconds[new] / seconds[old]
                report(
                    f"{rules}: reviews of {player}'s wins, times 2.0's", ratio, 1.5, at_most=True
                )


FIGURES = {
    f.__name__: f
    for f in (
        knots,
        calibration,
        blame,
        levels,
        hints,
        safe_hints,
        first_views,
        given_winnable,
        reviews,
        review_speed,
    )
}

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for name, *arguments in [sys.argv[1:]] if sys.argv[1:] else zip(FIGURES):
        FIGURES[name](*arguments)
