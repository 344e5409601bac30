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
    assert len({guess.masked() for guess in counter._guesses}) > 1
    shown = deal(5, "double-scorpion").apply(turning).view()
    position = position_of(shown)
    move = counter.best_move(position, unseen_of(shown), position.non_idle_moves(), Budget(9000))
    row = turning.row - 1
    card = position.columns[turning.source.index][row]
    assert move.source == turning.source or all(
        guess.columns[turning.source.index][row] == card for guess in counter._guesses
    )
