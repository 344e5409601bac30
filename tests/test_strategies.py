import pytest
from hypothesis import given

import scorpion
from scorpion import strategies


@pytest.mark.parametrize("strategy", [strategies.states, strategies.games])
def test_a_failing_example_prints_the_position_and_how_to_make_it(strategy):
    tried = []

    @given(strategy("wasp"))
    def fails(example):
        tried.append(example)
        raise KeyError

    with pytest.raises(KeyError) as caught:
        fails()
    notes = caught.value.__notes__
    assert repr(tried[-1]) in "".join(notes)
    assert "_random_game" not in "".join(notes)
    assert [eval(note, vars(scorpion)) for note in notes if ".parse(" in note] == tried[-1:]
