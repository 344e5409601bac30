import random

from scorpion._play._position_base import position_of
from scorpion._play._view import unseen_of
from scorpion.bots._players._knot_counting import KnotCounter
from scorpion.solver._budget import Budget

from ...kit.positions import deal


def test_no_guess_outlives_the_card_that_rules_it_out():
    view = deal(5, "double-scorpion").view()
    start, counter = position_of(view), KnotCounter(random.Random(1), samples=4)
    turning = next(m for m in start.legal_moves() if start.after(m).face_down < start.face_down)
    counter.best_move(start, unseen_of(view), [turning], Budget(1000))
    looks = [guess.position.masked() for guess in counter._pool]
    assert len(set(looks)) > 1
