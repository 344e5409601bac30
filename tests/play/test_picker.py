import pytest
from hypothesis import given

from scorpion import WASP, Cell, Column, Move, Picker, Reason, Tail

from ..kit.positions import any_states, deal, run, table


@given(any_states)
def test_clicks_make_every_legal_move(state):
    moves = state.legal_moves()
    for move in moves[:: 1 + len(moves) // 12]:
        picker = Picker(state.view()).click(move.source, move.row)
        if move.target is not None:
            assert move.target in picker.targets
            picker = picker.click(move.target)
        assert (picker.move, picker.selection, picker.refusal) == (move, None, None)


@given(any_states)
def test_a_place_takes_the_cards_exactly_if_it_is_a_target(state):
    places = [*map(Column, range(len(state.columns))), *map(Cell, range(len(state.cells)))]
    for row in range(len(state.columns[0]))[-4:]:
        holding = Picker(state.view()).click(Column(0), row)
        for place in places[1:] if holding.selection else ():
            dropped = holding.click(place)
            assert (dropped.move is not None) == (place in holding.targets) != bool(dropped.refusal)
            assert dropped.move is None or state.is_legal(dropped.move)


def test_a_card_is_picked_up_with_everything_on_it_and_can_be_put_back():
    holding = Picker(deal(1).view()).click(Column(4), 5)
    assert [str(card) for card in holding.selection.cards] == ["7D", "8C"]
    assert holding.click(Column(4), 5).selection is None
    assert holding.click(None).selection is None
    assert holding.click(Column(4), 2).selection.row == 2


@pytest.mark.parametrize(
    ("rules", "clicks", "reason"),
    [
        ("scorpion", [(Column(0), 0)], Reason.FACE_DOWN),
        ("scorpion", [(Column(0), 30)], Reason.NO_CARD),
        ("scorpion", [(Cell(0),)], Reason.NO_SUCH_PLACE),
        ("scorpion", [(Column(4), 5), (Column(1),)], Reason.DOES_NOT_BUILD),
        ("traditional", [(Tail(),)], Reason.TAIL_MUST_WAIT),
        ("scorpion-head", [(Column(0), 0), (Cell(0),)], Reason.NOT_TOP_CARD),
        ("scorpion-head", [(Cell(0),)], Reason.NO_CARD),
    ],
)
def test_a_refused_click_says_why(rules, clicks, reason):
    picker = Picker(deal(1, rules).view())
    for click in clicks:
        picker = picker.click(*click)
    assert (picker.refusal.reason, picker.selection, picker.move) == (reason, None, None)


def test_one_tap_prefers_a_build_to_an_empty_column():
    view = table("", f"KH {run('H', 11)}", "QH", rules=WASP).view()
    assert Picker(view, one_tap=True).click(Column(1), 1).move == Move.parse("2.2>3")
    refused = Picker(deal(1).view(), one_tap=True).click(Column(0), 3).refusal
    assert str(refused) == "A♠ has nowhere to go: it needs 2♠ on top of another column"


@given(any_states)
def test_a_drop_moves_refuses_or_puts_back_and_never_deals_or_picks_up(state):
    places = [
        None,
        Tail(),
        *map(Column, range(len(state.columns))),
        *map(Cell, range(len(state.cells))),
    ]
    for picker in (Picker(state.view()), Picker(state.view()).click(Column(0))):
        for place in places:
            dropped = picker.drop(place)
            assert dropped.selection is None
            assert (dropped.move is not None) == (place in picker.targets)
            assert dropped.move is None or dropped.move == picker.click(place).move


def test_a_refusal_has_its_cards_as_data_and_words_for_a_screen_reader():
    refused = Picker(deal(5).view()).click(Column(0), 3).drop(Column(1)).refusal
    assert [str(card) for card in refused.cards] == ["5H", "6D", "6H"]
    assert refused.spoken == "five of hearts cannot go on six of diamonds: it needs six of hearts"
