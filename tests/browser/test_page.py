import pytest
from playwright.sync_api import expect

from scorpion import VARIANTS, Column, Deal, Game, Move
from scorpion.solver import solve

from ..kit.games import dead_end, played
from ..kit.positions import run, table
from ..kit.web import serving
from .player import CALM, DESKTOP, PHONE, SIDEWAYS

FIVE = Game(Deal.numbered(5))


@pytest.mark.parametrize(
    ("url", "device", "ways", "start"),
    [
        ("served", DESKTOP, ("by_clicks", "by_dragging"), Deal.numbered(5)),
        ("exported", PHONE, ("by_taps", "by_swiping"), Deal.numbered(2, "scorpion-head")),
        ("served", DESKTOP, ("by_keys",), Deal.numbered(5)),
    ],
    ids=["mouse", "touch", "keyboard"],
    indirect=["url"],
)
def test_a_whole_game_is_won(visit, url, device, ways, start):
    player = visit(url, Game(start), device, **CALM)
    while ways == ("by_keys",) and not player.page.locator(".table :focus").count():
        player.page.keyboard.press("Tab")
    for ply, move in enumerate(solve(Game(start).state).moves, 1):
        getattr(player, ways[ply % len(ways)])(move)
        player.has_made(ply)
    player.sees(".notice-text", "You won")
    player.sees(".announcer", "The game is won")
    player.page.reload()
    player.wait_for_the_table()
    player.choose("Statistics")
    player.sees("#statistics", "1 of 111")


def test_a_first_visit_explains_the_game_once_and_names_what_is_on_the_table(visit, served):
    player = visit(served, **CALM)
    assert len(player.welcome) == 3
    player.sees(".deal", "^Winnable deal$")
    player.sees(".label", ["Tail", "Runs"])
    player.sees("dt:visible", ["Runs", "Moves", "Score", "Time"])
    player.switch("Hide the score")
    player.switch("Hide the clock")
    player.sees("dt:visible", ["Runs", "Moves"])
    player.reload()
    assert player.welcome == []
    player.sees("dt:visible", ["Runs", "Moves"])


def test_the_page_follows_the_browsers_language_until_one_is_chosen(visit, url):
    player = visit(url, FIVE, locale="de-AT", **CALM)
    assert "König" in player.welcome[0]
    player.sees(".label", ["Talon", "Folgen"])
    player.drag(Column(0), 3, Column(1))
    player.sees(".message", "5♥ kann nicht auf 6♦")
    player.press("Mehr")
    player.page.get_by_label("Sprache").select_option("en")
    player.press("Close")
    player.sees(".label", ["Tail", "Runs"])
    player.reload()
    player.sees(".label", ["Tail", "Runs"])


@pytest.mark.parametrize("device", [DESKTOP, PHONE, SIDEWAYS], ids=["wide", "upright", "sideways"])
def test_axe_finds_nothing_on_any_screen(visit, served, device):
    player, faults = visit(served, played(33), device, **CALM), []

    def check(*names):
        for name in names:
            player.press(name)
            player.page.wait_for_load_state("networkidle")
        faults.extend(player.accessibility_faults())

    check()
    player.follow("deal", dead_end())
    player.sees(".notice-text", "Dead end")
    check()
    player.press("New game")
    player.sees("dialog h2", "New game")
    check()
    player.press("Cancel")
    check("More")
    player.press("Close")
    for name in ("How to play", "My games", "Daily deals", "Share", "Statistics"):
        player.choose(name)
        player.sees("dialog[open] h2", name)
        check()
        if name == "Statistics":
            check("Reset")
        player.page.keyboard.press("Escape")
    player.press("Review")
    player.sees(".caption", "%")
    check()
    player.press("Done")
    player.press("Play on")
    player.press("Hint")
    player.sees(".message", "No move helps")
    check()
    assert faults == []


BREAK_HINTS = """() => {
    for (const method of ["add", "toggle"]) {
        const original = DOMTokenList.prototype[method];
        DOMTokenList.prototype[method] = function (name, ...rest) {
            if (name === "suggested" && rest[0] !== false) throw new Error("no outline");
            return original.call(this, name, ...rest);
        };
    }
}"""


def test_lost_touch_is_reported_until_it_is_back_and_a_fault_is_not_called_that(visit, served):
    player = visit(served, FIVE, **CALM)
    player.page.route("**/api", lambda route: route.abort())
    player.by_clicks(Move.parse("tail"))
    player.sees(".alert", "Lost touch")
    player.page.unroute("**/api")
    player.sees(".alert", "^$")
    player.page.evaluate(BREAK_HINTS)
    player.press("Hint")
    player.sees(".alert", "This page has a fault")
    assert "no outline" in player.faults[-1]
    player.faults.clear()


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
        player.sees(".deal", "^Deal 5$")
        player.press("Redo")
        player.has_made(1)


def test_a_shared_replay_opens_elsewhere_and_text_from_a_link_stays_text(visit, served, exported):
    player = visit(served, FIVE, **CALM)
    player.by_clicks(Move.parse("tail"))
    player.has_made(1)
    player.choose("Share")
    expect(player.page.locator("dialog[open]")).to_be_visible()
    link, friend = (
        player.page.get_by_label("A replay of my moves", exact=True).input_value(),
        visit(exported),
    )
    friend.press("New")
    friend.page.fill("[name=typed]", "<img src=x>")
    friend.press("Deal")
    friend.sees(".failure", "'<img src=x>' is not a deal number")
    friend.page.fill("[name=typed]", link)
    friend.press("Deal")
    friend.sees(".deal", "^Deal 5$")
    friend.press("Forward")
    friend.has_made(1)
    friend.page.evaluate("location.hash = '#deal=<img src=x>'")
    friend.sees(".message", "damaged")


def test_every_preset_can_be_chosen_and_fits_a_phone(visit, served):
    player = visit(served, None, PHONE, **CALM)
    for name, rules in reversed(VARIANTS.items()):
        player.press("New")
        player.page.select_option("[name=rules]", name)
        assert rules.describe().split("\n")[0] in player.page.text_content("details")
        player.page.get_by_label("Today's").check()
        player.press("Deal")
        player.sees(".title", f"^{rules.title}$")
        edges = player.page.locator(".card").evaluate_all(
            "all => all.map((card) => card.getBoundingClientRect().right)"
        )
        assert (len(edges), max(edges) <= 390) == (52 * rules.decks, True)


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_every_card_of_the_longest_column_is_in_reach_on_a_phone(visit, served, device):
    state = table(" ".join(f"{run(suit, 12)} K{suit}" for suit in "CDHS"), rules="wasp")
    player = visit(served, Game(state), device, **CALM)
    for row in (0, 25, 50, 51):
        player.page.touchscreen.tap(*player.point_at(Column(0), row))
        expect(player.page.locator(".picked")).to_have_count(52 - row)


def test_cards_use_the_screen_and_neither_a_notice_nor_a_late_hint_resizes_them(visit, served):
    player = visit(served, FIVE, {"viewport": {"width": 1440, "height": 900}}, **CALM)
    card = player.page.locator(".card").last
    width = card.evaluate("(card) => getComputedStyle(card).width")
    assert float(width.removesuffix("px")) >= 105
    player.follow("deal", dead_end())
    player.sees(".notice-text", "Dead end")
    expect(card).to_have_css("width", width)

    hints = player.hold_back("hint")
    player.press("Hint")
    player.page.set_viewport_size({"width": 390, "height": 750})
    expect(card).not_to_have_css("width", width)
    narrow = card.bounding_box()
    hints.pop().continue_()
    player.counts(".thinking", 0)
    assert card.bounding_box() == narrow
