"""Nothing that a player is given depends on the hidden cards."""

import gc
import inspect

from hypothesis import given

from scorpion import Deal, Game, GameState, ScorpionError, render

from ..kit.positions import any_states, every_move, reshuffled, rngs, run, table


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


def reachable(value):
    """Everything that the value refers to, however indirectly, short of classes and code."""
    found, stack = {}, [value]
    while stack:
        item = stack.pop()
        if id(item) not in found and not (callable(item) or inspect.ismodule(item)):
            found[id(item)] = item
            stack += gc.get_referents(item)
    return found.values()


def test_a_view_has_no_path_to_a_state_a_deal_or_a_hidden_card():
    state = table("KH QH", f"<4H> {run('H', 11, 5)}", tail="AH 2H 3H")
    for move in state.legal_moves():
        state.apply(move)
    secrets = {
        state._spare,
        *(c for c, n in zip(state._columns, state.face_down, strict=True) if n),
    }
    assert secrets <= {item for item in reachable(state) if isinstance(item, bytes)}
    for item in reachable(state.view()):
        assert not isinstance(item, GameState | Deal | Game)
        assert not (isinstance(item, bytes) and item in secrets)
