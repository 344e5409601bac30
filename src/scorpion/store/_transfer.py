"""Exporting a player's record as JSON data, and importing one."""

from __future__ import annotations

import contextlib
import json
from collections import defaultdict
from typing import NamedTuple

from .._play._game import Game, moves_held
from .._values._checks import counted, quoted
from .._values._errors import InvalidValueError, NotationError, NoWinnableDealError
from .._values._rules import Rules
from ..session._fields import MAX_NUMBER, Data, Fields
from ..session._record import GameRecord
from . import _queries
from ._dailies import best_try, daily_row
from ._database import Transaction
from ._errors import logger
from ._players import PlayerId, checked_settings, lock_player, settings_of
from ._record import StoredRecord
from ._resources import Resources
from ._rows import (
    GAME_ID,
    MAX_SECONDS,
    MAX_TIME,
    MIN_TIME,
    GameRow,
    OldTotals,
    new_row,
    timer_of,
)

_FORMAT = 1
_MAX_GAMES = 100_000


class Import(NamedTuple):
    """An export that has been checked and replayed, and only needs writing."""

    games: list[GameRow]
    current: str | None
    totals: list[OldTotals]
    settings: Data


def export_player(resources: Resources, player_id: PlayerId, *, with_secret_deals: bool) -> Data:
    with resources.reading() as db:
        player = _queries.find_player(db, player_id.digest)
        rows = _queries.newest_games(db, player.number, None, 0) if player else []
        totals = _queries.old_totals(db, player.number) if player else []
    now = resources.now()
    shared = [row for row in reversed(rows) if with_secret_deals or not row.is_secret_at(now)]
    games = {row.id: _game_data(resources, row) for row in shared}
    data: Data = {
        "format": _FORMAT,
        "games": [game for game in games.values() if game],
        "current": player.current_game if player else None,
        "balances": [each._asdict() for each in totals],
        "settings": settings_of(player),
    }
    if damaged := [game_id for game_id, game in games.items() if game is None]:
        data["damaged"] = damaged
    return data


def _game_data(resources: Resources, row: GameRow) -> Data | None:
    """Return None for a damaged game, which would make the whole export unreadable."""
    try:
        record = StoredRecord.from_row(row, Game.parse(row.save), timer_of(row, resources.clock))
    except (ValueError, TypeError):
        logger.error(
            "game %s in %s is damaged, so is not exported", row.id, resources.database.name
        )
        return None
    as_stored: Data = {"game": row.save}
    if row.unpausable_until is None:  # Only the saved time of an ordinary clock is certain.
        as_stored |= {"seconds": row.seconds, "running_at": row.running_at}
    data = {
        "id": row.id,
        "order": row.dealt_order,
        "practice": record.practice,
        "session": record.to_data() | as_stored,
    }
    if row.streak_order != row.dealt_order:
        data["streak_order"] = row.streak_order
    return data


def read_export(resources: Resources, data: object, *, is_from_player: bool) -> Import:
    """A player may import only what the store would let that player play."""
    try:
        fields = Fields(data, "it")
        fields.check_format(_FORMAT)
        games, totals = fields.required("games", list), fields.required("balances", list)
        if max(len(games), len(totals)) > _MAX_GAMES:
            raise InvalidValueError(f"it has more than {counted(_MAX_GAMES, 'game')}")
        return Import(
            [_read_game(resources, Fields(game, "a game"), is_from_player) for game in games],
            fields.optional("current", str),
            [read_totals(Fields(each, "a balance")) for each in totals],
            checked_settings(fields.required("settings", dict)),
        )
    except InvalidValueError as error:
        raise NotationError(f"the data is not a player's export: {error}") from None


def _read_game(resources: Resources, fields: Fields, is_from_player: bool) -> GameRow:
    record = GameRecord.from_data(fields.required("session", dict), resources.clock)
    if is_from_player:
        resources.limits.check_length(moves_held(record.game))
    session = fields.part("session")
    session.seconds("seconds", 0, MAX_SECONDS)
    session.seconds("dealt_at", MIN_TIME, MAX_TIME)
    if record.win:
        session.part("win").seconds("wall_time", MIN_TIME, MAX_TIME)
    game_id = fields.required("id", str)
    if not GAME_ID.fullmatch(game_id):
        raise InvalidValueError(f"{quoted(game_id)} is not a game's id")
    order = fields.timestamp("order")
    streak_order = fields.timestamp("streak_order") if fields.has("streak_order") else order
    record.timer.stop()
    day, win = record.date, record.win
    row = new_row(record, game_id, practice=fields.required("practice", bool))._replace(
        dealt_order=min(order, MAX_TIME),
        streak_order=min(streak_order, MAX_TIME),
        won_on_its_day=bool(day and win and win.wall_time < resources.end_of(day)),
    )
    # Only the host's export holds a secret daily deal, and a player's guess must not be checked.
    if not is_from_player and day == resources.today and resources.daily == "secret":
        with contextlib.suppress(NoWinnableDealError):
            daily = daily_row(
                resources, resources.today, record.game.rules, resources.limits.timeout
            )
            if daily.is_secret and daily.deal_number == row.deal_number:
                return row._replace(unpausable_until=daily.ends_at)
    return row


def read_totals(fields: Fields) -> OldTotals:
    has_time = fields.has("best_seconds")
    return OldTotals(
        rules=str(Rules.parse(fields.required("rules", str))),
        played=fields.count("played"),
        won=fields.count("won"),
        streak=fields.count("streak"),
        best_streak=fields.count("best_streak"),
        best_seconds=fields.seconds("best_seconds", 0, MAX_NUMBER) if has_time else None,
    )


def write_import(db: Transaction, player_id: PlayerId, data: Import) -> int:
    """Add what the player lacks, and return how many games that was."""
    player = lock_player(db, player_id)
    known = _queries.game_ids(db, player.number)
    added: dict[str, GameRow] = {}
    for game in data.games:
        if game.id not in known and game.id not in added:
            added[game.id] = game._replace(version=player.last_version + len(added) + 1)
    _count_each_day_once(db, player.number, added)
    _queries.add_games(db, player.number, added.values())
    _queries.add_old_totals(db, player.number, data.totals)

    current = _queries.find_game(db, player.number, player.current_game or "")
    keeps_current = data.current not in added or (current is not None and current.has_move)
    orders = [max(game.dealt_order, game.streak_order) for game in added.values()]
    updated = player._replace(
        current_game=player.current_game if keeps_current else data.current,
        last_version=player.last_version + len(added),
        last_order=max([player.last_order, *orders]),
        settings=json.dumps(checked_settings(data.settings | settings_of(player))),
    )
    _queries.update_player(db, player, updated)
    return len(added)


def _count_each_day_once(db: Transaction, player: int, added: dict[str, GameRow]) -> None:
    """Where the player already has an imported day, make all but the best game practice."""
    by_day: dict[tuple[str, str], list[GameRow]] = defaultdict(list)
    for game in added.values():
        if game.date is not None:
            by_day[game.rules, game.date].append(game)
    for (rules, date), imported in by_day.items():
        own = _queries.daily_games(db, player, rules, date, date)
        if not own:
            continue
        games = [*own, *imported]
        best = best_try(games)
        is_day_counted = not all(game.practice for game in games)
        for game in games:
            updated = game._replace(practice=not (game is best and is_day_counted))
            if game.id in added:
                added[game.id] = updated
            else:
                _queries.update_game(db, player, game, updated)
