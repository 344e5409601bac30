"""Every public call on a view, a state or a game answers, under any rules that can be drawn."""

import inspect
import random

import pytest
from hypothesis import example, given, settings

from scorpion import Deal, Game, Move, Rules, bots, coach, data, render, solver, strategies
from scorpion.session import Session

SMALL = {"max_positions": 60}
LARGEST = Rules(
    decks=4, sizes=[10] * 20, face_down=[2] * 20, cells=8, refill_cells=True, empty_column="any"
)
MORE_CELLS_THAN_COLUMNS = Rules.parse("scorpion-head cells=8")

#: By the name of the first argument.
GIVEN = {
    "view": lambda game: game.state.view(),
    "state": lambda game: game.state,
    "game": lambda game: game,
    "deal": lambda game: Deal.numbered(game.number, game.state.rules),
}
OTHER_ARGUMENTS = {**SMALL, "rng": random.Random(0), "width": 390, "height": 700}
CALLS = [
    function
    for module in (solver, bots, coach, render)
    for name in module.__all__
    if inspect.isfunction(function := getattr(module, name))
    and next(iter(inspect.signature(function).parameters)) in GIVEN
]


def after(rules, number, *moves):
    game = Game(Deal.numbered(number, rules))
    for move in moves:
        game.play(Move.parse(move))
    return game


def test_the_calls_are_found():
    assert {bots.features, bots.hint, coach.review, solver.solve, render.svg} <= set(CALLS)


@settings(max_examples=settings.default.max_examples // 4)
@given(strategies.games(max_moves=12))
@example(after(MORE_CELLS_THAN_COLUMNS, 2, "1>c1"))
@example(after(LARGEST, 1))
def test_every_call_answers(game):
    for function in CALLS:
        first, *others = inspect.signature(function).parameters
        arguments = {name: OTHER_ARGUMENTS[name] for name in others if name in OTHER_ARGUMENTS}
        if "table" in others:
            arguments["table"] = render.layout(game, width=390, height=700)
        assert str(function(GIVEN[first](game), **arguments))
    view = game.state.view()
    assert data.view_from_data(data.to_data(view)) == view
    for name, make_bot in bots.BOTS.items() if view.legal_moves() else ():
        bot = make_bot(**SMALL, samples=2, timeout=0.05) if name == "sampling" else make_bot()
        assert bot.choose(view) in (None, *view.legal_moves())


@pytest.mark.parametrize("command", ["review", "hint", "odds"])
def test_a_random_game_with_more_cells_than_columns_is_coached(command):
    deal = Deal.numbered(2, MORE_CELLS_THAN_COLUMNS)
    game = bots.play(bots.BOTS["random"](seed=0), deal).to_game()
    assert Session(game, timeout=1).handle({"do": command})["ok"]
