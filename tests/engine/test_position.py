"""The packed position, and the seam between it and the public types."""

from hypothesis import given

from scorpion import Cell, Column, Reason
from scorpion._engine._packing import UNKNOWN_FACE
from scorpion._play._position_base import position_of
from scorpion._play._state import state_of
from scorpion._values._moves import Spot

from ..kit.positions import any_states, deal, run, table


@given(any_states)
def test_position_of_is_whole_for_a_state_and_masked_for_a_view(state):
    assert state_of(position_of(state)) == state
    assert position_of(state.view()) == position_of(state).masked()


def test_a_card_turned_up_on_a_view_is_unknown_and_cannot_be_played():
    state = table("KH QH", "<2H> JH", run("H", 10, 3), "AH", rules="wasp")
    after = position_of(state.view()).after(state.parse_move("JH on QH"))
    assert after.columns[1] == bytes([UNKNOWN_FACE])
    assert Column(1) not in {end for m in after.legal_moves() for end in (m.source, m.target)}
    assert (after.face_down, after.cards_in_play) == (0, 13)


@given(any_states)
def test_what_a_view_can_do_after_a_move_the_real_position_can_do_too(state):
    masked = position_of(state.view())
    for move in state.legal_moves()[:10]:
        after, real = masked.after(move), state.apply(move)
        if after.finished_runs == real.finished_runs:
            moves = [m for m in after.legal_moves() if m.target and not after.is_idle(m)]
            assert real.status == "won" or set(moves) <= set(real.legal_moves())


def test_only_a_top_card_goes_to_a_cell():
    position = position_of(deal(1, "scorpion-head"))
    assert position.why_not_between(Spot(Column(0), 6), Cell(0)) is Reason.NOT_TOP_CARD
    assert position.why_not_between(Spot(Column(0), 7), Cell(0)) is None
