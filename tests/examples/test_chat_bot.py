import asyncio
import itertools
import runpy
from collections import defaultdict
from pathlib import Path

from ..kit.clock import DAY, Clock
from ..kit.store import timed_store, winning_line

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "chat_bot.py"
PLAYERS = ["ada", "bob", "cy"]


class Transport:
    def __init__(self, typed):
        self.typed, self.heard = typed, defaultdict(list)

    async def messages(self):
        for message in self.typed:
            yield message

    async def send(self, player, text):
        self.heard[player].append(text)


def test_many_players_keep_their_streaks_and_the_board_through_restarts(tmp_path):
    serve, clock = runpy.run_path(str(EXAMPLE))["serve"], Clock()

    def started():
        return timed_store(tmp_path / "games", clock=clock, secret="hush", sharing=False)[0]

    def chat(players, *messages):
        transport = Transport([pair[::-1] for pair in itertools.product(messages, players)])
        asyncio.run(serve(started(), transport))
        return transport.heard

    for players in (PLAYERS[:1], PLAYERS):
        clock.now += DAY
        chat(players, "Daily")
        line = [str(move) for move in winning_line(started().games("ada")[0].game.state)]
        chat(players[2:], "hint")
        chat(players, *line[:9])
        clock.now += 30
        assert "You won" in chat(players[::2], *line[9:])["ada"][-1]
    clock.now += 30
    chat(["bob"], *line[9:])
    heard = chat(PLAYERS, "stats", "top", "9x")
    assert heard["ada"][0] == "Won 2 of 2. Streak 2, daily streak 2."
    assert heard["bob"][1] == "1. ada, 30 s\n2. bob, 60 s\n3. cy, 30 s, aided"
    assert heard["cy"][2].startswith("No: ")
