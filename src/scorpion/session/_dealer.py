"""Dealing a session's games."""

from __future__ import annotations

import datetime
from typing import Protocol, get_args

import attrs

from .._play._game import Game
from .._values._checks import quoted, require
from .._values._deal import Deal
from .._values._errors import DealError
from .._values._language import listed, tr, translatable
from .._values._rules import Rules
from ..coach import Level, daily_deal, graded_deal
from ..solver import winnable_deal
from ._limits import Limits
from ._record import GameRecord
from .protocol import DealChoice, DealKind

_NAMED_KINDS: tuple[DealChoice, ...] = get_args(DealChoice)


class Dealer(Protocol):
    """Gives a session the record of each new game. A store has a dealer of its own."""

    def start(self, game: Game, kind: DealKind) -> GameRecord: ...

    def daily(self, date: datetime.date | None, rules: Rules) -> GameRecord: ...

    def find_own(self, game: Game) -> GameRecord | None:
        """Return a saved game of this player's that began with the same deal and moves."""


@attrs.frozen
class PlainDealer:
    """Deals games for a session that has no store. Its daily deals are the public ones."""

    limits: Limits

    def start(self, game: Game, kind: DealKind) -> GameRecord:
        return GameRecord.start(game, kind, self.limits.clock)

    def daily(self, date: datetime.date | None, rules: Rules) -> GameRecord:
        self.limits.require_sharing()
        date = as_date(date or datetime.date.today())
        record = self.start(Game(daily_deal(date, rules)), "daily")
        record.date = date
        return record

    def find_own(self, game: Game) -> None:
        return None


def as_date(date: datetime.date) -> datetime.date:
    """Return a plain date. A datetime is a date too, but it is not written or compared as one."""
    require(date, datetime.date, "a datetime.date")
    return datetime.date(date.year, date.month, date.day)


def deal_game(
    dealer: Dealer,
    limits: Limits,
    wanted: int | str,
    rules: Rules,
    date: datetime.date | None = None,
) -> GameRecord:
    """Deal the kind of game, or the deal number, that a player asked for."""
    limits.check_rules(rules)
    kind = _kind_of(wanted)
    match kind:
        case "daily":
            return dealer.daily(date, rules)
        case "winnable":
            deal = winnable_deal(rules, timeout=limits.timeout)
        case "any":
            deal = Deal.shuffled(rules)
        case "numbered":
            limits.require_sharing()
            deal = Deal.numbered(wanted, rules)
        case _:
            deal = graded_deal(Level(kind), rules, timeout=limits.timeout)
    return dealer.start(Game(deal), kind)


def _kind_of(wanted: int | str) -> DealKind:
    word = wanted.strip().lower() if isinstance(wanted, str) else ""
    for kind in _NAMED_KINDS:
        if kind == word:
            return kind
    if word.isalpha():
        sentence = translatable("{text} is not a kind of deal; use {kinds} or a number")
        raise DealError(tr(sentence, text=quoted(wanted), kinds=listed(_NAMED_KINDS)))
    return "numbered"
