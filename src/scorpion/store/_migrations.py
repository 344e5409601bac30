"""Creating a store's tables, and migrating a store from format 1.

Format 1 had one SQLite table, ``rows (folder, name, text)``. A player's KEY is the digest of the
id. Each text is JSON, and the classes below give the fields of the lists in order.

=====================  ===========  ===================================================
Folder                 Name         Text
=====================  ===========  ===================================================
``players``            a KEY        an ``_OldPlayer``
``sittings KEY``       a game's id  a session's data
``entries KEY``        a game's id  an ``_OldEntry``
``starts KEY``         a digest     an object whose keys are the games with that start
``balances KEY``       a digest     an ``OldTotals``
``daily DATE RULES``   a KEY        an ``_OldTry``
``daily deals``        DATE RULES   a secret deal's number, as plain text
=====================  ===========  ===================================================
"""

from __future__ import annotations

import contextlib
import datetime
import importlib.resources
import json
import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from .._play._game import Game
from .._values._deal import Deal
from ..coach import daily_deal
from ..session._fields import Data, Fields
from ..session._record import GameRecord
from ..session._timer import Clock
from ..session.protocol import DealKind
from . import _queries
from ._database import FORMAT, Transaction
from ._errors import StoreError, logger
from ._old_record import IMPORTED_FLAG
from ._players import PlayerId, checked_settings, cleaned_name
from ._resources import Resources
from ._rows import (
    GAME_ID,
    MAX_SECONDS,
    MAX_TIME,
    MIN_TIME,
    DailyRow,
    GameRow,
    OldTotals,
    new_row,
    parse_rules,
)
from ._transfer import read_totals

_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, RecursionError)
_PLAYER_FOLDERS = ("sittings", "entries", "starts", "balances")


class _OldPlayer(NamedTuple):
    current: str | None = None
    version: int = 0
    order: float = 0.0
    settings: Data | None = None
    has_old_record: bool = False


class _OldEntry(NamedTuple):
    order: float
    is_practice: bool
    may_rank: bool
    id: str
    rules: str
    kind: str
    date: str | None
    has_move: bool
    moves: int
    won: bool
    won_on_its_day: bool
    seconds: float
    unaided: bool


class _OldTry(NamedTuple):
    game: str
    #: The player's id, seconds, moves and whether it was unaided, if the game is on the board.
    placing: Data | None


class _Placing(NamedTuple):
    player: PlayerId
    name: str | None
    seconds: float


def prepare_tables(resources: Resources) -> None:
    """Create or migrate the tables if that is needed. One transaction does all of it."""
    with resources.reading() as db:
        if _is_up_to_date(resources, db):
            return
    with resources.writing() as db:
        db.lock_schema()
        # Another process may have done it while this one waited for the lock.
        if _is_up_to_date(resources, db):
            return
        _create_tables(db)
        if resources.database.may_be_format_1 and "rows" in db.table_names():
            _Migration(resources, db).run()
            db.execute("DROP TABLE rows")


def _is_up_to_date(resources: Resources, db: Transaction) -> bool:
    if "scorpion_meta" not in db.table_names():
        return False
    found, name = _queries.meta(db, "format"), resources.database.name
    if not re.fullmatch("[0-9]{1,9}", found or ""):
        raise StoreError(f"{name} is damaged: its format number is missing")
    if found != str(FORMAT):
        raise StoreError(f"{name} is in format {found}, which needs a newer scorpion")
    return True


def _create_tables(db: Transaction) -> None:
    schema = (importlib.resources.files(__package__) / "schema.sql").read_text(encoding="utf-8")
    statements = re.sub("--.*", "", schema).format(auto_number=db.auto_number).split(";")
    for statement in filter(str.strip, statements):
        db.execute(statement)
    db.protect(re.findall(r"CREATE TABLE (\w+)", schema))
    _queries.add_meta(db, "format", str(FORMAT))
    _queries.add_meta(db, "secret", secrets.token_hex(32))
    _queries.add_meta(db, "first_version", "0")


@contextlib.contextmanager
def _skipping_damage(what: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        logger.warning("%s is damaged, so the migration passes over it", what)


class _Migration:
    """Moves the rows of format 1 into the new tables, one player at a time."""

    def __init__(self, resources: Resources, db: Transaction) -> None:
        self._resources, self._db = resources, db
        self._dailies: dict[tuple[str, str], DailyRow] = {}
        #: For each player's key, the results on the leaderboards by their games' ids.
        self._placings: dict[str, dict[str, _Placing]] = defaultdict(dict)
        #: The key, date and rules of each try at a daily deal whose game was deleted.
        self._deleted_tries: list[tuple[str, str, str]] = []

    def run(self) -> None:
        players = self._folder("players")
        keys = set(players)
        for (folder,) in self._db.select("SELECT DISTINCT CAST(folder AS TEXT) FROM rows"):
            kind, _, rest = (folder or "").partition(" ")
            if kind in _PLAYER_FOLDERS:
                keys.add(rest)
            elif folder == "daily deals":
                self._read_secret_deals()
            elif kind == "daily":
                self._read_tries(folder)
        for key in sorted(keys):
            self._move_player(key, _read_player(players.get(key)))
        for daily in self._dailies.values():
            _queries.add_daily(self._db, daily)
        self._keep_todays_deleted_tries()

    def _folder(self, folder: str) -> dict[str, str]:
        sql = "SELECT CAST(name AS TEXT), CAST(text AS TEXT) FROM rows WHERE folder = :folder"
        return dict(self._db.select(sql, folder=folder))

    def _read_secret_deals(self) -> None:
        for name, number in self._folder("daily deals").items():
            with _skipping_damage("a daily deal"):
                date, rules = name.split(" ", 1)
                deal = Deal.numbered(number, rules)
                self._dailies[date, rules] = self._daily(date, rules, str(deal.number), True)

    def _read_tries(self, folder: str) -> None:
        for key, text in self._folder(folder).items():
            with _skipping_damage("a result on a leaderboard"):
                _, date, rules = folder.split(" ", 2)
                game_id, placing = _OldTry(*json.loads(text))
                if placing is not None:
                    fields = Fields(placing)
                    shown = fields.required("player", str)
                    seconds = fields.seconds("seconds", 0, MAX_SECONDS)
                    self._placings[key][game_id] = _Placing(
                        PlayerId.of(shown), cleaned_name(shown), seconds
                    )
                elif not self._has_row(f"sittings {key}", game_id):
                    self._deleted_tries.append((key, date, rules))

    def _has_row(self, folder: str, name: str) -> bool:
        sql = "SELECT 1 FROM rows WHERE folder = :folder AND name = :name"
        return bool(list(self._db.select(sql, folder=folder, name=str(name))))

    def _daily(self, date: str, rules: str, number: str, is_secret: bool) -> DailyRow:
        ends_at = self._resources.end_of(datetime.date.fromisoformat(date))
        return DailyRow(date, rules, number, is_secret, ends_at)

    def _move_player(self, key: str, old: _OldPlayer) -> None:
        db = self._db
        if old.has_old_record:
            _queries.add_meta(db, IMPORTED_FLAG, "yes")
        games, totals = self._games_of(key), self._totals_of(key)
        if not (games or totals or old.settings):
            _queries.raise_first_version(db, old.version)  # This player was deleted.
            return
        _queries.add_player(db, key)
        player = _queries.find_player(db, key)
        assert player is not None
        shown = next(iter(self._placings[key].values()), None)
        updated = player._replace(
            id=shown.player.escaped if shown else None,
            name=shown.name if shown else None,
            current_game=next((game.id for game in games if game.id == old.current), None),
            last_version=max([old.version, *(game.version for game in games)]),
            last_order=max([old.order, *(game.dealt_order for game in games)]),
            settings=json.dumps(old.settings or {}),
        )
        _queries.update_player(db, player, updated)
        _queries.add_games(db, player.number, games)
        _queries.add_old_totals(db, player.number, totals)

    def _totals_of(self, key: str) -> list[OldTotals]:
        totals = []
        for text in self._folder(f"balances {key}").values():
            with _skipping_damage("a player's earlier totals"):
                totals.append(read_totals(Fields(OldTotals(*json.loads(text))._asdict())))
        return totals

    def _games_of(self, key: str) -> list[GameRow]:
        sessions, entries = self._folder(f"sittings {key}"), self._folder(f"entries {key}")
        start_digests = {}
        for start, text in self._folder(f"starts {key}").items():
            with _skipping_damage("a list of games with one start"):
                start_digests.update(dict.fromkeys(json.loads(text), start))
        games = []
        for game_id in filter(GAME_ID.fullmatch, sessions.keys() | entries.keys()):
            row = _read_game(game_id, sessions.get(game_id, ""), entries.get(game_id, ""))
            row = row._replace(start_digest=start_digests.get(game_id, row.start_digest))
            games.append(self._with_daily_facts(row, self._placings[key].get(game_id)))
        return games

    def _with_daily_facts(self, row: GameRow, placing: _Placing | None) -> GameRow:
        if row.date is None:
            return row
        day = row.date, row.rules
        if day not in self._dailies and self._fixes_a_public_day(row):
            self._dailies[day] = self._daily(*day, str(row.deal_number), False)
        if placing is not None and row.won_at is not None:
            row = row._replace(
                may_rank=True,
                won_on_its_day=True,
                board_seconds=placing.seconds,
                board_whole_seconds=int(placing.seconds),
            )
        # Format 1 ranked from the time of the deal, so today's unfinished game goes on that way.
        daily = self._dailies.get(day)
        is_secret = daily and daily.is_secret and daily.deal_number == row.deal_number
        if daily and is_secret and self._resources.now() < daily.ends_at:
            row = row._replace(unpausable_until=daily.ends_at)
            if row.won_at is None:
                return row._replace(
                    running_at=min(row.dealt_at + row.seconds, self._resources.now())
                )
        return row

    def _fixes_a_public_day(self, row: GameRow) -> bool:
        """An imported game must not decide the deal of a store that had a secret."""
        day = datetime.date.fromisoformat(str(row.date))
        if not row.may_rank and (self._resources.secret or day > self._resources.today):
            return False
        try:
            return str(daily_deal(day, row.rules).number) == row.deal_number
        except ValueError:  # Only the presets have a public list.
            return False

    def _keep_todays_deleted_tries(self) -> None:
        for key, date, rules in self._deleted_tries:
            with _skipping_damage("a deleted player's try"):
                daily = self._daily(date, str(parse_rules(rules)), "", False)
                if daily.ends_at > self._resources.now():
                    _queries.add_deleted_try(self._db, key, daily)


def _read_player(text: str | None) -> _OldPlayer:
    with _skipping_damage("a player's row"):
        old = _OldPlayer(*json.loads(text or "[]"))
        fields = Fields(old._asdict())
        return old._replace(
            version=fields.count("version"),
            order=_clamped_time(fields.timestamp("order")),
            settings=_valid_settings(old.settings or {}),
        )
    return _OldPlayer()


def _valid_settings(settings: Data) -> Data:
    """Format 1 accepted values that could not be sent again. Only those values are dropped."""
    valid: Data = {}
    for name, value in settings.items():
        with _skipping_damage("a setting"):
            valid = checked_settings(valid | {name: value})
    return valid


def _read_game(game_id: str, session_text: str, entry_text: str) -> GameRow:
    """Return a game's row from whichever of its two old rows can be read.

    If the session's data is damaged, its text is kept as the row's ``save``. The game is then
    listed and counted, and opening it gives an error.
    """
    row = _unreadable_game(game_id, session_text)
    has_session = False
    with _skipping_damage(f"game {game_id}"):
        row = _with_session(row, Fields(json.loads(session_text)))
        has_session = True
    with _skipping_damage(f"the summary of game {game_id}"):
        return _with_entry(row, Fields(_OldEntry(*json.loads(entry_text))._asdict()))
    with _skipping_damage(f"game {game_id}"):
        if has_session:
            return _with_replay(row, Game.parse(row.save))
    return row


def _unreadable_game(game_id: str, text: str) -> GameRow:
    record = GameRecord.start(Game(1), "loaded", Clock.of(lambda: 0.0))
    row = new_row(record, game_id, practice=True)
    return row._replace(deal_number=None, start_digest="", save=_storable(text))


def _with_session(row: GameRow, session: Fields) -> GameRow:
    save, date = session.required("game", str), session.date()
    number = re.search(r"(?m)^Deal: (\w+)$", save)
    win = session.part("win") if session.has("win") else None
    is_running = session.has("running_at")
    dealt_at = _clamped_time(session.timestamp("dealt_at"))
    return row._replace(
        save=_storable(save),
        deal_number=number[1] if number else None,
        kind=session.choice("kind", get_args(DealKind)),
        date=date.isoformat() if date else None,
        dealt_at=dealt_at,
        dealt_order=dealt_at,
        streak_order=dealt_at,
        won_at=_clamped_time(win.timestamp("wall_time")) if win else None,
        moves=win.count("ply") if win else 0,
        seconds=min(session.seconds("seconds"), MAX_SECONDS),
        running_at=_clamped_time(session.timestamp("running_at")) if is_running else None,
        version=session.count("version"),
        undos=session.count("undos"),
        hints=session.count("hints"),
        unaided=session.required("unaided", bool),
    )


def _with_entry(row: GameRow, entry: Fields) -> GameRow:
    order, date = _clamped_time(entry.timestamp("order")), entry.date()
    won_at = order if row.won_at is None else row.won_at
    return row._replace(
        rules=str(parse_rules(entry.required("rules", str))),
        kind=entry.choice("kind", get_args(DealKind)),
        date=date.isoformat() if date else None,
        dealt_at=row.dealt_at or order,
        won_at=won_at if entry.required("won", bool) else None,
        has_move=entry.required("has_move", bool),
        moves=entry.count("moves"),
        seconds=min(entry.seconds("seconds"), MAX_SECONDS),
        unaided=entry.required("unaided", bool),
        practice=entry.required("is_practice", bool),
        # Format 1 counted every game in a streak by its deal, and the streaks must not change.
        dealt_order=order,
        streak_order=order,
        won_on_its_day=entry.required("won_on_its_day", bool),
        may_rank=entry.required("may_rank", bool),
    )


def _with_replay(row: GameRow, game: Game) -> GameRow:
    return row._replace(
        rules=str(game.start.rules),
        has_move=game.can_undo or game.can_redo,
        moves=game.ply if row.won_at is None else row.moves,
        practice=game.number is None,
    )


def _clamped_time(time: float) -> float:
    return min(max(time, MIN_TIME), MAX_TIME)


def _storable(text: Any) -> str:
    """Replace the characters that a database refuses, which only damaged text has."""
    return re.sub("[\0\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", str(text))
