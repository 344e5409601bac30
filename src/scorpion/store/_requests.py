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
from ..session._record import GameRecord
from ..session._replies import rules_data
from ..session._requests import (
    COMMANDS,
    REFUSALS,
    Command,
    RequestError,
    build_reply,
    in_requested_language,
    read_request,
    refusal_data,
    run_command,
    stale_request,
)
from ..session._session import open_session
from ..session.protocol import Reply
from . import _queries
from ._database import Transaction
from ._dealer import StoreDealer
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
_REFUSALS: tuple[type[Exception], ...] = (*REFUSALS, StoreError)
# These commands do not deal a first game to a player who has none.
_STORE_NOTHING = ("games", "statistics", "leaderboard", "calendar", "delete")
# The other commands work even if the player's game is damaged.
_NEED_THE_GAME = {*COMMANDS, "resume"} - {"new", "load"}


def handle(resources: Resources, player_id: PlayerId, request: object) -> Reply:
    """Answer a request, and run it again if another request changed the game first.

    A request that names a version is refused as stale when it runs again. A failure of the
    database is never retried, because the change may have been committed.
    """
    pending = PendingRequest(resources, player_id, request)
    for _ in range(_MAX_TRIES):
        pending.run()
        with contextlib.suppress(StaleError):
            return pending.finish()
    with in_requested_language(request):
        return pending.reply_with_fresh_state(refusal_data(stale_request()))


class PendingRequest:
    """A request in two steps: ``run`` may search but saves no game, and ``finish`` saves."""

    def __init__(self, resources: Resources, player_id: PlayerId, request: object) -> None:
        self._resources, self._player_id, self._request = resources, player_id, request
        self._limits = resources.limits.for_request()
        self._raw = request if isinstance(request, dict) else {}

    def run(self) -> None:
        self._stored: StoredSession | None = None
        #: A write to something other than a game. It returns what the reply adds.
        self._write: Callable[[Transaction], Data] | None = None
        commands = {**COMMANDS, **self._own_commands()}
        with in_requested_language(self._request):
            try:
                fields = read_request(self._request, commands)
                self._stored = self._open(fields.required("do", str), fields.optional("game", str))
                if self._stored.session.game_id is None:  # There is no game to have a version.
                    fields = Fields(self._raw | {"version": None})
                self._data = run_command(self._stored.session, fields, commands)
            except _REFUSALS as error:
                self._data = _refusal(error)

    def finish(self) -> Reply:
        """Save the changes, and return the reply.

        :raises StaleError: if another request changed the game first.
        """
        stored, data = self._stored, self._data
        with in_requested_language(self._request):
            try:
                # A refused request may still have given aid, or have reported the time played.
                if stored is not None:
                    # A table that has just opened reports 0, and another may be playing the game.
                    stored.save(was_playing=self._raw.get("played_seconds") != 0)
                if self._write is not None:
                    with self._resources.writing() as db:
                        data = data | self._write(db)
                elif stored is not None and stored.session.game_id is not None:
                    reply = build_reply(stored.session, self._request, data)
                    stored.release()
                    return reply
            except _REFUSALS as error:
                data = _refusal(error)
            return self.reply_with_fresh_state(data)

    def reply_with_fresh_state(self, data: Data) -> Reply:
        """Show the named game, or else the current game, a first game or an unsaved deal."""
        dealer, named = self._new_dealer(), self._raw.get("game")
        record: GameRecord | None = None
        try:
            with contextlib.suppress(HistoryError):
                record = dealer.open(named) if isinstance(named, str) else None
            record = record or dealer.open(None)
            if record is None and self._raw.get("do") not in _STORE_NOTHING:
                first = dealer.first_game()
                StoredSession(dealer, first).save()
                record = first
        except StaleError:  # Another request has just dealt the first game.
            return self.reply_with_fresh_state(data)
        except StoreError as error:
            logger.error("%s", error)
        session = open_session(record or dealer.unsaved_game(), dealer)
        return build_reply(session, self._request, data)

    def _new_dealer(self) -> StoreDealer:
        is_reported = self._raw.get("played_seconds") is not None
        return StoreDealer(
            self._resources, self._player_id, self._limits, is_time_reported=is_reported
        )

    def _open(self, command: str, game_id: str | None) -> StoredSession:
        dealer, needs_game = self._new_dealer(), command in _NEED_THE_GAME
        record: GameRecord | None = None
        try:
            record = dealer.open(game_id)
        except HistoryError:
            raise RequestError("no-such-game", tr("you have no game with that id")) from None
        except StoreError:
            if needs_game:
                raise
        record = record or (dealer.first_game() if needs_game else dealer.unsaved_game())
        return StoredSession(dealer, record, is_named=game_id is not None)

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
        assert self._stored is not None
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
        games = []
        for row in rows:
            may_share = resources.limits.may_share() and not row.is_secret_at(resources.now())
            if game := kept_game(resources, player, row):
                games.append(_game_data(game, row.deal_number if may_share else None))
        return {"games": games, "total": total}

    def _statistics(self, session: Session, fields: Fields) -> Data:
        wanted = _rules(session, fields) if fields.has("rules") else None
        found = statistics_by_rules(self._resources, self._player_id, wanted)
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


def _refusal(error: Exception) -> Data:
    if isinstance(error, StoreError):
        logger.error("%s", error)
        error = RequestError("storage", tr("the game could not be loaded or saved"))
    return refusal_data(error)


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
