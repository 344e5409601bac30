"""``Store``."""

from __future__ import annotations

import contextlib
import datetime
import os
import time
import zoneinfo
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, get_args

from .._values._checks import quoted, require
from .._values._errors import InvalidValueError
from .._values._rules import SCORPION, Rules, as_rules
from ..session import Session
from ..session._dealer import Options, plain_date
from ..session.protocol import Reply
from . import _requests, _statistics, _transfer
from ._config import Policy
from ._ledger import open_ledger
from ._rows import MemoryStorage, Storage
from ._statistics import KeptGame, Placing, Statistics
from ._stored_session import Visit

Allowed = Literal["export", "import", "delete"]


class Store:
    """The games of any number of players, for any number of threads and processes.

    :doc:`/store` gives its rules. It holds nothing open, so it needs no closing. A player is named
    by any text of up to 200 characters, and one who has no game yet is dealt a winnable one.

    >>> store = Store()
    >>> store.handle("ada", {"do": "new", "deal": 5})["ok"]
    True
    >>> with store.session("ada") as session:
    ...     _ = session.play(session.view.parse_move("5H"))
    >>> store.games("ada")[0].moves
    1

    :param path: an SQLite file, which is made if it is missing. With none, the store is in memory.
    :param peeking: as for a :class:`~scorpion.session.Session`, like ``sharing`` and ``timeout``.
    :param clock: gives the wall time in seconds.
    :param secret: daily deals come from it, so that nobody can work one out beforehand.
    :param timezone: where a day begins and ends, such as ``"Europe/Berlin"``; local by default.
    :param rules: the only rules that may be played. A first game is of the first of them.
    :param allow: which of ``"export"``, ``"import"`` and ``"delete"`` a player may request.
    :raises StoreError: if the file is damaged or of a newer format. It is left as it is.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        peeking: bool = True,
        sharing: bool = True,
        timeout: float | None = 10,
        clock: Callable[[], float] = time.time,
        secret: str | bytes | None = None,
        timezone: datetime.tzinfo | str | None = None,
        rules: Iterable[Rules | str] | None = None,
        allow: Iterable[Allowed] = (),
    ) -> None:
        self._policy = Policy(
            options=Options(peeking, sharing, timeout, clock),
            secret=_checked_secret(secret),
            timezone=_checked_timezone(timezone),
            on_offer=_checked_offer(rules),
            allowed=_checked_allowed(allow),
            storage=_storage_at(path),  # Last, so that a bad option leaves no new file behind.
        )

    def handle(self, player: str, request: object) -> Reply:
        """Answer a session's request, or a store's own, and keep any change before answering.

        It never raises for a bad request, or for a change that cannot be written.

        :raises StoreError: if the player's game cannot be read.
        """
        return _requests.handle(self._policy, player, request)

    @contextlib.contextmanager
    def session(self, player: str, *, game: str | None = None) -> Iterator[Session]:
        """The player's current game, or the one with that id, to be kept when the block ends.

        If the block raises, nothing is kept.

        :raises HistoryError: if the player has no such game.
        :raises StaleError: at the end, if the block changed a game that something else has too.
        :raises StoreError: if the game cannot be read or kept.
        """
        require(game, (str, type(None)), "a game's id as text")
        visit = Visit(self._policy, player, game)
        yield visit.session
        visit.keep()

    def games(self, player: str) -> list[KeptGame]:
        """All of the player's games, newest first."""
        with open_ledger(self._policy, player, writes=False) as ledger:
            return _statistics.kept_games(ledger)

    def statistics(self, player: str, rules: Rules | str = SCORPION) -> Statistics:
        """The player's record under those rules."""
        rules = as_rules(rules)
        return every_statistic(self, player, rules)[rules]

    def leaderboard(
        self, date: datetime.date | None = None, rules: Rules | str = SCORPION
    ) -> list[Placing]:
        """The wins of that day's deal, today's by default: unaided first, then the quickest."""
        date = self._policy.today if date is None else date
        require(date, datetime.date, "a datetime.date")
        return _statistics.leaderboard(self._policy, plain_date(date), as_rules(rules))

    def export_player(self, player: str) -> dict[str, Any]:
        """The player's games, totals and settings, as JSON data. It gives every deal away."""
        with open_ledger(self._policy, player, writes=False) as ledger:
            return _transfer.export(ledger, with_secrets=True)

    def import_player(self, player: str, data: object) -> int:
        """Add what the player lacks of an export, and give how many games that was.

        :raises NotationError: if the data is damaged or from a newer version. Nothing is added.
        """
        record = _transfer.read_export(data, self._policy)
        with open_ledger(self._policy, player, writes=True) as ledger:
            return _transfer.take_in(ledger, record)

    def delete_player(self, player: str) -> None:
        """Forget the player's games, totals, settings and places on leaderboards."""
        with open_ledger(self._policy, player, writes=True) as ledger:
            ledger.delete_all()


def every_statistic(store: Store, player: str, rules: Rules | None) -> dict[Rules, Statistics]:
    with open_ledger(store._policy, player, writes=False) as ledger:
        return _statistics.statistics_by_rules(ledger, rules)


def policy_of(store: Store) -> Policy:
    return store._policy


def _storage_at(path: str | os.PathLike[str] | None) -> Storage:
    if path is None or path == ":memory:":
        return MemoryStorage()
    from ._sqlite import SqliteStorage  # Some builds of Python have no SQLite.

    return SqliteStorage(path)


def _checked_secret(secret: str | bytes | None) -> bytes | None:
    require(secret, (str, bytes, type(None)), "a secret as text or bytes")
    if secret is not None and not secret:
        raise InvalidValueError("the secret is empty; give a long random one, or None")
    return secret.encode() if isinstance(secret, str) else secret


def _checked_timezone(timezone: datetime.tzinfo | str | None) -> datetime.tzinfo | None:
    require(timezone, (datetime.tzinfo, str, type(None)), "a tzinfo or a time zone's name")
    try:
        return zoneinfo.ZoneInfo(timezone) if isinstance(timezone, str) else timezone
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidValueError(f"{quoted(timezone)} is not a time zone known here") from None


def _checked_offer(rules: Iterable[Rules | str] | None) -> tuple[Rules, ...] | None:
    if rules is None:
        return None
    on_offer = tuple(map(as_rules, [rules] if isinstance(rules, Rules | str) else rules))
    if not on_offer:
        raise InvalidValueError("offer at least one set of rules, or None for any")
    return on_offer


def _checked_allowed(allow: Iterable[Allowed]) -> frozenset[str]:
    allowed = frozenset([allow] if isinstance(allow, str) else allow)
    for name in allowed.difference(get_args(Allowed)):
        raise InvalidValueError(f"allow takes export, import and delete, not {quoted(name)}")
    return allowed
