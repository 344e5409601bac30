"""Add the daily deals and the difficulty thresholds of each preset that lacks them.

Run: python -m tools.training.calibrate

A released list of daily deals never changes. To grade a preset afresh, after a change to the casual
player, delete its `ease_thirds`.
"""

import itertools
import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from scorpion import VARIANTS, Deal, Rules
from scorpion._engine._position import lay_out
from scorpion._values._deadline import Deadline
from scorpion.coach._deals import casual_player_score
from scorpion.solver._budget import Budget
from scorpion.solver._search._searcher import Searcher

PRESETS_FILE = Path(__file__).parents[2] / "src" / "scorpion" / "coach" / "_presets.json"
DAYS, FIRST_DAILY, BUDGET = 366, 10_001, 10_000


def winnable_numbers(rules: Rules) -> Iterator[int]:
    for number in itertools.count(FIRST_DAILY):
        if Searcher().decide(lay_out(Deal.numbered(number, rules)), Budget(BUDGET)).line:
            yield number


def main() -> None:
    facts = json.loads(PRESETS_FILE.read_text()) if PRESETS_FILE.exists() else {}
    for name, rules in VARIANTS.items():
        known = facts.setdefault(name, {})
        if "daily" not in known:
            known["daily"] = list(itertools.islice(winnable_numbers(rules), DAYS))
        if "ease_thirds" not in known:
            starts = [lay_out(Deal.numbered(number, rules)) for number in known["daily"]]
            count = DAYS if starts[0].engine.builds_are_final else 120 // rules.decks + 20
            scores = [casual_player_score(start, Deadline()) for start in starts[:count]]
            known["ease_thirds"] = [round(score, 5) for score in statistics.quantiles(scores, n=3)]
        lines = [
            f"{json.dumps(key)}: {json.dumps(facts[key], separators=(',', ':'))}" for key in facts
        ]
        PRESETS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
        print(name, known["ease_thirds"], flush=True)


if __name__ == "__main__":
    main()
