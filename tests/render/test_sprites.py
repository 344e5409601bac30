import pytest
from hypothesis import given

from scorpion import Cell, Column, Game, InvalidValueError, strategies
from scorpion.render import layout, sprites
from scorpion.session import Session

from ..kit.games import played


def sprites_of(game):
    return sprites(game, layout(game, width=800, height=600))


@given(strategies.games())
def test_every_card_has_one_sprite_that_agrees_with_the_view_the_ids_and_the_layout(game):
    view, table, found = game.view(), layout(game, width=800, height=600), sprites_of(game)
    assert sorted(each.id for each in found) == list(range(13 * game.rules.total_runs))
    assert sorted(each.card for each in found if each.place is None) == list(view.cleared)
    for place, rects in table.cards.items():
        pile = [each for each in found if each.place == place]
        assert [(each.row, each.rect) for each in pile] == list(enumerate(rects))
        if isinstance(place, Column):
            assert tuple(each.card for each in pile) == view.columns[place.index]
            assert tuple(each.id for each in pile) == game.card_ids.columns[place.index]
        else:
            expected = view.cells[place.index] if isinstance(place, Cell) else None
            assert all(each.card == expected for each in pile)


def test_each_cleared_run_has_its_own_rectangle_and_its_king_on_top():
    won = played(5)
    for game in (won, Game(won.states[-2]), Game(won.state)):
        cleared = [each for each in sprites_of(game) if each.place is None]
        on_top = {each.rect: each.card for each in cleared}
        assert [card.rank for card in on_top.values()] == [13] * game.state.finished_runs
        assert all(
            each.row is None and each.card.suit == on_top[each.rect].suit for each in cleared
        )
        assert sorted(each.id for each in sprites_of(game)) == list(range(52))


def test_a_session_is_taken_but_not_a_position_or_an_old_layout():
    session = Session(5)
    table = layout(session, width=800, height=600)
    assert sprites(session, table) == sprites_of(Game(5))
    for position in (session.view, session.game.state):
        with pytest.raises(TypeError, match="a Game or a Session"):
            sprites(position, table)
    session.play("5h")
    with pytest.raises(InvalidValueError, match="another position"):
        sprites(session, table)
