"""Games and verdicts recorded from other implementations, where they lie beside the checkout."""

import json
from pathlib import Path

import pytest

from scorpion import GameState

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "recorded"

needs_recordings = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the recorded games are not beside this checkout"
)


def records(name):
    return [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]


def winnable():
    return json.loads((FOLDER / "winnable.json").read_text())


def layout(record, rules):
    cells = " ".join(card or "-" for card in record["cells"])
    columns = "".join(f": {column}\n" for column in record["columns"])
    return GameState.parse(f"Tail: {record['tail']}\nCells: {cells}\n{columns}", rules)
