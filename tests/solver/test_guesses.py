import itertools
import random

from scorpion._play._position_base import position_of
from scorpion._play._state import state_of
from scorpion._play._view import unseen_of
from scorpion.solver._budget import Budget
from scorpion.solver._guesses import BudgetedSearcher, Guess, random_guesses

from ..kit.brute_force import replays_to_a_win
from ..kit.positions import deal


def test_a_guesss_line_still_wins_after_each_move_that_keeps_the_win():
    view, searcher = deal(5).view(), BudgetedSearcher(Budget(100_000))
    drawn = random_guesses(position_of(view), unseen_of(view), random.Random(0))
    wins = 0
    for position in itertools.islice(drawn, 300):
        assert state_of(position).view() == view
        line = searcher.decide(position).line
        for move in view.legal_moves() if line else ():
            rest = searcher.decide_after(Guess(position, line), move).line
            assert not rest or replays_to_a_win(state_of(position.after(move)), rest)
            wins += bool(rest)
    assert wins > 20
