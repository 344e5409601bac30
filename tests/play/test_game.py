import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scorpion import Deal, Game, HistoryError, IllegalMoveError, InvalidValueError, Move

from ..engine.test_engine import assert_invariants
from ..kit.positions import any_states, random_game, rngs


class History(RuleBasedStateMachine):
    @initialize(state=any_states)
    def start(self, state):
        self.game = Game(state)
        self.past, self.future = [(None, state.to_text())], []

    @precondition(lambda self: self.game.state.legal_moves())
    @rule(pick=st.integers(0, 50))
    def play(self, pick):
        moves = self.game.state.legal_moves()
        move = moves[pick % len(moves)]
        self.past.append((move, self.game.state.apply(move).to_text()))
        self.future = []
        self.game.play(move)

    @rule()
    def a_refused_move_changes_nothing(self):
        with pytest.raises(IllegalMoveError):
            self.game.play(Move.parse("1.1>1"))

    @rule()
    def undo(self):
        if len(self.past) > 1:
            self.future.append(self.past.pop())
            assert self.game.undo() == self.future[-1][0]
        else:
            with pytest.raises(HistoryError):
                self.game.undo()

    @rule()
    def redo(self):
        if self.future:
            self.past.append(self.future.pop())
            assert self.game.redo() == self.past[-1][0]
        else:
            with pytest.raises(HistoryError):
                self.game.redo()

    @rule()
    def restart(self):
        self.future += self.past[:0:-1]
        del self.past[1:]
        self.game.restart()

    @rule()
    def save_and_load(self):
        self.game = Game.parse(self.game.to_text())

    @invariant()
    def the_game_follows_the_model(self):
        game = self.game
        assert game.state.to_text() == self.past[-1][1]
        assert [state.to_text() for state in game.states] == [text for _, text in self.past]
        assert game.moves == tuple(move for move, _ in self.past[1:])
        assert (game.can_undo, game.can_redo) == (len(self.past) > 1, bool(self.future))
        assert_invariants(game.state)
        faces_by_id(game)


TestHistory = History.TestCase
TestHistory.settings = settings(stateful_step_count=25)


def faces_by_id(game):
    """Checks that each id still has the face that it had at the start."""
    faces = [
        dict(
            pair
            for row in zip(
                (*ids.columns, ids.tail, ids.cells), (*s.columns, s.tail, s.cells), strict=True
            )
            for pair in zip(*row, strict=True)
            if pair != (None, None)
        )
        for ids, s in ((Game(game.start).card_ids, game.start), (game.card_ids, game.state))
    ]
    gone = [number for run in game.card_ids.cleared for number in run]
    assert faces[1].items() <= faces[0].items()
    assert [faces[0][number] for number in gone] == [
        c for run in game.card_ids.cleared_cards for c in run
    ]
    assert sorted([*faces[1], *gone]) == list(range(len(faces[0])))


@given(any_states, rngs)
def test_each_card_keeps_its_id_forwards_and_backwards(state, rng):
    game = random_game(state, rng, 20)
    while game.can_undo:
        faces_by_id(game)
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
