"""Every search's answer on thousands of deals and hundreds of positions, with no timeouts.

Compare its output before and after a change that should alter none of them, or between builds.
"""

import itertools
import random
from concurrent.futures import ProcessPoolExecutor

import attrs

from scorpion import VARIANTS, Deal, Game
from scorpion.bots import BOTS, features, hint, play
from scorpion.coach import difficulty, odds, review, safe_hint
from scorpion.solver import is_dead_end, last_winnable, move_verdicts, solve, why_lost


def games(rules):
    """Of Scorpion most deals are lost, so it gets some that are not."""
    for number in (1, 2, 5, 33, 37, 49):
        game, rng = Game(Deal.numbered(number, rules)), random.Random(number)
        line = iter(solve(game.state, max_positions=5000).moves)
        for move in itertools.islice(line, 9 * (number % 6)):
            game.play(move)
        for _ in range(6):
            if moves := game.state.legal_moves():
                game.play(rng.choice(moves))
        yield game


def answers(rules):
    for number in range(1, 4001 if rules == "scorpion" else 31):
        yield "deal", solve(Game(Deal.numbered(number, rules)).state, max_positions=2000)
    for index, game in enumerate(games(rules)):
        for state in game.states[::-3][:4]:
            view = state.view()
            yield "solve", solve(state, max_positions=3000)
            yield "lost", why_lost(view), is_dead_end(view, max_positions=500)
            yield "features", [tuple(row) for row in features(view)]
            yield "hint", hint(view, max_positions=3000)
        state = game.states[-5:][0]
        yield "safe hint", safe_hint(state, max_positions=6000)
        yield "verdicts", move_verdicts(state, max_positions=300)
        yield "odds", odds(state.view(), max_positions=3000)
        yield "review", review(game, max_positions=12_000)
        yield "last winnable", last_winnable(game, max_positions=2500)
        if index == 2:
            deal = Deal.numbered(game.number, rules)
            yield "level", difficulty(deal, max_positions=3000)
            for name, bot in (
                ("sampling", BOTS["sampling"](samples=4, max_positions=3000)),
                *((name, BOTS[name]()) for name in ("greedy", "learned")),
            ):
                yield name, play(bot, deal, max_moves=40).moves


def whole(answer):
    """A result's repr leaves some of its fields out."""
    return [
        attrs.astuple(each, recurse=False) if attrs.has(type(each)) else each for each in answer
    ]


def lines(rules):
    return [f"{rules} {number} {whole(answer)}" for number, answer in enumerate(answers(rules))]


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        print("\n".join(itertools.chain.from_iterable(pool.map(lines, VARIANTS))))
