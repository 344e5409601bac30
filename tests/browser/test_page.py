import pytest
from playwright.sync_api import expect

from scorpion import VARIANTS, Column, Deal, Game, Move, Tail
from scorpion.solver import solve

from ..kit.positions import deal, run, table
from ..kit.web import serving
from .player import DESKTOP, PHONE

FIVE = Game(Deal.numbered(5))
CALM = {"reduced_motion": "reduce"}


@pytest.mark.parametrize(
    ("device", "ways", "start"),
    [
        (DESKTOP, ("by_clicks", "by_dragging"), Deal.numbered(5)),
        (PHONE, ("by_taps", "by_swiping"), Deal.numbered(2, "scorpion-head")),
        (DESKTOP, ("by_keys",), Deal.numbered(5)),
    ],
    ids=["mouse", "touch", "keyboard"],
)
def test_a_whole_game_is_won(visit, url, device, ways, start):
    player = visit(url, Game(start), device, **CALM)
    while ways == ("by_keys",) and not player.page.locator("#table :focus").count():
        player.page.keyboard.press("Tab")
    for ply, move in enumerate(solve(Game(start).state).moves, 1):
        getattr(player, ways[ply % len(ways)])(move)
        player.has_made(ply)
    player.sees("#notice-text", "You won")
    player.sees("#announcer", "The game is won")
    player.page.reload()
    player.wait_for_the_table()
    player.choose("Statistics")
    player.sees("#statistics", "1 of 111")


def test_the_coach_and_every_dialog_work_and_pass_an_accessibility_check(visit, url):
    player = visit(url, FIVE, **CALM)
    player.press("Hint")
    player.sees("#message", " on ")
    expect(player.page.locator(".suggested-target")).to_have_count(1)
    faults = player.accessibility_faults()
    for name in ("More", "New"):
        player.press(name)
        expect(player.page.locator("dialog[open]")).to_be_visible()
        faults += player.accessibility_faults()
        player.page.keyboard.press("Escape")
    for name in ("How to play", "Statistics", "Share"):
        player.choose(name)
        expect(player.page.locator("dialog[open]")).to_be_visible()
        faults += player.accessibility_faults()
        player.press("Close")
    player.press("More")
    player.page.get_by_label("Show the odds").check()
    player.press("Close")
    player.sees("#odds", r"^\d+%$")

    state, made = deal(5), 0
    while not player.page.locator("#notice").is_visible():
        move = Move.parse("tail") if made == 0 else state.legal_moves()[0]
        player.by_clicks(move)
        state, made = state.apply(move), made + 1
        player.has_made(made)
    faults += player.accessibility_faults()
    player.press("Review")
    player.sees(
        "#review-text", r"Move 1 of \d+, (mistake|unknown): Deal the tail threw the win away"
    )
    faults += player.accessibility_faults()
    player.press("Forward")
    player.has_made(1)
    player.press("Done")
    player.has_made(made)
    player.press("Take me back")
    player.has_made(0)
    assert faults == []


def test_undo_redo_restart_double_click_and_a_drag_that_goes_nowhere(visit, served):
    player = visit(served, FIVE)
    player.drag(Column(4), 2, Tail())
    player.drag(Column(0), 3, Column(1))
    player.sees("#message", "5♥ cannot go on 6♦")
    player.has_made(0)
    player.page.mouse.dblclick(*player.point_at(Column(0), 3))
    player.has_made(1)
    player.sees("#announcer", "Three of clubs turns up in column 1")
    for action, ply in (
        (lambda: player.press("Undo"), 0),
        (lambda: player.page.keyboard.press("r"), 1),
    ):
        action()
        player.has_made(ply)
    player.choose("Restart this deal")
    player.has_made(0)


def test_a_card_aimed_at_its_covered_parent_is_told_what_is_in_the_way(visit, served):
    player = visit(served, FIVE, **CALM)

    def click(*spots):
        for column, row in spots:
            player.page.mouse.click(*player.point_at(Column(column), row))

    click((0, 5), (3, 3))
    player.sees("#message", "9♦ cannot go on 10♦, which is covered by 7♦")
    expect(player.page.locator(".picked")).to_have_count(0)
    click((3, 4), (2, 3))
    player.sees("#message", "7♦ cannot go on 8♦, which is covered by J♣")
    click((6, 1), (0, 4))  # Any other covered card is picked up instead.
    player.sees("#announcer", "Eight of hearts picked up")
    click((5, 5), (5, 2))
    player.sees("#message", "2♥ has nowhere to go: 3♥ is in the same column")
    player.drag(Column(0), 5, Column(3))
    player.sees("#message", "covered by 7♦")
    player.has_made(0)


def test_cards_glide_unless_reduced_motion_is_asked_for(visit, served):
    for options, seconds in (({}, "0.22s"), (CALM, "0s")):
        expect(visit(served, FIVE, **options).page.locator(".card").first).to_have_css(
            "transition-duration", seconds
        )


def test_finish_plays_out_the_win(visit, served):
    player = visit(served, Game(table("KH QH", "2H AH", run("H", 11, 3))))
    player.press("Finish")
    player.sees("#notice-text", "You won, in 2 moves")


def test_a_move_is_not_held_up_by_a_hint_and_the_late_hint_is_dropped(visit, served):
    player, held = visit(served, FIVE, **CALM), []
    player.page.route(
        "**/api",
        lambda r: held.append(r) if '"hint"' in r.request.post_data else r.continue_(),
    )
    player.press("Hint")
    player.by_clicks(Move.parse("tail"))
    player.has_made(1)
    with player.page.expect_response("**/api"):
        held[0].continue_()
    player.choose("Share")
    expect(player.page.locator("dialog[open]")).to_be_visible()
    expect(player.page.locator(".suggested")).to_have_count(0)
    player.has_made(1)


def test_a_reload_and_a_restart_lose_nothing(visit, tmp_path):
    with serving(tmp_path, 5) as url:
        player = visit(url)
        player.by_clicks(Move.parse("tail"))
        player.has_made(1)
        player.press("Undo")
        player.has_made(0)
        player.page.goto("about:blank")
    with serving(tmp_path) as url:
        player = visit(url)
        player.sees("#deal", "^Deal 5$")
        player.press("Redo")
        player.has_made(1)


def test_a_shared_replay_opens_elsewhere_and_text_from_a_link_stays_text(visit, served, exported):
    player = visit(served, FIVE, **CALM)
    player.by_clicks(Move.parse("tail"))
    player.has_made(1)
    player.choose("Share")
    expect(player.page.locator("dialog[open]")).to_be_visible()
    link, friend = player.page.input_value("#replay-link"), visit(exported)
    friend.press("New")
    friend.page.fill("#number", "<img src=x>")
    friend.press("Deal")
    friend.sees("#new-error", "'<img src=x>' is not a deal number")
    friend.page.fill("#number", link)
    friend.press("Deal")
    friend.sees("#deal", "^Deal 5$")
    friend.press("Forward")
    friend.has_made(1)
    friend.page.evaluate("location.hash = '#deal=<img src=x>'")
    friend.sees("#message", "damaged")


def test_every_preset_can_be_chosen_and_fits_a_phone(visit, served):
    player = visit(served, None, PHONE, **CALM)
    for name, rules in reversed(VARIANTS.items()):
        player.press("New")
        player.page.select_option("#preset", name)
        assert rules.describe().split("\n")[0] in player.page.text_content("#preset-rules")
        player.page.get_by_label("Today's").check()
        player.press("Deal")
        player.sees("#title", f"^{rules.title}$")
        edges = player.page.locator(".card").evaluate_all(
            "all => all.map((card) => card.getBoundingClientRect().right)"
        )
        assert (len(edges), max(edges) <= 390) == (52 * rules.decks, True)


def test_every_card_of_the_longest_column_is_in_reach_on_a_phone(visit, served):
    state = table(" ".join(f"{run(suit, 12)} K{suit}" for suit in "CDHS"), rules="wasp")
    player = visit(served, Game(state), PHONE, **CALM)
    for row in (0, 25, 50, 51):
        player.page.touchscreen.tap(*player.point_at(Column(0), row))
        expect(player.page.locator(".picked")).to_have_count(52 - row)
