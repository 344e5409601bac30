"""What is true of every game, under any rules.

Hypothesis makes up the rules and the positions, from the first deal to the last few cards.
"""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scorpion import Game, HistoryError, IllegalMoveError, Move, apply, legal_moves

from .kit.invariants import (
    assert_each_id_keeps_its_face,
    assert_every_card_is_present,
    assert_face_down_cards_lie_under_face_up_ones,
)
from .kit.positions import any_states, every_move, random_game, reshuffled, rngs
from .kit.reference import Reference, assert_matches

games = st.builds(random_game, any_states, rngs, most=st.just(20))


@given(games)
def test_no_card_is_ever_lost_or_duplicated(game):
    for state in game.states:
        assert_every_card_is_present(state)
    for move in legal_moves(game.start)[:10]:
        assert_every_card_is_present(apply(game.start, move))


@given(games)
def test_undo_restores_each_earlier_position_exactly(game):
    for earlier in reversed([state.to_text() for state in game.states[:-1]]):
        game.undo()
        assert game.state.to_text() == earlier
    assert not game.can_undo


@given(games)
def test_redo_after_undo_returns_to_the_same_position(game):
    moves, end = game.moves, game.state
    game.restart()
    assert tuple(game.redo() for _ in moves) == moves
    assert (game.state, game.can_redo) == (end, False)


@given(any_states)
def test_face_down_cards_stay_under_the_face_up_ones(state):
    for move in legal_moves(state)[:10]:
        assert_face_down_cards_lie_under_face_up_ones(apply(state, move))


@given(any_states, rngs)
def test_the_view_and_the_legal_moves_do_not_depend_on_the_hidden_cards(state, rng):
    other = reshuffled(state, rng)
    assert other.view() == state.view()
    assert legal_moves(other) == legal_moves(state)


@given(any_states, rngs)
def test_the_engine_agrees_with_a_slow_and_simple_version_of_the_rules(state, rng):
    reference = Reference(state)
    for _ in range(15):
        assert_matches(state, reference)
        if not (moves := legal_moves(state)):
            break
        move = rng.choice(moves)
        state, reference = apply(state, move), reference.after(str(move))


@given(any_states)
def test_apply_accepts_exactly_the_legal_moves_and_never_changes_the_old_position(state):
    text, accepted = state.to_text(), []
    for move in every_move(state):
        try:
            apply(state, move)
        except IllegalMoveError:
            assert not state.is_legal(move)
        else:
            assert state.why_illegal(move) is None
            accepted.append(move)
    assert Counter(accepted) == Counter(legal_moves(state))
    assert state.to_text() == text


class GameBesideTwoLists(RuleBasedStateMachine):
    """Plays, undoes and redoes at random, beside plain lists of the past and the future."""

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
        assert_every_card_is_present(game.state)
        assert_face_down_cards_lie_under_face_up_ones(game.state)
        assert_each_id_keeps_its_face(game)


def test_any_mix_of_moves_undo_redo_and_saving_keeps_the_history_true():
    run_state_machine_as_test(GameBesideTwoLists, settings=settings(stateful_step_count=25))
