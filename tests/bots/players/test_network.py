import random
from pathlib import Path

import numpy as np
import pytest

from scorpion import bots
from scorpion.bots._players._network import Network

WEIGHTS = sorted((Path(bots.__file__).parent / "_players" / "_weights").glob("*.bin"))


@pytest.mark.parametrize("path", WEIGHTS, ids=lambda path: path.stem)
def test_the_packed_arithmetic_agrees_with_plain_matrices(path):
    numbers = np.frombuffer(path.read_bytes(), "<i2")
    inputs, first, second = numbers[:3].tolist()
    assert inputs in (len(bots.Features._fields), bots.Features._fields.index("hope"))
    sizes = np.cumsum([(inputs + 1) * first, (first + 1) * second])
    lower, upper, last = np.split(numbers[3:] / 2**11, sizes)
    rng = random.Random(1)
    for _ in range(50):
        row = [rng.choice([0, 0, 1, rng.randint(-60, 200)]) for _ in range(inputs)]
        hidden = np.maximum([1, *row] @ lower.reshape(-1, first), 0)
        hidden = np.maximum([1, *hidden] @ upper.reshape(-1, second), 0)
        assert Network(path.read_bytes()).score(row) == pytest.approx(
            [1, *hidden, *row] @ last, abs=0.02
        )


def test_the_weights_are_small():
    assert len(WEIGHTS) == 2
    assert sum(path.stat().st_size for path in WEIGHTS) < 100_000
