import random

from scorpion import Move, View
from scorpion.bots import BOTS, arena, compare, measure, sample


class Digger:
    def choose(self, view: View) -> Move | None:
        guess = sample(view, random.Random(0))
        moves = [move for move in view.legal_moves() if not view.is_idle(move)]
        return min(moves, key=lambda move: measure(guess.apply(move)).face_down)


if __name__ == "__main__":
    mine, greedy = (arena(bot, range(1, 1001)) for bot in (Digger, BOTS["greedy"]))
    print(mine, compare(mine, greedy), sep="\n")
