"""A month of a player's daily deals, as JSON data."""

from __future__ import annotations

import calendar
import datetime

from .._values._language import tr_count
from .._values._rules import Rules
from ..session._fields import Data
from ._ledger import Ledger
from ._records import Entry
from ._statistics import statistics_by_rules


def calendar_data(ledger: Ledger, day: datetime.date, rules: Rules) -> Data:
    today, name = ledger.policy.today, str(rules)
    entries = {entry.date: entry for entry in ledger.entries() if entry.rules == name}
    _, length = calendar.monthrange(day.year, day.month)
    days = (day.replace(day=number) for number in range(1, length + 1))
    return {
        "today": today.isoformat(),
        "streak": statistics_by_rules(ledger, rules)[rules].daily_streak,
        "days": [_day_data(each, entries.get(each.isoformat()), rules) for each in days],
    }


def _day_data(day: datetime.date, entry: Entry | None, rules: Rules) -> Data:
    return {
        "date": day.isoformat(),
        "game": entry and entry.id,
        "mark": entry and _mark(entry),
        "result": _result(entry, rules) if entry and entry.won else None,
    }


def _mark(entry: Entry) -> str:
    if not entry.won:
        return "begun"
    if not entry.won_on_its_day:
        return "late"
    return "won" if entry.unaided else "aided"


def _result(entry: Entry, rules: Rules) -> str:
    time = "{}:{:02}".format(*divmod(int(entry.seconds), 60))
    facts = {"game": rules.title, "date": entry.date, "time": time}
    if entry.unaided:
        return tr_count(
            "{game}, daily deal of {date}: won unaided in {count} move and {time}",
            "{game}, daily deal of {date}: won unaided in {count} moves and {time}",
            entry.moves,
            **facts,
        )
    return tr_count(
        "{game}, daily deal of {date}: won with help in {count} move and {time}",
        "{game}, daily deal of {date}: won with help in {count} moves and {time}",
        entry.moves,
        **facts,
    )
