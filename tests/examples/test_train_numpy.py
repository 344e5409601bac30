import functools
import runpy
from pathlib import Path

import pytest

from scorpion import Deal
from scorpion.bots import play
from scorpion.gym import PolicyBot

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "train_numpy.py"


@pytest.mark.slow
def test_the_trained_weights_change_how_the_bot_plays_and_it_makes_no_fault():
    example = runpy.run_path(str(EXAMPLE))
    policies = [
        functools.partial(example["best_action"], example["train"]([5, 33, 37], episodes))
        for episodes in (0, 30)
    ]
    untrained, trained = (
        play(PolicyBot(each, features=True), Deal.numbered(5)) for each in policies
    )
    assert untrained.moves != trained.moves
    assert {untrained.ending, trained.ending} <= {"won", "stuck"}
