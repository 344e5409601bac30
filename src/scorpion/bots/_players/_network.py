"""A small network that scores a move from its features, in whole numbers.

Whole numbers give the same moves on every machine. They also let one of Python's big integers hold
a whole row of weights, 64 bits to each, so that one multiplication does the work of a row.

A weights file is little-endian 16-bit integers: the three widths, and then for each layer a row of
biases and a row for each input. The last layer's inputs are the second's outputs and the features.
"""

from __future__ import annotations

import functools
import importlib.resources
import itertools
import operator
import struct
from collections.abc import Iterable, Iterator, Sequence

from ..._engine._engine import Engine

FRACTION_BITS = 11  # A weight or an activation of 1 is stored as 2**11.


class _Layer:
    """A fully connected layer. Each row of weights is one integer, with a 64-bit lane each."""

    def __init__(self, numbers: Iterator[int], inputs: int, outputs: int) -> None:
        def packed(row: Iterable[int]) -> int:
            return sum(weight << 64 * lane for lane, weight in enumerate(row))

        biases, *self._rows = [
            packed(itertools.islice(numbers, outputs)) for _ in range(inputs + 1)
        ]
        # Half the range is added to each lane, so that a negative lane borrows from no other.
        self._signs = packed([1 << 63] * outputs)
        self._start = self._signs + (biases << FRACTION_BITS)
        self._lanes = struct.Struct(f"<{outputs}q")

    def sums(self, inputs: Sequence[int]) -> tuple[int, ...]:
        products = map(operator.mul, filter(None, inputs), itertools.compress(self._rows, inputs))
        total = sum(products, self._start) ^ self._signs
        return self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))

    def activations(self, inputs: Sequence[int]) -> list[int]:
        return [total >> FRACTION_BITS if total > 0 else 0 for total in self.sums(inputs)]


class Network:
    def __init__(self, weights: bytes) -> None:
        numbers = (number for (number,) in struct.iter_unpack("<h", weights))
        inputs, first, second = itertools.islice(numbers, 3)
        self._first = _Layer(numbers, inputs, first)
        self._second = _Layer(numbers, first, second)
        self._last = _Layer(numbers, second + inputs, 1)

    def score(self, row: Sequence[int]) -> float:
        """Return the logarithm of the move's weight in the policy."""
        inputs = [value << FRACTION_BITS for value in row]
        hidden = self._second.activations(self._first.activations(inputs))
        return self._last.sums(hidden + inputs)[0] / (1 << 2 * FRACTION_BITS)


def network_for(engine: Engine) -> Network:
    """Return the network for these rules. Rules with final builds have their own network."""
    return _load("final" if engine.builds_are_final else "reversible")


@functools.cache
def _load(name: str) -> Network:
    return Network(
        (importlib.resources.files(__package__) / "_weights" / f"{name}.bin").read_bytes()
    )
