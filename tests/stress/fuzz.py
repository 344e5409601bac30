"""Coverage-guided fuzzing of every reader. Run: nox -s fuzz [-- SECONDS]"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["scorpion"]):
    from ..kit.readers import READERS, check

NAMES = list(READERS)


def feed(raw):
    if raw:
        check(NAMES[raw[0] % len(NAMES)], raw[1:].decode(errors="replace"))


if __name__ == "__main__":
    corpus = tempfile.mkdtemp(prefix="scorpion-fuzz-")
    for index, (_, _, sample) in enumerate(READERS.values()):
        Path(corpus, str(index)).write_bytes(bytes([index]) + sample.encode())
    seconds = sys.argv[1] if len(sys.argv) > 1 else 300
    options = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], corpus, *options], feed)
    atheris.Fuzz()
