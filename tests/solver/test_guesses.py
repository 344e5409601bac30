import itertools
import random

from scorpion._play._position_base import position_of
from scorpion._play._state import state_of
from scorpion._play._view import unseen_of
from scorpion.solver._budget import Budget
from scorpion.solver._guesses import BudgetedSearcher, GuessPool, random_guesses

from ..kit.brute_force import replays_to_a_win
from ..kit.positions import deal


def test_the_guesses_that_are_kept_fit_the_table_and_their_lines_win_after_each_move():
    state, pool, searcher = deal(5), GuessPool(), BudgetedSearcher(Budget(100_000))
    drawn = random_guesses(position_of(state.view()), unseen_of(state.view()), random.Random(0))
    verdicts = pool.fill(itertools.islice(drawn, 900), searcher.decide, lambda: len(pool) == 60)
    sizes = [verdicts["winnable"]]
    for text in ("9H", "5H"):
        move = state.parse_move(text)
        pool.apply_move(move, [searcher.decide_after(guess, move) for guess in pool])
        state = state.apply(move)
        pool.narrow_to(position_of(state.view()))
        sizes.append(len(pool))
        for position, line in pool:
            assert state_of(position).view() == state.view()
            assert replays_to_a_win(state_of(position), line)
    assert 60 == sizes[0] >= sizes[1] > sizes[2] > 0
