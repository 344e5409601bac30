"""Searches with no pruning at all."""

import os

from scorpion import Move, Status
from scorpion.solver._budget import Budget
from scorpion.solver._search._best_first import search_best_first
from scorpion.solver._search._disorder import Disorder

SCALE = int(os.environ.get("SOUNDNESS_SCALE", "1"))


class TooBig(Exception):
    pass


def reaches(start, is_goal, most):
    """Whether some sequence of moves ends in one that ``is_goal(move, after)`` accepts."""
    seen, stack = {start}, [start]
    while stack:
        state = stack.pop()
        for move in reversed(state.legal_moves()):
            after = state.apply(move)
            if is_goal(move, after):
                return True
            if after not in seen:
                seen.add(after)
                stack.append(after)
        if len(seen) > most:
            raise TooBig
    return False


def is_winnable(state, most=3000):
    runs = state.rules.total_runs
    return state.status is Status.WON or reaches(state, lambda _, s: s.finished_runs == runs, most)


def has_way_forward(state, most=3000):
    def is_progress(move, after):
        return (
            move == Move.parse("tail")
            or sum(after.face_down) < sum(state.face_down)
            or after.finished_runs > state.finished_runs
        )

    return reaches(state, is_progress, most)


def replays_to_a_win(state, moves):
    for move in moves:
        state = state.apply(move)
    return state.status is Status.WON


def unpruned_line(position, most, is_lost=lambda columns, spare: False):
    """Far quicker than ``is_winnable``, since it orders the moves and merges like positions."""
    if position.is_won:
        return []
    return search_best_first(position, Budget(most), Disorder(position.engine).of, is_lost)
