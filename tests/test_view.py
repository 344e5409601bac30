"""Nothing that a player is given depends on the hidden cards."""

import gc

from hypothesis import given

from scorpion import Deal, Game, GameState, ScorpionError, render

from .kit.positions import any_states, deal, reshuffled, rngs
from .test_engine import every_move


def typed(state, text):
    try:
        return state.parse_move(text)
    except ScorpionError as error:
        return type(error), str(error)


@given(any_states, rngs)
def test_shuffling_the_hidden_cards_changes_nothing_that_is_shown(state, rng):
    other, view = reshuffled(state, rng), state.view()
    assert other.view() == view
    assert other.legal_moves() == state.legal_moves() == view.legal_moves()
    for show in (str, repr, render.svg, lambda s: repr(Game(s)), lambda s: Game(s).card_ids):
        assert show(other) == show(state)
    moves = list(every_move(state))
    for move in rng.sample(moves, min(len(moves), 60)):
        assert other.why_illegal(move) == state.why_illegal(move) == view.why_illegal(move)
    for card in view.unseen[:4]:
        for text in (f"{card}", f"{card}>1", f"1 on {card}"):
            assert typed(other, text) == typed(state, text)


@given(any_states)
def test_a_view_agrees_with_its_state_on_all_that_is_visible(state):
    view = state.view()
    for name in ("rules", "cells", "cleared", "face_down", "finished_runs", "score", "status"):
        assert getattr(view, name) == getattr(state, name)
    hidden = [
        c for column, n in zip(state.columns, state.face_down, strict=True) for c in column[:n]
    ]
    assert view.unseen == tuple(sorted([*hidden, *state.tail]))
    assert view.tail == (None,) * len(state.tail)


def test_a_view_holds_no_state_deal_or_hidden_card():
    state = deal(1)
    held = gc.get_referents(state.view())
    held += [item for holder in held if isinstance(holder, tuple) for item in holder]
    assert not any(isinstance(item, GameState | Deal) for item in held)
    codes = b"".join(item for item in held if isinstance(item, bytes))
    assert len(set(codes)) == 52 - 15 + 1
