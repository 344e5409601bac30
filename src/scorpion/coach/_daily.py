"""The deal of the day."""

from __future__ import annotations

import datetime

from .._values._checks import require
from .._values._deal import Deal
from .._values._errors import RulesError
from .._values._rules import SCORPION, Rules, as_rules
from ._preset_facts import preset_facts


def daily_deal(date: datetime.date, rules: Rules | str = SCORPION) -> Deal:
    """A winnable deal for the date, the same on every machine and in every later release.

    Each preset has a frozen list of 366, so its deals repeat after that many days.

    >>> import datetime
    >>> daily_deal(datetime.date(2027, 1, 1), "wasp")
    Deal.numbered(..., rules='wasp')

    :raises RulesError: if the rules are not a preset.
    """
    require(date, datetime.date, "a datetime.date")
    rules = as_rules(rules)
    facts = preset_facts().get(str(rules))
    if facts is None:
        raise RulesError(f"only the presets have a list of daily deals, and {rules} is not one")
    return Deal.numbered(facts["daily"][date.toordinal() % len(facts["daily"])], rules)
