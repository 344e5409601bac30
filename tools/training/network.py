"""The network in floating point, with its gradients and its optimiser."""

import itertools
from typing import NamedTuple

import numpy as np

from scorpion.bots._players._network import FRACTION_BITS

HIDDEN_WIDTHS = (96, 32)

# Counts that run high are scaled down, so that every input is of the order of 1.
_INPUT_SCALES = {"rank": 6, "cards_moved": 6, "advice": 12, "tidies": 8, "face_down": 6}
_INPUT_SCALES |= {"cards_to_place": 25, "moves_to_turn_up": 4, "unseen_pairs": 3, "tail_size": 3}
_INPUT_SCALES |= {"hope": 50, "risk": 30, "tail_risk": 40, "tail_gain": 25}


class ForwardPass(NamedTuple):
    """Each layer's values for some rows of features."""

    inputs: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    scores: np.ndarray


class Network:
    def __init__(self, names: tuple[str, ...], rng: np.random.Generator) -> None:
        self._names, self._widths = names, (len(names), *HIDDEN_WIDTHS)
        self._scales = np.array(
            [1 / _INPUT_SCALES.get(name, 4 if "length" in name else 1) for name in names],
            np.float32,
        )
        self._weights = []
        for inputs, outputs in itertools.pairwise(self._widths):
            matrix = rng.normal(0, inputs**-0.5, (inputs, outputs))
            self._weights += [np.zeros(outputs, np.float32), matrix.astype(np.float32)]
        self._weights.append(np.zeros(HIDDEN_WIDTHS[-1] + len(names), np.float32))
        self._means = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.zeros_like(weights) for weights in self._weights]
        self._steps = 0

    def set_direct_weight(self, name: str, weight: float) -> None:
        """Set what a feature adds straight to the score."""
        index = self._names.index(name)
        self._weights[-1][HIDDEN_WIDTHS[-1] + index] = weight / self._scales[index]

    def forward(self, rows: np.ndarray) -> ForwardPass:
        first_bias, first, second_bias, second, last = self._weights
        inputs = rows[:, : len(self._names)] * self._scales
        lower = np.maximum(inputs @ first + first_bias, 0)
        upper = np.maximum(lower @ second + second_bias, 0)
        from_upper, from_inputs = np.split(last, [HIDDEN_WIDTHS[-1]])
        return ForwardPass(inputs, lower, upper, upper @ from_upper + inputs @ from_inputs)

    def descend(self, forward_pass: ForwardPass, score_gradient: np.ndarray, rate: float) -> None:
        """Take one step of Adam, given the loss's gradient for each score."""
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        gradients = self._gradients(forward_pass, score_gradient.astype(np.float32))
        for weights, mean, square, gradient in zip(
            self._weights, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)

    def _gradients(self, forward_pass: ForwardPass, score_gradient: np.ndarray) -> list[np.ndarray]:
        inputs, lower, upper, _ = forward_pass
        second, last = self._weights[3:]
        upper_gradient = np.outer(score_gradient, last[: HIDDEN_WIDTHS[-1]]) * (upper > 0)
        lower_gradient = upper_gradient @ second.T * (lower > 0)
        last_gradient = np.concatenate([score_gradient @ upper, score_gradient @ inputs])
        return [
            lower_gradient.sum(0),
            inputs.T @ lower_gradient,
            upper_gradient.sum(0),
            lower.T @ upper_gradient,
            last_gradient,
        ]

    def to_bytes(self) -> bytes:
        """Return the weights as the bot reads them, with the inputs' scales folded in."""
        first_bias, first, second_bias, second, last = self._weights
        last = last * np.concatenate([np.ones(HIDDEN_WIDTHS[-1]), self._scales])
        parts = [first_bias, first * self._scales[:, None], second_bias, second, [0], last]
        numbers = np.concatenate([np.ravel(part) for part in parts]) * 2**FRACTION_BITS
        whole = np.concatenate([self._widths, numbers.round().clip(-32767, 32767)])
        return whole.astype("<i2").tobytes()
