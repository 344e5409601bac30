"""Answering a request to a store: a session's commands, and the store's own."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable

import attrs

from .._values._errors import HistoryError, InvalidValueError
from .._values._language import tr
from .._values._rules import Rules
from ..session import Session, SwitchedOffError
from ..session._fields import Data, Fields
from ..session._replies import rules_data
from ..session._requests import (
    COMMANDS,
    REFUSALS,
    Command,
    Outcome,
    RequestError,
    build_reply,
    in_requested_language,
    refusal_data,
    run_request,
    stale_request,
)
from ..session.protocol import Reply
from . import _queries
from ._dailies import secrecy_check
from ._database import Transaction
from ._errors import StaleError, StoreError, logger
from ._leaderboard import Placing, board_for, place_of, placings
from ._players import (
    PlayerId,
    checked_settings,
    delete_player,
    group_id,
    lock_player,
    settings_of,
    unescape,
)
from ._resources import Resources
from ._rows import PlayerRow, parse_rules
from ._statistics import KeptGame, Statistics, calendar_data, kept_game, statistics_by_rules
from ._stored_session import StoredSession
from ._transfer import export_player, read_export, write_import

_PAGE_SIZE = 100
_MAX_TRIES = 50
# These commands do not deal a first game to a player who has none.
_NEED_NO_GAME = ("games", "statistics", "leaderboard", "calendar", "delete")
# These of a session's commands work even if the game cannot be loaded.
_REPLACE_THE_GAME = ("new", "load")


def handle(resources: Resources, player_id: PlayerId, request: object) -> Reply:
    """Answer a request, and run it again if another request changed the game first.

    A request that names a version is refused as stale when it runs again. A failure of the
    database is never retried, because the change may have been committed.
    """
    for _ in range(_MAX_TRIES):
        pending = PendingRequest(resources, player_id, request)
        with contextlib.suppress(StaleError):
            return pending.finish()
    with in_requested_language(request):
        return pending.reply_with_fresh_state(refusal_data(stale_request()))


class PendingRequest:
    """A request whose command has run, with any search, but whose changes are not yet saved."""

    def __init__(self, resources: Resources, player_id: PlayerId, request: object) -> None:
        self._resources, self._player_id, self._request = resources, player_id, request
        fields = request if isinstance(request, dict) else {}
        self._command, self._game_id = fields.get("do"), fields.get("game")
        #: A write to something other than a game. It returns what the reply adds.
        self._write: Callable[[Transaction], Data] | None = None
        self._is_time_reported = fields.get("played_seconds") is not None
        commands = {**COMMANDS, **self._own_commands()}
        self._stored = self._new_stored_session()
        with in_requested_language(request):
            try:
                if not self._open_named_game(self._stored):
                    commands = dict.fromkeys(commands, _no_such_game)
            except StoreError as error:
                logger.error("%s", error)
                unusable = [*COMMANDS.keys() - _REPLACE_THE_GAME]
                if self._game_id is not None:
                    unusable.append("resume")
                commands |= dict.fromkeys(unusable, _storage_failed)
                request = {**fields, "version": None} if fields else request
            try:
                self._outcome = run_request(self._stored.session, request, commands)
            except StoreError as error:
                self._outcome = Outcome(_storage_refusal(error))

    def finish(self) -> Reply:
        """Save the changes, and return the reply.

        :raises StaleError: if another request changed the game first.
        """
        with in_requested_language(self._request):
            try:
                if self._write is None:
                    return self._save_and_reply()
                if not self._stored.is_first_game:
                    self._stored.save()  # The request may have reported the time played.
                with self._resources.writing() as db:
                    data = self._outcome.data | self._write(db)
            except REFUSALS as error:
                data = refusal_data(error)
            except StoreError as error:
                data = _storage_refusal(error)
            return self.reply_with_fresh_state(data)

    def reply_with_fresh_state(self, data: Data) -> Reply:
        fresh = self._new_stored_session()
        try:
            self._open_named_game(fresh)
            fresh.save()  # It may have dealt a first game.
        except (StoreError, StaleError):
            if fresh.is_first_game:
                fresh = self._new_stored_session()
        return build_reply(fresh.session, Outcome(data, self._outcome.size))

    def _new_stored_session(self) -> StoredSession:
        return StoredSession(
            self._resources, self._player_id, is_time_reported=self._is_time_reported
        )

    def _save_and_reply(self) -> Reply:
        stored = self._stored
        # A refused request may still have given aid, or have reported the time played.
        if self._outcome.data["ok"] or stored.is_first_game or self._is_time_reported:
            stored.save()
        else:
            stored.save_only_aid()
        reply = build_reply(stored.session, self._outcome)
        stored.release()
        return reply

    def _open_named_game(self, stored: StoredSession) -> bool:
        """Open the current game if no game is named. Return False if the named game is missing."""
        if isinstance(self._game_id, str):
            with contextlib.suppress(HistoryError):
                return stored.load(self._game_id)
        if not stored.load(None) and self._command not in _NEED_NO_GAME:
            stored.deal_first_game()
        return self._game_id is None

    def _own_commands(self) -> dict[str, Command]:
        return {
            "resume": self._resume,
            "games": self._games,
            "statistics": self._statistics,
            "leaderboard": self._leaderboard,
            "calendar": self._calendar,
            "settings": self._settings,
            "export": self._export,
            "import": self._import,
            "delete": self._delete,
        }

    def _player(self, db: Transaction) -> PlayerRow | None:
        return _queries.find_player(db, self._player_id.digest)

    def _resume(self, session: Session, fields: Fields) -> None:
        fields.required("game", str)
        self._stored.resume()

    def _games(self, session: Session, fields: Fields) -> Data:
        resources, offset = self._resources, _offset(fields)
        with_moves = bool(fields.optional("with_moves", bool))
        with resources.reading() as db:
            player = self._player(db)
            if player is None:
                return {"games": [], "total": 0}
            rows = _queries.newest_games(
                db, player.number, _PAGE_SIZE, offset, with_moves=with_moves
            )
            total = _queries.count_games(db, player.number, with_moves=with_moves)
            is_secret = secrecy_check(db, resources.now())
        games = []
        for row in rows:
            may_share = resources.limits.may_share() and not is_secret(row)
            if game := kept_game(resources, player, row):
                games.append(_game_data(game, row.deal_number if may_share else None))
        return {"games": games, "total": total}

    def _statistics(self, session: Session, fields: Fields) -> Data:
        wanted = _rules(session, fields) if fields.has("rules") else None
        with self._resources.reading() as db:
            found = statistics_by_rules(self._resources, db, self._player(db), wanted)
        return {"statistics": [_statistics_data(rules, each) for rules, each in found.items()]}

    def _leaderboard(self, session: Session, fields: Fields) -> Data:
        date, group = fields.date() or self._resources.today, fields.number_or_text("group")
        group = None if group is None else group_id(group)
        board = board_for(_rules(session, fields), date, fields.date("since"), group)
        with self._resources.reading() as db:
            player = self._player(db)
            if group is not None and not (
                player and _queries.is_in_group(db, player.number, group)
            ):
                raise RequestError("no-such-group", tr("you are not in that group"))
            rows = placings(db, board, _PAGE_SIZE, _offset(fields))
            return {
                "leaderboard": [self._placing_data(row) for row in rows],
                "total": _queries.count_scores(db, board),
                "place": place_of(db, board, player.number) if player else None,
                "date": date.isoformat(),
            }

    def _placing_data(self, placing: Placing) -> Data:
        return {
            "place": placing.place,
            "player": placing.name,
            "you": placing.player == unescape(self._player_id.escaped),
            "wins": placing.wins,
            "unaided_wins": placing.unaided_wins,
            "seconds": int(placing.seconds),
            "moves": placing.moves,
            "unaided": placing.unaided,
        }

    def _calendar(self, session: Session, fields: Fields) -> Data:
        day, rules = fields.date() or self._resources.today, _rules(session, fields)
        with self._resources.reading() as db:
            return {"calendar": calendar_data(self._resources, db, self._player(db), day, rules)}

    def _settings(self, session: Session, fields: Fields) -> Data:
        changes = fields.optional("settings", dict) or {}
        checked_settings(changes)

        def change(db: Transaction) -> Data:
            player = lock_player(db, self._player_id)
            settings = checked_settings(settings_of(player) | changes)
            _queries.update_player(db, player, player._replace(settings=json.dumps(settings)))
            return {"settings": settings}

        with self._resources.reading() as db:
            settings = settings_of(self._player(db))
        if changes:
            self._write = change
        allowed = sorted(self._resources.allowed)
        return {"settings": settings, "allowed": allowed, "daily": self._resources.daily}

    def _export(self, session: Session, fields: Fields) -> Data:
        self._require_allowed("export")
        self._resources.limits.require_sharing()
        return {"data": export_player(self._resources, self._player_id, with_secret_deals=False)}

    def _import(self, session: Session, fields: Fields) -> None:
        self._require_allowed("import")
        self._resources.limits.require_sharing()
        data = read_export(self._resources, fields.required("data", dict), is_from_player=True)
        for game in data.games:
            self._resources.limits.check_rules(parse_rules(game.rules))
        self._write = lambda db: {"imported": write_import(db, self._player_id, data)}

    def _delete(self, session: Session, fields: Fields) -> None:
        self._require_allowed("delete")

        def delete(db: Transaction) -> Data:
            delete_player(db, self._player_id, self._resources.now())
            return {}

        self._write = delete

    def _require_allowed(self, command: str) -> None:
        if command not in self._resources.allowed:
            raise SwitchedOffError(tr("that is switched off here"))


def _storage_refusal(error: StoreError) -> Data:
    logger.error("%s", error)
    return refusal_data(_storage_error())


def _storage_error() -> RequestError:
    return RequestError("storage", tr("the game could not be loaded or saved"))


def _storage_failed(session: Session, fields: Fields) -> None:
    raise _storage_error()


def _no_such_game(session: Session, fields: Fields) -> None:
    fields.required("game", str)
    raise RequestError("no-such-game", tr("you have no game with that id"))


def _rules(session: Session, fields: Fields) -> Rules:
    text = fields.optional("rules", str)
    return session.game.start.rules if text is None else Rules.parse(text)


def _offset(fields: Fields) -> int:
    offset = fields.optional("offset", int) or 0
    if offset < 0:
        raise InvalidValueError("'offset' must be 0 or more")
    return offset


def _game_data(game: KeptGame, number: str | None) -> Data:
    data = attrs.asdict(game, recurse=False, filter=lambda field, _: field.name[0] != "_")
    return data | {
        "rules": rules_data(game.rules),
        "date": game.date and game.date.isoformat(),
        "number": number,
        "dealt_at": game.dealt_at.isoformat(timespec="seconds"),
        "won_at": game.won_at and game.won_at.isoformat(timespec="seconds"),
        "seconds": int(game.seconds),
    }


def _statistics_data(rules: Rules, statistics: Statistics) -> Data:
    best, mean = statistics.best_seconds, statistics.mean_seconds
    return {
        "rules": rules_data(rules),
        **attrs.asdict(statistics),
        "best_seconds": None if best is None else int(best),
        "mean_seconds": None if mean is None else int(mean),
    }
