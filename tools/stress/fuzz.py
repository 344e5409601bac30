"""Fuzz every reader, and a session, with atheris. Run: nox -s stress -- fuzz [SECONDS]"""

import functools
import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["scorpion"]):
    from tests.kit.readers import READERS, check
    from tests.kit.requests import REQUESTS, SIZE, ask_each_line

# An input's first byte chooses among these: a check, and a valid text to start from.
TARGETS = [(functools.partial(check, name), sample) for name, (_, _, sample) in READERS.items()]
TARGETS += [(ask_each_line, json.dumps(request | {"size": SIZE})) for request in REQUESTS]


def feed(raw):
    if raw:
        check_text, _ = TARGETS[raw[0] % len(TARGETS)]
        check_text(raw[1:].decode(errors="replace"))


if __name__ == "__main__":
    corpus = tempfile.mkdtemp(prefix="scorpion-fuzz-")
    for index, (_, sample) in enumerate(TARGETS):
        Path(corpus, str(index)).write_bytes(bytes([index]) + sample.encode())
    seconds = sys.argv[1] if len(sys.argv) > 1 else 300
    options = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], corpus, *options], feed)
    atheris.Fuzz()
