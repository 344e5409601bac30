"""Waits for a bot whose ``choose`` is ``async``, whether or not the caller runs a loop."""

from __future__ import annotations

import asyncio
import os
import threading
from collections.abc import Awaitable

_THREAD_NAME = "scorpion async bots"
# Each process keeps one event loop, because clients and locks are bound to the loop that first
# uses them.
_loops: dict[tuple[int, int | None], asyncio.AbstractEventLoop] = {}


def wait_for(answer: Awaitable[object]) -> object:
    future = asyncio.run_coroutine_threadsafe(_outcome_of(answer), _loop())
    try:
        value, error = future.result()
    finally:
        future.cancel()  # This stops the bot if the wait was interrupted, such as by Ctrl-C.
    if error is not None:
        raise error
    return value


async def _outcome_of(answer: Awaitable[object]) -> tuple[object, BaseException | None]:
    try:
        return await answer, None
    except (SystemExit, KeyboardInterrupt) as error:  # These would stop the loop.
        return None, error


def _loop() -> asyncio.AbstractEventLoop:
    caller = threading.current_thread()
    # A bot that itself plays async bots cannot wait for them on its own loop.
    key = os.getpid(), caller.ident if caller.name == _THREAD_NAME else None
    if key not in _loops:
        new_loop = asyncio.new_event_loop()
        if _loops.setdefault(key, new_loop) is new_loop:
            threading.Thread(target=new_loop.run_forever, name=_THREAD_NAME, daemon=True).start()
        else:
            new_loop.close()
    return _loops[key]
