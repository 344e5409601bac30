"""Every query of a store. Each is written once, in SQL that both databases accept."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ._database import Transaction
from ._rows import GAME_ID, DailyRow, GameRow, OldTotals, PlayerRow, digest

_NO_LIMIT = 2**62
_ROWS_PER_COPY = 5000
_PLAYER = ", ".join(PlayerRow._fields)
_GAME = ", ".join(GameRow._fields)
_DAILY = ", ".join(DailyRow._fields)
_OLD_TOTALS = ", ".join(OldTotals._fields)


class _Table(NamedTuple):
    columns: tuple[str, ...]
    #: The primary key, which is the first few columns.
    key_length: int


_TABLES = {
    "scorpion_meta": _Table(("name", "value"), 1),
    "scorpion_players": _Table(PlayerRow._fields, 1),
    "scorpion_games": _Table(("player", *GameRow._fields), 2),
    "scorpion_daily_deals": _Table(DailyRow._fields, 2),
    "scorpion_deleted_tries": _Table(("digest", "ends_at"), 1),
    "scorpion_group_members": _Table(("player", "group_id"), 2),
    "scorpion_old_totals": _Table(("player", "digest", *OldTotals._fields), 2),
}


def _insert(table: str, columns: Sequence[str] = ()) -> str:
    """Return an INSERT that leaves any existing row as it is."""
    columns = columns or _TABLES[table].columns
    values = ", ".join(f":{column}" for column in columns)
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values}) ON CONFLICT DO NOTHING"


def _changes(before: GameRow | PlayerRow, after: GameRow | PlayerRow) -> dict[str, object]:
    pairs = zip(after._fields, before, after, strict=True)
    return {column: new for column, old, new in pairs if old != new}


def _assignments(columns: Iterable[str]) -> str:
    return ", ".join(f"{column} = :{column}" for column in columns)


def _page(limit: int | None, offset: int) -> dict[str, int]:
    return {
        "limit": _NO_LIMIT if limit is None else min(limit, _NO_LIMIT),
        "offset": min(offset, _NO_LIMIT),
    }


# The whole store


def meta(db: Transaction, name: str) -> str | None:
    rows = db.select("SELECT value FROM scorpion_meta WHERE name = :name", name=name)
    return next((value for (value,) in rows), None)


def add_meta(db: Transaction, name: str, value: str) -> bool:
    """Return False if the name already has a value."""
    return db.execute(_insert("scorpion_meta"), name=name, value=value) == 1


def raise_first_version(db: Transaction, version: int) -> None:
    """Make new players' versions start above this one."""
    db.execute(
        "UPDATE scorpion_meta SET value = :text "
        "WHERE name = 'first_version' AND CAST(value AS BIGINT) < :version",
        text=str(version),
        version=version,
    )


def is_empty(db: Transaction) -> bool:
    tables = [table for table in _TABLES if table != "scorpion_meta"]
    return not any(list(db.select(f"SELECT 1 FROM {table} LIMIT 1")) for table in tables)


def copy_all(source: Transaction, target: Transaction) -> None:
    """Copy every row into an empty store, a few thousand at a time to keep memory flat."""
    target.execute("DELETE FROM scorpion_meta")
    for table, (columns, key_length) in _TABLES.items():
        key = ", ".join(columns[:key_length])
        last_key = ", ".join(f":{column}" for column in columns[:key_length])
        select = f"SELECT {', '.join(columns)} FROM {table} {{}} ORDER BY {key} LIMIT :count"
        rows = list(source.select(select.format(""), count=_ROWS_PER_COPY))
        while rows:
            named = [dict(zip(columns, row, strict=True)) for row in rows]
            target.execute_many(_insert(table), named)
            rest = select.format(f"WHERE ({key}) > ({last_key})")
            rows = list(source.select(rest, count=_ROWS_PER_COPY, **named[-1]))
    target.continue_player_numbers()


# Players


def find_player(db: Transaction, id_digest: str, *, lock: bool = False) -> PlayerRow | None:
    sql = f"SELECT {_PLAYER} FROM scorpion_players WHERE id_digest = :id_digest"
    rows = db.select(f"{sql} {db.row_lock}" if lock else sql, id_digest=id_digest)
    return next(map(PlayerRow._make, rows), None)


def add_player(db: Transaction, id_digest: str) -> None:
    db.execute(
        "INSERT INTO scorpion_players (id_digest, listed, last_version, last_order, settings) "
        "SELECT :id_digest, 1, CAST(value AS BIGINT), 0, '{}' FROM scorpion_meta "
        "WHERE name = 'first_version' ON CONFLICT DO NOTHING",
        id_digest=id_digest,
    )


def update_player(db: Transaction, before: PlayerRow, after: PlayerRow) -> None:
    if changes := _changes(before, after):
        sql = f"UPDATE scorpion_players SET {_assignments(changes)} WHERE number = :number"
        db.execute(sql, number=before.number, **changes)


def delete_player(db: Transaction, player: int) -> None:
    for table in ("scorpion_games", "scorpion_group_members", "scorpion_old_totals"):
        db.execute(f"DELETE FROM {table} WHERE player = :player", player=player)
    db.execute("DELETE FROM scorpion_players WHERE number = :player", player=player)


def add_to_group(db: Transaction, player: int, group: str) -> None:
    db.execute(_insert("scorpion_group_members"), player=player, group_id=group)


def remove_from_group(db: Transaction, player: int, group: str) -> None:
    sql = "DELETE FROM scorpion_group_members WHERE player = :player AND group_id = :group_id"
    db.execute(sql, player=player, group_id=group)


def is_in_group(db: Transaction, player: int, group: str) -> bool:
    sql = "SELECT 1 FROM scorpion_group_members WHERE player = :player AND group_id = :group_id"
    return bool(list(db.select(sql, player=player, group_id=group)))


# Games


def find_game(db: Transaction, player: int, game_id: str) -> GameRow | None:
    if not GAME_ID.fullmatch(game_id):
        return None
    sql = f"SELECT {_GAME} FROM scorpion_games WHERE player = :player AND id = :id"
    return next(map(GameRow._make, db.select(sql, player=player, id=game_id)), None)


def newest_games(
    db: Transaction, player: int, limit: int | None, offset: int, *, with_moves: bool = False
) -> list[GameRow]:
    rows = db.select(
        f"SELECT {_GAME} FROM scorpion_games WHERE player = :player AND has_move >= :with_moves "
        "ORDER BY dealt_order DESC, id DESC LIMIT :limit OFFSET :offset",
        player=player,
        with_moves=with_moves,
        **_page(limit, offset),
    )
    return list(map(GameRow._make, rows))


def count_games(db: Transaction, player: int, *, with_moves: bool) -> int:
    sql = "SELECT COUNT(*) FROM scorpion_games WHERE player = :player AND has_move >= :with_moves"
    ((count,),) = db.select(sql, player=player, with_moves=with_moves)
    return int(count)


def game_ids(db: Transaction, player: int) -> set[str]:
    rows = db.select("SELECT id FROM scorpion_games WHERE player = :player", player=player)
    return {game_id for (game_id,) in rows}


# A secret daily deal is never matched, because that would confirm a guess at its hidden cards.
_SAME_START = (
    "FROM scorpion_games WHERE player = :player AND start_digest = :start "
    "AND (unpausable_until IS NULL OR unpausable_until <= :now)"
)


def has_played_start(db: Transaction, player: int, game: GameRow, now: float) -> bool:
    """Return whether the player has moved in another game that has the same start."""
    sql = f"SELECT 1 {_SAME_START} AND has_move = 1 AND id <> :id LIMIT 1"
    return bool(list(db.select(sql, player=player, start=game.start_digest, now=now, id=game.id)))


def games_with_start(
    db: Transaction, player: int, start: str, ply: int | None, now: float, limit: int
) -> list[GameRow]:
    """Return the games from one start that may be at this ply, with those that count first."""
    at_ply = "" if ply is None else "AND (moves = :ply OR won_at IS NOT NULL)"
    order = "ORDER BY practice, has_move DESC, dealt_order DESC LIMIT :limit"
    sql = f"SELECT {_GAME} {_SAME_START} {at_ply} {order}"
    rows = db.select(sql, player=player, start=start, now=now, ply=ply, limit=limit)
    return list(map(GameRow._make, rows))


def add_games(db: Transaction, player: int, games: Iterable[GameRow]) -> None:
    db.execute_many(
        _insert("scorpion_games"), ({"player": player, **game._asdict()} for game in games)
    )


def update_game(db: Transaction, player: int, before: GameRow, after: GameRow) -> None:
    """Set only the columns that differ, so that the indexes of the others are not rewritten."""
    if changes := _changes(before, after):
        db.execute(
            f"UPDATE scorpion_games SET {_assignments(changes)} "
            "WHERE player = :player AND id = :id",
            player=player,
            id=before.id,
            **changes,
        )


# Daily deals


def find_daily(db: Transaction, date: str, rules: str) -> DailyRow | None:
    sql = f"SELECT {_DAILY} FROM scorpion_daily_deals WHERE date = :date AND rules = :rules"
    return next(map(DailyRow._make, db.select(sql, date=date, rules=rules)), None)


def add_daily(db: Transaction, daily: DailyRow) -> None:
    db.execute(_insert("scorpion_daily_deals"), **daily._asdict())


def unfinished_tries(db: Transaction, player: int, now: float) -> list[DailyRow]:
    """Return the daily deals that the player has tried, and whose day has not ended."""
    sql = (
        f"SELECT {_DAILY} FROM scorpion_daily_deals WHERE ends_at > :now AND (date, rules) IN "
        "(SELECT date, rules FROM scorpion_games WHERE player = :player AND date IS NOT NULL)"
    )
    return list(map(DailyRow._make, db.select(sql, player=player, now=now)))


def daily_games(db: Transaction, player: int, rules: str, first: str, last: str) -> list[GameRow]:
    """Return the player's daily deals from the first day to the last."""
    rows = db.select(
        f"SELECT {_GAME} FROM scorpion_games WHERE player = :player AND rules = :rules "
        "AND date BETWEEN :first AND :last",
        player=player,
        rules=rules,
        first=first,
        last=last,
    )
    return list(map(GameRow._make, rows))


def days_won(db: Transaction, player: int, rules: str) -> set[str]:
    """Return each day whose daily deal the player won on that day."""
    rows = db.select(
        "SELECT date FROM scorpion_games WHERE player = :player AND rules = :rules "
        "AND date IS NOT NULL AND won_on_its_day = 1",
        player=player,
        rules=rules,
    )
    return {date for (date,) in rows}


def add_deleted_try(db: Transaction, id_digest: str, daily: DailyRow) -> None:
    key = _try_digest(id_digest, daily.date, daily.rules)
    db.execute(_insert("scorpion_deleted_tries"), digest=key, ends_at=daily.ends_at)


def has_deleted_try(db: Transaction, id_digest: str, date: str, rules: str) -> bool:
    sql = "SELECT 1 FROM scorpion_deleted_tries WHERE digest = :digest"
    return bool(list(db.select(sql, digest=_try_digest(id_digest, date, rules))))


def has_expired_tries(db: Transaction, now: float) -> bool:
    sql = "SELECT 1 FROM scorpion_deleted_tries WHERE ends_at <= :now LIMIT 1"
    return bool(list(db.select(sql, now=now)))


def remove_expired_tries(db: Transaction, now: float) -> None:
    db.execute("DELETE FROM scorpion_deleted_tries WHERE ends_at <= :now", now=now)


def _try_digest(id_digest: str, date: str, rules: str) -> str:
    return digest(f"{id_digest} {date} {rules}")


# Statistics


class Result(NamedTuple):
    rules: str
    id: str
    #: Whether the game has a move and is not practice.
    may_count: bool
    won_at: float | None
    unaided: bool
    seconds: float
    #: The day of a daily deal that was won on that day.
    day_won: str | None
    dealt_order: float


def results(db: Transaction, player: int, rules: str | None) -> list[Result]:
    """Return the player's games under those rules, or under any, in their streak order."""
    rows = db.select(
        "SELECT rules, id, practice = 0 AND (has_move = 1 OR won_at IS NOT NULL), won_at, unaided, "
        "seconds, CASE WHEN won_on_its_day = 1 THEN date END, dealt_order FROM scorpion_games "
        f"WHERE player = :player {'AND rules = :rules' if rules else ''} ORDER BY streak_order, id",
        player=player,
        rules=rules,
    )
    return list(map(Result._make, rows))


def old_totals(db: Transaction, player: int) -> list[OldTotals]:
    sql = f"SELECT digest, {_OLD_TOTALS} FROM scorpion_old_totals WHERE player = :player"
    # Python sorts these, because the order of text in PostgreSQL depends on the server.
    return [OldTotals(*totals) for _, *totals in sorted(db.select(sql, player=player))]


def add_old_totals(db: Transaction, player: int, totals: Iterable[OldTotals]) -> None:
    """Identical totals have the same digest, so importing them twice adds nothing."""
    db.execute_many(
        _insert("scorpion_old_totals"),
        (
            {"player": player, "digest": digest(json.dumps(each)), **each._asdict()}
            for each in totals
        ),
    )


# Leaderboards


class Board(NamedTuple):
    """Which wins a leaderboard covers."""

    rules: str
    since: str
    until: str
    group_id: str | None


class Score(NamedTuple):
    """A player's totals on a leaderboard."""

    player: int
    unaided_wins: int
    wins: int
    whole_seconds: int
    seconds: float
    moves: int
    last_won_at: float

    @property
    def rank_key(self) -> tuple[int, int, int]:
        """Players with equal keys share a place. The two queries below order them in this way."""
        return self.unaided_wins, self.wins, self.whole_seconds


def _scores(board: Board, condition: str = "") -> str:
    """Return SQL that gives the columns of ``Score`` for each player on the board."""
    wins = (
        "FROM scorpion_games WHERE rules = :rules AND board_whole_seconds IS NOT NULL "
        f"AND player NOT IN (SELECT number FROM scorpion_players WHERE listed = 0) {condition}"
    )
    if board.group_id is not None:
        wins += " AND player IN (SELECT player FROM scorpion_group_members"
        wins += " WHERE group_id = :group_id)"
    # A player has one win in a day, so one day needs no totals and is read in its index's order.
    if board.since == board.until:
        return (
            "SELECT player, unaided AS unaided_wins, 1 AS wins, "
            "board_whole_seconds AS whole_seconds, board_seconds AS seconds, moves, "
            f"won_at AS last_won_at {wins} AND date = :until"
        )
    return (
        "SELECT player, SUM(unaided) AS unaided_wins, COUNT(*) AS wins, "
        "CAST(SUM(board_whole_seconds) AS BIGINT) AS whole_seconds, "
        "CAST(SUM(board_whole_seconds) AS DOUBLE PRECISION) AS seconds, "
        "CAST(SUM(moves) AS BIGINT) AS moves, MAX(won_at) AS last_won_at "
        f"{wins} AND date BETWEEN :since AND :until GROUP BY player"
    )


def best_scores(db: Transaction, board: Board, limit: int | None, offset: int) -> list[Score]:
    by_wins = "" if board.since == board.until else "wins DESC,"
    rows = db.select(
        f"SELECT * FROM ({_scores(board)}) AS scores "
        f"ORDER BY unaided_wins DESC, {by_wins} whole_seconds, last_won_at, player "
        "LIMIT :limit OFFSET :offset",
        **board._asdict(),
        **_page(limit, offset),
    )
    return list(map(Score._make, rows))


def count_better_scores(db: Transaction, board: Board, score: Score) -> int:
    ((count,),) = db.select(
        f"SELECT COUNT(*) FROM ({_scores(board)}) AS scores "
        "WHERE unaided_wins >= :unaided_wins AND (unaided_wins > :unaided_wins OR wins > :wins "
        "OR (wins = :wins AND whole_seconds < :whole_seconds))",
        **board._asdict(),
        **score._asdict(),
    )
    return int(count)


def count_scores(db: Transaction, board: Board) -> int:
    sql = f"SELECT COUNT(*) FROM (SELECT player FROM ({_scores(board)}) AS scores) AS players"
    ((count,),) = db.select(sql, **board._asdict())
    return int(count)


def score_of(db: Transaction, board: Board, player: int) -> Score | None:
    sql = _scores(board, "AND player = :player")
    return next(map(Score._make, db.select(sql, player=player, **board._asdict())), None)


def players_by_number(db: Transaction, numbers: Sequence[int]) -> dict[int, PlayerRow]:
    if not numbers:
        return {}
    listed = ", ".join(f"{number:d}" for number in numbers)
    rows = db.select(f"SELECT {_PLAYER} FROM scorpion_players WHERE number IN ({listed})")
    return {player.number: player for player in map(PlayerRow._make, rows)}
