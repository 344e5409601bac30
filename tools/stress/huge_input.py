"""Feeds every reader huge and deeply nested input, with memory and processor time capped.

Each reader gets text over its limit, and text under it whose length may be given as an argument.
"""

import resource
import sys
import time

from scorpion import ScorpionError, data
from tests.kit.readers import READERS

UNITS = [
    "AS ",
    "AS\n",
    ":\n",
    "x\n",
    "\n",
    "<",
    " ",
    "1",
    "[",
    "Rules x\n",
    "Tail:\n",
    "tail\n",
    "\x0c",
]
# These share their reader with "position", so a short text under the limit will do.
LIKE_POSITION = ("late position", "view", "printed table", "rows")


def sizes(name, under_limit):
    if name in LIKE_POSITION:
        return 50_000, 3_000_000
    if "game" in name:
        return under_limit, 15 * under_limit, 17_000_000
    return under_limit, 3_000_000


def refused(read, value):
    try:
        read(value)
    except ScorpionError as error:
        return len(str(error)) < 50_000
    return False


def main(under_limit=990_000):
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (200, 200))
    slowest = (0,)
    for name, (read, _, sample) in READERS.items():
        head = sample.partition("Redo")[0][:-1]
        for unit in UNITS:
            for size in sizes(name, under_limit):
                text, started = f"{head}!{unit * (size // len(unit))}!\n", time.process_time()
                assert refused(read, text), (name, unit, size)
                slowest = max(slowest, (time.process_time() - started, name, unit, size))
    nested = []
    for _ in range(100_000):
        nested = [nested]
    view = data.to_data(READERS["view data"][0](READERS["view data"][2]))
    for key in ("format", "rules", "columns", "tail", "cells", "cleared"):
        for junk in (nested, [None] * 5_000_000, [[None] * 1000] * 1000, 10**5000):
            assert refused(data.view_from_data, view | {key: junk}), key
    print("slowest refusal: {:.2f} s ({!r}, {!r} to {:,} characters)".format(*slowest))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
