import json

import pytest
from hypothesis import given

from scorpion import Move, NotationError
from scorpion.data import event_from_data, move_from_data, to_data, view_from_data

from .kit.positions import any_states, deal, reshuffled, rngs


def sent(value):
    return json.loads(json.dumps(to_data(value)))


@given(any_states, rngs)
def test_views_moves_and_events_come_back_through_json(state, rng):
    assert view_from_data(sent(state.view())) == state.view()
    assert sent(reshuffled(state, rng).view()) == sent(state.view())
    for move in state.legal_moves()[:8]:
        assert move_from_data(sent(move)) == move
        for event in state.events(move):
            assert event_from_data(sent(event)) == event


def test_the_json_format_does_not_change():
    state = deal(1)
    data = to_data(state.view())
    assert data.pop("columns")[0] == [None, None, None, "AS", "4H", "TH", "8D"]
    assert data.pop("legal_moves") == [str(move) for move in state.legal_moves()]
    assert data == {
        "format": 1,
        "rules": "scorpion",
        "tail": [None] * 3,
        "cells": [],
        "cleared": [],
        "status": "playing",
        "score": 0,
    }
    assert to_data(state.events(Move.parse("5.6>1"))[0]) == {
        "type": "cards-moved",
        "cards": ["7D", "8C"],
        "source": {"column": 4},
        "source_row": 5,
        "target": {"column": 0},
        "target_row": 7,
    }


def test_a_state_gives_the_data_of_its_view_so_that_it_cannot_leak():
    assert to_data(deal(1)) == to_data(deal(1).view())
    assert to_data(deal(1))["columns"][0][:3] == [None] * 3


@pytest.mark.parametrize(
    ("read", "data", "cause"),
    [
        (view_from_data, [], "must be of type dict"),
        (view_from_data, {"format": 2}, "reads format 1, not 2"),
        (view_from_data, to_data(deal(1).view()) | {"tail": []}, "unknown cards"),
        (view_from_data, to_data(deal(1).view()) | {"columns": [7]}, "a column must be"),
        (move_from_data, None, "not a move"),
        (event_from_data, {"type": "card-turned-up", "card": "AS", "column": -1}, "from 0"),
        (event_from_data, {"type": "tail-dealt"}, "'cards' is missing"),
    ],
)
def test_wrong_data_names_the_cause(read, data, cause):
    with pytest.raises(NotationError, match=cause):
        read(data)
