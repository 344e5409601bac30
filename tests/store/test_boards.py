"""Leaderboards: places, names, groups and several days."""

import datetime
import json

import pytest

from scorpion import InvalidValueError

from ..kit.clock import DAY, TODAY
from ..kit.store import ask, deal, timed_store, win

TOMORROW = TODAY + datetime.timedelta(days=1)


class Club:
    def __init__(self):
        self.store, self.clock = timed_store()

    def wins(self, player, seconds, *, aided=False):
        deal(self.store, "daily", player)
        if aided:
            self.store.handle(player, {"do": "hint"})
        win(self.store, player, clock=self.clock, seconds=seconds)

    def places(self, *date, **options):
        return [(each.place, each.player) for each in self.store.leaderboard(*date, **options)]


@pytest.fixture
def club():
    return Club()


def test_players_with_equal_whole_seconds_share_a_place_and_the_earlier_comes_first(club):
    for player, seconds in (("zoe", 20.75), ("ada", 20.25), ("cy", 21), ("bob", 19)):
        club.wins(player, seconds)
    assert club.places() == [(1, "bob"), (2, "zoe"), (2, "ada"), (4, "cy")]
    assert club.places(limit=1) == [(1, "bob")]
    reply = ask(club.store, {"do": "leaderboard", "offset": 2})
    assert [(row["place"], row["you"]) for row in reply["leaderboard"]] == [(2, True), (4, False)]
    assert (reply["place"], reply["total"]) == (2, 4)


def test_a_board_of_several_days_ranks_by_unaided_wins_then_wins_then_time(club):
    for player, seconds in (("twice", 500), ("mixed", 40.5), ("slow", 90), ("quick", 10)):
        club.wins(player, seconds)
    club.wins("helped", 1, aided=True)
    club.clock.now += DAY
    club.wins("twice", 500)
    club.wins("mixed", 60.75, aided=True)
    club.wins("helped", 1, aided=True)
    week = club.store.leaderboard(since=TODAY)
    assert [(e.player, e.unaided_wins, e.wins, e.seconds, e.unaided) for e in week] == [
        ("twice", 2, 2, 1000, True),
        ("mixed", 1, 2, 100, False),
        ("quick", 1, 1, 10, True),
        ("slow", 1, 1, 90, True),
        ("helped", 0, 2, 2, False),
    ]
    days = [club.store.leaderboard(day) for day in (TODAY, TOMORROW)]
    assert week[0].moves == sum(day[0].moves for day in days)
    assert club.places(TODAY, since=datetime.date.min) == club.places(TODAY)
    for place, each in enumerate(week, 1):
        request = {"do": "leaderboard", "since": TODAY.isoformat()}
        assert ask(club.store, request, each.player)["place"] == each.place == place
    with pytest.raises(InvalidValueError, match="after the board's last day"):
        club.store.leaderboard(TODAY, since=TOMORROW)


def test_other_players_see_a_name_or_a_label_and_never_an_id(club):
    club.wins(90210555, 5)
    club.wins("a\0secret id", 6)
    club.store.update_player(90210555, name="<b>Ada</b> 🦂")
    reply = ask(club.store, {"do": "leaderboard"}, "onlooker")
    assert [row["player"] for row in reply["leaderboard"]] == ["<b>Ada</b> 🦂", "Player 2"]
    assert "90210555" not in json.dumps(reply)
    assert "secret id" not in json.dumps(reply)
    assert club.places() == [(1, "90210555"), (2, "a\0secret id")]


def test_a_hidden_player_has_no_place_and_each_update_changes_only_what_it_is_given(club):
    club.wins("ada", 5)
    club.wins("bob", 6)
    club.store.update_player("ada", listed=False)
    club.store.update_player("ada", name="Ada")
    reply = ask(club.store, {"do": "leaderboard"})
    assert (club.places(), reply["place"], reply["total"]) == ([(1, "bob")], None, 1)
    club.store.update_player("ada", listed=True)
    assert club.store.leaderboard()[0].name == "Ada"
    club.store.update_player("ada", name="")
    assert club.store.leaderboard()[0].name == "Player 1"


@pytest.mark.parametrize("name", ["x" * 101, "a\0b", "two\nlines", "\ud83d"], ids=ascii)
def test_a_name_that_could_not_be_shown_is_refused(club, name):
    with pytest.raises(InvalidValueError, match="a name"):
        club.store.update_player("ada", name=name)


def test_one_daily_counts_in_every_group_of_the_players_and_others_groups_are_closed(club):
    for player, groups in (("ada", [7, "club"]), ("bob", ["7"]), ("cy", [])):
        for group in groups * 2:
            club.store.join_group(player, group)
        club.wins(player, 10 - len(groups))
    assert club.places(group=7) == [(1, "ada"), (2, "bob")]
    assert club.places(group="club", since=datetime.date.min) == [(1, "ada")]
    assert ask(club.store, {"do": "leaderboard", "group": 7}, "bob")["place"] == 2
    club.store.leave_group("ada", "7")
    assert club.places(group=7) == [(1, "bob")]
    for player in ("ada", "cy", "stranger"):
        reply = ask(club.store, {"do": "leaderboard", "group": 7}, player)
        assert (reply["error"]["type"], "leaderboard" in reply) == ("no-such-group", False)
