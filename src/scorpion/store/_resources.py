"""What all of a store's requests share, and the checks on the store's options."""

from __future__ import annotations

import contextlib
import datetime
import os
import re
import zoneinfo
from collections.abc import Iterable
from typing import Literal, get_args

import attrs

from .._play._game import Game
from .._values._checks import quoted, require
from .._values._errors import InvalidValueError, MissingExtraError
from .._values._rules import Rules, as_rules
from ..session._limits import Limits
from ..session._timer import Clock
from ..solver._guesses import VerdictCache
from ._database import Database, Transaction

Allowed = Literal["export", "import", "delete"]
DailyChoice = Literal["secret", "public"]

# A game in memory takes up to 150 bytes for each character of its save, so this is about 30 MB.
_MAX_CACHED_CHARACTERS = 200_000
_CHARACTERS_FOR_START = 500
# These are a URL, `name=value` settings and `user:password@host`, however they were pasted.
_CONNECTION_STRING = r"""(?i)\w\w:[/\\]|^[\s"']*\w+\s*=|password\s*=|\w:[^/\\]*@"""


class ReplayCache:
    """Recent games by their saved text, since replaying one takes longer than a move does.

    A game leaves the cache while a request uses it, so no two requests share a game.
    """

    def __init__(self) -> None:
        self._games: dict[str, Game] = {}

    def take(self, save: str) -> Game:
        return self._games.pop(save, None) or Game.parse(save)

    def put(self, save: str, game: Game) -> None:
        self._games[save] = game
        size = 0
        for text in reversed(list(self._games)):
            size += _CHARACTERS_FOR_START + len(text)
            if size > _MAX_CACHED_CHARACTERS:
                self._games.pop(text, None)


@attrs.frozen(kw_only=True, repr=False)
class Resources:
    database: Database
    limits: Limits
    clock: Clock
    daily: DailyChoice
    #: The host's secret, or None to use the secret that the store made for itself.
    secret: bytes | None
    timezone: datetime.tzinfo | None
    allowed: frozenset[str]
    replays: ReplayCache = attrs.field(factory=ReplayCache, init=False)
    verdicts: VerdictCache = attrs.field(factory=VerdictCache, init=False)

    def reading(self) -> contextlib.AbstractContextManager[Transaction]:
        return self.database.transaction(writes=False)

    def writing(self) -> contextlib.AbstractContextManager[Transaction]:
        return self.database.transaction(writes=True)

    def now(self) -> float:
        return float(self.clock.wall())

    @property
    def today(self) -> datetime.date:
        return datetime.datetime.fromtimestamp(self.now(), self.timezone).date()

    def end_of(self, day: datetime.date) -> float:
        """Return the time at which a day ends in this store's time zone."""
        # Windows has no local time outside these years.
        timezone = self.timezone if 1970 < day.year < 3000 else datetime.timezone.utc
        # Where the day's last hour is repeated, fold=1 chooses the second one.
        last_second = datetime.datetime.combine(day, datetime.time(23, 59, 59, fold=1), timezone)
        return last_second.timestamp() + 1


def open_database(path: str | os.PathLike[str] | None) -> Database:
    # The drivers are imported late, since psycopg is an extra and some Pythons have no SQLite.
    if isinstance(path, str) and path.startswith(("postgresql://", "postgres://")):
        from ._postgres import Postgres

        return Postgres(path)
    if path is not None and re.search(_CONNECTION_STRING, os.fsdecode(path)):
        raise InvalidValueError(
            "a store takes a file's path, or a str that starts with postgresql://; this looks like "
            "another kind of connection string, and is not shown because it may hold a password"
        )
    from ._sqlite import SqliteFile, SqliteMemory

    return SqliteMemory() if path is None or path == ":memory:" else SqliteFile(path)


def checked_secret(secret: str | bytes | None, daily: DailyChoice) -> bytes | None:
    if daily not in get_args(DailyChoice):
        raise InvalidValueError(f'daily must be "secret" or "public", not {quoted(daily)}')
    require(secret, (str, bytes, type(None)), "a secret as text or bytes")
    if secret is not None and daily == "public":
        raise InvalidValueError('daily="public" uses no secret; give only one of the two')
    if secret is not None and not secret:
        raise InvalidValueError("the secret is empty; give a long random one, or None")
    return secret.encode() if isinstance(secret, str) else secret


def checked_timezone(timezone: datetime.tzinfo | str | None) -> datetime.tzinfo | None:
    require(timezone, (datetime.tzinfo, str, type(None)), "a tzinfo or a time zone's name")
    try:
        return zoneinfo.ZoneInfo(timezone) if isinstance(timezone, str) else timezone
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        # Python on Windows comes with no time zones at all.
        if not zoneinfo.available_timezones():
            raise MissingExtraError("a time zone's name", extra="tzdata") from None
        raise InvalidValueError(f"{quoted(timezone)} is not a time zone known here") from None


def checked_rules(rules: Iterable[Rules | str] | None) -> tuple[Rules, ...] | None:
    if rules is None:
        return None
    offered = tuple(map(as_rules, [rules] if isinstance(rules, Rules | str) else rules))
    if not offered:
        raise InvalidValueError("offer at least one set of rules, or None for any")
    return offered


def checked_allowed(allow: Iterable[Allowed]) -> frozenset[str]:
    allowed = frozenset([allow] if isinstance(allow, str) else allow)
    for name in allowed.difference(get_args(Allowed)):
        raise InvalidValueError(f"allow takes export, import and delete, not {quoted(name)}")
    return allowed
