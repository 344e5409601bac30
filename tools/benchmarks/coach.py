"""The manual's figures for the odds and the review. Run: nox -s coach [-- NAME [ARGUMENTS]]

Nothing was tuned on the deals from 500001, nor on the daily deals after the first forty.
"""

import itertools
import random
import statistics
import sys
from collections import Counter

from players import deals, spread, timed, winnable

from scorpion import VARIANTS, Deal, GameState
from scorpion._engine._engine import engine_for
from scorpion.bots import BOTS, play
from scorpion.coach import odds, odds_given_winnable, review
from scorpion.coach._preset_facts import preset_facts
from scorpion.solver import solve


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


def reviews(count=6, *presets):
    """How many moves a review leaves unknown, where they can be taken back.

    `greedy` and `random` take turns, and play up to 150 moves.
    """
    reversible = [
        name
        for name, rules in VARIANTS.items()
        if rules.decks < 3 and not engine_for(rules).builds_are_final
    ]
    for rules in presets or reversible:
        tally, seconds = Counter(), []
        for deal in itertools.islice(deals(rules), int(count)):
            bot = BOTS["greedy" if deal.number % 2 else "random"]()
            found, took = timed(review, play(bot, deal, max_moves=150).to_game())
            tally.update(move.judgement.value for move in found.moves)
            seconds.append(took)
        print(f"{rules}: {tally['unknown']} of {tally.total()} unknown; {spread(seconds)}")


FIGURES = {f.__name__: f for f in (first_views, given_winnable, reviews)}

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for name, *arguments in [sys.argv[1:]] if sys.argv[1:] else zip(FIGURES):
        FIGURES[name](*arguments)
