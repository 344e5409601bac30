"""How often the solver decides a game in its middle, where moves can be taken back.

It solves the position halfway through each of `greedy`'s games. Nothing was tuned on these deals.
Run: nox -s bench -- variants [COUNT [PRESETS]]
"""

import sys
from collections import Counter

from scorpion import VARIANTS, Deal
from scorpion._engine._engine import engine_for
from scorpion.bots import BOTS, play
from scorpion.solver import solve

FIRST = 700_001
REVERSIBLE = [name for name, rules in VARIANTS.items() if not engine_for(rules).builds_are_final]


def halfway(count=200, *presets):
    for rules in presets or REVERSIBLE:
        verdicts = Counter()
        for number in range(FIRST, FIRST + int(count)):
            states = play(BOTS["greedy"](), Deal.numbered(number, rules)).to_game().states
            verdicts[solve(states[len(states) // 2]).verdict.value] += 1
        print(f"{rules}, {count} positions: {dict(verdicts)}", flush=True)


if __name__ == "__main__":
    halfway(*sys.argv[1:])
