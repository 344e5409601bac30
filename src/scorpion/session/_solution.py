"""A win to show a player who gives up."""

from __future__ import annotations

import copy
from collections.abc import Iterator

from .._play._game import Game
from .._play._view import View
from .._values._language import tr
from .._values._moves import Move
from ..solver import Verdict, last_winnable, solve
from ._notices import taken_back_words


def solution_of(game: Game, timeout: float | None) -> Game | None:
    point = last_winnable(game, timeout=timeout)
    if point is None:
        return None
    found = solve(point.state, timeout=timeout)
    if found.verdict is not Verdict.WINNABLE:
        return None
    won = copy.copy(game)
    won.go_to(point.ply)
    for move in found.moves:
        won.play(move)
    won.go_to(point.ply)
    return won


def steps_to_redo(game: Game) -> Iterator[tuple[View, Move]]:
    """Each undone move, with the view before it. The game is left as it is."""
    game = copy.copy(game)
    while game.can_redo:
        yield game.state.view(), game.redo()


def solution_words(won: Game | None, game: Game, timeout: float | None = None) -> str:
    if won is None:
        return taken_back_words(None, game, timeout)
    if won.ply == game.ply:
        return tr("Here is a way to win from where you are.")
    if won.ply == 0:
        return tr("Here is a way to win from the start.")
    return tr("Here is a way to win from where you were after move {number}.", number=won.ply)
