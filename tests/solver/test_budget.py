import time

import pytest

from scorpion._values._deadline import Deadline
from scorpion.solver._budget import Budget, OutOfBudget


def test_a_share_is_of_what_is_left_and_ends_with_its_block():
    budget = Budget(100)
    budget.count(40)
    with budget.share(1 / 3):
        assert budget.whole == 20
        budget.count(19)
        budget.spend()
        with pytest.raises(OutOfBudget):
            budget.spend()
    assert (budget.whole, budget.spent, budget.is_spent) == (100, 60, False)


def test_a_share_of_the_whole_is_no_more_than_is_left():
    budget = Budget(100)
    budget.count(40)
    for fraction, whole in ((0.5, 50), (0.9, 60)):
        with budget.share_of_whole(fraction):
            assert budget.whole == whole


def test_a_share_splits_the_time_too(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    budget = Budget(100, Deadline(100))
    with budget.share(1 / 4):
        now[0] = 20
        assert not budget.is_spent
        now[0] = 30
        assert budget.is_spent
    assert not budget.is_spent
