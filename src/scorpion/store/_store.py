"""``Store``: the games of many players, in a database."""

from __future__ import annotations

import contextlib
import datetime
import os
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal

from .._values._checks import flag, require, whole_number
from .._values._rules import SCORPION, Rules, as_rules
from ..session import Session
from ..session._dealer import as_date
from ..session._limits import Limits
from ..session._timer import Clock
from ..session.protocol import Reply
from . import _queries, _requests
from ._dealer import StoreDealer
from ._errors import StoreError, logger
from ._leaderboard import Placing, board_for, placings
from ._migrations import prepare_tables
from ._players import PlayerId, checked_name, delete_player, group_id, lock_player
from ._resources import (
    Resources,
    checked_allowed,
    checked_rules,
    checked_secret,
    checked_timezone,
    open_database,
)
from ._statistics import KeptGame, Statistics, kept_game, statistics_by_rules
from ._stored_session import StoredSession
from ._transfer import export_player, read_export, write_import

_MAX_MOVES = 10_000
_SECONDS_BETWEEN_CLEANUPS = 60


class Store:
    """The games of any number of players, for any number of threads and processes.

    A player's id is a ``str`` of up to 200 characters or an ``int``; ``42`` and ``"42"`` are the
    same player. A player who has no game yet is dealt a winnable one. :doc:`/store` is the guide.

    >>> store = Store()
    >>> store.handle(42, {"do": "new", "deal": 5})["ok"]
    True
    >>> with store.session(42) as session:
    ...     _ = session.play("5H")
    >>> store.games(42)[0].moves
    1

    :param path: an SQLite file, which is made if it is missing, or a ``postgresql://`` URL, which
        needs the ``postgres`` extra. Without a path, the store is in memory.
    :param peeking: as for a :class:`~scorpion.session.Session`.
    :param sharing: as for a session.
    :param timeout: the most seconds that a request's searches may take together. In a ``with``
        block, it is for each search.
    :param clock: a function that returns the wall time in seconds.
    :param daily: ``"secret"`` for daily deals that nobody can work out, or ``"public"`` for the
        deals of :func:`~scorpion.coach.daily_deal`.
    :param secret: a secret to use in place of the one that the store makes. It is never stored.
    :param timezone: where a day begins and ends, such as ``"Europe/Berlin"``; local by default.
        On Windows, a zone's name needs the ``tzdata`` extra.
    :param rules: the only rules that may be played. A player's first game uses the first of them.
    :param allow: which of ``"export"``, ``"import"`` and ``"delete"`` a player may request.
    :raises StoreError: if the database cannot be reached, is damaged, or has a newer format. The
        database is left as it is.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        peeking: bool = True,
        sharing: bool = True,
        timeout: float | None = 10,
        clock: Callable[[], float] = time.time,
        daily: Literal["secret", "public"] = "secret",
        secret: str | bytes | None = None,
        timezone: datetime.tzinfo | str | None = None,
        rules: Iterable[Rules | str] | None = None,
        allow: Iterable[Literal["export", "import", "delete"]] = (),
    ) -> None:
        self._resources = Resources(
            limits=Limits(
                peeking=peeking,
                sharing=sharing,
                timeout=timeout,
                rules=checked_rules(rules),
                max_moves=_MAX_MOVES,
            ),
            clock=Clock.of(clock),
            daily=daily,
            secret=checked_secret(secret, daily),
            timezone=checked_timezone(timezone),
            allowed=checked_allowed(allow),
            # This comes last, so that a bad option leaves no new file behind.
            database=open_database(path),
        )
        self._cleaned_at = float("-inf")
        prepare_tables(self._resources)
        self._clean_up()

    @property
    def today(self) -> datetime.date:
        """The date in the store's time zone, which is that of today's daily deal."""
        return self._resources.today

    def handle(self, player: str | int, request: object) -> Reply:
        """Answer a JSON request, and save any change before answering.

        A bad request raises nothing, and nor does a failure of the database. The reply's ``ok``
        is then false, and its ``error`` says why.
        """
        player_id = PlayerId.of(player)
        self._clean_up()
        return _requests.handle(self._resources, player_id, request)

    @contextlib.contextmanager
    def session(self, player: str | int, *, game: str | None = None) -> Iterator[Session]:
        """Open the player's current game, and save it when the ``with`` block ends.

        If the block raises, its moves are not saved. Any aid that it gave still marks the game.

        :param game: the id of another of the player's games, to open that game.
        :raises HistoryError: if the player has no game with that id.
        :raises StaleError: at the end, if the block changed a game that something else has
            changed in the meantime.
        :raises InvalidValueError: if the block changed ``session.game`` directly.
        :raises StoreError: if the game cannot be loaded or saved.
        """
        require(game, (str, type(None)), "a game's id as text")
        resources = self._resources
        dealer = StoreDealer(
            resources, PlayerId.of(player), resources.limits, is_time_reported=False
        )
        self._clean_up()
        opened = dealer.open(game) or dealer.first_game()
        stored = StoredSession(dealer, opened, is_named=game is not None)
        try:
            yield stored.session
            stored.save()
        except BaseException:
            stored.save_only_aid()
            raise

    def games(
        self, player: str | int, *, limit: int | None = None, offset: int = 0
    ) -> list[KeptGame]:
        """Return the player's games, newest first.

        :param limit: the most games to return; by default, all of them.
        :param offset: how many of the newest games to skip.
        """
        player_id, limit = PlayerId.of(player), _checked_limit(limit)
        offset = whole_number(offset, "offset", 0)
        with self._resources.reading() as db:
            row = _queries.find_player(db, player_id.digest)
            if row is None:
                return []
            games = _queries.newest_games(db, row.number, limit, offset)
        return [kept for game in games if (kept := kept_game(self._resources, row, game))]

    def statistics(self, player: str | int, rules: Rules | str = SCORPION) -> Statistics:
        """Return the player's record under those rules."""
        rules = as_rules(rules)
        return statistics_by_rules(self._resources, PlayerId.of(player), rules)[rules]

    def leaderboard(
        self,
        date: datetime.date | None = None,
        rules: Rules | str = SCORPION,
        *,
        since: datetime.date | None = None,
        group: str | int | None = None,
        limit: int | None = None,
    ) -> list[Placing]:
        """Return the players who won the daily deal on its day, best first.

        Players are ranked by unaided wins, then by wins, and then by time in whole seconds.

        :param date: the day of the deal; by default, today.
        :param since: an earlier day. The board then covers every day from it to ``date``.
        :param group: a group, to list only its members.
        :param limit: the most rows to return; by default, all of them.
        """
        board = board_for(
            as_rules(rules),
            self._resources.today if date is None else as_date(date),
            None if since is None else as_date(since),
            None if group is None else group_id(group),
        )
        limit = _checked_limit(limit)
        self._clean_up()
        with self._resources.reading() as db:
            return placings(db, board, limit, 0)

    def update_player(
        self, player: str | int, *, name: str | None = None, listed: bool | None = None
    ) -> None:
        """Change how a player appears on the leaderboards. What you leave out stays as it is.

        :param name: a display name of up to 100 characters, or ``""`` to remove the name.
        :param listed: ``False`` to hide the player from every board, or ``True`` to show them.
        :raises InvalidValueError: if the name is too long, or is not one line of text.
        """
        player_id = PlayerId.of(player)
        changes: dict[str, Any] = {}
        if name is not None:
            changes["name"] = checked_name(name)
        if listed is not None:
            changes["listed"] = flag(listed, "listed")
        with self._resources.writing() as db:
            row = lock_player(db, player_id)
            _queries.update_player(db, row, row._replace(**changes))

    def join_group(self, player: str | int, group: str | int) -> None:
        """Add the player to a group, such as a chat server. Joining twice changes nothing."""
        player_id, group = PlayerId.of(player), group_id(group)
        with self._resources.writing() as db:
            _queries.add_to_group(db, lock_player(db, player_id).number, group)

    def leave_group(self, player: str | int, group: str | int) -> None:
        """Remove the player from a group, if the player is in it."""
        player_id, group = PlayerId.of(player), group_id(group)
        with self._resources.writing() as db:
            if row := _queries.find_player(db, player_id.digest, lock=True):
                _queries.remove_from_group(db, row.number, group)

    def export_player(self, player: str | int) -> dict[str, Any]:
        """Return the player's games, totals and settings as JSON data. It gives every deal away.

        If some games are too damaged to export, the key ``damaged`` lists their ids.
        """
        return export_player(self._resources, PlayerId.of(player), with_secret_deals=True)

    def import_player(self, player: str | int, data: object) -> int:
        """Add the games of an export that the player lacks, and return how many there were.

        :raises NotationError: if the data is damaged or from a newer version. Nothing is added.
        """
        player_id = PlayerId.of(player)
        checked = read_export(self._resources, data, is_from_player=False)
        with self._resources.writing() as db:
            return write_import(db, player_id, checked)

    def delete_player(self, player: str | int) -> None:
        """Delete the player's games, settings, name, groups and places on the leaderboards."""
        player_id = PlayerId.of(player)
        with self._resources.writing() as db:
            delete_player(db, player_id, self._resources.now())

    def copy_to(self, other: Store) -> None:
        """Copy everything, with the store's own secret, into an empty store.

        The copy is all or nothing. Stop the programs that use this store first, or the moves that
        they make afterwards will be missing from the copy.

        :raises StoreError: if the other store is not empty, or either store fails.
        """
        require(other, Store, 'a Store, such as Store("games.sqlite")')
        not_empty = StoreError(f"{other._resources.database.name} is not a new, empty store")
        if other is self:
            raise not_empty
        with other._resources.writing() as target:
            target.lock_schema()
            if not _queries.is_empty(target):
                raise not_empty
            with self._resources.reading() as source:
                _queries.copy_all(source, target)

    def close(self) -> None:
        """Close the store's connections. This is optional, and a ``with`` block does it too."""
        self._resources.database.close()

    def __enter__(self) -> Store:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _clean_up(self) -> None:
        """Remove the last traces of deleted players, once the day of their try has ended."""
        resources, now = self._resources, self._resources.now()
        if abs(now - self._cleaned_at) < _SECONDS_BETWEEN_CLEANUPS:
            return
        self._cleaned_at = now
        try:
            with resources.reading() as db:
                is_due = _queries.has_expired_tries(db, now)
            if is_due:
                with resources.writing() as db:
                    _queries.remove_expired_tries(db, now)
        except StoreError as error:
            logger.error("%s", error)


def resources_of(store: Store) -> Resources:
    return store._resources


def _checked_limit(limit: int | None) -> int | None:
    return None if limit is None else whole_number(limit, "limit", 0)
