"""A client that reports the time played is believed, within the time that really passed."""

import pytest

from scorpion import Game
from scorpion.bots import hint
from scorpion.session import Session

from ..kit.clock import Clock
from ..kit.store import deal, line_of, timed_store


class Client:
    """It has made one move of deal 5, so the clock is running."""

    def __init__(self, kind):
        self.store, self.clock = timed_store()
        if kind == "store":
            self.game = deal(self.store, 5)
            self.handle = lambda request: self.store.handle("ada", request)
        else:
            self.clock = Clock()
            self.handle = Session(Game(5), clock=self.clock).handle
        self.after(0, 0, do="move", text=str(line_of(5)[0]))

    def after(self, passed, played, **request):
        self.clock.now += passed
        return self.handle({"do": "state", "played_seconds": played, **request})["state"]["seconds"]


@pytest.fixture(params=["store", "session"])
def client(request):
    return Client(request.param)


def test_time_away_from_the_table_is_not_counted(client):
    assert [client.after(94, 94), client.after(300, 0), client.after(900, 100)] == [94, 94, 100]


def test_a_long_think_counts_in_full(client):
    assert client.after(334, 334, do="move", text=str(line_of(5)[1])) == 334
    assert client.after(0, 0) == 334


def test_no_more_is_accepted_than_has_passed_and_the_time_never_goes_back(client):
    assert [client.after(10, 5000), client.after(5, 3), client.after(-3600, 20)] == [10, 10, 10]


def test_a_report_that_arrives_late_loses_no_time(client):
    assert [client.after(13, 10), client.after(7, 20)] == [10, 20]


def test_a_refused_request_still_reports_its_time(client):
    assert [client.after(30, 30, do="move", text="junk"), client.after(0, 0)] == [30, 30]


def test_a_paused_clock_starts_again_at_the_next_report(client):
    assert [client.after(5, 5, do="pause"), client.after(50, 55), client.after(7, 12)] == [5, 5, 12]


@pytest.mark.parametrize("junk", [-1, "9", True, float("nan"), 1e300], ids=str)
def test_a_senseless_time_is_refused(client, junk):
    assert client.handle({"do": "state", "played_seconds": junk})["error"]["type"] == "bad-request"


def test_leaving_a_game_adds_no_guess_and_looking_at_it_does_not_start_its_clock():
    client = Client("store")
    client.after(200, 20, do="new", deal=6)
    before = client.store.export_player("ada")
    for _ in range(2):
        assert client.after(60, 500, do="look", game=client.game) == 20
    assert client.store.export_player("ada") == before
    client.after(0, 0, do="resume", game=client.game)
    assert client.after(8, 28) == 28


def test_a_change_of_settings_keeps_the_time_that_it_reported():
    client = Client("store")
    assert client.after(9, 9, do="settings", settings={"a": 1}) == 9


def test_a_secret_daily_deal_ignores_reports():
    client = Client("store")
    client.after(0, 0, do="new", deal="daily")
    assert client.after(600, 5) == 600


def test_the_time_that_a_search_takes_can_be_reported_afterwards(client, monkeypatch):
    def slow_hint(view, timeout):
        client.clock.now += 10
        return hint(view)

    monkeypatch.setattr("scorpion.session._session.hint", slow_hint)
    assert [client.after(5, 5, do="hint"), client.after(1, 16)] == [5, 16]
