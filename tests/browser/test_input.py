"""The pointer, the keyboard and assistive tools."""

import re

import pytest
from playwright.sync_api import expect

from scorpion import Column, Deal, Game, Move, Tail

from ..kit.games import dead_end
from ..kit.store import line_of
from .player import CALM, SIDEWAYS


@pytest.fixture
def player(visit, served):
    return visit(served, Game(Deal.numbered(5)), **CALM)


def card(player, key):
    return player.page.locator(f'[data-card="{key}"]')


def drag_by(player, place, row, across):
    mouse, (x, y) = player.page.mouse, player.point_at(place, row)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + across, y, steps=2)
    mouse.up()


def test_undo_redo_restart_double_click_and_a_drag_that_goes_nowhere(player):
    player.drag(Column(4), 2, Tail())
    player.drag(Column(0), 3, Column(1))
    player.sees(".message", "5♥ cannot go on 6♦")
    player.has_made(0)
    player.page.mouse.dblclick(*player.point_at(Column(0), 3))
    player.has_made(1)
    player.sees(".message", "^$")
    player.sees(".announcer", "Three of clubs turns up in column 1")
    player.press("Undo")
    player.has_made(0)
    player.page.keyboard.press("r")
    player.has_made(1)
    player.choose("Restart this deal")
    player.has_made(0)


def test_a_refusal_appears_under_its_card_and_hides_no_other(player):
    for spot in ((Column(0), 5), (Column(3), 6)):
        player.page.mouse.click(*player.point_at(*spot))
    player.sees(".message", "9♦ cannot go on")
    player.counts(".picked", 0)
    message, target = (
        player.page.locator(".message").bounding_box(),
        card(player, "6C").bounding_box(),
    )
    neighbour = card(player, "QC").bounding_box()
    assert 0 < message["y"] - neighbour["y"] - neighbour["height"] < 20
    assert message["x"] < target["x"] < message["x"] + message["width"]


def test_with_one_tap_a_double_click_makes_one_move(player):
    player.switch("One tap moves a card")
    expect(player.page.locator("scorpion-table")).to_have_attribute("one-tap", "")
    picks = []
    player.page.on(
        "request", lambda asked: '"pick"' in (asked.post_data or "") and picks.append(asked)
    )
    player.page.mouse.dblclick(*player.point_at(Column(0), 3), delay=60)
    player.has_made(1)
    player.press("Undo")
    player.has_made(0)
    assert len(picks) == 1


def test_only_a_click_on_a_hints_outlined_target_makes_the_move(player):
    player.press("Hint")
    target = player.page.locator(".suggested-target")
    column = Column(int(target.get_attribute("data-key").removeprefix("column-")))
    player.page.mouse.click(*player.point_at(column, int(target.get_attribute("data-row")) - 1))
    player.counts(".picked", 2)
    player.has_made(0)
    player.press("Hint")
    player.page.locator(".suggested-target").click()
    player.has_made(1)


def test_a_drop_takes_the_legal_target_that_it_overlaps_though_its_middle_is_elsewhere(player):
    pitch = player.point_at(Column(1))[0] - player.point_at(Column(0))[0]
    drag_by(player, Column(0), 3, 1.35 * pitch)
    player.has_made(1)


def test_a_click_that_rolls_still_picks_up(player):
    drag_by(player, Column(0), 3, 7)
    player.counts(".picked", 4)
    player.counts(".target", 1)


def test_pointing_at_a_card_or_holding_it_marks_its_parent_and_child(player):
    def kin():
        return player.page.locator(".kin").evaluate_all(
            "all => all.map((each) => each.dataset.card)"
        )

    player.page.mouse.move(*player.point_at(Column(0), 3))
    assert sorted(kin()) == ["4H", "6H"]
    card(player, "AC").dispatch_event("click")
    player.counts(".picked", 2)
    player.page.mouse.move(*player.point_at(Column(1)))
    assert kin() == ["2C"]


def test_plain_click_events_play(player):
    for key in ("5H", "6H"):
        card(player, key).dispatch_event("click")
    player.has_made(1)


def test_enter_works_after_undo_and_the_ring_shows_on_a_highlighted_card(player):
    move = line_of(5)[0]
    for _ in range(2):
        player.by_keys(move)
        player.has_made(1)
        player.page.keyboard.press("u")
        player.has_made(0)
    player.steer_to(move.source, move.row)
    player.page.keyboard.press("Enter")
    ringed = player.page.locator(".picked:focus")
    assert ringed.evaluate("(card) => getComputedStyle(card, '::after').outlineStyle") == "solid"
    player.page.keyboard.press("Escape")
    player.counts(".picked", 0)


def test_the_cards_get_the_focus_after_a_new_game_play_on_and_a_review(player):
    keys = player.page.keyboard
    keys.press("n")
    player.press("Deal")
    player.sees(".deal", "Winnable deal")
    player.counts(".table :focus", 1)
    player.follow("deal", dead_end())
    player.press("Play on")
    player.counts(".table :focus", 1)
    keys.press("v")
    player.counts(".stepper :focus", 1)
    keys.press("Escape")
    expect(player.page.locator(".stepper")).to_be_hidden()
    player.counts(".table :focus", 1)


def test_escape_cancels_a_drag_and_a_key_event_on_the_element_itself_counts(player):
    mouse = player.page.mouse
    mouse.move(*player.point_at(Column(0), 3))
    mouse.down()
    mouse.move(*player.point_at(Column(2)), steps=3)
    player.counts(".picked", 4)
    player.page.keyboard.press("Escape")
    player.sees(".announcer", "Put back")
    player.counts(".dragged", 0)
    mouse.up()
    player.by_clicks(Move.parse("tail"))
    player.sees(".announcer", "tail")
    player.has_made(1)
    player.page.locator("scorpion-table").dispatch_event("keydown", {"key": "u"})
    player.has_made(0)


def game_after(number, moves):
    game = Game(number)
    for move in moves.split():
        game.play(move)
    return game


def test_the_focus_and_a_hints_target_come_into_view_in_a_long_column(visit, served):
    moves = "6.3>4 2.4>6 7.3>5 5.3>6 1.6>7 6.11>1 4.5>2 1.4>7 7.10>1 4.4>7 2.3>4 6.5>2 6.1>2 2.2>4"
    player = visit(served, game_after(254, moves))
    player.page.keyboard.press("ArrowRight")
    player.by_keys(Move.parse("7.2>4"))
    player.has_made(15)
    scroller = player.page.locator(".scroller")
    expect(scroller).not_to_have_js_property("scrollTop", 0)
    expect(player.page.locator(".card:focus")).to_be_in_viewport(ratio=0.99)

    def hint_at_the_long_column(route):
        reply = route.fetch().json()
        if "hint" in reply:
            source, target = ({"kind": "column", "index": index} for index in (0, 3))
            move = {"from": source, "row": 0, "to": target}
            reply["hint"] |= {"move": move, "reason": "builds"}
        route.fulfill(json=reply)

    scroller.evaluate("(scroller) => scroller.scrollTo(0, 0)")
    player.page.route("**/api", hint_at_the_long_column)
    player.press("Hint")
    expect(player.page.locator(".suggested-target")).to_be_in_viewport(ratio=0.99)
    player.page.unroute_all(behavior="wait")


def test_on_a_sideways_phone_every_face_up_card_drags_and_a_folded_run_shows(visit, served):
    moves = (
        "5.7>6 3.5>2 3.4>2 7.5>2 1.6>3 tail 6.5>1 3.3>1 7.3>3 4.6>3 2.13>4 1.5>6 2.5>7 7.1>2 "
        "6.1>2 5.3>2"
    )
    game = game_after(617, moves)
    player = visit(served, game, SIDEWAYS, **CALM)
    expect(player.page.locator(".fold").first).to_have_text(re.compile(r"^\+\d+$"))
    movable = {move.row for move in game.legal_moves() if move.source == Column(1)}
    row = next(row for row in range(8, 20) if row not in movable)
    x, y = player.point_at(Column(1), row)
    scrolled = player.page.locator(".scroller").evaluate("(scroller) => scroller.scrollTop")
    fingers = player.page.context.new_cdp_session(player.page)
    for kind, rises in (("Start", [0]), ("Move", [30]), ("Move", [60]), ("End", [])):
        touches = [{"x": x, "y": y - rise} for rise in rises]
        fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    player.sees(".message", "[♠♥♣♦]")
    expect(player.page.locator(".scroller")).to_have_js_property("scrollTop", scrolled)
    player.has_made(16)


def test_undo_is_not_lost_while_the_first_move_is_still_on_its_way(player):
    picks = player.hold_back("pick")
    player.by_clicks(Move.parse("tail"))
    player.page.keyboard.press("u")
    while not picks:
        player.page.wait_for_timeout(10)
    picks.pop().continue_()
    player.sees(".announcer", "Taken back: deal the tail")
    player.has_made(0)
