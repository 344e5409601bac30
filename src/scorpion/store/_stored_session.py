"""A player's session, from reading the game to keeping it. No lock is held in between."""

from __future__ import annotations

import datetime
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from .._play._game import Game
from .._values._checks import quoted, require
from .._values._deal import Deal
from .._values._errors import DealError, HistoryError, NoWinnableDealError
from .._values._language import tr, translatable
from .._values._rules import SCORPION, Rules
from ..session._dealer import House, plain_date
from ..session._record import Sitting
from ..session._session import session_at
from ..session.protocol import DealKind
from ._config import Policy
from ._errors import StaleError
from ._ledger import Ledger, open_ledger, read_sitting, reading_rows


class _Marks(NamedTuple):
    """If none of these has changed, nor has the sitting."""

    version: int
    hints: int
    unaided: bool
    is_running: bool

    @classmethod
    def of(cls, sitting: Sitting) -> _Marks:
        return cls(sitting.version, sitting.hints, sitting.unaided, sitting.watch.is_running)


class _Seat(NamedTuple):
    """A game that has been at the table, and how it was when it came."""

    sitting: Sitting
    marks: _Marks
    #: Its row, or None if it is new.
    text: str | None
    is_practice: bool = False

    @property
    def is_moved_in(self) -> bool:
        return self.sitting.version != self.marks.version

    @property
    def is_untouched(self) -> bool:
        return _Marks.of(self.sitting) == self.marks


class Visit(House):
    def __init__(self, policy: Policy, player: str, game_id: str | None) -> None:
        self.policy, self.player = policy, player
        with open_ledger(policy, player, writes=False) as ledger:
            super().__init__(policy.options, ledger.player.version)
            self._current, self._names_a_game = ledger.player.current, game_id is not None
            opened = self._current if game_id is None else game_id
            text = None if opened is None else ledger.sitting_text(opened)
        self._seats: dict[str | None, _Seat] = {}
        sitting = self._deal_first_game() if opened is None else self._take_up(opened, text)
        self._opened, self._at_table = self._seats[sitting.id], sitting.id
        self._is_dealt_anew = self._is_resumed = False
        self.session = session_at(self, sitting)

    def rules_on_offer(self) -> Iterable[Rules]:
        return self.policy.on_offer or super().rules_on_offer()

    def check_rules(self, rules: Rules) -> None:
        self.policy.check_rules(rules)

    def shares(self, sitting: Sitting | None = None) -> bool:
        return super().shares() and not (sitting and self.policy.keeps_secret(sitting.date))

    def seat(self, game: Game, kind: DealKind) -> Sitting:
        sitting = super().seat(game, kind)
        self.check_rules(game.state.rules)
        sitting.id = secrets.token_hex(8)
        is_practice = sitting.has_move or game.number is None
        self._seats[sitting.id] = _Seat(sitting, _Marks.of(sitting), None, is_practice)
        self._at_table, self._is_dealt_anew = sitting.id, True
        return sitting

    def deal_daily(self, date: datetime.date | None, rules: Rules) -> Sitting:
        if self.policy.secret is None:
            self.need_sharing()
        today = self.policy.today
        require(date or today, datetime.date, "a datetime.date")
        date = plain_date(date or today)
        if date > today:
            sentence = translatable("the daily deal of {date} is not out yet; today is {today}")
            raise DealError(tr(sentence, date=date, today=today))
        sitting = self._daily_under_way(date, rules)
        if sitting is None:
            return self.seat_daily(self._daily(date, rules), date)
        self._at_table, self._is_dealt_anew = sitting.id, True
        return sitting

    def resume(self) -> None:
        self._is_resumed = True

    def _deal_first_game(self) -> Sitting:
        on_offer = self.policy.on_offer
        rules = SCORPION if on_offer is None else on_offer[0]
        try:
            return self.deal("winnable", rules, None)
        except NoWinnableDealError:
            return self.deal("any", rules, None)

    def _take_up(self, game_id: str, text: str | None) -> Sitting:
        if text is None:
            raise HistoryError(f"this player has no game {quoted(game_id)}")
        sitting = read_sitting(self.policy, game_id, text)
        self._seats[game_id] = _Seat(sitting, _Marks.of(sitting), text)
        return sitting

    def _daily_under_way(self, date: datetime.date, rules: Rules) -> Sitting | None:
        for seat in self._seats.values():
            if seat.sitting.date == date and seat.sitting.game.state.rules == rules:
                return seat.sitting
        with open_ledger(self.policy, self.player, writes=False) as ledger:
            game_id = ledger.daily_game(date, rules)
            text = None if game_id is None else ledger.sitting_text(game_id)
        return None if game_id is None else self._take_up(game_id, text)

    def _daily(self, date: datetime.date, rules: Rules) -> Deal:
        """A secret one is written down, so that no later solver or secret can change it."""
        storage, row = self.policy.storage, ("daily deals", f"{date} {rules}")
        with storage.transaction(writes=False) as rows:
            number = rows.get(*row)
        if number is None:
            number = str(self.policy.find_daily(date, rules).number)
            if self.policy.secret is not None:
                with storage.transaction(writes=True) as rows:
                    number = rows.get(*row) or number
                    rows.put(*row, number)
        with reading_rows(self.policy):
            return Deal.numbered(number, rules)

    def keep(self) -> None:
        """Write all that the session did, or else raise and write nothing."""
        opened, at_table = self._opened, self._at_table
        is_first_game = opened.text is None
        takes_turn = is_first_game or self._is_dealt_anew or self._is_resumed or opened.is_moved_in
        if not takes_turn and opened.is_untouched:
            return
        seats = dict(self._seats)
        if is_first_game and opened.is_untouched and opened.sitting.id != at_table:
            del seats[opened.sitting.id]  # It was dealt only so as to have a session.
        with open_ledger(self.policy, self.player, writes=True) as ledger:
            if takes_turn and not self._names_a_game and ledger.player.current != self._current:
                raise _stale()
            for seat in seats.values():
                self._keep_seat(ledger, seat, must_be_as_read=takes_turn and seat is opened)
            if takes_turn:
                for game_id in dict.fromkeys([ledger.player.current, *seats]):
                    if game_id is not None and game_id != at_table:
                        ledger.leave(game_id, for_new_deal=self._is_dealt_anew)
                ledger.player = ledger.player._replace(current=at_table)

    def _keep_seat(self, ledger: Ledger, seat: _Seat, *, must_be_as_read: bool) -> None:
        ours = seat.sitting
        assert ours.id is not None
        if seat.text is None:
            if ours.date and ledger.daily_game(ours.date, ours.game.state.rules):
                raise _stale()
            ledger.add(ours, is_practice=seat.is_practice)
            return
        text = ledger.sitting_text(ours.id)
        if text is None:
            raise _stale()
        if text != seat.text:
            theirs = read_sitting(self.policy, ours.id, text)
            if theirs.version != seat.marks.version and (must_be_as_read or seat.is_moved_in):
                raise _stale()
            ours = _merged(seat, theirs)
        if seat.is_moved_in:
            ledger.give_new_version(ours)
        ledger.update(ours)


def _merged(seat: _Seat, theirs: Sitting) -> Sitting:
    """The later game, with the marks that both have left since ours was read."""
    ours, before = seat.sitting, seat.marks
    merged = ours if seat.is_moved_in else theirs
    merged.hints = theirs.hints + ours.hints - before.hints
    merged.unaided = theirs.unaided and ours.unaided
    if before.is_running and not ours.watch.is_running and theirs.version == before.version:
        merged.watch.stop()
    return merged


def _stale() -> StaleError:
    return StaleError("the game has changed since this session was opened, so nothing was kept")
