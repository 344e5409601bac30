"""A request to a store, in two steps: thinking with no lock, and then keeping."""

from __future__ import annotations

import contextlib
import functools
import logging
from collections.abc import Callable

import attrs

from .._values._errors import HistoryError, InvalidValueError
from .._values._language import tr
from .._values._rules import Rules
from ..session import SwitchedOffError
from ..session._fields import Data, Fields
from ..session._replies import rules_data
from ..session._requests import (
    COMMANDS,
    FIELDS,
    REFUSALS,
    Answer,
    Command,
    Refused,
    answer,
    language_asked,
    refusal,
    stale,
)
from ..session.protocol import Reply
from ._calendar import calendar_data
from ._config import Policy
from ._errors import StaleError, StoreError
from ._ledger import Ledger, open_ledger
from ._statistics import KeptGame, Placing, Statistics, kept_games, leaderboard, statistics_by_rules
from ._stored_session import Visit
from ._transfer import checked_settings, export, read_export, take_in

_FIELDS = (*FIELDS, "game", "offset", "settings", "data")
_PAGE = 100  # Of games or placings.
_MOST_TRIES = 50


def handle(policy: Policy, player: str, request: object) -> Reply:
    """A request that loses a race is made again. If it names a version, it is then stale."""
    for _ in range(_MOST_TRIES):
        with contextlib.suppress(StaleError):
            return Exchange(policy, player, request).finish()
    with language_asked(request):
        return Answer(refusal(stale()), None).with_state(Visit(policy, player, None).session)


class Exchange:
    """Making one reads the game and does any searching, and writes nothing of the player's."""

    def __init__(self, policy: Policy, player: str, request: object) -> None:
        self._policy, self._player, self._request = policy, player, request
        #: A change to anything but a game, which gives what the reply adds.
        self._edit: Callable[[Ledger], Data] | None = None
        game_id = request.get("game") if isinstance(request, dict) else None
        self._game_id = game_id if isinstance(game_id, str) else None
        self._visit, commands = self._open(), {**COMMANDS, **self._own_commands()}
        if game_id is not None and game_id != self._visit.session.game_id:
            commands = dict.fromkeys(commands, _no_such_game)
        with language_asked(request):
            try:
                self._answer = answer(self._visit.session, request, commands, _FIELDS)
            except StoreError as error:
                self._answer = Answer(_storage_refusal(error), None)

    def finish(self) -> Reply:
        """Keep what was done, and give the reply. It raises ``StaleError`` if it lost a race."""
        with language_asked(self._request):
            return self._keep_and_reply()

    def _keep_and_reply(self) -> Reply:
        found = self._answer
        try:
            if self._edit is None:
                self._visit.keep()
                return found.with_state(self._visit.session)
            with open_ledger(self._policy, self._player, writes=True) as ledger:
                data = found.data | self._edit(ledger)
        except REFUSALS as error:
            data = refusal(error)
        except StoreError as error:
            data = _storage_refusal(error)
        fresh = self._open()
        with contextlib.suppress(StaleError, StoreError):
            fresh.keep()  # It may have dealt a first game.
        return Answer(data, found.size).with_state(fresh.session)

    def _open(self) -> Visit:
        try:
            return Visit(self._policy, self._player, self._game_id)
        except HistoryError:
            return Visit(self._policy, self._player, None)

    def _own_commands(self) -> dict[str, Command]:
        own = {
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
        return {name: functools.partial(_without_session, each) for name, each in own.items()}

    def _reading(self) -> contextlib.AbstractContextManager[Ledger]:
        return open_ledger(self._policy, self._player, writes=False)

    def _resume(self, asked: Fields) -> None:
        asked.required("game", str)
        self._visit.resume()

    def _games(self, asked: Fields) -> Data:
        with self._reading() as ledger:
            games = kept_games(ledger)
        return {"games": [_game_data(game) for game in games[_page(asked)]], "total": len(games)}

    def _statistics(self, asked: Fields) -> Data:
        wanted = self._rules_in(asked) if asked.has("rules") else None
        with self._reading() as ledger:
            found = statistics_by_rules(ledger, wanted)
        return {"statistics": [_statistics_data(rules, each) for rules, each in found.items()]}

    def _leaderboard(self, asked: Fields) -> Data:
        date = asked.date() or self._policy.today
        board = leaderboard(self._policy, date, self._rules_in(asked))
        places = (place for place, each in enumerate(board, 1) if each.player == self._player)
        return {
            "leaderboard": [_placing_data(each) for each in board[_page(asked)]],
            "total": len(board),
            "place": next(places, None),
            "date": date.isoformat(),
        }

    def _calendar(self, asked: Fields) -> Data:
        day, rules = asked.date() or self._policy.today, self._rules_in(asked)
        with self._reading() as ledger:
            return {"calendar": calendar_data(ledger, day, rules)}

    def _settings(self, asked: Fields) -> Data:
        changes = asked.optional("settings", dict)

        def change(ledger: Ledger) -> Data:
            settings = checked_settings(ledger.player.settings | (changes or {}))
            ledger.player = ledger.player._replace(settings=settings)
            return {"settings": settings}

        if changes:
            self._edit = change
        with self._reading() as ledger:
            return {"settings": ledger.player.settings, "allowed": sorted(self._policy.allowed)}

    def _export(self, asked: Fields) -> Data:
        self._need("export")
        self._visit.need_sharing()
        with self._reading() as ledger:
            return {"data": export(ledger, with_secrets=False)}

    def _import(self, asked: Fields) -> None:
        self._need("import")
        self._visit.need_sharing()
        record = read_export(asked.required("data", dict), self._policy)
        for arrival in record.games:
            self._policy.check_rules(arrival.sitting.game.state.rules)
        self._edit = lambda ledger: {"imported": take_in(ledger, record)}

    def _delete(self, asked: Fields) -> None:
        self._need("delete")

        def delete(ledger: Ledger) -> Data:
            ledger.delete_all()
            return {}

        self._edit = delete

    def _need(self, command: str) -> None:
        if command not in self._policy.allowed:
            raise SwitchedOffError(tr("that is switched off here"))

    def _rules_in(self, asked: Fields) -> Rules:
        text = asked.optional("rules", str)
        return self._visit.session.view.rules if text is None else Rules.parse(text)


def _storage_refusal(error: StoreError) -> Data:
    # The cause names the file, which is the host's business and not the player's.
    logging.getLogger("scorpion.store").error("%s", error)
    message = tr("the games cannot be kept just now, so nothing has changed")
    return refusal(Refused("storage", message))


def _without_session(
    command: Callable[[Fields], Data | None], session: object, asked: Fields
) -> Data | None:
    return command(asked)


def _no_such_game(session: object, asked: Fields) -> None:
    asked.required("game", str)
    raise Refused("no-such-game", tr("you have no game with that id"))


def _page(asked: Fields) -> slice:
    offset = asked.optional("offset", int) or 0
    if offset < 0:
        raise InvalidValueError("'offset' must be 0 or more")
    return slice(offset, offset + _PAGE)


def _game_data(game: KeptGame) -> Data:
    data = attrs.asdict(game, recurse=False, filter=lambda field, _: field.name[0] != "_")
    return data | {
        "rules": rules_data(game.rules),
        "date": game.date and game.date.isoformat(),
        "seconds": int(game.seconds),
    }


def _statistics_data(rules: Rules, statistics: Statistics) -> Data:
    best = statistics.best_seconds
    return {
        "rules": rules_data(rules),
        **attrs.asdict(statistics),
        "best_seconds": None if best is None else int(best),
    }


def _placing_data(placing: Placing) -> Data:
    return attrs.asdict(placing) | {"seconds": int(placing.seconds)}
