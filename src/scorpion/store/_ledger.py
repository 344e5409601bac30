"""One player's rows within one transaction, and the rules for writing a game into them."""

from __future__ import annotations

import contextlib
import datetime
import hashlib
import json
import re
from collections.abc import Iterator

from .._values._checks import require
from .._values._errors import InvalidValueError
from .._values._rules import Rules
from ..session._endings import plain_ending
from ..session._fields import Data
from ..session._record import Sitting
from ._config import Policy
from ._errors import StoreError
from ._records import Balance, DailyTry, Entry, Origin, Player
from ._rows import Rows

GAME_ID = re.compile("[0-9a-f]{16}")

_LONGEST_NAME = 200
_ORDER_STEP = 0.001


@contextlib.contextmanager
def open_ledger(policy: Policy, name: str, *, writes: bool) -> Iterator[Ledger]:
    require(name, str, "a player's name as text")
    if len(name) > _LONGEST_NAME:
        raise InvalidValueError(f"a player's name may have at most {_LONGEST_NAME} characters")
    with policy.storage.transaction(writes=writes) as rows:
        ledger = Ledger(rows, policy, name)
        yield ledger
        ledger.close()


@contextlib.contextmanager
def reading_rows(policy: Policy) -> Iterator[None]:
    """SQLite does not notice damage within a row."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise StoreError(f"{policy.storage.name} is damaged: {error}") from error


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:24]


def daily_folder(date: datetime.date | str, rules: Rules | str) -> str:
    return f"daily {date} {rules}"


class Ledger:
    def __init__(self, rows: Rows, policy: Policy, name: str) -> None:
        self._rows, self.policy, self._name = rows, policy, name
        self.key = digest(name)
        text = rows.get("players", self.key)
        with reading_rows(policy):
            #: It is written when the ledger closes.
            self.player = Player(*json.loads(text)) if text else Player(None, 0, 0.0, {}, False)
        self._player_as_read = self.player

    def close(self) -> None:
        if self.player != self._player_as_read:
            self._rows.put("players", self.key, json.dumps(self.player))

    def sitting_text(self, game_id: str) -> str | None:
        is_an_id = GAME_ID.fullmatch(game_id)
        return self._rows.get(f"sittings {self.key}", game_id) if is_an_id else None

    def sitting_texts(self) -> dict[str, str]:
        return self._rows.all(f"sittings {self.key}")

    def entries(self) -> list[Entry]:
        """In the order of dealing."""
        texts = self._rows.all(f"entries {self.key}").values()
        with reading_rows(self.policy):
            # For 10,000 games, one call of the parser takes half the time of one call each.
            return sorted(map(Entry._make, json.loads(f"[{','.join(texts)}]")))

    def balances(self) -> dict[str, Balance]:
        texts = sorted(self._rows.all(f"balances {self.key}").items())
        with reading_rows(self.policy):
            return {name: Balance(*json.loads(text)) for name, text in texts}

    def add_balance(self, name: str, balance: Balance) -> None:
        self._rows.put(f"balances {self.key}", name, json.dumps(balance))

    def daily_game(self, date: datetime.date, rules: Rules) -> str | None:
        """The id of the player's game for that day."""
        tried = self._daily_try(daily_folder(date, rules))
        return tried.game if tried and self.sitting_text(tried.game) else None

    def add(self, sitting: Sitting, *, is_practice: bool) -> None:
        """Keep a game that was dealt or loaded here."""
        rules, others = sitting.game.state.rules, self._others_with_start(sitting)
        folder = daily_folder(sitting.date, rules) if sitting.date else None
        is_first_try = folder is not None and self._daily_try(folder) is None
        if sitting.date and (others or not is_first_try):
            sitting.unaided = False
        order = max(sitting.dealt_at, self.player.order + _ORDER_STEP)
        self.insert(sitting, Origin(order, is_practice or any(others), is_first_try))

    def insert(self, sitting: Sitting, origin: Origin) -> None:
        """Keep a game whose origin is settled."""
        assert sitting.id is not None
        rules = sitting.game.state.rules
        if sitting.date and self.daily_game(sitting.date, rules) is None:
            self._put_daily_try(daily_folder(sitting.date, rules), DailyTry(sitting.id, None))
        self.player = self.player._replace(order=max(self.player.order, origin.order))
        self.give_new_version(sitting)
        self._note_start(sitting)
        self._write(sitting, origin)

    def update(self, sitting: Sitting) -> None:
        assert sitting.id is not None
        with reading_rows(self.policy):
            entry = Entry(*json.loads(self._rows.get(f"entries {self.key}", sitting.id) or ""))
        origin = entry.origin
        # The same start may have been played in another game since this one was dealt.
        if sitting.has_move and not entry.has_move:
            is_practice = origin.is_practice or any(self._others_with_start(sitting))
            origin = origin._replace(is_practice=is_practice)
            self._note_start(sitting)
        if sitting.date and not entry.won and any(self._others_with_start(sitting)):
            sitting.unaided = False
        self._write(sitting, origin)

    def give_new_version(self, sitting: Sitting) -> None:
        """The session's own, unless another game has taken that in the meantime."""
        sitting.version = max(sitting.version, self.player.version + 1)
        self.player = self.player._replace(version=sitting.version)

    def leave(self, game_id: str, *, for_new_deal: bool) -> None:
        text = self.sitting_text(game_id)
        if text is None:
            return
        sitting = read_sitting(self.policy, game_id, text)
        sitting.watch.stop()
        game = sitting.game
        if for_new_deal and sitting.win is None and (ending := plain_ending(game.state)):
            for move in ending:
                game.play(move)
            sitting.note_change(0)
            self.give_new_version(sitting)
        self.update(sitting)

    def delete_all(self) -> None:
        today = self.policy.today.isoformat()
        for entry in self.entries():
            if entry.date is not None:
                tombstone = DailyTry(entry.id, None) if entry.date >= today else None
                self._put_daily_try(daily_folder(entry.date, entry.rules), tombstone)
        for folder in ("sittings", "entries", "starts", "balances"):
            for name in self._rows.all(f"{folder} {self.key}"):
                self._rows.put(f"{folder} {self.key}", name, None)
        self.player = self.player._replace(current=None, settings={})

    def _write(self, sitting: Sitting, origin: Origin) -> None:
        assert sitting.id is not None
        win, rules = sitting.win, str(sitting.game.state.rules)
        entry = Entry(
            *origin,
            id=sitting.id,
            rules=rules,
            kind=sitting.kind,
            date=sitting.date.isoformat() if sitting.date else None,
            has_move=sitting.has_move,
            moves=win.ply if win else sitting.game.ply,
            won=win is not None,
            won_on_its_day=self._is_won_on_its_day(sitting),
            seconds=sitting.watch.seconds,
            unaided=sitting.unaided,
        )
        self._rows.put(f"sittings {self.key}", entry.id, json.dumps(sitting.to_data()))
        self._rows.put(f"entries {self.key}", entry.id, json.dumps(entry))
        if win and entry.date and entry.won_on_its_day and origin.may_rank:
            placing: Data = {
                "player": self._name,
                "seconds": max(0.0, win.wall_time - sitting.dealt_at),
                "moves": win.ply,
                "unaided": sitting.unaided,
            }
            self._put_daily_try(daily_folder(entry.date, rules), DailyTry(entry.id, placing))

    def _is_won_on_its_day(self, sitting: Sitting) -> bool:
        if sitting.win is None or sitting.date is None:
            return False
        return self.policy.day_of(sitting.win.wall_time) == sitting.date

    def _games_with_start(self, sitting: Sitting) -> tuple[str, dict[str, bool]]:
        start = digest(sitting.game.start.to_text())
        with reading_rows(self.policy):
            return start, dict(json.loads(self._rows.get(f"starts {self.key}", start) or "{}"))

    def _others_with_start(self, sitting: Sitting) -> list[bool]:
        """For each other game of the player's that starts alike, whether it has a move."""
        _, games = self._games_with_start(sitting)
        return [has_move for game_id, has_move in games.items() if game_id != sitting.id]

    def _note_start(self, sitting: Sitting) -> None:
        start, games = self._games_with_start(sitting)
        text = json.dumps({**games, sitting.id: sitting.has_move})
        self._rows.put(f"starts {self.key}", start, text)

    def _daily_try(self, folder: str) -> DailyTry | None:
        text = self._rows.get(folder, self.key)
        with reading_rows(self.policy):
            return None if text is None else DailyTry(*json.loads(text))

    def _put_daily_try(self, folder: str, tried: DailyTry | None) -> None:
        self._rows.put(folder, self.key, tried and json.dumps(tried))


def read_sitting(policy: Policy, game_id: str, text: str) -> Sitting:
    with reading_rows(policy):
        sitting = Sitting.from_data(json.loads(text), policy.options.clock)
    sitting.id = game_id
    return sitting
