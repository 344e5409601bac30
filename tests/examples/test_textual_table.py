import asyncio
import importlib.util
import sys
import threading
from pathlib import Path

import pytest

from scorpion import Cell, Column, Game, Tail
from scorpion.bots import hint
from scorpion.render import text, text_layout

from ..kit.positions import run, table


@pytest.fixture
def example(monkeypatch):
    path = Path(__file__).parents[2] / "docs" / "examples" / "textual_table.py"
    spec = importlib.util.spec_from_file_location("textual_table", path)
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, spec.name, module)
    spec.loader.exec_module(module)
    return module


def drive(app, steps, size=(80, 24)):
    async def headless():
        async with app.run_test(size=size) as pilot:
            await steps(pilot)

    asyncio.run(headless())


async def click(pilot, place, row=None):
    found = text_layout(pilot.app.game, symbols=True)
    x, y, _, _ = found.places[place] if row is None else found.cards[place][row]
    assert await pilot.click("#table", offset=(x + 1, y))


def message(app):
    return app.query_one("#message").content


def drawn(app):
    return app.query_one("#table").content


def test_two_clicks_move_the_highlighted_cards_and_undo_takes_them_back(example):
    app = example.Table(Game(5))

    async def steps(pilot):
        await pilot.press("u")
        await click(pilot, Column(1), 5)
        held = [span for span in drawn(app).spans if span.style == "reverse"]
        assert [drawn(app).plain[span.start : span.end] for span in held] == [" K♠", " 6♦"]
        await click(pilot, Column(5), 0)
        assert (app.game.ply, message(app)) == (0, str(app.picker.refusal))
        await click(pilot, Column(5), 0)
        await click(pilot, Column(0), 6)
        assert (app.game.ply, message(app)) == (1, "9♥ on 10♥")
        assert drawn(app).plain.split() == text(app.game, symbols=True).split()
        await pilot.press("u")
        assert drawn(app).plain.split() == text(Game(5), symbols=True).split()

    drive(app, steps)


def test_a_click_on_the_tail_deals_it(example):
    app = example.Table(Game(5))
    drive(app, lambda pilot: click(pilot, Tail()))
    assert [str(move) for move in app.game.moves] == ["tail"]


def test_a_card_goes_to_an_empty_cell(example):
    app = example.Table(Game(1, "scorpion-head"))

    async def steps(pilot):
        await click(pilot, Column(0), 7)
        await click(pilot, Cell(1))

    drive(app, steps)
    assert str(app.game.view().cells[1]) == "9C"


def test_a_scrolled_table_is_clicked_where_it_is_drawn_and_a_win_is_announced(example):
    app = example.Table(Game(table(run("H", 13, 2), "AH")))

    async def steps(pilot):
        await click(pilot, Column(1), 0)
        app.screen.scroll_end(animate=False, immediate=True)
        await pilot.pause()
        assert app.screen.scroll_y > 0
        await pilot.click("#message", offset=(5, 0))  # It covers a card of the first column.
        assert app.game.ply == 0
        await click(pilot, Column(0), 11)
        assert message(app) == "You won!"

    drive(app, steps, size=(40, 10))


@pytest.mark.parametrize("moves_meanwhile", [False, True])
def test_a_slow_hint_blocks_nothing_and_is_shown_only_for_its_own_position(
    example, monkeypatch, moves_meanwhile
):
    app, may_answer = example.Table(Game(5)), threading.Event()

    def slow_hint(view, timeout):
        assert may_answer.wait(60)
        return hint(view)

    async def steps(pilot):
        await pilot.press("h")
        assert message(app) == "Thinking..."
        if moves_meanwhile:
            await click(pilot, Tail())
        may_answer.set()
        await app.workers.wait_for_complete()
        expected = "deal the tail" if moves_meanwhile else "Hint: 5♥ on 6♥: turns up a card"
        assert message(app) == expected

    monkeypatch.setattr("scorpion.session._session.hint", slow_hint)
    drive(app, steps)
    assert (app.session.hints, app.session.unaided) == (1, False)
