"""Return the library's records as JSON. Run: uvicorn fastapi_records:app"""

from collections.abc import Mapping
from typing import Annotated

import attrs
from fastapi import FastAPI, Path

from scorpion import Card, Game, Move, Rules
from scorpion.bots import hint
from scorpion.coach import odds

app = FastAPI()
DealNumber = Annotated[int, Path(ge=1, le=1_000_000)]


def plain(value):
    """Convert a record to dicts and lists, with its cards, moves and rules as text."""
    if isinstance(value, Card | Move | Rules):
        return str(value)
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)
        return {name: plain(item) for name, item in fields.items() if not name.startswith("_")}
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value


@app.get("/deals/{number}/hint")
def first_hint(number: DealNumber):
    return plain(hint(Game(number), timeout=2))


@app.get("/deals/{number}/odds")
def first_odds(number: DealNumber):
    return plain(odds(Game(number), timeout=2))
