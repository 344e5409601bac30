import numpy as np
import pytest

from scorpion import Cell, Column, InvalidValueError, Move, NotationError, Tail


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("2.5>4", Move(Column(1), 4, Column(3))),
        ("1.1>2", Move(Column(0), 0, Column(1))),
        ("tail", Move(Tail())),
        ("c1>4", Move(Cell(0), None, Column(3))),
        ("4>c1", Move(Column(3), None, Cell(0))),
        ("c1>c2", Move(Cell(0), None, Cell(1))),
    ],
)
def test_text_counts_from_one_and_the_api_from_zero(text, move):
    assert str(move) == text
    assert Move.parse(text) == Move.parse(f" {text.upper()} ") == eval(repr(move)) == move


@pytest.mark.parametrize(
    "text", ["", "0.1>2", "2>4", "2.5>c1", "c1.1>2", "-1.1>2", "9H", "1" * 999]
)
def test_text_that_is_not_a_move_is_refused(text):
    with pytest.raises(NotationError):
        Move.parse(text)


@pytest.mark.parametrize(
    "parts",
    [
        (Column(0), None, Column(1)),
        (Column(0), -1, Column(1)),
        (Cell(0), 0, Column(1)),
        (Tail(), None, Column(0)),
        (Column(0), None, Tail()),
        (0, 1, 2),
    ],
)
def test_a_move_has_one_of_five_shapes(parts):
    with pytest.raises(InvalidValueError):
        Move(*parts)


@pytest.mark.parametrize("place", [Column, Cell])
def test_a_negative_index_is_an_error(place):
    with pytest.raises(InvalidValueError, match="from 0"):
        place(-1)


def test_numpy_integers_work_as_indexes():
    move = Move(Column(np.int8(1)), np.int64(4), Column(np.uint8(3)))
    assert {move} == {Move.parse("2.5>4")}
    assert type(move.row) is int
