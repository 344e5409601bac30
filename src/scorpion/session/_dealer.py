"""Dealing a session's games."""

from __future__ import annotations

import datetime
from typing import get_args

from .._play._game import Game
from .._values._checks import quoted, require
from .._values._deal import Deal
from .._values._errors import DealError
from .._values._language import listed, tr, translatable
from .._values._rules import Rules
from ..coach import Level, daily_deal, graded_deal
from ..solver import winnable_deal
from ..solver._guesses import VerdictCache
from ._limits import Limits
from ._record import GameRecord
from ._timer import Clock
from .protocol import DealChoice, DealKind

_NAMED_KINDS: tuple[DealChoice, ...] = get_args(DealChoice)


class Dealer:
    """Gives a session the record of each game, and the public daily deals. A store extends it."""

    def __init__(self, limits: Limits, clock: Clock, verdicts: VerdictCache) -> None:
        self.limits, self.clock = limits, clock
        #: The verdicts found for the odds, so that later odds need not search for them again.
        self.verdicts = verdicts

    def deal(
        self, wanted: int | str, rules: Rules, date: datetime.date | None = None
    ) -> GameRecord:
        """Deal the kind of game, or the deal number, that a player asked for."""
        self.limits.check_rules(rules)
        kind, timeout = _kind_of(wanted), self.limits.seconds_left
        match kind:
            case "daily":
                return self.daily(date, rules)
            case "winnable":
                deal = winnable_deal(rules, timeout=timeout)
            case "any":
                deal = Deal.shuffled(rules)
            case "numbered":
                self.limits.require_sharing()
                deal = Deal.numbered(wanted, rules)
            case _:
                deal = graded_deal(Level(kind), rules, timeout=timeout)
        return self.start(Game(deal), kind)

    def start(self, game: Game, kind: DealKind) -> GameRecord:
        return GameRecord.start(game, kind, self.clock)

    def daily(self, date: datetime.date | None, rules: Rules) -> GameRecord:
        self.limits.require_sharing()
        date = as_date(date or datetime.date.today())
        record = self.start(Game(daily_deal(date, rules)), "daily")
        record.date = date
        return record

    def find_own(self, game: Game) -> GameRecord | None:
        """Return the player's saved game that a link to this game goes back to, if any."""
        return None

    def record_to_change(self, record: GameRecord) -> GameRecord:
        """Return the record in which a change to this game is made."""
        return record


def as_date(date: datetime.date) -> datetime.date:
    """Return a plain date. A datetime is a date too, but it is not written or compared as one."""
    require(date, datetime.date, "a datetime.date")
    return datetime.date(date.year, date.month, date.day)


def _kind_of(wanted: int | str) -> DealKind:
    word = wanted.strip().lower() if isinstance(wanted, str) else ""
    for kind in _NAMED_KINDS:
        if kind == word:
            return kind
    if word.isalpha():
        sentence = translatable("{text} is not a kind of deal; use {kinds} or a number")
        raise DealError(tr(sentence, text=quoted(wanted), kinds=listed(_NAMED_KINDS)))
    return "numbered"
