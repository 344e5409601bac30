"""Where moves can be taken back, the network learns by a clipped policy gradient.

Training starts from the advice that `greedy` follows, and plays each deal several times.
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
ROUNDS, DEALS_PER_ROUND, GAMES_PER_DEAL = 300, 12, 4
LEARNING_RATE, ENTROPY_BONUS, CLIP = 1.5e-3, 0.004, 0.2
EPOCHS, MINIBATCHES = 2, 4
INITIAL_ADVICE_WEIGHT = 0.12
MAX_MOVES = 400
PROGRESS_REWARD = 0.3  # A lost game earns this times the share of hidden cards turned up.
COST_PER_MOVE = 0.0005  # Where nearly every game is won, only this cost tells games apart.


class Choices(NamedTuple):
    moves: list[Move]
    rows: np.ndarray
    chances: np.ndarray


class Decision(NamedTuple):
    choices: Choices
    chosen: int
    #: How many cards were unseen.
    unseen_count: int


class Playout(NamedTuple):
    decisions: list[Decision]
    reward: float
    won: bool


class Sample(NamedTuple):
    choices: Choices
    chosen: int
    advantage: float


def score_moves(position: Position, moves: list[Move], network: Network) -> Choices:
    builder = FeatureBuilder(position.masked(), KnotRisks(unseen_cards(position)))
    rows = np.array(list(map(builder.row, moves)), np.float32)
    scores = network.forward(rows).scores
    weights = np.exp(scores - scores.max())
    return Choices(moves, rows, weights / weights.sum())


def play_out(
    start: Position, network: Network, known: dict[Position, Choices], rng: random.Random
) -> Playout:
    position, memory, decisions = start, SeenPositions(), []
    for _ in range(MAX_MOVES):
        masked = position.masked()
        moves = shortlist(masked, memory.unvisited_moves(masked), rng)
        if not moves:
            break
        chosen = 0
        if len(moves) > 1:
            if position not in known or known[position].moves != moves:
                known[position] = score_moves(position, moves, network)
            (chosen,) = rng.choices(range(len(moves)), known[position].chances.tolist())
            decisions.append(Decision(known[position], chosen, len(unseen_cards(position))))
        position = position.after(moves[chosen])
    progress = PROGRESS_REWARD * (1 - position.face_down / max(start.face_down, 1))
    reward = (1.0 if position.is_won else progress) - COST_PER_MOVE * len(decisions)
    return Playout(decisions, reward, position.is_won)


def samples_with_advantages(group: list[Playout]) -> Iterator[Sample]:
    """Yield each decision, with its game's reward compared to the games that got as far.

    All the games of a group are played on one deal.
    """
    for game in group:
        others = [other for other in group if other is not game and other.decisions]
        usual = np.mean([other.reward for other in others] or [game.reward])
        for choices, chosen, unseen_count in game.decisions:
            as_far = [
                other.reward for other in others if other.decisions[-1].unseen_count <= unseen_count
            ]
            baseline = (sum(as_far) + 0.25 * (usual + 0.7)) / (len(as_far) + 0.5)
            yield Sample(choices, chosen, game.reward - baseline)


def improve(network: Network, samples: list[Sample], training_left: float) -> None:
    sizes = np.array([len(sample.choices.rows) for sample in samples])
    starts = sizes.cumsum() - sizes
    forward_pass = network.forward(np.concatenate([sample.choices.rows for sample in samples]))

    def totals(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, starts).repeat(sizes)

    chances = np.exp(
        forward_pass.scores - np.maximum.reduceat(forward_pass.scores, starts).repeat(sizes)
    )
    chances /= totals(chances)
    chosen = starts + [sample.chosen for sample in samples]
    advantages = np.array([sample.advantage for sample in samples])
    ratios = chances[chosen] / [sample.choices.chances[sample.chosen] for sample in samples]
    policy_terms = advantages * ratios * (np.sign(advantages) * (ratios - 1) < CLIP)
    entropy_terms = (ENTROPY_BONUS * training_left * np.log(chances + 1e-9)).astype(np.float64)
    score_gradient = chances * (
        entropy_terms - totals(chances * entropy_terms) + policy_terms.repeat(sizes)
    )
    score_gradient[chosen] -= policy_terms
    network.descend(forward_pass, score_gradient / len(samples), LEARNING_RATE * training_left)


def train(seed: int) -> Iterator[tuple[Network, list[float]]]:
    """Yield the network after each round, with whether each of the round's games was won."""
    rng, shuffler = random.Random(seed), np.random.default_rng(seed)
    network = Network(INPUTS, shuffler)
    network.set_direct_weight("advice", INITIAL_ADVICE_WEIGHT)
    for round_number in range(1, ROUNDS + 1):
        samples, wins = [], []
        for _ in range(DEALS_PER_ROUND):
            start, known = draw_deal(PRESETS, rng), {}
            group = [play_out(start, network, known, rng) for _ in range(GAMES_PER_DEAL)]
            samples += samples_with_advantages(group)
            wins += [game.won for game in group]
        for _ in range(EPOCHS):
            for picks in np.array_split(shuffler.permutation(len(samples)), MINIBATCHES):
                improve(network, [samples[pick] for pick in picks], 1.03 - round_number / ROUNDS)
        yield network, wins
