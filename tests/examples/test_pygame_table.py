import importlib.util
import sys
from concurrent.futures import wait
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


def send(example, table, kind, point):
    example.pygame.event.post(example.pygame.event.Event(kind, pos=tuple(point), button=1))
    assert example.run_frame(table, 1 / 60)


def drag(example, table, start, end):
    send(example, table, example.pygame.MOUSEBUTTONDOWN, start)
    send(example, table, example.pygame.MOUSEBUTTONUP, end)


def point_in(table, place, row=None):
    x, y, _, _ = (table.layout.cards[place] or [table.layout.places[place]])[
        -1 if row is None else row
    ]
    return x + 9, y + 3


def make_by_mouse(example, table, move, by_dragging=False):
    points = [point_in(table, move.source, move.row)]
    points += [point_in(table, move.target)] if move.target else []
    for start, end in (
        [(points[0], points[-1])] if by_dragging else zip(points, points, strict=True)
    ):
        drag(example, table, start, end)


@pytest.mark.parametrize(
    ("number", "rules", "by_dragging"), [(5, "scorpion", False), (2, "scorpion-head", True)]
)
def test_a_whole_game_is_won_with_the_mouse(example, number, rules, by_dragging):
    table = example.Table(Game(Deal.numbered(number, rules)))
    moves = solve(table.session.game.state).moves
    for move in moves:
        make_by_mouse(example, table, move, by_dragging)
    assert table.session.game.moves == moves
    assert table.message.startswith("You won")


def test_a_drag_that_ends_on_the_tail_deals_nothing(example):
    table = example.Table(Game(Deal.numbered(5)))
    drag(example, table, point_in(table, Column(4), 2), point_in(table, Tail()))
    assert (table.session.game.ply, table.picker.selection) == (0, None)


def test_cards_glide_home_after_a_move_and_after_undo(example):
    table = example.Table(Game(Deal.numbered(1)))

    def in_flight():
        return sum(map(table.is_moving, table.sprites))

    table.advance(1)
    make_by_mouse(example, table, table.view.parse_move("7D"))
    assert in_flight() == 2
    table.advance(1)
    drag(example, table, *[table.buttons["Undo"].center] * 2)
    assert (table.session.game.ply, in_flight()) == (0, 2)
    table.advance(1)
    assert in_flight() == 0


def test_refusals_and_hints_are_shown(example):
    table = example.Table(Game(Deal.numbered(5)))
    drag(example, table, *[point_in(table, Column(0), 0)] * 2)
    assert table.message == "a face-down card cannot move"
    drag(example, table, *[table.buttons["Hint"].center] * 2)
    wait([table.search] if table.search else [])
    table.show_any_hint()
    assert table.message.startswith("Hint: ")
    assert table.picker.targets
    assert (table.session.hints, table.session.unaided) == (1, False)


def test_a_hint_that_comes_after_a_move_is_not_shown(example):
    table = example.Table(Game(5))
    table.press("Hint")
    table.use(table.picker.click(Tail()))
    wait([table.search])
    table.show_any_hint()
    assert (table.message, table.picker.selection, table.search) == ("", None, None)
