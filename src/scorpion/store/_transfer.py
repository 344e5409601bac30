"""A player's whole record, going out of a store or coming in."""

from __future__ import annotations

import json
from typing import NamedTuple

from .._values._checks import counted, quoted
from .._values._errors import InvalidValueError, NotationError
from .._values._rules import Rules
from ..session._fields import Data, Fields
from ..session._record import Sitting
from ._config import Policy
from ._ledger import GAME_ID, Ledger, digest, reading_rows
from ._records import Balance, Origin

_FORMAT = 1
_MOST_GAMES = 100_000
_LONGEST_SETTINGS = 4000


class Arrival(NamedTuple):
    sitting: Sitting
    origin: Origin


class Record(NamedTuple):
    """What is to be imported, checked."""

    games: list[Arrival]
    current: str | None
    balances: list[Balance]
    settings: Data


def export(ledger: Ledger, *, with_secrets: bool) -> Data:
    policy, texts = ledger.policy, ledger.sitting_texts()
    with reading_rows(policy):
        games = [
            {
                "id": entry.id,
                "order": entry.order,
                "practice": entry.is_practice,
                "session": json.loads(texts[entry.id]),
            }
            for entry in ledger.entries()
        ]
    if not with_secrets:
        games = [game for game in games if not policy.keeps_secret(Fields(game["session"]).date())]
    return {
        "format": _FORMAT,
        "games": games,
        "current": ledger.player.current,
        "balances": [balance._asdict() for balance in ledger.balances().values()],
        "settings": ledger.player.settings,
    }


def read_export(data: object, policy: Policy) -> Record:
    try:
        fields = Fields(data, "it")
        fields.check_format(_FORMAT)
        games, balances = fields.required("games", list), fields.required("balances", list)
        if max(len(games), len(balances)) > _MOST_GAMES:
            raise InvalidValueError(f"it has more than {counted(_MOST_GAMES, 'game')}")
        return Record(
            [_read_game(Fields(game, "a game"), policy) for game in games],
            fields.optional("current", str),
            [_read_balance(Fields(balance, "a balance")) for balance in balances],
            checked_settings(fields.required("settings", dict)),
        )
    except InvalidValueError as error:
        raise NotationError(f"the data is not a player's export: {error}") from None


def _read_game(fields: Fields, policy: Policy) -> Arrival:
    sitting = Sitting.from_data(fields.required("session", dict), policy.options.clock)
    sitting.id = fields.required("id", str)
    if not GAME_ID.fullmatch(sitting.id):
        raise InvalidValueError(f"{quoted(sitting.id)} is not a game's id")
    origin = Origin(fields.moment("order"), fields.required("practice", bool), may_rank=False)
    return Arrival(sitting, origin)


def _read_balance(fields: Fields) -> Balance:
    return Balance(
        rules=str(Rules.parse(fields.required("rules", str))),
        played=fields.count("played"),
        won=fields.count("won"),
        streak=fields.count("streak"),
        best_streak=fields.count("best_streak"),
        best_seconds=fields.amount("best_seconds") if fields.has("best_seconds") else None,
    )


def take_in(ledger: Ledger, record: Record) -> int:
    """Add what the player lacks and leave the rest as it is. Gives how many games were added."""
    has_game_under_way = any(
        entry.has_move for entry in ledger.entries() if entry.id == ledger.player.current
    )
    added = []
    for sitting, origin in record.games:
        assert sitting.id is not None
        if ledger.sitting_text(sitting.id) is None:
            sitting.version = 0  # It gets one of this player's.
            sitting.watch.stop()
            ledger.insert(sitting, origin)
            added.append(sitting.id)
    for balance in record.balances:
        ledger.add_balance(digest(json.dumps(balance)), balance)
    settings = checked_settings(record.settings | ledger.player.settings)
    ledger.player = ledger.player._replace(settings=settings)
    if record.current in added and not has_game_under_way:
        ledger.player = ledger.player._replace(current=record.current)
    return len(added)


def checked_settings(settings: Data) -> Data:
    """A copy, without the keys that are null."""
    try:
        kept = {name: value for name, value in settings.items() if value is not None}
        text = json.dumps(kept, allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        raise InvalidValueError("settings must be JSON data") from None
    if len(text) > _LONGEST_SETTINGS:
        raise InvalidValueError(f"settings may take at most {_LONGEST_SETTINGS:,} characters")
    return dict(json.loads(text))
