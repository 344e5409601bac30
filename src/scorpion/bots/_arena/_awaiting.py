"""Waiting for a bot whose ``choose`` is ``async``, whether or not the caller runs a loop."""

from __future__ import annotations

import asyncio
import os
import threading
from collections.abc import Awaitable

_THREAD_NAME = "scorpion async bots"
# One loop serves a process for good, since clients and locks are bound to the first that they meet.
_loops: dict[tuple[int, int | None], asyncio.AbstractEventLoop] = {}


def wait_for(answer: Awaitable[object]) -> object:
    future = asyncio.run_coroutine_threadsafe(_outcome_of(answer), _loop())
    try:
        value, error = future.result()
    finally:
        future.cancel()  # As on Ctrl-C.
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
        fresh = asyncio.new_event_loop()
        if _loops.setdefault(key, fresh) is fresh:
            threading.Thread(target=fresh.run_forever, name=_THREAD_NAME, daemon=True).start()
        else:
            fresh.close()
    return _loops[key]
