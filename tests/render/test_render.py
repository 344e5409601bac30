import functools
import json
import pickle
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorpion import (
    Column,
    Deal,
    Game,
    IllegalMoveError,
    InvalidValueError,
    Move,
    NotationError,
    Picker,
)
from scorpion.render import layout, svg, text, text_layout
from scorpion.session import Session

from ..kit.positions import any_states, deal, run, table

SVG = "{http://www.w3.org/2000/svg}"


def titles(picture):
    return [title.text for title in ElementTree.fromstring(picture).iter(f"{SVG}title")]


def test_the_table_as_text():
    state = table(
        "<AH> KH QH",
        "",
        run("H", 11, 10),
        rules="cells=8 sizes=48,0,0 face_down=0,0,0",
        cells="9H 8H 7H 6H 5H 4H 3H 2H",
    )
    assert text(state.view()).splitlines()[2:] == [
        "Cleared: clubs diamonds spades",
        "",
        "      1    2    3",
        "  1  ##   --   JH",
        "  2  KH        TH",
        "  3  QH",
    ]
    assert str(state) == str(state.view()) == str(Game(state)) == text(state)


def test_text_is_plain_ascii_unless_asked():
    view = deal(1).view()
    assert text(view).isascii()
    assert "\x1b" not in text(view, symbols=True)
    assert "\x1b[31m 10♥" in text(view, symbols=True, color=True)


def test_hidden_cards_appear_only_when_asked_for_by_name():
    state = deal(1)
    assert "JD" not in text(state)
    assert "<JD>" in text(state, reveal=True)
    assert "jack of diamonds" not in svg(state)
    assert "jack of diamonds, face down" in titles(svg(state, reveal=True))
    with pytest.raises(InvalidValueError, match="pass the GameState"):
        svg(state.view(), reveal=True)


@pytest.mark.parametrize(
    "draw", [svg, text, text_layout, functools.partial(layout, width=390, height=700)]
)
def test_anything_that_has_a_position_is_drawn_as_its_view(draw):
    game = Game(5)
    assert draw(Deal.numbered(5)) == draw(game.view())
    game.play("9h")
    assert draw(game) == draw(game.state) == draw(Session(game)) == draw(game.view())
    with pytest.raises(TypeError, match=r"Game\(5\)"):
        draw(5)


@pytest.mark.parametrize("draw", [svg, text])
def test_anything_that_has_hidden_cards_can_reveal_them(draw):
    for position in (Deal.numbered(5), Game(5), Session(Game(5))):
        assert draw(position, reveal=True) == draw(deal(5), reveal=True) != draw(position)


@pytest.mark.parametrize("typed", ["9h", "tail"])
def test_a_move_to_highlight_may_be_text(typed):
    state = deal(5)
    assert svg(state, highlight=typed) == svg(state, highlight=state.parse_move(typed))
    assert svg(state, highlight=typed) != svg(state)


@pytest.mark.parametrize(("typed", "error"), [("9x", NotationError), ("2s", IllegalMoveError)])
def test_text_that_is_no_legal_move_is_not_highlighted(typed, error):
    with pytest.raises(error):
        svg(deal(5), highlight=typed)


@given(any_states)
def test_every_card_has_a_title_and_lies_inside_the_picture(state):
    picture = svg(state.view())
    assert titles(picture).count("face-down card") == sum(state.face_down) + len(state.tail)
    assert {card.name for column in state.view().columns for card in column if card} <= set(
        titles(picture)
    )
    root = ElementTree.fromstring(picture)
    for group in root.iter(f"{SVG}g"):
        if (place := group.get("transform", "")).startswith("translate"):
            x, y = map(int, place.removeprefix("translate(").removesuffix(")").split())
            assert 0 <= x <= int(root.get("width")) - 72
            assert 0 <= y <= int(root.get("height")) - 100


def test_a_picture_has_no_css_and_no_id_to_share_with_another_in_the_same_page():
    assert not re.search(r"\bid=|style|href|url\(", svg(deal(1)))


def test_a_selection_and_a_hint_are_highlighted_alike():
    view = deal(1).view()
    hinted = svg(view, highlight=Move.parse("5.6>1"))
    assert hinted == svg(view, highlight=Picker(view).click(Column(4), 5))
    assert hinted.count('stroke-width="4"') == 2
    assert svg(view, highlight=Move.parse("tail")).count('stroke-width="4"') == 1
    with pytest.raises(IllegalMoveError):
        svg(view, highlight=Move.parse("1.1>2"))


@given(st.text(st.characters()) | st.just('</title><script>alert("x")</script>&]]>\x00\ud800'))
def test_a_title_stays_text(title):
    view = table("KH", run("H", 12)).view()
    tags = [
        [e.tag for e in ElementTree.fromstring(svg(view, title=t).encode()).iter()]
        for t in (title, "")
    ]
    assert tags[0] == tags[1]


def test_a_notebook_shows_what_a_player_sees():
    game = Game(Deal.numbered(1))
    picture = svg(game.state.view())
    for shown in (Deal.numbered(1), game, game.state, Session(game), picture):
        assert shown._repr_svg_() == picture


def test_a_picture_is_text_and_is_pickled_as_plain_text():
    picture = svg(deal(1))
    assert json.loads(json.dumps(picture)) == "" + picture == picture
    unpickled = pickle.loads(pickle.dumps(picture))
    assert (type(unpickled), unpickled) == (str, picture)
