"""The shipped networks were trained on these values of the solver's ``Disorder``."""

import hashlib

import pytest

from scorpion._play._position_base import position_of
from scorpion.solver._search._disorder import Disorder

from ...kit.features import states_along_a_game

# Release 1.2 computed these digests. They may change only when the networks are trained again.
DIGESTS = {
    "scorpion": "478a8df92379",
    "traditional": "58af9bfda0fa",
    "wasp": "979dffd5ce7f",
    "double-scorpion": "b2d7b7dfd9f2",
    "three-blind-mice": "21e7acf9a5a0",
    "scorpion-ii": "d65a02263744",
    "wasp-face-down": "356488f9c1cc",
    "wasp-ii": "5dcd63e7fd6e",
    "scorpion-tail": "df6e233ba4f0",
    "triple-scorpion": "6c626e79015f",
    "farmers-wife": "3437ab144703",
    "how-they-run": "f1307275b986",
    "scorpion-head": "4abd674c3910",
    "one-suit": "d031436304eb",
    "two-suits": "ad4363d54739",
}


def decreases_along_a_game(number, rules):
    for state in states_along_a_game(number, rules, max_moves=40):
        before = position_of(state.view())
        disorder = Disorder(before.engine)
        for move in state.legal_moves():
            if move.target is not None:
                yield disorder.decrease(before, before.after(move))


@pytest.mark.parametrize("rules", DIGESTS)
def test_each_move_changes_the_disorder_as_it_did_in_training(rules):
    values = [value for number in range(1, 11) for value in decreases_along_a_game(number, rules)]
    assert hashlib.sha256(repr(values).encode()).hexdigest()[:12] == DIGESTS[rules]
