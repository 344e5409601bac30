"""The deal of the day."""

from __future__ import annotations

import datetime

from .._values._checks import require
from .._values._deal import Deal
from .._values._errors import RulesError
from .._values._rules import SCORPION, Rules, as_rules
from ._preset_facts import preset_facts


def daily_deal(date: datetime.date, rules: Rules | str = SCORPION) -> Deal:
    """Return the date's winnable deal, which is the same on every machine and in later releases.

    Each preset has a fixed list of 366 deals, so its deals repeat after that many days.

    >>> import datetime
    >>> daily_deal(datetime.date(2027, 1, 1), "wasp")
    Deal.numbered(..., rules='wasp')

    :param date: the day whose deal is wanted.
    :param rules: a preset, or its name.
    :return: a numbered deal.
    :raises RulesError: if the rules are not a preset.
    """
    require(date, datetime.date, "a datetime.date")
    rules = as_rules(rules)
    facts = preset_facts().get(str(rules))
    if facts is None:
        raise RulesError(f"only the presets have a list of daily deals, and {rules} is not one")
    numbers = facts["daily"]
    return Deal.numbered(numbers[date.toordinal() % len(numbers)], rules)
