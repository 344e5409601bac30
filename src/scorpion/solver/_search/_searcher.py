"""Deciding whole positions, with the search that suits their rules."""

from __future__ import annotations

from typing import NamedTuple

from ..._engine._engine import Engine
from ..._engine._position import Position
from ..._values._moves import Move
from ..._values._text_enum import TextEnum
from .._budget import Budget, OutOfBudget
from ._exact import ExactSearch
from ._reversible import search_reversible
from ._seating import to_moves


class Verdict(TextEnum):
    """Whether a player who could see every card can win."""

    #: A winning line was found.
    WINNABLE = "winnable"
    #: It is proved that there is none.
    UNWINNABLE = "unwinnable"
    #: The budget ran out first.
    UNKNOWN = "unknown"


class Finding(NamedTuple):
    verdict: Verdict
    #: If winnable, a winning line as it was found, detours and all.
    line: list[Move]


class Searcher:
    """Keep one between calls, and what it has proved lost is not searched again.

    That holds for any positions, of any deals or guesses, but what a budget decides then depends
    on the calls before.
    """

    def __init__(self) -> None:
        self._exact: dict[Engine, ExactSearch] = {}

    def decide(self, position: Position, budget: Budget, most: int | None = None) -> Finding:
        """Search within what is left of the budget, and within ``most`` positions of it."""
        try:
            with budget.at_most(budget.whole if most is None else most):
                line = self._search(position, budget)
        except OutOfBudget:
            return Finding(Verdict.UNKNOWN, [])
        return Finding(Verdict.UNWINNABLE, []) if line is None else Finding(Verdict.WINNABLE, line)

    def _search(self, position: Position, budget: Budget) -> list[Move] | None:
        engine = position.engine
        if not engine.builds_are_final:
            return search_reversible(position, budget)
        exact = self._exact.setdefault(engine, ExactSearch(engine))
        steps = exact.run(position.columns, position.spare, budget)
        return None if steps is None else to_moves(position, steps)
