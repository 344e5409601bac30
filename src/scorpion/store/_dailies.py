"""Daily deals.

The first process to deal a day stores its row. From then on every process follows that row,
whatever its own secret and time zone are.
"""

from __future__ import annotations

import datetime
import hmac
import random
from collections.abc import Iterable

from .._values._deal import Deal
from .._values._errors import DealError
from .._values._language import tr, translatable
from .._values._rules import VARIANTS, Rules
from ..coach import daily_deal
from ..solver import winnable_deal
from . import _queries
from ._database import Transaction
from ._errors import StoreError
from ._resources import Resources
from ._rows import DailyRow, GameRow

# The budget for each deal that is tried. Changing it would change which deal a secret gives.
_POSITIONS_PER_DEAL = 10_000


def daily_row(
    resources: Resources, date: datetime.date, rules: Rules, timeout: float | None
) -> DailyRow:
    """Return a day's deal, and store it if nobody has dealt it before."""
    today = resources.today
    if date > today:
        sentence = translatable("the daily deal of {date} is not out yet; today is {today}")
        raise DealError(tr(sentence, date=date, today=today))
    with resources.reading() as db:
        daily = _queries.find_daily(db, date.isoformat(), str(rules))
        own_secret = _queries.meta(db, "secret")
    if daily is not None:
        return daily
    if resources.daily == "public":
        resources.limits.require_sharing()
        deal = daily_deal(date, rules)
    elif secret := resources.secret or (own_secret or "").encode():
        deal = _secret_deal(secret, date, rules, timeout)
    else:
        raise StoreError(f"{resources.database.name} is damaged: its secret is missing")
    is_secret = resources.daily == "secret"
    ours = DailyRow(
        date.isoformat(), str(rules), str(deal.number), is_secret, resources.end_of(date)
    )
    with resources.writing() as db:
        _queries.add_daily(db, ours)
        # Another process may have stored the day first.
        return _queries.find_daily(db, ours.date, ours.rules) or ours


def _secret_deal(secret: bytes, date: datetime.date, rules: Rules, timeout: float | None) -> Deal:
    # Each set of rules has its own cards, because Wasp's face-up table would reveal Scorpion's.
    seed = hmac.digest(secret, f"{date} {rules}".encode(), "sha256")
    # A preset's deal is found quickly, so a short timeout must not leave the day without one.
    return winnable_deal(
        rules,
        rng=random.Random(seed),
        max_positions=_POSITIONS_PER_DEAL,
        timeout=None if rules in VARIANTS.values() else timeout,
    )


def find_own_try(db: Transaction, player: int, daily: DailyRow, now: float) -> GameRow | None:
    """Return the player's game of this daily deal.

    An imported game may have the same date but other cards. Its number is not compared with a
    secret one, because the result would tell the player whether a guess was right.
    """
    is_secret = daily.is_secret and now < daily.ends_at
    return best_try(
        game
        for game in _queries.daily_games(db, player, daily.rules, daily.date, daily.date)
        if game.may_rank
        or game.unpausable_until is not None
        or (not is_secret and game.deal_number == daily.deal_number)
    )


def best_try(games: Iterable[GameRow]) -> GameRow | None:
    """Return the game that counts for a day. After an import, a day can have several games."""
    return max(
        games,
        key=lambda game: (
            game.won_at is not None,
            game.won_on_its_day,
            game.may_rank,
            not game.practice,
            -game.dealt_order,
        ),
        default=None,
    )
