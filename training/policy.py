"""The network in floating point, with what it takes to train it."""

import itertools

import numpy as np

from scorpion.bots._feature_row import Features
from scorpion.bots._network import FRACTION_BITS

WIDTHS = (len(Features._fields), 96, 32)
LEARNING_RATE, ENTROPY_BONUS, CLIP = 1.5e-3, 0.004, 0.2
EPOCHS, MINIBATCHES = 2, 4
FIRST_TRUST_IN_ADVICE = 0.12

# Counts that run high are scaled down, so that every input is of the order of 1.
_LARGE = {
    "rank": 6,
    "cards_moved": 6,
    "advice": 12,
    "tidies": 8,
    "face_down": 6,
    "cards_to_place": 25,
}
_LARGE |= {"moves_to_turn_up": 4, "unseen_pairs": 3, "tail_size": 3}
SCALES = np.array(
    [1 / _LARGE.get(name, 4 if "length" in name else 1) for name in Features._fields], np.float32
)


class Samples:
    """Decisions, each with a row for every move that could have been chosen."""

    def __init__(self) -> None:
        self.rows: list[np.ndarray] = []
        self.costs: list[list[float]] = []
        self.chosen: list[int] = []
        self.old_chances: list[float] = []
        self.advantages: list[float] = []

    def add(
        self,
        rows: np.ndarray,
        chances: np.ndarray,
        chosen: int,
        advantage: float,
        costs: list[float],
    ) -> None:
        self.rows.append(rows)
        self.costs.append(costs)
        self.chosen.append(chosen)
        self.old_chances.append(chances[chosen])
        self.advantages.append(advantage)


class Policy:
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._weights = []
        for inputs, outputs in itertools.pairwise(WIDTHS):
            matrix = self._rng.normal(0, inputs**-0.5, (inputs, outputs))
            self._weights += [np.zeros(outputs, np.float32), matrix.astype(np.float32)]
        last = np.zeros(WIDTHS[2] + WIDTHS[0], np.float32)
        advice = Features._fields.index("advice")
        last[WIDTHS[2] + advice] = FIRST_TRUST_IN_ADVICE / SCALES[advice]
        self._weights.append(last)
        self._means = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.zeros_like(weights) for weights in self._weights]
        self._steps = 0

    def _forward(self, rows: np.ndarray) -> tuple[np.ndarray, ...]:
        first_bias, first, second_bias, second, last = self._weights
        inputs = rows * SCALES
        lower = np.maximum(inputs @ first + first_bias, 0)
        upper = np.maximum(lower @ second + second_bias, 0)
        return inputs, lower, upper, upper @ last[: WIDTHS[2]] + inputs @ last[WIDTHS[2] :]

    def chances(self, rows: np.ndarray) -> np.ndarray:
        scores = self._forward(rows)[-1]
        weights = np.exp(scores - scores.max())
        return weights / weights.sum()

    def learn(self, samples: Samples, progress: float) -> None:
        left = 1.03 - progress
        for _ in range(EPOCHS):
            for picks in np.array_split(self._rng.permutation(len(samples.rows)), MINIBATCHES):
                gradients = self._gradients(samples, picks, ENTROPY_BONUS * left)
                self._adam_step(gradients, LEARNING_RATE * left)

    def _gradients(self, samples: Samples, picks: np.ndarray, bonus: float) -> list[np.ndarray]:
        sizes = np.array([len(samples.rows[pick]) for pick in picks])
        starts = sizes.cumsum() - sizes
        inputs, lower, upper, scores = self._forward(
            np.concatenate([samples.rows[pick] for pick in picks])
        )

        def totals(values: np.ndarray) -> np.ndarray:
            return np.add.reduceat(values, starts).repeat(sizes)

        chances = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        chances /= totals(chances)
        chosen = starts + np.take(samples.chosen, picks)
        advantages = np.take(samples.advantages, picks)
        ratios = chances[chosen] / np.take(samples.old_chances, picks)
        pulls = advantages * ratios * (np.sign(advantages) * (ratios - 1) < CLIP)
        costs = np.concatenate([samples.costs[pick] for pick in picks]) + bonus * np.log(
            chances + 1e-9
        )

        by_score = chances * (costs - totals(chances * costs) + pulls.repeat(sizes))
        by_score[chosen] -= pulls
        by_score = (by_score / len(picks)).astype(np.float32)
        second, last = self._weights[3:]
        by_upper = np.outer(by_score, last[: WIDTHS[2]]) * (upper > 0)
        by_lower = by_upper @ second.T * (lower > 0)
        by_last = np.concatenate([by_score @ upper, by_score @ inputs])
        return [by_lower.sum(0), inputs.T @ by_lower, by_upper.sum(0), lower.T @ by_upper, by_last]

    def _adam_step(self, gradients: list[np.ndarray], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weights, mean, square, gradient in zip(
            self._weights, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)

    def to_bytes(self) -> bytes:
        """The weights as the bot reads them, with the scaling of the inputs folded in."""
        first_bias, first, second_bias, second, last = self._weights
        last = last * np.concatenate([np.ones(WIDTHS[2]), SCALES])
        parts = [first_bias, first * SCALES[:, None], second_bias, second, [0], last]
        numbers = np.concatenate([np.ravel(part) for part in parts]) * 2**FRACTION_BITS
        return np.concatenate([WIDTHS, numbers.round().clip(-32767, 32767)]).astype("<i2").tobytes()
