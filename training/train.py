"""Train the `learned` bot's two networks from nothing. Run: nox -s train

Each is a clipped policy gradient on games against the library's own engine, starting from the
advice that `greedy` follows. The seed and the number of rounds fix the result.
"""

import multiprocessing
import random
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from policy import Policy, Samples

from scorpion import Deal, GameState, Move
from scorpion._engine import Position
from scorpion._play import position_of
from scorpion.bots._features import Describer
from scorpion.bots._learned import shortlist
from scorpion.bots._memory import Memory
from scorpion.solver._door import Budget, Searcher

WEIGHTS = Path(__file__).parents[1] / "src" / "scorpion" / "bots" / "_weights"
TRAINING_DEALS = range(10**12, 10**13)  # Nothing is ever measured on these.
LONGEST_GAME = 400
PROGRESS_REWARD = 0.3  # For a lost game, by the share of its hidden cards that were turned up.
COST_OF_A_MOVE = 0.0005  # Where nearly every game is won, this is what teaches.


class Course(NamedTuple):
    #: How often each preset is dealt.
    presets: dict[str, int]
    rounds: int
    deals_a_round: int
    games_a_deal: int


COURSES = {
    "final": Course(
        {"scorpion": 17, "traditional": 1, "scorpion-ii": 1, "three-blind-mice": 1}, 650, 32, 4
    ),
    "reversible": Course(
        {
            **dict.fromkeys(["double-scorpion", "scorpion-head", "how-they-run"], 3),
            **dict.fromkeys(["scorpion-tail", "farmers-wife", "wasp-face-down", "two-suits"], 2),
            **dict.fromkeys(["triple-scorpion", "one-suit", "wasp"], 1),
        },
        300,
        12,
        4,
    ),
}


class Choices(NamedTuple):
    moves: list[Move]
    rows: np.ndarray
    chances: np.ndarray
    #: For each move, whether the hidden cards make it lose at once. Only the teacher knows.
    fatal: list[bool]


class Decision(NamedTuple):
    choices: Choices
    chosen: int
    #: How many cards were unseen.
    stage: int


class Playout(NamedTuple):
    decisions: list[Decision]
    reward: float
    won: bool


def is_lost_at_sight(position: Position) -> bool:
    return Searcher().decide(position, Budget(1)).verdict == "unwinnable"


def draw_deal(course: Course, rng: random.Random) -> Position:
    """A deal that is winnable or, where proving that is slow, at least has no knot."""
    (preset,) = rng.choices(list(course.presets), list(course.presets.values()))
    while True:
        start = position_of(GameState.from_deal(Deal.numbered(rng.choice(TRAINING_DEALS), preset)))
        if not start.engine.builds_are_final:
            if not is_lost_at_sight(start):
                return start
        elif Searcher().decide(start, Budget(500)).verdict == "winnable":
            return start


def unseen_cards(position: Position) -> bytes:
    return bytes(
        sorted(code & 0x3F for code in b"".join(position.columns) + position.spare if code > 0x3F)
    )


def weigh(position: Position, moves: list[Move], policy: Policy) -> Choices:
    described = list(map(Describer(position.masked(), unseen_cards(position)).row, moves))
    rows = np.array(described, np.float32)
    fatal = [
        position.engine.builds_are_final
        and bool(not row.builds or row.passing_blocks or row.loose_blocks or row.tight_blocks)
        and is_lost_at_sight(position.after(move))
        for move, row in zip(moves, described, strict=True)
    ]
    return Choices(moves, rows, policy.chances(rows), fatal)


def play_out(
    start: Position, policy: Policy, known: dict[Position, Choices], rng: random.Random
) -> Playout:
    position, memory, decisions = start, Memory(), []
    for _ in range(LONGEST_GAME):
        masked = position.masked()
        moves = shortlist(masked, memory.fresh_moves(masked), rng)
        if len(moves) < 2:
            if not moves:
                break
            position = position.after(moves[0])
            continue
        if position not in known or known[position].moves != moves:
            known[position] = weigh(position, moves, policy)
        choices = known[position]
        (chosen,) = rng.choices(range(len(moves)), choices.chances.tolist())
        decisions.append(Decision(choices, chosen, len(unseen_cards(position))))
        if choices.fatal[chosen]:
            break
        position = position.after(moves[chosen])
    reward = float(position.is_won)
    if not start.engine.builds_are_final:
        if not position.is_won:
            reward = PROGRESS_REWARD * (1 - position.face_down / max(start.face_down, 1))
        reward -= COST_OF_A_MOVE * len(decisions)
    return Playout(decisions, reward, position.is_won)


def add_group(samples: Samples, group: list[Playout]) -> None:
    """Judge each game against the others on its deal that got as far."""
    for game in group:
        others = [other for other in group if other is not game and other.decisions]
        usual = np.mean([other.reward for other in others] or [game.reward])
        for choices, chosen, stage in game.decisions:
            as_far = [other.reward for other in others if other.decisions[-1].stage <= stage]
            baseline = (sum(as_far) + 0.25 * (usual + 0.7)) / (len(as_far) + 0.5)
            # What a fatal move costs is known for every move, so it need not be sampled.
            advantage = 0.0 if choices.fatal[chosen] else game.reward - baseline
            costs = [max(baseline, 0.3) * fatal for fatal in choices.fatal]
            samples.add(choices.rows, choices.chances, chosen, advantage, costs)


def train(name: str, seed: int = 1) -> None:
    course, rng, policy = COURSES[name], random.Random(seed), Policy(seed)
    wins: list[bool] = []
    for round_number in range(1, course.rounds + 1):
        samples = Samples()
        for _ in range(course.deals_a_round):
            start, known = draw_deal(course, rng), {}
            group = [play_out(start, policy, known, rng) for _ in range(course.games_a_deal)]
            add_group(samples, group)
            wins += [game.won for game in group]
        policy.learn(samples, progress=round_number / course.rounds)
        if round_number % 25 == 0 or round_number == course.rounds:
            print(
                f"{name}: round {round_number} of {course.rounds}, won {np.mean(wins):.1%}",
                flush=True,
            )
            wins.clear()
            (WEIGHTS / f"{name}.bin").write_bytes(policy.to_bytes())


if __name__ == "__main__":
    with multiprocessing.Pool(len(COURSES)) as pool:
        pool.map(train, sys.argv[1:] or COURSES)
