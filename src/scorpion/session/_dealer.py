"""What a session's host decides: what is allowed, and where games come from."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from typing import get_args

import attrs

from .._play._game import Game
from .._values._checks import quoted
from .._values._deadline import checked_seconds
from .._values._deal import Deal
from .._values._errors import DealError, ScorpionError
from .._values._language import listed, tr, translatable
from .._values._rules import VARIANTS, Rules
from ..coach import Level, daily_deal, graded_deal
from ..solver import winnable_deal
from ..solver._guesses import VerdictCache
from ._record import Sitting
from ._stopwatch import Clock
from .protocol import DealChoice, DealKind


class SwitchedOffError(ScorpionError):
    """The session's host has switched off peeking or sharing, and this needs it."""


@attrs.frozen
class Options:
    """As ``Session`` takes them. All the sessions of a store share one."""

    peeking: bool
    sharing: bool
    timeout: float | None
    clock: Clock
    #: What the odds have found, which later odds of any game need not search for again.
    findings: VerdictCache = attrs.field(factory=VerdictCache, init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        checked_seconds(self.timeout)


class House:
    """That of a session on its own. A store extends it with what it knows of the player."""

    def __init__(self, options: Options, latest_version: int = 0) -> None:
        self.options, self._latest_version = options, latest_version

    def next_version(self) -> int:
        self._latest_version += 1
        return self._latest_version

    def rules_on_offer(self) -> Iterable[Rules]:
        return VARIANTS.values()

    def check_rules(self, rules: Rules) -> None:
        """Any are allowed here."""

    def shares(self, sitting: Sitting | None = None) -> bool:
        """Whether deals, and this game's in particular, may be given away."""
        return bool(self.options.sharing)

    def need_sharing(self, sitting: Sitting | None = None) -> None:
        if not self.shares(sitting):
            raise SwitchedOffError(tr("sharing this deal is switched off here"))

    def need_peeking(self) -> None:
        if not self.options.peeking:
            raise SwitchedOffError(tr("looking at the hidden cards is switched off here"))

    def seat(self, game: Game, kind: DealKind) -> Sitting:
        return Sitting.of(game, kind, self.options.clock, self.next_version())

    def deal(self, wanted: int | str, rules: Rules, date: datetime.date | None) -> Sitting:
        self.check_rules(rules)
        kind, timeout = _kind_of(wanted), self.options.timeout
        match kind:
            case "daily":
                return self.deal_daily(date, rules)
            case "winnable":
                deal = winnable_deal(rules, timeout=timeout)
            case "any":
                deal = Deal.shuffled(rules)
            case "numbered":
                self.need_sharing()
                deal = Deal.numbered(wanted, rules)
            case _:
                deal = graded_deal(Level(kind), rules, timeout=timeout)
        return self.seat(Game(deal), kind)

    def deal_daily(self, date: datetime.date | None, rules: Rules) -> Sitting:
        self.need_sharing()
        date = date or datetime.date.today()
        return self.seat_daily(daily_deal(date, rules), date)

    def seat_daily(self, deal: Deal, date: datetime.date) -> Sitting:
        sitting = self.seat(Game(deal), "daily")
        sitting.date = plain_date(date)
        return sitting


def plain_date(date: datetime.date) -> datetime.date:
    """A datetime is a date too, but is not written or compared as one."""
    return datetime.date(date.year, date.month, date.day)


_NAMED_KINDS: tuple[DealChoice, ...] = get_args(DealChoice)


def _kind_of(wanted: int | str) -> DealKind:
    word = wanted.strip().lower() if isinstance(wanted, str) else ""
    for kind in _NAMED_KINDS:
        if kind == word:
            return kind
    if word.isalpha():
        sentence = translatable("{text} is not a kind of deal; use {kinds} or a number")
        raise DealError(tr(sentence, text=quoted(wanted), kinds=listed(_NAMED_KINDS)))
    return "numbered"
