import asyncio
import itertools
import runpy
from collections import defaultdict
from pathlib import Path

from ..kit.clock import DAY, Clock
from ..kit.store import new_address, timed_store, winning_line

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "chat_bot.py"
ADA, BOB, CY = 1001, 1002, 1003
NAMES = {ADA: "Ada", BOB: "Bob", CY: "Cy"}
SERVERS = {ADA: 1, BOB: 1, CY: 2}


class Transport:
    def __init__(self, typed):
        self.typed, self.heard = typed, defaultdict(list)

    async def messages(self):
        for message in self.typed:
            yield message

    async def send(self, player, text):
        self.heard[player].append(text)


def test_each_server_has_a_daily_and_a_weekly_board_that_outlast_restarts(tmp_path):
    bot, clock, address = runpy.run_path(str(EXAMPLE)), Clock(), new_address(tmp_path)

    def started():
        return timed_store(address, clock=clock)[0]

    def chat(players, *texts):
        transport = Transport(
            bot["Message"](SERVERS[player], player, NAMES[player], text)
            for text, player in itertools.product(texts, players)
        )
        with started() as store:
            asyncio.run(bot["serve"](store, transport))
        return transport.heard

    for players in ([ADA], [ADA, BOB, CY]):
        clock.now += DAY
        chat(players, "Daily")
        line = [str(move) for move in winning_line(started().games(ADA)[0].game.state)]
        chat(players[2:], "hint")
        chat(players, *line[:9])
        clock.now += 30
        assert "You won" in chat(players[::2], *line[9:])[ADA][-1]
    clock.now += 30
    chat([BOB], *line[9:])
    heard = chat([ADA, BOB, CY], "stats", "top", "week", "9x")
    assert heard[ADA][0] == "Won 2 of 2. Daily streak 2."
    assert heard[BOB][1] == "1. Ada: 1 won, 1 unaided, 30 s\n2. Bob: 1 won, 1 unaided, 60 s"
    assert heard[BOB][2].startswith("1. Ada: 2 won, 2 unaided, 60 s\n2. Bob")
    assert heard[CY][1] == "1. Cy: 1 won, 0 unaided, 30 s"
    assert heard[CY][3].startswith("No: ")
