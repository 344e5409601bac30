"""A chat bot with a leaderboard for each server.

`serve` takes a transport, which stands for your chat library. Its `messages()` yields a `Message`
for everything that is typed, and its `send(user_id, text)` answers.
"""

import asyncio
import datetime
import logging
import sys
from collections import defaultdict
from typing import NamedTuple

from scorpion import ScorpionError
from scorpion.render import text
from scorpion.session import Session
from scorpion.store import Store, StoreError


class Message(NamedTuple):
    server_id: int
    user_id: int
    user_name: str
    text: str


def answer(store: Store, message: Message) -> str:
    player, command = message.user_id, message.text.strip().lower()
    if command == "stats":
        record = store.statistics(player)
        return f"Won {record.won} of {record.played}. Daily streak {record.daily_streak}."
    if command in ("top", "week"):
        today = store.today
        monday = today - datetime.timedelta(days=today.weekday())
        since = monday if command == "week" else today
        board = store.leaderboard(today, since=since, group=message.server_id, limit=10)
        lines = [
            f"{row.place}. {row.name}: {row.wins} won, {row.unaided_wins} unaided, "
            f"{int(row.seconds)} s"
            for row in board
        ]
        return "\n".join(lines) or "Nobody here has won a daily deal yet."
    if command == "daily":
        store.update_player(player, name=message.user_name)
        store.join_group(player, message.server_id)
    if command in ("new", "daily"):
        # A request can replace even a game that is too damaged to open.
        kind = "winnable" if command == "new" else "daily"
        reply = store.handle(player, {"do": "new", "deal": kind})
        if not reply["ok"]:
            return f"No: {reply['error']['message']}."
    with store.session(player) as session:
        return play(session, command)


def play(session: Session, command: str) -> str:
    if command == "hint":
        return session.hint().message
    if command == "undo":
        session.undo()
    elif command not in ("new", "daily", "show"):
        session.play(command)
    return f"{text(session.view, compact=True)}\n{session.notice() or ''}"


async def serve(store: Store, transport) -> None:
    turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def reply(message: Message) -> None:
        async with turns[message.user_id]:  # One player's messages are answered in order.
            try:
                # A thread keeps a search or a write from holding up the other players.
                words = await asyncio.to_thread(answer, store, message)
            except StoreError:
                logging.exception("The store failed.")  # The cause is not for players to read.
                words = "Your game could not be loaded or saved. Try again, or type new."
            except ScorpionError as error:
                words = f"No: {error}."
            await transport.send(message.user_id, words)

    replies: set[asyncio.Task[None]] = set()
    async for message in transport.messages():
        task = asyncio.create_task(reply(message))
        replies.add(task)
        task.add_done_callback(replies.discard)
    await asyncio.gather(*replies)


class Console:
    """A transport for trying the bot in a terminal."""

    async def messages(self):
        while line := await asyncio.to_thread(sys.stdin.readline):
            yield Message(server_id=1, user_id=1, user_name="You", text=line)

    async def send(self, user_id: int, words: str) -> None:
        print(words)


if __name__ == "__main__":
    asyncio.run(serve(Store("games.sqlite"), Console()))
