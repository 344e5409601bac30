"""The page loses no game and miscounts none, served and exported."""


from playwright.sync_api import expect

from scorpion import Deal, Game, Move
from scorpion.session._door import plain_ending

from ..kit.store import line_of

CALM = {"reduced_motion": "reduce"}
FIVE, TAIL = Game(Deal.numbered(5)), Move.parse("tail")


def played(number, count=None):
    game = Game(Deal.numbered(number))
    for move in line_of(number)[:count]:
        game.play(move)
    return game


def play(player, moves, made=0):
    for ply, move in enumerate(moves, made + 1):
        player.by_clicks(move)
        player.has_made(ply)


def has_statistics(player, row):
    player.choose("Statistics")
    expect(player.page.locator("dialog[open] #statistics")).to_be_visible()
    player.sees("#statistics", row)
    player.press("Close")


def go_back_a_game(player):
    player.press("More")
    expect(player.page.locator("#previous")).to_have_attribute("aria-disabled", "false")
    player.press("Previous game")


def test_tabs_take_turns_and_erase_nothing(visit, url):
    first = visit(url, FIVE, **CALM)
    play(first, line_of(5)[:1])
    second = first.open_tab()
    play(second, line_of(5)[1:3], made=1)
    first.page.evaluate("document.getElementById('undo').click()")  # As if it had not looked.
    first.sees("#message", "has changed")
    first.has_made(3)
    second.follow("deal", Game(Deal.numbered(6)))
    second.sees("#deal", "^Deal 6$")
    play(second, [TAIL])
    play(first, line_of(5)[3:4], made=3)
    second.reload()
    second.has_made(4)
    go_back_a_game(second)
    second.sees("#deal", "^Deal 6$")
    second.has_made(1)
    has_statistics(first, "0 of 1")


def test_links_replays_and_reviews_leave_the_players_game_whole(visit, url):
    player = visit(url, FIVE, **CALM)
    play(player, line_of(5)[:3])
    player.choose("Review my moves")
    player.has_made(0)
    player.by_clicks(TAIL)
    player.sees("#message", "only a replay")
    player.reload()
    player.has_made(3)
    player.follow("deal", Game(Deal.numbered(6)))
    player.sees("#deal", "^Deal 6$")
    player.follow("replay", played(33))
    player.sees("#deal", "^Deal 33$")
    player.press("Done")
    player.sees("#deal", "^Deal 6$")
    go_back_a_game(player)
    player.has_made(3)
    player.follow("replay", played(33))
    player.press("Forward")
    player.press("Play on from here")
    expect(player.page.locator("#review")).to_be_hidden()
    play(player, line_of(33)[1:2], made=1)
    player.choose("Share")
    with player.page.expect_download() as download:
        player.press("Download as a save")
    assert Game.load(download.value.path()).moves == line_of(33)[:2]


def deal_todays(player):
    player.press("New")
    player.page.get_by_label("Today's").check()
    player.press("Deal")
    expect(player.page.locator("dialog[open]")).to_have_count(0)


def test_the_count_is_mended_by_resuming_and_no_win_or_daily_counts_twice(visit, url):
    plain = next(count for count in range(99) if plain_ending(played(5, count).state))
    player = visit(url, FIVE, **CALM)
    play(player, line_of(5)[:1])
    player.follow("deal", played(33))
    player.sees("#notice-text", "You won")
    has_statistics(player, "0 of 100none")
    go_back_a_game(player)
    player.has_made(1)
    play(player, line_of(5)[1:plain], made=1)
    deal_todays(player)
    play(player, [TAIL])
    deal_todays(player)
    has_statistics(player, "1 of 111")
    player.has_made(1)
