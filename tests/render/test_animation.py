import random
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from scorpion import VARIANTS, Game, InvalidValueError, strategies
from scorpion.bots import sample
from scorpion.render import Theme, animation, sprites
from scorpion.render._felt import corner_of, table_layouts

from ..kit.games import played

SVG = "{http://www.w3.org/2000/svg}"


def shapes(picture, group):
    (found,) = ElementTree.fromstring(picture).iterfind(f"{SVG}g[@class='scorpion-{group}']")
    return [(use.get("href")[8:], use) for use in found.iter(f"{SVG}use")]


def shown_at(moving, share):
    """The cards that are at rest in the picture at that share of its time, in drawing order."""
    for card, (motion,) in moving:
        stops = zip(motion.get("keyTimes").split(";"), motion.get("values").split(";"), strict=True)
        corner = [corner for time, corner in stops if float(time) <= share][-1]
        if "-" not in corner:
            yield card, corner


def by_column(cards):
    """Cards overlap only those with the same left edge, and the cleared runs."""
    return sorted(cards, key=lambda each: each[1].split()[0])


def check(game):
    picture, replay = animation(game), game.copy()
    moving = shapes(picture, "moving")
    for ply, table in enumerate(table_layouts([state.view() for state in game.states])):
        replay.go_to(ply)
        wanted = [(str(each.card or ""), corner_of(each.rect)) for each in sprites(replay, table)]
        shown = list(shown_at(moving, (ply + 0.8) / (game.ply + 4)))
        assert sorted(shown) == sorted(wanted)
        below_the_top_row = [
            by_column(each for each in cards if int(each[1].split()[1]) > 100)
            for cards in (shown, wanted)
        ]
        assert below_the_top_row[0] == below_the_top_row[1]
    still = [(card, use.get("transform")[10:-1]) for card, use in shapes(picture, "still")]
    assert still == wanted
    assert dict(map(reversed, shown)) == dict(map(reversed, wanted))


@settings(max_examples=25)
@given(strategies.games())
def test_after_each_move_the_picture_shows_that_position(game):
    check(game)


@pytest.mark.parametrize("rules", VARIANTS)
def test_it_works_in_every_preset(rules):
    game, rng = Game(1, rules), random.Random(1)
    while game.ply < 12 and game.legal_moves():
        game.play(rng.choice(game.legal_moves()))
    check(game)


@pytest.mark.parametrize("number", [5, 33, 717, 1020])
def test_a_won_game_of_scorpion_is_right_and_under_300_kb(number):
    game = played(number)
    check(game)
    assert len(animation(game).encode()) < 300_000
    assert "<script" not in animation(game)


def test_games_that_differ_only_in_hidden_cards_give_the_same_text():
    game, rng = Game(5), random.Random(1)
    other = Game(sample(game.view(), rng))
    assert other.start != game.start
    for each in (game, other):
        each.play("9h")
        each.play("tail")
        each.undo()
    assert animation(game) == animation(other)


def shuffling(count):
    game = Game(played(5).states[-2])
    while game.ply < count:
        game.play(next(move for move in game.legal_moves() if not game.state.apply(move).is_won))
    return game


def test_size_grows_in_step_with_the_moves_up_to_a_limit():
    small, large = (len(animation(shuffling(count))) for count in (250, 1000))
    assert 3 * small < large < 4.2 * small
    with pytest.raises(InvalidValueError, match="at most 1,000 moves, and this game has 1,001"):
        animation(shuffling(1001))


def test_options_are_applied_and_checked():
    game = played(5, 2)
    picture = animation(game, title="<b>", theme=Theme(felt="#123"), seconds_per_move=2)
    assert all(part in picture for part in ("&lt;b&gt;", 'fill="#123"', 'dur="12"'))
    assert game.ply == 2
    for seconds in (0, -1, float("nan"), "1", None, True):
        with pytest.raises(InvalidValueError, match="seconds_per_move"):
            animation(game, seconds_per_move=seconds)


def test_the_manuals_first_picture_is_an_animation():
    picture = (Path(__file__).parents[2] / "docs/images/game.svg").read_text(encoding="utf-8")
    assert len(shapes(picture, "moving")) > len(shapes(picture, "still")) == 52


def test_a_title_must_be_text():
    with pytest.raises(TypeError, match="text for the title"):
        animation(Game(5), title=5)
