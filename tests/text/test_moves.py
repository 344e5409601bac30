import re

import pytest
from hypothesis import given

from scorpion import (
    WASP,
    AmbiguousMoveError,
    Cell,
    Column,
    IllegalMoveError,
    Move,
    NotationError,
    Reason,
    Tail,
)

from ..kit.positions import any_states, deal, run, table

NOTATION = re.compile(r">|\d\.\d|\bc\d")


def error_from(state, text):
    try:
        state.parse_move(text)
    except (IllegalMoveError, AmbiguousMoveError) as error:
        return error
    return None


@pytest.mark.parametrize(
    "text", ["7D", "7d>1", "7d on 8d", "7♦ onto 8♦", "5>1", "5.6>1", "7D 8D", "7d -> column 1"]
)
def test_a_move_is_read_as_people_type_it(text):
    assert deal(1).parse_move(text) == Move.parse("5.6>1")


@pytest.mark.parametrize("text", ["deal", "Tail", " deal the  tail ", "draw", "Draw."])
def test_the_tail_is_dealt_by_name(text):
    assert deal(1).parse_move(text) == Move(Tail())


@pytest.mark.parametrize(
    "text",
    ["nine of hearts", "move 9h", "9h.", "9❤️", "Put the nine of hearts on the 10 of hearts!"],
)
def test_a_move_is_read_as_people_write_it_in_a_chat(text):
    assert deal(5).parse_move(text) == deal(5).parse_move("9H")


def test_interchangeable_empty_columns_and_cells_are_not_ambiguous():
    assert str(table(f"{run('H', 11)} KH", "QH").parse_move("KH")) == "1.12>3"
    assert str(deal(1, "scorpion-head").parse_move("4>c2")) == "4>c2"


def test_empty_columns_under_the_tail_are_a_real_choice():
    state = table(f"{run('H', 12, 4)} KH", tail="AH 2H 3H")
    with pytest.raises(AmbiguousMoveError) as caught:
        state.parse_move("KH")
    assert [str(move) for move in caught.value.candidates] == ["1.10>2", "1.10>3", "1.10>4"]
    assert str(caught.value) == "that could mean K♥ to column 2, K♥ to column 3 or K♥ to column 4"


def test_a_card_alone_does_not_mean_an_idle_slide_if_it_can_build():
    assert str(table("KH QH", run("H", 11), rules=WASP).parse_move("JH")) == "2.1>1"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("AS", Reason.NO_TARGET),
        ("JD", Reason.NO_CARD),
        ("7D>2", Reason.DOES_NOT_BUILD),
        ("7D on AS", Reason.NO_TARGET),
        ("7D>9", Reason.NO_SUCH_PLACE),
        ("1>2", Reason.DOES_NOT_BUILD),
        ("1.1>2", Reason.FACE_DOWN),
    ],
)
def test_a_typed_move_that_is_illegal_says_why(text, reason):
    with pytest.raises(IllegalMoveError) as caught:
        deal(1).parse_move(text)
    assert caught.value.reason is reason


def test_a_buried_card_cannot_be_typed_into_a_cell():
    state = deal(1, "scorpion-head")
    with pytest.raises(IllegalMoveError, match="top card"):
        state.parse_move(f"{state.columns[0][0]}>c1")


@pytest.mark.parametrize(
    "text", ["", "hello", "7D on 8D on 9D", "0>1", "7D from", "5 from 5", "7D from 8D"]
)
def test_text_that_is_not_a_move_is_a_notation_error(text):
    with pytest.raises(NotationError):
        deal(1).parse_move(text)


@given(any_states)
def test_a_description_reads_back_as_its_move(state):
    moves = state.legal_moves()
    for move in moves[:: 1 + len(moves) // 12]:
        assert state.parse_move(state.describe(move)) == state.parse_move(str(move)) == move
        assert state.parse_move(state.describe(move, spoken=True)) == move
        assert not NOTATION.search(state.describe(move) + state.describe(move, spoken=True))


@given(any_states)
def test_no_answer_to_a_typed_move_shows_notation_and_each_choice_can_be_typed(state):
    cards = [str(column[-1]) for column in state.columns if column][:2]
    ends = [*cards, "1", "2", "c1"]
    for text in [*ends, *(f"{source}>{target}" for source in ends for target in ends)]:
        error = error_from(state, text)
        assert not NOTATION.search(str(error))
        for move in getattr(error, "candidates", ()):
            assert state.describe(move) in str(error)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("1.1>3", "9♠ from row 1 of column 1 on 10♠ in column 3"),
        ("1.10>3", "9♠ from row 10 of column 1 on 10♠ in column 3"),
        ("2.1>3", "9♠ from column 2 on 10♠ in column 3"),
        ("3.1>4", "K♠ from row 1 of column 3 to column 4"),
    ],
)
def test_twins_are_told_apart_by_their_places_and_the_bracket_is_still_read(move, words):
    low, high = run("S", 9), run("S", 13, 10)
    state = table(f"{low} {low}", low, f"{high} {high} {high}", rules="one-suit")
    assert state.describe(Move.parse(move)) == words
    assert state.parse_move(words) == state.parse_move(f"9♠ on 10♠ ({move})") == Move.parse(move)


def test_moves_and_places_have_spoken_forms():
    state, move = deal(1), Move.parse("5.6>1")
    assert state.describe(move) == "7♦ on 8♦"
    assert state.describe(move, spoken=True) == (
        "seven of diamonds from column 5 on eight of diamonds in column 1"
    )
    assert state.describe_place(Column(0)).startswith("column 1: 3 face-down cards, ace of spades,")
    assert state.describe_place(Tail()) == "the tail: 3 face-down cards"
    assert deal(1, "scorpion-head").describe_place(Cell(0)) == "cell 1: empty"
