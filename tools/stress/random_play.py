"""A million random moves over all the presets, with the invariants checked after each."""

import itertools
import random

from scorpion import VARIANTS, Game, GameState
from tests.kit.invariants import (
    assert_every_card_is_present,
    assert_face_down_cards_lie_under_face_up_ones,
)
from tests.kit.positions import deal, late_position
from tests.kit.reference import Reference, assert_matches


def main(total=1_000_000):
    rng, moves, wins = random.Random(1), 0, 0
    for number, rules in enumerate(itertools.cycle(VARIANTS.values()), 1):
        game = Game(deal(number, rules) if number % 2 else late_position(rules, rng, 12))
        while game.ply < 150 and (legal := game.state.legal_moves()):
            game.play(rng.choice(legal))
            assert_every_card_is_present(game.state)
            assert_face_down_cards_lie_under_face_up_ones(game.state)
        assert_matches(game.state, Reference(game.state))
        assert GameState.parse(game.state.to_text()) == game.state
        assert Game.parse(game.to_text()) == game
        moves += game.ply
        wins += game.state.status == "won"
        if moves >= total:
            print(f"{moves:,} moves in {number:,} games, {wins:,} of them won")
            return


if __name__ == "__main__":
    main()
