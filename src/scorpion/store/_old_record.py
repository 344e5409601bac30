"""The record that release 1.1's page kept, in ``web.json`` or in the browser's storage."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from .._play._game import Game
from .._values._errors import InvalidValueError, NotationError
from .._values._rules import Rules
from ..session._fields import Fields
from ..session._record import Sitting
from ._config import Policy
from ._ledger import digest, open_ledger
from ._records import Balance, Origin
from ._transfer import Arrival, Record, checked_settings, take_in

LONGEST_OLD_RECORD = 1_000_000

_SLOTS = ("previous", "game")  # In the order of dealing.


def take_in_old_record(policy: Policy, player: str, name: str, read: Callable[[], str]) -> None:
    """Only once, even if the player's games have been deleted since."""
    with open_ledger(policy, player, writes=False) as ledger:
        if ledger.player.has_old_record:
            return
    try:
        record = _record_in(read(), policy)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"{name} is damaged ({error}); mend it, or move it away") from None
    with open_ledger(policy, player, writes=True) as ledger:
        if not ledger.player.has_old_record:
            take_in(ledger, record)
            ledger.player = ledger.player._replace(has_old_record=True)


def _record_in(text: str, policy: Policy) -> Record:
    if len(text) > LONGEST_OLD_RECORD:
        raise InvalidValueError(f"it has more than {LONGEST_OLD_RECORD:,} characters")
    fields = Fields(json.loads(text), "it")
    games = [
        _game_in(fields.part(slot), digest(slot + text)[:16], order, policy)
        for order, slot in enumerate(_SLOTS, -len(_SLOTS))  # Before any game of the store's own.
        if fields.has(slot)
    ]
    totals = fields.optional("statistics", dict) or {}
    return Record(
        games,
        games[-1].sitting.id if games else None,
        [_balance(title, Fields(row, "a total")) for title, row in totals.items()],
        checked_settings(fields.optional("settings", dict) or {}),
    )


def _game_in(fields: Fields, game_id: str, order: int, policy: Policy) -> Arrival:
    snapshot = fields.part("snapshot")
    game = Game.from_code(snapshot.required("code", str))
    for count in ("seconds", "undos", "hints"):
        if snapshot.count(count):
            game.tags[count.capitalize()] = str(snapshot.count(count))
    sitting = Sitting.of(game, "loaded", policy.options.clock, 0)
    sitting.id = game_id
    # That page counted a win at once, so one that is not counted was a save that came won.
    is_practice = fields.optional("isCounted", bool) or sitting.win or game.number is None
    return Arrival(sitting, Origin(order, bool(is_practice), may_rank=False))


def _balance(title: str, row: Fields) -> Balance:
    """The title is like ``Wasp (runs=stay, decks=2)``, and a best time of 0 means none."""
    return Balance(
        rules=str(Rules.parse(re.sub("[()]", " ", title))),
        played=row.count("played"),
        won=row.count("won"),
        streak=row.count("streak"),
        best_streak=row.count("bestStreak"),
        best_seconds=(row.amount("bestTime") or None) if row.has("bestTime") else None,
    )
