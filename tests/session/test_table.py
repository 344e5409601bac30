"""What a table needs of a session, so that it holds no logic of its own."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorpion import Column, Deal, Game, Picker
from scorpion.session import Session

from ..kit.positions import any_states, run, table
from ..kit.requests import ask, five

DESKTOP, UPRIGHT, SIDEWAYS = (1440, 848), (390, 652), (732, 390)


def column(index):
    return {"kind": "column", "index": index}


def click(session, at, row, held=None, **more):
    held = held and {"from": column(held[0]), "row": held[1]}
    return ask(session, {"do": "pick", "at": column(at), "row": row, "held": held, **more})


def sized(game, size):
    request = {"do": "state", "size": {"width": size[0], "height": size[1]}}
    return Session(game).handle(request)["state"]


def test_clicks_pick_up_put_back_and_move():
    session = five()
    assert click(session, 0, 3)["held"]["message"] == "5♥ picked up; it can go to column 3"
    assert click(session, 0, 3, held=(0, 3))["held"] is None
    assert session.game.ply == 0
    assert click(session, 2, 6, held=(0, 3))["events"][0]["type"] == "cards-moved"
    assert click(five(), 0, 3, one_tap=True)["state"]["ply"] == 1


@pytest.mark.parametrize(
    ("held", "at", "reason"),
    [
        ((0, 5), (3, 3), "9♦ cannot go on 10♦, which is covered by 7♦"),
        ((5, 5), (5, 2), "2♥ has nowhere to go: 3♥ is in the same column"),
    ],
)
def test_a_click_on_the_covered_parent_is_told_what_is_in_the_way(held, at, reason):
    assert click(five(), *at, held=held)["error"]["message"] == reason


def test_a_click_on_any_other_covered_card_picks_that_up():
    assert click(five(), 0, 4, held=(6, 1))["held"]["message"].startswith("8♥ picked up")


@given(any_states)
def test_two_clicks_make_any_move_between_columns(state):
    for move in state.legal_moves()[:3]:
        if isinstance(move.source, Column) and isinstance(move.target, Column):
            session = Session(Game(state))
            assert Picker(state.view()).click(move.source, move.row).selection
            click(session, move.target.index, None, held=(move.source.index, move.row))
            assert session.game.state == state.apply(move)


def test_a_cards_kin_are_its_parent_and_child_if_they_are_in_sight():
    places = five().handle({"do": "state"})["state"]["places"]
    cards = {each["id"]: each for place in places for each in place["cards"]}
    kin = {
        each["card"]["key"]: {cards[number]["card"]["key"] for number in each["kin"]}
        for each in cards.values()
        if each["card"]
    }
    assert (kin["5H"], kin["AC"], kin["KS"]) == ({"4H", "6H"}, {"2C"}, set())
    assert not any(each["kin"] for each in cards.values() if not each["card"])


def test_the_odds_of_an_earlier_position_are_those_that_were_shown_then():
    session = five()
    then = ask(session, {"do": "odds"})["odds"]
    ask(session, {"do": "move", "text": "tail"})
    # A session remembers what it has solved, so the same budget now reaches a few more guesses.
    again = ask(session, {"do": "odds", "ply": 0})["odds"]
    assert again["winnable"] == pytest.approx(then["winnable"], abs=0.02)
    assert [each["move"] for each in again["moves"]] == [each["move"] for each in then["moves"]]
    assert ask(session, {"do": "odds", "ply": 2})["error"]["type"] == "history"
    assert session.game.ply == 1


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        ("scorpion", {"Tail", "Runs"}),
        ("scorpion-head", {"Cell", "Runs"}),
        ("three-blind-mice", {"Reserve", "Runs"}),
    ],
)
def test_places_are_labelled(rules, names):
    labels = sized(Game(Deal.numbered(1, rules)), DESKTOP)["layout"]["labels"]
    assert {label["text"] for label in labels} == names


def test_a_wide_screen_has_large_cards_with_the_tail_and_runs_at_the_sides():
    state = sized(Game(Deal.numbered(5)), DESKTOP)
    tail, first, *_, last = (place["rect"] for place in state["places"])
    assert first["width"] >= 105
    assert tail["y"] == first["y"]
    assert tail["x"] < first["x"] < last["x"] < state["layout"]["runs"][0]["x"]


@given(any_states, st.sampled_from([DESKTOP, UPRIGHT, SIDEWAYS]))
def test_cards_keep_their_size_twenty_fit_and_those_that_can_move_can_be_read(state, size):
    shown = sized(Game(state), size)
    width = shown["places"][0]["rect"]["width"]
    assert width == sized(Game(Deal.numbered(1, state.rules)), size)["places"][0]["rect"]["width"]
    if max(map(len, state.columns)) <= 20:
        assert shown["layout"]["height"] == size[1]
    for move in shown["moves"]:
        (cards,) = (each["cards"] for each in shown["places"] if each["place"] == move["from"])
        tops = [each["rect"]["y"] for each in cards[move["row"] :]]
        assert not move["to"] or len(tops) == 1 or tops[1] - tops[0] >= 0.3 * width


def test_runs_fold_before_the_table_grows():
    in_runs = " ".join(f"{run(suit, 12)} K{suit}" for suit in "CD")
    mixed = " ".join(f"{rank}{suit}" for rank in "A23456789TJQK" for suit in "CD")
    heights = [sized(Game(table(each)), SIDEWAYS)["layout"]["height"] for each in (in_runs, mixed)]
    assert heights[0] == SIDEWAYS[1] < heights[1]
