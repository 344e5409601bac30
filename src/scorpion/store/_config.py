"""A store's storage and options, and what follows from the options alone."""

from __future__ import annotations

import datetime
import hmac
import random

import attrs

from .._values._deal import Deal
from .._values._errors import RulesError
from .._values._language import listed, tr, translatable
from .._values._rules import VARIANTS, Rules
from ..coach import daily_deal
from ..session._dealer import Options
from ..solver import winnable_deal
from ._rows import Storage

_POSITIONS_FOR_DAILY = 10_000  # For each deal tried.


@attrs.frozen(repr=False)
class Policy:
    storage: Storage
    options: Options
    secret: bytes | None = None
    timezone: datetime.tzinfo | None = None
    #: None if any rules may be played.
    on_offer: tuple[Rules, ...] | None = None
    #: Which of export, import and delete may be requested.
    allowed: frozenset[str] = frozenset()

    def day_of(self, wall_time: float) -> datetime.date:
        return datetime.datetime.fromtimestamp(wall_time, self.timezone).date()

    @property
    def today(self) -> datetime.date:
        return self.day_of(self.options.clock())

    def keeps_secret(self, date: datetime.date | None) -> bool:
        """Whether the daily deal of that date may not be given away yet."""
        return self.secret is not None and date is not None and date >= self.today

    def check_rules(self, rules: Rules) -> None:
        if self.on_offer is not None and rules not in self.on_offer:
            sentence = translatable("{rules} is not played here; choose from {offered}")
            raise RulesError(tr(sentence, rules=rules, offered=listed(map(str, self.on_offer))))

    def find_daily(self, date: datetime.date, rules: Rules) -> Deal:
        if self.secret is None:
            return daily_deal(date, rules)
        # Each set of rules has its own cards, or Wasp's open table would show Scorpion's.
        seed = hmac.digest(self.secret, f"{date} {rules}".encode(), "sha256")
        # A preset's is soon found, and one timeout would spoil it for the whole day.
        timeout = None if rules in VARIANTS.values() else self.options.timeout
        return winnable_deal(
            rules, rng=random.Random(seed), max_positions=_POSITIONS_FOR_DAILY, timeout=timeout
        )
