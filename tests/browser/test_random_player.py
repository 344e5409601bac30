"""`nox -s stress -- page` runs this with many more seeds and steps."""

import os

import pytest

from .random_player import RandomPlayer

SEEDS = range(*map(int, os.environ.get("PAGE_SEEDS", "1 2").split()))
STEPS = int(os.environ.get("PAGE_STEPS", 50))


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_that_a_player_presses_loses_a_game_or_breaks_the_page(browser, url, seed):
    RandomPlayer(browser, url, seed).run(STEPS)
