"""The page loses no game and miscounts none, served and exported."""

import re

from playwright.sync_api import expect

from scorpion import Deal, Game, Move
from scorpion.session._endings import plain_ending

from ..kit.games import played
from ..kit.store import line_of
from .player import CALM

FIVE, TAIL = Game(Deal.numbered(5)), Move.parse("tail")


def has_statistics(player, row):
    player.choose("Statistics")
    expect(player.page.locator("dialog[open] #statistics")).to_be_visible()
    player.sees("#statistics", row)
    player.press("Close")


def go_back_a_game(player):
    player.choose("My games")
    others = player.page.locator(".games li").filter(has_not_text="On the table")
    others.get_by_role("button", name="Resume").first.click()


def test_tabs_take_turns_and_erase_nothing(visit, url):
    first = visit(url, FIVE, **CALM)
    first.plays(line_of(5)[:1])
    second = first.open_tab()
    second.plays(line_of(5)[1:3], made=1)
    first.page.evaluate(
        "document.querySelector('scorpion-table').undo()"
    )  # As if it had not looked.
    first.sees(".message", "has changed")
    first.has_made(3)
    second.follow("deal", Game(Deal.numbered(6)))
    second.sees(".deal", "^Deal 6$")
    second.plays([TAIL])
    first.plays(line_of(5)[3:4], made=3)
    second.reload()
    second.sees(".deal", "^Deal 6$")
    second.has_made(1)
    go_back_a_game(second)
    second.has_made(4)
    has_statistics(first, "0 of 2")


def test_links_replays_and_reviews_leave_the_players_game_whole(visit, url):
    player = visit(url, FIVE, **CALM)
    player.plays(line_of(5)[:3])
    player.press("Review")
    player.has_made(0)
    player.by_clicks(TAIL)
    player.sees(".message", "only a replay")
    player.reload()
    player.has_made(3)
    player.follow("deal", Game(Deal.numbered(6)))
    player.sees(".deal", "^Deal 6$")
    player.follow("replay", played(33))
    player.sees(".deal", "^Deal 33$")
    player.press("Done")
    player.sees(".deal", "^Deal 6$")
    go_back_a_game(player)
    player.has_made(3)
    player.follow("replay", played(33))
    player.press("Forward")
    player.press("Play on from here")
    expect(player.page.get_by_role("button", name="Undo")).to_be_enabled()
    player.plays(line_of(33)[1:2], made=1)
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
    player.plays(line_of(5)[:1])
    player.follow("deal", played(33))
    player.sees(".notice-text", "You won")
    has_statistics(player, "0 of 100\N{EN DASH}")
    go_back_a_game(player)
    player.has_made(1)
    player.plays(line_of(5)[1:plain], made=1)
    deal_todays(player)
    player.plays([TAIL])
    deal_todays(player)
    has_statistics(player, "1 of 111")
    player.has_made(1)


def test_old_games_are_replayed_and_reviewed_and_the_current_one_stays(visit, served):
    player = visit(served, FIVE, **CALM)
    player.plays(line_of(5)[:2])
    player.follow("deal", Game(Deal.numbered(6)))
    player.sees(".deal", "^Deal 6$")
    for name in ("Replay", "Review"):
        player.choose("My games")
        player.page.locator(".games").get_by_role("button", name=name).click()
        if name == "Review":
            player.press("Do it anyway")
        player.sees(".step-text", "of 2")
        player.sees(".deal", "^Deal 5$")
        player.press("Done")
    player.reload()
    player.sees(".deal", "^Deal 6$")


def test_a_daily_win_is_marked_and_the_record_survives_export_reset_and_import(
    visit, url, tmp_path
):
    player = visit(url, timezone_id="UTC", **CALM)
    deal_todays(player)
    player.sees(".deal", "^Daily deal, ")
    player.page.evaluate(
        """async () => {
            const table = document.querySelector("scorpion-table");
            const { solution } = await table.request({ do: "solution" });
            for (const { move } of solution.moves) await table.move(move);
        }"""
    )
    player.choose("Daily deals")
    player.sees(".streak", "Daily streak: 1")
    expect(player.page.locator("[aria-current=date]")).to_have_accessible_name(
        re.compile("with help")
    )
    assert "won with help in" in player.page.get_by_label("Your result").first.input_value()
    player.press("Earlier month")
    player.counts("[aria-current=date]", 0)
    player.press("Close")
    player.choose("My games")
    player.sees(".games", "Won with help")
    player.press("Close")

    record = player.exports_and_resets()
    player.sees("#statistics", "0 of 0")
    (tmp_path / "junk.json").write_text("[", "utf-8")
    player.page.set_input_files("[type=file]", tmp_path / "junk.json")
    player.sees("dialog[open] [role=status]", "not an exported record")
    player.page.set_input_files("[type=file]", record)
    player.sees("#statistics", "1 of 1")
