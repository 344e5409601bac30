"""Where moves can be taken back, the network learns by a clipped policy gradient.

It starts from the advice that `greedy` follows, and plays each deal several times.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scorpion import Move
from scorpion._engine._position import Position
from scorpion.bots import Features
from scorpion.bots._features._builder import FeatureBuilder
from scorpion.bots._features._knot_risks import KnotRisks
from scorpion.bots._players._learned import shortlist
from scorpion.bots._players._simple import SeenPositions

from .deals import draw_deal, unseen_cards
from .network import Network

PRESETS = {
    **dict.fromkeys(["double-scorpion", "scorpion-head", "how-they-run"], 3),
    **dict.fromkeys(["scorpion-tail", "farmers-wife", "wasp-face-down", "two-suits"], 2),
    **dict.fromkeys(["triple-scorpion", "one-suit", "wasp"], 1),
}
INPUTS = Features._fields[: Features._fields.index("hope")]  # The rest are always 0 here.
ROUNDS, DEALS_A_ROUND, GAMES_A_DEAL = 300, 12, 4
LEARNING_RATE, ENTROPY_BONUS, CLIP = 1.5e-3, 0.004, 0.2
EPOCHS, MINIBATCHES = 2, 4
FIRST_TRUST_IN_ADVICE = 0.12
LONGEST_GAME = 400
PROGRESS_REWARD = 0.3  # For a lost game, by the share of its hidden cards that were turned up.
COST_OF_A_MOVE = 0.0005  # Where nearly every game is won, this is what teaches.


class Choices(NamedTuple):
    moves: list[Move]
    rows: np.ndarray
    chances: np.ndarray


class Decision(NamedTuple):
    choices: Choices
    chosen: int
    #: How many cards were unseen.
    stage: int


class Playout(NamedTuple):
    decisions: list[Decision]
    reward: float
    won: bool


class Sample(NamedTuple):
    choices: Choices
    chosen: int
    advantage: float


def weigh(position: Position, moves: list[Move], network: Network) -> Choices:
    row_maker = FeatureBuilder(position.masked(), KnotRisks(unseen_cards(position)))
    rows = np.array(list(map(row_maker.row, moves)), np.float32)
    scores = network.forward(rows).scores
    weights = np.exp(scores - scores.max())
    return Choices(moves, rows, weights / weights.sum())


def play_out(
    start: Position, network: Network, known: dict[Position, Choices], rng: random.Random
) -> Playout:
    position, memory, decisions = start, SeenPositions(), []
    for _ in range(LONGEST_GAME):
        masked = position.masked()
        moves = shortlist(masked, memory.fresh_moves(masked), rng)
        if not moves:
            break
        chosen = 0
        if len(moves) > 1:
            if position not in known or known[position].moves != moves:
                known[position] = weigh(position, moves, network)
            (chosen,) = rng.choices(range(len(moves)), known[position].chances.tolist())
            decisions.append(Decision(known[position], chosen, len(unseen_cards(position))))
        position = position.after(moves[chosen])
    progress = PROGRESS_REWARD * (1 - position.face_down / max(start.face_down, 1))
    reward = (1.0 if position.is_won else progress) - COST_OF_A_MOVE * len(decisions)
    return Playout(decisions, reward, position.is_won)


def judged(group: list[Playout]) -> Iterator[Sample]:
    """Each game against the others on its deal that got as far."""
    for game in group:
        others = [other for other in group if other is not game and other.decisions]
        usual = np.mean([other.reward for other in others] or [game.reward])
        for choices, chosen, stage in game.decisions:
            as_far = [other.reward for other in others if other.decisions[-1].stage <= stage]
            baseline = (sum(as_far) + 0.25 * (usual + 0.7)) / (len(as_far) + 0.5)
            yield Sample(choices, chosen, game.reward - baseline)


def improve(network: Network, samples: list[Sample], training_left: float) -> None:
    sizes = np.array([len(sample.choices.rows) for sample in samples])
    starts = sizes.cumsum() - sizes
    done = network.forward(np.concatenate([sample.choices.rows for sample in samples]))

    def totals(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, starts).repeat(sizes)

    chances = np.exp(done.scores - np.maximum.reduceat(done.scores, starts).repeat(sizes))
    chances /= totals(chances)
    chosen = starts + [sample.chosen for sample in samples]
    advantages = np.array([sample.advantage for sample in samples])
    ratios = chances[chosen] / [sample.choices.chances[sample.chosen] for sample in samples]
    pulls = advantages * ratios * (np.sign(advantages) * (ratios - 1) < CLIP)
    costs = (ENTROPY_BONUS * training_left * np.log(chances + 1e-9)).astype(np.float64)
    by_score = chances * (costs - totals(chances * costs) + pulls.repeat(sizes))
    by_score[chosen] -= pulls
    network.descend(done, by_score / len(samples), LEARNING_RATE * training_left)


def train(seed: int) -> Iterator[tuple[Network, list[float]]]:
    """The network after each round, with whether each of its games was won."""
    rng, shuffler = random.Random(seed), np.random.default_rng(seed)
    network = Network(INPUTS, shuffler)
    network.trust("advice", FIRST_TRUST_IN_ADVICE)
    for round_number in range(1, ROUNDS + 1):
        samples, wins = [], []
        for _ in range(DEALS_A_ROUND):
            start, known = draw_deal(PRESETS, rng), {}
            group = [play_out(start, network, known, rng) for _ in range(GAMES_A_DEAL)]
            samples += judged(group)
            wins += [game.won for game in group]
        for _ in range(EPOCHS):
            for picks in np.array_split(shuffler.permutation(len(samples)), MINIBATCHES):
                improve(network, [samples[pick] for pick in picks], 1.03 - round_number / ROUNDS)
        yield network, wins
