"""What is worked out from the games: lists, statistics and the leaderboard."""

from __future__ import annotations

import datetime
import functools
import json
from collections.abc import Iterable, Sequence

import attrs

from .._play._game import Game
from .._values._rules import Rules
from ._config import Policy
from ._ledger import Ledger, daily_folder, reading_rows
from ._records import Balance, DailyTry, Entry

rules_named = functools.lru_cache(maxsize=64)(Rules.parse)


@attrs.frozen(kw_only=True)
class KeptGame:
    """One of a player's games, as it was last kept."""

    id: str
    rules: Rules
    #: ``"winnable"``, ``"easy"``, ``"medium"``, ``"hard"``, ``"any"``, ``"daily"``,
    #: ``"numbered"`` or ``"loaded"``.
    kind: str
    #: The day of a daily deal.
    date: datetime.date | None
    #: Whether it has been won, even if moves were undone afterwards.
    won: bool
    #: How many moves are made, or were at the win.
    moves: int
    #: The time played.
    seconds: float
    unaided: bool
    #: Whether the statistics pass over it.
    practice: bool
    #: Whether it is the player's current game.
    current: bool
    _row: str = attrs.field(repr=False, alias="_row")

    @property
    def game(self) -> Game:
        """A copy of the game, which is replayed each time. It knows the hidden cards."""
        return Game.parse(json.loads(self._row)["game"])


@attrs.frozen(kw_only=True)
class Statistics:
    """A player's record under one set of rules."""

    #: The games that were won or left, other than practice.
    played: int
    won: int
    #: How many of the last games in a row were won, by the order of dealing.
    streak: int
    best_streak: int
    #: The time of the quickest unaided win.
    best_seconds: float | None
    #: For how many days in a row, up to today or yesterday, the daily deal was won on its day.
    daily_streak: int


@attrs.frozen(kw_only=True)
class Placing:
    """A win of a daily deal on its day."""

    player: str
    #: From dealing to winning, pauses and all.
    seconds: float
    moves: int
    unaided: bool


def kept_games(ledger: Ledger) -> list[KeptGame]:
    rows = ledger.sitting_texts()
    return [
        KeptGame(
            id=entry.id,
            rules=rules_named(entry.rules),
            kind=entry.kind,
            date=datetime.date.fromisoformat(entry.date) if entry.date else None,
            won=entry.won,
            moves=entry.moves,
            seconds=entry.seconds,
            unaided=entry.unaided,
            practice=entry.is_practice,
            current=entry.id == ledger.player.current,
            _row=rows[entry.id],
        )
        for entry in reversed(ledger.entries())
    ]


def statistics_by_rules(ledger: Ledger, wanted: Rules | None = None) -> dict[Rules, Statistics]:
    """For the wanted rules, or else for all that the player has met."""
    entries, balances = ledger.entries(), ledger.balances().values()
    met = [*(balance.rules for balance in balances), *(entry.rules for entry in entries)]
    return {
        rules_named(name): _statistics(
            [balance for balance in balances if balance.rules == name],
            [entry for entry in entries if entry.rules == name],
            ledger.player.current,
            ledger.policy.today,
        )
        for name in ([str(wanted)] if wanted else dict.fromkeys(met))
    }


def _statistics(
    balances: Sequence[Balance], entries: Sequence[Entry], current: str | None, today: datetime.date
) -> Statistics:
    counted = [
        entry
        for entry in entries
        if not entry.is_practice and (entry.won or (entry.has_move and entry.id != current))
    ]
    streak = balances[-1].streak if balances else 0
    best_streak = max((balance.best_streak for balance in balances), default=0)
    for entry in counted:
        streak = streak + 1 if entry.won else 0
        best_streak = max(best_streak, streak)
    times = [entry.seconds for entry in counted if entry.won and entry.unaided]
    times += [balance.best_seconds for balance in balances if balance.best_seconds is not None]
    return Statistics(
        played=len(counted) + sum(balance.played for balance in balances),
        won=sum(entry.won for entry in counted) + sum(balance.won for balance in balances),
        streak=streak,
        best_streak=best_streak,
        best_seconds=min(times, default=None),
        daily_streak=_daily_streak(entries, today),
    )


def _daily_streak(entries: Iterable[Entry], today: datetime.date) -> int:
    days_won = {entry.date for entry in entries if entry.won_on_its_day}
    one_day = datetime.timedelta(days=1)
    day = today if today.isoformat() in days_won else today - one_day
    streak = 0
    while day.isoformat() in days_won:
        streak, day = streak + 1, day - one_day
    return streak


def leaderboard(policy: Policy, date: datetime.date, rules: Rules) -> list[Placing]:
    with policy.storage.transaction(writes=False) as rows:
        texts = rows.all(daily_folder(date, rules)).values()
    with reading_rows(policy):
        tries = [DailyTry(*json.loads(text)) for text in texts]
        placings = [Placing(**tried.placing) for tried in tries if tried.placing]
    return sorted(
        placings, key=lambda each: (not each.unaided, each.seconds, each.moves, each.player)
    )
