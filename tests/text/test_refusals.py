import pickle

import pytest
from hypothesis import given

from scorpion import Cell, Column, IllegalMoveError, Move, Picker, Reason
from scorpion.session import Session

from ..kit.positions import any_states, deal, reshuffled, rngs, run, table

COVERED = "9♦ cannot go on 10♦, which is covered by 7♦"


def typed(state, text):
    with pytest.raises(IllegalMoveError) as caught:
        state.parse_move(text)
    return caught.value.reason, str(caught.value)


@pytest.mark.parametrize(
    ("text", "reason", "sentence"),
    [
        ("9d on 10d", Reason.NO_TARGET, COVERED),
        ("9d>4", Reason.DOES_NOT_BUILD, COVERED),
        ("1.6>4", Reason.DOES_NOT_BUILD, COVERED),
        ("9d", Reason.NO_TARGET, "9♦ has nowhere to go: 10♦ is covered by 7♦"),
        ("9d on 7d", Reason.NO_TARGET, "9♦ cannot go on 7♦: it needs 10♦"),
        ("9d on ah", Reason.NO_TARGET, "A♥ is not face up on the table"),
        ("9d from column 2", Reason.NO_CARD, "9♦ is not face up there"),
        ("2h on 3h", Reason.NO_TARGET, "2♥ cannot go on 3♥, which is in the same column"),
        ("2h>6", Reason.SAME_PLACE, "2♥ cannot go on 3♥, which is in the same column"),
        ("2h", Reason.NO_TARGET, "2♥ has nowhere to go: 3♥ is in the same column"),
    ],
)
def test_a_typed_move_is_told_what_is_in_the_way(text, reason, sentence):
    assert typed(deal(5), text) == (reason, sentence)


def test_every_way_to_aim_at_a_covered_parent_gets_the_same_answer():
    holding = Picker(deal(5).view()).click(Column(0), 5)
    for refused in (
        deal(5).why_illegal(Move.parse("1.6>4")),
        holding.click(Column(3), 3).refusal,
        holding.drop(Column(3)).refusal,
    ):
        assert (refused.reason, refused.message) == (Reason.DOES_NOT_BUILD, COVERED)
        assert [str(card) for card in refused.cards] == ["9D", "TD", "7D"]
    session = Session()
    session.new_game(5)
    source, target = ({"kind": "column", "index": index} for index in (0, 3))
    reply = session.handle({"do": "move", "from": source, "row": 5, "to": target})
    assert reply["error"]["message"] == COVERED


def test_a_parent_in_a_cell_or_right_beneath_is_named():
    state = table(run("H", 13, 6), run("H", 4), cells="5H --", rules="three-blind-mice")
    in_cell = "4♥ cannot go on 5♥, which is in a cell"
    assert typed(state, "4h on 5h") == (Reason.NO_TARGET, in_cell)
    assert typed(state, "4h>c1") == (Reason.CELL_IS_RESERVE, in_cell)
    assert typed(state, "4h") == (Reason.NO_TARGET, "4♥ has nowhere to go: 5♥ is in a cell")
    assert typed(state, "3h on 4h") == (Reason.NO_TARGET, "3♥ is already on 4♥")


@given(any_states, rngs)
def test_a_refusal_lists_the_cards_that_it_names_and_ignores_the_hidden_ones(state, rng):
    other = reshuffled(state, rng)
    columns = [Column(index) for index in range(len(state.columns))]
    source = rng.choice(columns)
    moves = [Move(source, None, Cell(0))]
    for row in range(len(state.columns[source.index])):
        moves += [Move(source, row, source), Move(source, row, rng.choice(columns))]
    for move in moves:
        refused = state.why_illegal(move)
        assert refused == other.why_illegal(move) == state.view().why_illegal(move)
        if refused:
            named = [word.strip(",:") for word in refused.message.split() if not word.isascii()]
            assert named == [card.symbol for card in refused.cards]


def test_typing_and_clicking_give_the_same_cards_and_hindrance():
    view, found = deal(5).view(), set()
    for index, column in enumerate(view.columns):
        for row, card in enumerate(column):
            if card and (refused := Picker(view, one_tap=True).click(Column(index), row).refusal):
                with pytest.raises(IllegalMoveError) as caught:
                    view.parse_move(card.name)
                error = pickle.loads(pickle.dumps(caught.value))
                assert (error.cards, error.hindrance) == (refused.cards, refused.hindrance)
                assert (error.hindrance == "needs-empty-column") == (card.rank == 13)
                assert (error.hindrance == "covered") == ("covered by" in str(error))
                found.add(error.hindrance)
    assert {"covered", "needs-empty-column", "needs-parent", "same-column"} <= found
