"""What is worked out from a player's games: their list, the statistics and the calendar."""

from __future__ import annotations

import calendar
import contextlib
import datetime
from collections import defaultdict
from collections.abc import Iterable

import attrs

from .._play._game import Game
from .._values._language import tr_count
from .._values._rules import Rules
from ..session._fields import Data
from . import _queries
from ._dailies import best_try
from ._database import Transaction
from ._errors import StoreError, logger
from ._players import PlayerId
from ._resources import Resources
from ._rows import GameRow, OldTotals, PlayerRow, check_row, date_of, parse_rules, timer_of

_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)


@attrs.frozen(kw_only=True)
class KeptGame:
    """One of a player's games, as it was last saved."""

    #: The id to give to :meth:`Store.session`, or as a request's ``game``.
    id: str
    rules: Rules
    #: ``"winnable"``, ``"easy"``, ``"medium"``, ``"hard"``, ``"any"``, ``"daily"``,
    #: ``"numbered"`` or ``"loaded"``.
    kind: str
    #: The day of a daily deal.
    date: datetime.date | None
    #: Whether the game has been won, even if moves were undone afterwards.
    won: bool
    #: How many moves are made, or were made at the win.
    moves: int
    #: The time played.
    seconds: float
    #: Whether the player has had no help before winning.
    unaided: bool
    #: Whether the statistics leave the game out.
    practice: bool
    #: Whether this is the player's current game.
    current: bool
    #: When the game was dealt, in UTC.
    dealt_at: datetime.datetime
    #: When the game was first won, in UTC.
    won_at: datetime.datetime | None
    _save: str = attrs.field(repr=False, alias="_save")

    @property
    def game(self) -> Game:
        """A copy of the game, which knows the hidden cards. It is replayed on each use.

        :raises StoreError: if the game is damaged.
        """
        try:
            return Game.parse(self._save)
        except (ValueError, TypeError) as error:
            raise StoreError(f"game {self.id} is damaged") from error


@attrs.frozen(kw_only=True)
class Statistics:
    """A player's record under one set of rules."""

    #: How many games were won or abandoned, other than practice.
    played: int
    won: int
    #: How many of the latest games in a row were won. A won game counts when it was first won,
    #: and any other game when it was dealt.
    streak: int
    best_streak: int
    #: The time of the quickest unaided win.
    best_seconds: float | None
    #: For how many days in a row, up to today or yesterday, the daily deal was won on its day.
    daily_streak: int
    best_daily_streak: int
    #: The mean time of the unaided wins.
    mean_seconds: float | None


def kept_game(resources: Resources, player: PlayerRow, row: GameRow) -> KeptGame | None:
    """Return the row as a ``KeptGame``, or None if the row is too damaged to list."""
    try:
        check_row(row)
    except (ValueError, TypeError):
        logger.error("game %s in %s is damaged", row.id, resources.database.name)
        return None
    # An ordinary clock may have been left running, so only its saved time is certain.
    is_timed_from_deal = row.unpausable_until is not None
    return KeptGame(
        id=row.id,
        rules=parse_rules(row.rules),
        kind=row.kind,
        date=date_of(row),
        won=row.won_at is not None,
        moves=row.moves,
        seconds=timer_of(row, resources.clock).seconds if is_timed_from_deal else row.seconds,
        unaided=bool(row.unaided),
        practice=bool(row.practice),
        current=row.id == player.current_game,
        dealt_at=_as_datetime(row.dealt_at),
        won_at=None if row.won_at is None else _as_datetime(row.won_at),
        _save=row.save,
    )


def _as_datetime(time: float) -> datetime.datetime:
    return _EPOCH + datetime.timedelta(seconds=time)


def statistics_by_rules(
    resources: Resources, player_id: PlayerId, wanted: Rules | None
) -> dict[Rules, Statistics]:
    """Return the statistics for the wanted rules, or else for all that the player has played."""
    only = None if wanted is None else str(wanted)
    with resources.reading() as db:
        player = _queries.find_player(db, player_id.digest)
        results = _queries.results(db, player.number, only) if player else []
        totals = _queries.old_totals(db, player.number) if player else []
    games, old = defaultdict(list), defaultdict(list)
    for result in results:
        games[result.rules].append(result)
    for each in totals:
        old[each.rules].append(each)
    played = sorted(games, key=lambda name: min(game.dealt_order for game in games[name]))
    current, today = player.current_game if player else None, resources.today
    found = {}
    for name in [only] if only else dict.fromkeys([*old, *played]):
        with contextlib.suppress(ValueError):  # A damaged row may name no rules.
            found[parse_rules(name)] = _statistics(games[name], old[name], current, today)
    return found


def _statistics(
    results: list[_queries.Result], old: list[OldTotals], current: str | None, today: datetime.date
) -> Statistics:
    games = [game for game in results if game.may_count]
    # The game under way is no loss, unless it was abandoned for another game that counts.
    if games and games[-1].id == current and games[-1].won_at is None:
        games.pop()
    streak = old[-1].streak if old else 0
    best_streak = max((totals.best_streak for totals in old), default=0)
    for game in games:
        streak = 0 if game.won_at is None else streak + 1
        best_streak = max(best_streak, streak)
    wins = [game for game in games if game.won_at is not None]
    times = [win.seconds for win in wins if win.unaided and isinstance(win.seconds, float)]
    old_times = [totals.best_seconds for totals in old if totals.best_seconds is not None]
    daily_streak, best_daily_streak = _daily_streaks((game.day_won for game in results), today)
    return Statistics(
        played=len(games) + sum(totals.played for totals in old),
        won=len(wins) + sum(totals.won for totals in old),
        streak=streak,
        best_streak=best_streak,
        best_seconds=min(times + old_times, default=None),
        daily_streak=daily_streak,
        best_daily_streak=best_daily_streak,
        mean_seconds=sum(times) / len(times) if times else None,
    )


def _daily_streaks(days_won: Iterable[str | None], today: datetime.date) -> tuple[int, int]:
    """Return the current daily streak and the best one."""
    days = []
    for text in filter(None, days_won):
        with contextlib.suppress(ValueError, TypeError):  # A damaged row may name no day.
            days.append(datetime.date.fromisoformat(text).toordinal())
    streak_on: dict[int, int] = {}
    for day in sorted(days):
        streak_on[day] = streak_on.get(day - 1, 0) + 1
    current = streak_on.get(today.toordinal()) or streak_on.get(today.toordinal() - 1, 0)
    return current, max(streak_on.values(), default=0)


def calendar_data(
    resources: Resources,
    db: Transaction,
    player: PlayerRow | None,
    day: datetime.date,
    rules: Rules,
) -> Data:
    """Return the player's daily deals in the month of that day, as JSON data."""
    _, length = calendar.monthrange(day.year, day.month)
    dates = [day.replace(day=number).isoformat() for number in range(1, length + 1)]
    name = str(rules)
    rows = _queries.daily_games(db, player.number, name, dates[0], dates[-1]) if player else []
    games = [row for row in rows if player and kept_game(resources, player, row)]
    days_won = _queries.days_won(db, player.number, name) if player else ()
    streak, _ = _daily_streaks(days_won, resources.today)
    return {
        "today": resources.today.isoformat(),
        "streak": streak,
        "days": [
            _day_data(date, best_try(game for game in games if game.date == date), rules)
            for date in dates
        ],
    }


def _day_data(date: str, game: GameRow | None, rules: Rules) -> Data:
    return {
        "date": date,
        "game": game and game.id,
        "mark": game and _mark(game),
        "result": _result_to_paste(game, rules) if game and game.won_at is not None else None,
    }


def _mark(game: GameRow) -> str:
    if game.won_at is None:
        return "begun"
    if not game.won_on_its_day:
        return "late"
    return "won" if game.unaided else "aided"


def _result_to_paste(game: GameRow, rules: Rules) -> str:
    time = "{}:{:02}".format(*divmod(int(game.seconds), 60))
    facts = {"game": rules.title, "date": game.date, "time": time}
    if game.unaided:
        return tr_count(
            "{game}, daily deal of {date}: won unaided in {count} move and {time}",
            "{game}, daily deal of {date}: won unaided in {count} moves and {time}",
            game.moves,
            **facts,
        )
    return tr_count(
        "{game}, daily deal of {date}: won with help in {count} move and {time}",
        "{game}, daily deal of {date}: won with help in {count} moves and {time}",
        game.moves,
        **facts,
    )
