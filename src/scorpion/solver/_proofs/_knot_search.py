"""Finding the smallest knot in a position whose reachability failed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..._engine._packing import ACE, CARD_OF, KING, RANK_BITS
from ._knots import Knot, Link, Obstacle
from ._reachability import PEG, Reachability

_MOST_BRANCHES = 200  # After so many, the search for a small knot takes its first choice.


class _Shut(NamedTuple):
    """A link, with cards as indexes into the reach."""

    obstacle: Obstacle
    needs: int
    blockers: list[int]


# One way out for a card, as all that shuts it. Any one of those is enough for the proof.
_Way = list[_Shut]


def find_knot(reach: Reachability) -> Knot | None:
    """The smallest knot found that starts at a card which must move. It names no card on a peg."""
    search = _KnotSearch(reach)
    for start in reach.stuck():
        if reach.cards[start - 1] != PEG:
            search.grow([start], 0, [])
    links = tuple(search.links())
    return Knot(links) if links else None


class _KnotSearch:
    """Branch and bound for the fewest cards that shut every way out of each of them."""

    def __init__(self, reach: Reachability) -> None:
        self._reach = reach
        self._has_pegs = PEG in reach.cards
        self._ways: dict[int, list[_Way]] = {}
        self._best: list[int] = []
        self._branches = 0

    def grow(self, tangled: list[int], done: int, choices: list[_Way]) -> None:
        """Add cards until it is a knot. Of the first ``done``, only ``choices`` may be open."""
        while done < len(tangled):
            if self._best and len(tangled) >= len(self._best):
                return
            for way in self._ways_of(tangled[done]):
                if len(way) == 1:
                    tangled += _missing(way[0], tangled)
                else:
                    choices.append(way)
            done += 1
        # Choices come last, since the cards that were forced in often settle them for nothing.
        still_open = [way for way in choices if all(_missing(shut, tangled) for shut in way)]
        if not still_open:
            self._best = tangled
            return
        for more in sorted((_missing(shut, tangled) for shut in still_open[0]), key=len):
            self.grow(tangled + more, done, still_open[1:])
            self._branches += 1
            if self._branches > _MOST_BRANCHES:
                return

    def links(self) -> Iterator[Link]:
        """The best knot's links, each card's coming after one that waits for it."""
        faces = self._reach.cards
        in_order = self._best[:1]
        for card in in_order:
            for way in self._ways_of(card):
                shut = next(shut for shut in way if not _missing(shut, self._best))
                in_order += _missing(shut, in_order)
                needs = CARD_OF[faces[shut.needs]] if shut.needs else None
                blockers = tuple(CARD_OF[faces[blocker]] for blocker in shut.blockers)
                yield Link(CARD_OF[faces[card]], shut.obstacle, needs, blockers)

    def _ways_of(self, card: int) -> list[_Way]:
        if card not in self._ways:
            ways = list(_ways_out(self._reach, card))
            if self._has_pegs:
                ways = [[_off_pegs(self._reach, shut) for shut in way] for way in ways]
            self._ways[card] = ways
        return self._ways[card]


def _missing(shut: _Shut, tangled: list[int]) -> list[int]:
    return [blocker for blocker in shut.blockers if blocker not in tangled]


def _ways_out(reach: Reachability, card: int) -> Iterator[_Way]:
    engine, faces = reach.engine, reach.faces
    if not reach.is_face_up(card):
        yield [_Shut(Obstacle.FACE_DOWN, 0, [card + 1])]
        return
    for parent in reach.instances(faces[card] + 1):
        yield list(_what_shuts_build(reach, card, parent))
    is_king = faces[card] & RANK_BITS == KING
    on_table = card < reach.spare_start
    if is_king or engine.takes_any_card:
        bottoms = [start + 1 for start in [0, *reach.column_ends[:-1]]]
        yield [_Shut(Obstacle.NO_EMPTY_COLUMN, 0, bottoms)]
    if engine.has_free_cells and on_table:
        yield [_Shut(Obstacle.NO_FREE_CELL, 0, list(range(reach.spare_start, len(faces), 2)))]
    if is_king and on_table and not engine.runs_stay:
        if way := [_Shut(Obstacle.RUN_UNFINISHED, 0, gap) for gap in _gaps_in_run(reach, card)]:
            yield way


def _what_shuts_build(reach: Reachability, card: int, parent: int) -> Iterator[_Shut]:
    if not reach.uncovered[parent]:
        obstacle = Obstacle.IN_CELL if parent >= reach.spare_start else Obstacle.COVERED
        yield _Shut(obstacle, parent, [reach.coverer(parent)])
    lies_above = card < parent and 0 not in reach.faces[card:parent]
    if lies_above and 1 not in reach.moved[card + 1 : parent + 1]:
        between = range(card + 1, parent + 1)
        yield _Shut(Obstacle.ABOVE, parent, [c for c in between if not _is_fixed(reach, c)])


def _gaps_in_run(reach: Reachability, king: int) -> Iterator[list[int]]:
    """Each set of cards that keeps the run unfinished; ``run_blockers`` is the first."""
    lane = reach.faces[king] - KING
    aces = reach.instances(lane + ACE)
    if not any(reach.uncovered[ace] for ace in aces):
        yield [reach.coverer(ace) for ace in aces]
    for face in range(lane + ACE, lane + KING):
        cards = reach.instances(face)
        if not any(reach.moved[card] or reach.is_placed(card) for card in cards):
            yield cards


def _off_pegs(reach: Reachability, shut: _Shut) -> _Shut:
    """The same, with each unseen blocker replaced by the cards that keep it from moving."""
    blockers = []
    for card in shut.blockers:
        if reach.cards[card - 1] == PEG:
            blockers += [other for way in _ways_out(reach, card) for other in way[0].blockers]
        else:
            blockers.append(card)
    in_sight = [card for card in dict.fromkeys(blockers) if reach.cards[card] != PEG]
    return shut._replace(blockers=in_sight)


def _is_fixed(reach: Reachability, card: int) -> bool:
    """Whether the card lies on its only parent, under rules that give it nowhere else to go."""
    return reach.is_placed(card) and reach.engine.builds_are_final
