"""Hints, odds, notices, the solution and the review, served and under Pyodide."""

from playwright.sync_api import expect

from scorpion import Deal, Game, Move
from scorpion.session import Session

from ..kit.games import dead_end
from ..kit.positions import run, table
from .player import CALM

FIVE, TAIL = Game(Deal.numbered(5)), Move.parse("tail")


def test_a_lost_game_is_reviewed_charted_solved_and_taken_back(visit, url):
    lost = dead_end()
    player = visit(url, lost, **CALM)
    player.press("Review")
    player.sees(".step-text", r"Move 1 of \d+, a mistake: Dealing the tail lost the game")
    player.sees(".caption", r"Odds at this point: \d+%")
    player.page.wait_for_function(
        "([line, count]) => line.getAttribute('d').split(/[ML]/).length > count",
        arg=[player.page.locator(".odds-line").element_handle(), lost.ply],
    )
    player.press("Forward")
    player.has_made(1)
    player.press("Done")
    player.has_made(lost.ply)

    player.press("Show the solution")
    player.sees(".step-text", "Move 1 of")
    player.page.get_by_role("slider").press("End")
    player.sees(".runs", "4/4")
    player.press("Done")
    player.press("Play on")
    expect(player.page.locator(".notice-text")).to_be_hidden()
    player.press("Take me back")
    player.has_made(0)

    player.switch("Show the odds")
    player.sees(".odds", r"^\d+%$")
    player.press("Hint")
    player.sees(".message", " on ")
    player.counts(".suggested-target", 1)


def test_a_safe_hint_that_finds_no_win_offers_the_way_back_and_so_does_giving_up(visit, served):
    player = visit(served, FIVE, **CALM)
    player.switch("Hints peek")
    player.by_clicks(TAIL)
    player.has_made(1)
    player.press("New")
    player.sees(".offer", "Show the solution")
    player.press("Cancel")
    player.press("Hint")
    player.sees(".notice-text", "cannot be won")
    player.press("Take me back")
    player.has_made(0)
    expect(player.page.locator(".notice")).to_be_hidden()


def test_a_knots_cards_are_marked(visit, served):
    games = (Game(Deal.numbered(number)) for number in range(1, 99))
    game = next(each for each in games if Session(each).notice())
    marked = visit(served, game, **CALM).page.locator(".knot")
    keys = marked.evaluate_all("all => all.map((each) => each.dataset.card)")
    assert set(keys) == set(map(str, Session(game).notice().knot.cards))


def test_finish_plays_out_the_win_and_only_without_reduced_motion_is_it_celebrated(visit, served):
    # Each visit has its own deal, because the same link would go back to the game that is won.
    for suit, options, glide, showers in (("H", {}, "0.22s", 1), ("S", CALM, "0s", 0)):
        ending = table(f"K{suit} Q{suit}", f"2{suit} A{suit}", run(suit, 11, 3))
        player = visit(served, Game(ending), **options)
        expect(player.page.locator(".card").first).to_have_css("transition-duration", glide)
        player.press("Finish")
        player.sees(".notice-text", "You won, in 2 moves")
        assert player.page.locator(".confetti").count() == showers


def test_a_move_is_not_held_up_by_a_hint_and_the_late_hint_is_dropped(visit, served):
    player = visit(served, FIVE, **CALM)
    hints = player.hold_back("hint")
    player.press("Hint")
    player.by_clicks(TAIL)
    player.has_made(1)
    hints.pop().continue_()
    player.counts(".thinking", 0)
    player.counts(".suggested", 0)
    player.sees(".message", "^$")
    player.has_made(1)
