import importlib.util
import sys
from pathlib import Path

import pytest

from scorpion import Column, Deal, Game, Tail
from scorpion.solver import solve


@pytest.fixture
def example(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    path = Path(__file__).parents[2] / "docs" / "examples" / "pygame_table.py"
    spec = importlib.util.spec_from_file_location("pygame_table", path)
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, spec.name, module)
    spec.loader.exec_module(module)
    module.pygame.init()
    yield module
    module.pygame.quit()


def click(example, table, point):
    pygame = example.pygame
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=tuple(point), button=1))
    assert example.run_frame(table, 1 / 60)


def make_by_mouse(example, table, move):
    if move.source == Tail() or move.row is None:
        click(example, table, table.top_of(move.source).center)
    else:
        spot = next(s for s in table.spots.values() if (s.place, s.row) == (move.source, move.row))
        click(example, table, (spot.home.x + 30, spot.home.y + 5))
    if move.target is not None:
        click(example, table, table.top_of(move.target).center)


@pytest.mark.parametrize(("number", "rules"), [(5, "scorpion"), (2, "scorpion-head")])
def test_a_whole_game_is_won_with_the_mouse(example, number, rules):
    table = example.Table(Game(Deal.numbered(number, rules)))
    moves = solve(table.game.state).moves
    for move in moves:
        make_by_mouse(example, table, move)
    assert (table.game.moves, table.view.score, table.message) == (moves, 400, "You won!")


def test_cards_glide_home_after_a_move_and_after_undo(example):
    table = example.Table(Game(Deal.numbered(1)))

    def in_flight():
        return sum(table.sprites[number] != spot.home for number, spot in table.spots.items())

    table.advance(1)
    make_by_mouse(example, table, table.view.parse_move("7D"))
    assert in_flight() == 2
    table.advance(1)
    click(example, table, table.buttons["Undo"].center)
    assert (table.game.ply, in_flight()) == (0, 2)
    table.advance(1)
    assert in_flight() == 0


def test_refusals_and_hints_are_shown(example):
    table = example.Table(Game(Deal.numbered(5)))
    click(example, table, table.origin(Column(0)) + example.Vector2(5, 5))
    assert table.message == "a face-down card cannot move"
    click(example, table, table.buttons["Hint"].center)
    assert table.message.startswith("Hint: ")
    assert table.picker.targets
