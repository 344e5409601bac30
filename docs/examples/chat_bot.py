"""A chat bot. Its transport has `messages()`, of (player, text), and `send(player, text)`."""

import asyncio
from collections import defaultdict

from scorpion import ScorpionError
from scorpion.render import text
from scorpion.session import Session
from scorpion.store import Store


def answer(store: Store, player: str, message: str) -> str:
    if message == "stats":
        record = store.statistics(player)
        return (
            f"Won {record.won} of {record.played}. "
            f"Streak {record.streak}, daily streak {record.daily_streak}."
        )
    if message == "top":
        lines = [
            f"{place}. {each.player}, {each.seconds:.0f} s{'' if each.unaided else ', aided'}"
            for place, each in enumerate(store.leaderboard()[:10], 1)
        ]
        return "\n".join(lines) or "Nobody has won today's deal yet."
    try:
        with store.session(player) as session:
            return play(session, message)
    except ScorpionError as error:
        return f"No: {error}."


def play(session: Session, message: str) -> str:
    if message == "hint":
        return session.hint().message
    if message in ("new", "daily"):
        session.new_game("daily" if message == "daily" else "winnable")
    elif message == "undo":
        session.undo()
    elif message != "show":
        session.play(session.view.parse_move(message))
    return f"{text(session.view, compact=True)}\n{session.notice() or ''}"


async def serve(store: Store, transport) -> None:
    turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def reply(player: str, message: str) -> None:
        async with turns[player]:  # One player's messages are answered in order.
            # On a thread, so that a search or a write holds up nobody else.
            words = await asyncio.to_thread(answer, store, player, message.strip().lower())
            await transport.send(player, words)

    replies: set[asyncio.Task[None]] = set()
    async for player, message in transport.messages():
        task = asyncio.create_task(reply(player, message))
        replies.add(task)
        task.add_done_callback(replies.discard)
    await asyncio.gather(*replies)
