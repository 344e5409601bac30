import copy
import pickle

import pytest
from hypothesis import given

from scorpion import Deal, Game, HistoryError, InvalidValueError, Move

from ..kit.invariants import assert_each_id_keeps_its_face
from ..kit.positions import any_states, random_game, rngs


@given(any_states, rngs)
def test_each_card_keeps_its_id_forwards_and_backwards(state, rng):
    game = random_game(state, rng, 20)
    while game.can_undo:
        assert_each_id_keeps_its_face(game)
        game.undo()
    assert game.card_ids == Game(state).card_ids


def test_twins_keep_their_own_ids():
    game = Game(Deal.numbered(1, "double-scorpion"))
    move = game.state.legal_moves()[0]
    moving = game.card_ids.columns[move.source.index][move.row :]
    game.play(move)
    assert game.card_ids.columns[move.target.index][-len(moving) :] == moving


def test_a_copy_has_a_history_of_its_own():
    game = Game(Deal.numbered(1))
    game.play(Move.parse("tail"))
    game.undo()
    for other in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert other == game
        other.play(Move.parse("5.6>1"))
        assert other != game
    assert game.redo() == Move.parse("tail")


def test_go_to_stays_within_the_game():
    game = Game(Deal.numbered(1))
    game.play(Move.parse("tail"))
    game.go_to(0)
    assert game.state == game.start
    with pytest.raises(HistoryError):
        game.go_to(2)
    with pytest.raises(InvalidValueError):
        game.go_to(-1)
