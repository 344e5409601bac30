"""Leaderboards of the daily deal, for one day or for several."""

from __future__ import annotations

import datetime

import attrs

from .._values._errors import InvalidValueError
from .._values._language import tr
from .._values._rules import Rules
from . import _queries
from ._database import Transaction
from ._players import unescape
from ._queries import Board


@attrs.frozen(kw_only=True)
class Placing:
    """A player's row on a leaderboard."""

    #: The player's id, as text. It is for the host; show ``name`` to other players.
    player: str
    #: The time of the win. Over several days, it is the total of the wins' whole seconds.
    seconds: float
    #: The moves of the win, or their total over several days.
    moves: int
    #: Whether every win was unaided.
    unaided: bool
    #: The place, from 1. Players with equal wins and whole seconds share a place.
    place: int
    #: The player's display name, or a label such as ``Player 17``.
    name: str
    wins: int
    unaided_wins: int


def board_for(
    rules: Rules, date: datetime.date, since: datetime.date | None, group_id: str | None
) -> Board:
    if since is not None and since > date:
        raise InvalidValueError(f"since is {since}, which is after the board's last day, {date}")
    return Board(str(rules), (since or date).isoformat(), date.isoformat(), group_id)


def placings(db: Transaction, board: Board, limit: int | None, offset: int) -> list[Placing]:
    scores = _queries.best_scores(db, board, limit, offset)
    players = _queries.players_by_number(db, [score.player for score in scores])
    places: dict[tuple[int, int, int], int] = {}
    if scores and offset:
        # The first player on this page may share a place with players on an earlier page.
        places[scores[0].rank_key] = _queries.count_better_scores(db, board, scores[0]) + 1
    rows = []
    for position, score in enumerate(scores, offset + 1):
        player = players[score.player]
        rows.append(
            Placing(
                player=unescape(player.id or ""),
                seconds=score.seconds,
                moves=score.moves,
                unaided=score.unaided_wins == score.wins,
                place=places.setdefault(score.rank_key, position),
                name=player.name or tr("Player {number}", number=player.number),
                wins=score.wins,
                unaided_wins=score.unaided_wins,
            )
        )
    return rows


def place_of(db: Transaction, board: Board, player: int) -> int | None:
    score = _queries.score_of(db, board, player)
    return None if score is None else _queries.count_better_scores(db, board, score) + 1
