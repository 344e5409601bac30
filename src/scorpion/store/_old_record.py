"""Importing the record that release 1.1's page kept, in ``web.json`` or in the browser."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from .._play._game import Game
from .._values._errors import InvalidValueError, NotationError
from .._values._rules import Rules
from ..session._fields import Fields
from ..session._record import GameRecord
from . import _queries
from ._players import PlayerId, checked_settings
from ._resources import Resources
from ._rows import GameRow, OldTotals, digest, new_row
from ._transfer import Import, write_import

MAX_OLD_RECORD_LENGTH = 1_000_000
#: The name in ``scorpion_meta`` that says that the record has been imported.
IMPORTED_FLAG = "old_record_imported"

# The record holds up to two games. Their orders put them before any game of the store's own.
_ORDER_OF_SLOT = {"previous": -2, "game": -1}


def import_old_record(
    resources: Resources, player: str, name: str, read: Callable[[], str]
) -> None:
    """Import the record once for the whole store, so that deleting the games is final."""
    with resources.reading() as db:
        if _queries.meta(db, IMPORTED_FLAG):
            return
    try:
        record = _read_record(resources, read())
    except (ValueError, RecursionError) as error:
        raise NotationError(f"{name} is damaged ({error}); mend it, or move it away") from None
    with resources.writing() as db:
        if _queries.add_meta(db, IMPORTED_FLAG, "yes"):
            write_import(db, PlayerId.of(player), record)


def _read_record(resources: Resources, text: str) -> Import:
    if len(text) > MAX_OLD_RECORD_LENGTH:
        raise InvalidValueError(f"it has more than {MAX_OLD_RECORD_LENGTH:,} characters")
    fields = Fields(json.loads(text), "it")
    games = [
        _read_game(resources, fields.part(slot), digest(slot + text)[:16], order)
        for slot, order in _ORDER_OF_SLOT.items()
        if fields.has(slot)
    ]
    totals = fields.optional("statistics", dict) or {}
    return Import(
        games,
        games[-1].id if games else None,
        [_read_totals(title, Fields(row, "a total")) for title, row in totals.items()],
        checked_settings(fields.optional("settings", dict) or {}),
    )


def _read_game(resources: Resources, fields: Fields, game_id: str, order: int) -> GameRow:
    snapshot = fields.part("snapshot")
    game = Game.from_code(snapshot.required("code", str))
    for count in ("seconds", "undos", "hints"):
        if snapshot.count(count):
            game.tags[count.capitalize()] = str(snapshot.count(count))
    record = GameRecord.start(game, "loaded", resources.clock)
    # That page counted a win at once, so a win that is not counted was loaded from a won save.
    practice = bool(fields.optional("isCounted", bool) or record.win or game.number is None)
    row = new_row(record, game_id, practice=practice)
    return row._replace(dealt_order=order, streak_order=order)


def _read_totals(title: str, row: Fields) -> OldTotals:
    """The title is like ``Wasp (runs=stay, decks=2)``, and a best time of 0 means none."""
    return OldTotals(
        rules=str(Rules.parse(re.sub("[()]", " ", title))),
        played=row.count("played"),
        won=row.count("won"),
        streak=row.count("streak"),
        best_streak=row.count("bestStreak"),
        best_seconds=(row.seconds("bestTime") or None) if row.has("bestTime") else None,
    )
