"""Where builds are final, the network learns the chance of a win after a move that ties no knot.

What a move risks is known from its features, so it need not be learned from luck: a game whose
hidden cards have become knotted carries on with others that are not, and the risk is charged to the
move as a factor. Each move's chance is then drawn towards that of the moves after it (Q-learning
with eligibility traces), in new games and in recent ones replayed.
"""

import collections
import functools
import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scorpion._engine._position import Position
from scorpion.bots import Features
from scorpion.bots._features._knot_risks import KnotRisks
from scorpion.bots._players._learned import candidates
from scorpion.solver._guesses import random_guesses

from .deals import draw_deal, has_knot, unseen_cards
from .network import Network

PRESETS = {"scorpion": 17, "traditional": 1, "scorpion-ii": 1, "three-blind-mice": 1}
ROUNDS, NEW_GAMES, REPLAYED_GAMES, REPLAY_BUFFER_SIZE = 2000, 8, 32, 2000
LEARNING_RATE, MINIBATCHES = 3e-3, 4
TRACE = 0.6
TEMPERATURE = 0.005  # A move whose chance is this much less is tried 1/e as often.
MAX_REDRAWS = 2000
RISK = Features._fields.index("risk")


class Playout(NamedTuple):
    #: The features of every move that could have been chosen, decision after decision.
    rows: np.ndarray
    #: For each decision, its first row and the row chosen.
    starts: np.ndarray
    chosen: np.ndarray
    won: bool

    @property
    def survival(self) -> float:
        """The chance of surviving every risk that the game took, or 0 if the game was lost."""
        return self.won * unknotted_share(self.rows[self.chosen]).prod()


def unknotted_share(rows: np.ndarray) -> np.ndarray:
    return 1 - rows[:, RISK] / 100


def chances(scores: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-scores))


def play_out(position: Position, network: Network, rng: random.Random) -> Playout | None:
    rows, starts, chosen = [], [], []
    knot_risks_for = functools.cache(KnotRisks)
    while options := candidates(position.masked(), knot_risks_for(unseen_cards(position))):
        features = np.array(list(options.values()), np.float32)
        values = unknotted_share(features) * chances(network.forward(features).scores)
        weights = np.exp((values - values.max()) / TEMPERATURE)
        (index,) = rng.choices(range(len(options)), weights.tolist())
        starts.append(len(rows))
        chosen.append(len(rows) + index)
        rows.extend(features)
        move, row = list(options.items())[index]
        if row.risk:
            drawn = random_guesses(position.masked(), unseen_cards(position), rng)
            guesses = itertools.chain([position], itertools.islice(drawn, MAX_REDRAWS))
            survivors = (guess for guess in guesses if not has_knot(guess.after(move)))
            if row.risk == 100 or not (survivor := next(survivors, None)):
                break
            position = survivor
        position = position.after(move)
    if not rows:
        return None
    return Playout(np.array(rows), np.array(starts), np.array(chosen), position.is_won)


def targets(game: Playout, network: Network) -> np.ndarray:
    """Return the chance of a win after each chosen move, as the rest of the game shows it."""
    shares = unknotted_share(game.rows)
    values = shares * chances(network.forward(game.rows).scores)
    sizes = np.diff(game.starts, append=len(values))
    weights = np.exp(
        (values - np.maximum.reduceat(values, game.starts).repeat(sizes)) / TEMPERATURE
    )
    expected = np.add.reduceat(weights * values, game.starts) / np.add.reduceat(
        weights, game.starts
    )
    after, found = float(game.won), []
    for row, before in zip(game.chosen[::-1], expected[::-1], strict=True):
        found.append(after)
        after = before + TRACE * (shares[row] * after - values[row])
    return np.array(found[::-1])


def train(seed: int) -> Iterator[tuple[Network, list[float]]]:
    """Yield the network after each round, with the ``survival`` of each new game."""
    rng, shuffler = random.Random(seed), np.random.default_rng(seed)
    network = Network(Features._fields, shuffler)
    recent: collections.deque[Playout] = collections.deque(maxlen=REPLAY_BUFFER_SIZE)
    for round_number in range(ROUNDS):
        played = [play_out(draw_deal(PRESETS, rng), network, rng) for _ in range(NEW_GAMES)]
        new = [game for game in played if game]
        recent += new
        games = new + rng.choices(recent, k=REPLAYED_GAMES)
        rows = np.concatenate([game.rows[game.chosen] for game in games])
        wanted = np.concatenate([targets(game, network) for game in games])
        survivable = np.flatnonzero(unknotted_share(rows))
        for picks in np.array_split(shuffler.permutation(survivable), MINIBATCHES):
            forward_pass = network.forward(rows[picks])
            errors = (chances(forward_pass.scores) - wanted[picks]) / len(picks)
            network.descend(forward_pass, errors, LEARNING_RATE * (1.03 - round_number / ROUNDS))
        yield network, [game.survival for game in new]
