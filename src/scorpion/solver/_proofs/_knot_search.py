"""Find a small knot in a position that ``Reachability`` has shown to be lost.

A *knot* is a set of cards in which every way for a card to move is blocked by cards of the set.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..._engine._packing import ACE, CARD_OF, KING, RANK_BITS
from ._knots import Knot, Link, Obstacle
from ._reachability import PEG, Reachability

_MAX_BRANCHES = 200  # After this many, the search takes its first choice at each branch.


class _Blockage(NamedTuple):
    """The same facts as a ``Link``, with cards as indexes into ``Reachability.cards``."""

    obstacle: Obstacle
    needs: int
    blockers: list[int]


# One way for a card to move, as a list of all that blocks it. The proof needs any one item.
_Way = list[_Blockage]


def find_knot(reach: Reachability) -> Knot | None:
    """Return the smallest knot found that starts at a card which must move, or None.

    The knot names no card that is on a peg.
    """
    search = _KnotSearch(reach)
    for start in reach.stuck():
        if reach.cards[start - 1] != PEG:
            search.grow([start], 0, [])
    links = tuple(search.links())
    return Knot(links) if links else None


class _KnotSearch:
    """A branch-and-bound search for the knot with the fewest cards."""

    def __init__(self, reach: Reachability) -> None:
        self._reach = reach
        self._has_pegs = PEG in reach.cards
        self._ways: dict[int, list[_Way]] = {}
        self._best: list[int] = []
        self._branches = 0

    def grow(self, members: list[int], done: int, choices: list[_Way]) -> None:
        """Add cards to ``members`` until they form a knot.

        The first ``done`` members have been handled, except for their ways that are in ``choices``.
        """
        while done < len(members):
            if self._best and len(members) >= len(self._best):
                return
            for way in self._ways_of(members[done]):
                if len(way) == 1:
                    members += _missing(way[0], members)
                else:
                    choices.append(way)
            done += 1
        # Choices come last, since the cards that were forced in often settle them at no cost.
        still_open = [
            way for way in choices if all(_missing(blockage, members) for blockage in way)
        ]
        if not still_open:
            self._best = members
            return
        for more in sorted((_missing(blockage, members) for blockage in still_open[0]), key=len):
            self.grow(members + more, done, still_open[1:])
            self._branches += 1
            if self._branches > _MAX_BRANCHES:
                return

    def links(self) -> Iterator[Link]:
        """Yield the best knot's links. A card's links come after a link that waits for the card."""
        faces = self._reach.cards
        in_order = self._best[:1]
        for card in in_order:
            for way in self._ways_of(card):
                blockage = next(blockage for blockage in way if not _missing(blockage, self._best))
                in_order += _missing(blockage, in_order)
                needs = CARD_OF[faces[blockage.needs]] if blockage.needs else None
                blockers = tuple(CARD_OF[faces[blocker]] for blocker in blockage.blockers)
                yield Link(CARD_OF[faces[card]], blockage.obstacle, needs, blockers)

    def _ways_of(self, card: int) -> list[_Way]:
        if card not in self._ways:
            ways = list(_ways_out(self._reach, card))
            if self._has_pegs:
                ways = [
                    [_with_visible_blockers(self._reach, blockage) for blockage in way]
                    for way in ways
                ]
            self._ways[card] = ways
        return self._ways[card]


def _missing(blockage: _Blockage, members: list[int]) -> list[int]:
    return [blocker for blocker in blockage.blockers if blocker not in members]


def _ways_out(reach: Reachability, card: int) -> Iterator[_Way]:
    engine, faces = reach.engine, reach.faces
    if not reach.is_face_up(card):
        yield [_Blockage(Obstacle.FACE_DOWN, 0, [card + 1])]
        return
    for parent in reach.instances(faces[card] + 1):
        yield list(_blockages_of_build(reach, card, parent))
    is_king = faces[card] & RANK_BITS == KING
    on_table = card < reach.spare_start
    if is_king or engine.takes_any_card:
        bottoms = [start + 1 for start in [0, *reach.column_ends[:-1]]]
        yield [_Blockage(Obstacle.NO_EMPTY_COLUMN, 0, bottoms)]
    if engine.has_free_cells and on_table:
        yield [_Blockage(Obstacle.NO_FREE_CELL, 0, list(range(reach.spare_start, len(faces), 2)))]
    if is_king and on_table and not engine.runs_stay:
        if way := [_Blockage(Obstacle.RUN_UNFINISHED, 0, gap) for gap in _gaps_in_run(reach, card)]:
            yield way


def _blockages_of_build(reach: Reachability, card: int, parent: int) -> Iterator[_Blockage]:
    if not reach.uncovered[parent]:
        obstacle = Obstacle.IN_CELL if parent >= reach.spare_start else Obstacle.COVERED
        yield _Blockage(obstacle, parent, [reach.covering_card(parent)])
    lies_above = card < parent and 0 not in reach.faces[card:parent]
    if lies_above and 1 not in reach.moved[card + 1 : parent + 1]:
        between = range(card + 1, parent + 1)
        yield _Blockage(Obstacle.ABOVE, parent, [c for c in between if not _is_fixed(reach, c)])


def _gaps_in_run(reach: Reachability, king: int) -> Iterator[list[int]]:
    """Yield each set of cards that keeps the run unfinished. ``run_blockers`` gives the first."""
    lane = reach.faces[king] - KING
    aces = reach.instances(lane + ACE)
    if not any(reach.uncovered[ace] for ace in aces):
        yield [reach.covering_card(ace) for ace in aces]
    for face in range(lane + ACE, lane + KING):
        cards = reach.instances(face)
        if not any(reach.moved[card] or reach.is_placed(card) for card in cards):
            yield cards


def _with_visible_blockers(reach: Reachability, blockage: _Blockage) -> _Blockage:
    """Return the blockage with each unseen blocker replaced by the cards that block it."""
    blockers = []
    for card in blockage.blockers:
        if reach.cards[card - 1] == PEG:
            blockers += [other for way in _ways_out(reach, card) for other in way[0].blockers]
        else:
            blockers.append(card)
    visible = [card for card in dict.fromkeys(blockers) if reach.cards[card] != PEG]
    return blockage._replace(blockers=visible)


def _is_fixed(reach: Reachability, card: int) -> bool:
    """Return whether the card lies on its only parent, and the rules let it go nowhere else."""
    return reach.is_placed(card) and reach.engine.builds_are_final
