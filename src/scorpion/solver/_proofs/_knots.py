"""Why reachability failed, as something that a player can check against the table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from ..._engine import CARD_OF, KING, RANK_BITS
from ..._values import Card, TextEnum, counted
from ._reach import PEG, Reach


class Obstacle(TextEnum):
    """What shuts one of a card's ways out."""

    #: The card is face down, directly under the blocker.
    FACE_DOWN = "face-down"
    #: The card it needs lies directly under the blocker.
    COVERED = "covered"
    #: The card it needs is in a cell, and is itself the blocker.
    IN_CELL = "in-cell"
    #: The card it needs lies above it in its own column until one of the blockers moves.
    ABOVE = "above"
    #: No column is empty until one of the blockers, the columns' bottom cards, goes.
    NO_EMPTY_COLUMN = "no-empty-column"
    #: No cell is free until one of the blockers moves out.
    NO_FREE_CELL = "no-free-cell"
    #: The card is a king, whose run cannot be finished until one of the blockers moves.
    RUN_UNFINISHED = "run-unfinished"


_MOST_CLAUSES = 6
# Many cards of a knot have these in common, so its sentence gives each once.
_SHARED_OBSTACLES = {
    Obstacle.NO_EMPTY_COLUMN: "no column can be emptied",
    Obstacle.NO_FREE_CELL: "no cell can be freed",
}


@attrs.frozen
class Link:
    """One way out for one card, and what shuts it."""

    card: Card
    obstacle: Obstacle
    #: The card that it would build on, if this way is a build.
    needs: Card | None
    #: The way opens only if one of these goes first. Each has links of its own in the knot.
    blockers: tuple[Card, ...]

    def __str__(self) -> str:
        card, needs = self.card.symbol, self.needs and self.needs.symbol
        blockers = " or ".join(blocker.symbol for blocker in self.blockers)
        match self.obstacle:
            case Obstacle.FACE_DOWN:
                return f"{card} is face down under {blockers}"
            case Obstacle.COVERED if self.blockers == (self.card,):
                return f"{card} needs {needs}, which it covers itself"
            case Obstacle.COVERED:
                return f"{card} needs {needs}, which is under {blockers}"
            case Obstacle.IN_CELL:
                return f"{card} needs {needs}, which is in a cell"
            case Obstacle.ABOVE:
                until = f"until {blockers} moves" if blockers else "for good"
                return f"{card} needs {needs}, which lies above it in its own column {until}"
            case Obstacle.NO_EMPTY_COLUMN:
                return f"{card} finds no empty column until {blockers} goes"
            case Obstacle.NO_FREE_CELL:
                return f"{card} finds no free cell until {blockers} moves"
        return f"{card} cannot leave with its run until {blockers} moves"


@attrs.frozen
class Knot:
    """Cards that all wait for one another, so that none can ever move; yet the first must.

    ``str()`` says so in a sentence, which for a large knot gives only the first few links. A knot
    from :func:`solve` may name face-down cards; one from :func:`why_lost` never does.
    """

    links: tuple[Link, ...]

    def __str__(self) -> str:
        shared = {
            link.obstacle: _SHARED_OBSTACLES[link.obstacle]
            for link in self.links
            if link.obstacle in _SHARED_OBSTACLES
        }
        own = {str(link): link for link in self.links if link.obstacle not in shared}
        clauses = list(own)[:_MOST_CLAUSES] or [str(self.links[0])]
        told = {own[clause].card for clause in clauses if clause in own}
        if others := {link.card for link in own.values()} - told:
            clauses.append(f"the knot holds {counted(len(others), 'more card')}")
        return "; ".join([*clauses, *shared.values()])


class _Way(NamedTuple):
    """A link, with cards as indexes into the reach."""

    obstacle: Obstacle
    needs: int
    blockers: list[int]


def find_knot(reach: Reach) -> Knot | None:
    """The smallest knot that starts at a card which must move. It names no card on a peg."""
    has_pegs = PEG in reach.cards

    def ways_out(card: int) -> Iterator[_Way]:
        ways = _ways_out(reach, card)
        if not has_pegs:
            return ways
        return (way._replace(blockers=list(_off_pegs(reach, way.blockers))) for way in ways)

    blockers_of: dict[int, list[int]] = {}
    best: list[int] = []
    for start in reach.stuck():
        if reach.cards[start - 1] == PEG:
            continue
        tangled = [start]
        for card in tangled:
            if card not in blockers_of:
                blockers_of[card] = [blocker for way in ways_out(card) for blocker in way.blockers]
            for blocker in blockers_of[card]:
                if blocker not in tangled:
                    tangled.append(blocker)
            if best and len(tangled) >= len(best):
                break
        else:
            best = tangled

    def face(card: int) -> Card:
        return CARD_OF[reach.cards[card]]

    links = tuple(
        Link(face(card), obstacle, face(needs) if needs else None, tuple(map(face, blockers)))
        for card in best
        for obstacle, needs, blockers in ways_out(card)
    )
    return Knot(links) if links else None


def _ways_out(reach: Reach, card: int) -> Iterator[_Way]:
    engine, faces = reach.engine, reach.faces
    if not reach.is_face_up(card):
        yield _Way(Obstacle.FACE_DOWN, 0, [card + 1])
        return
    for parent in reach.instances(faces[card] + 1):
        if not reach.uncovered[parent]:
            obstacle = Obstacle.IN_CELL if parent >= reach.spare_start else Obstacle.COVERED
            yield _Way(obstacle, parent, [reach.coverer(parent)])
        else:
            between = range(card + 1, parent + 1)
            yield _Way(Obstacle.ABOVE, parent, [c for c in between if not _is_fixed(reach, c)])
    is_king = faces[card] & RANK_BITS == KING
    on_table = card < reach.spare_start
    if is_king or engine.takes_any_card:
        bottoms = [start + 1 for start in [0, *reach.column_ends[:-1]]]
        yield _Way(Obstacle.NO_EMPTY_COLUMN, 0, bottoms)
    if engine.has_free_cells and on_table:
        yield _Way(Obstacle.NO_FREE_CELL, 0, list(range(reach.spare_start, len(faces), 2)))
    if is_king and on_table and (blockers := reach.run_blockers(card)) and not engine.runs_stay:
        yield _Way(Obstacle.RUN_UNFINISHED, 0, blockers)


def _off_pegs(reach: Reach, blockers: list[int]) -> Iterator[int]:
    """The blockers, with each unseen card replaced by those that keep it from moving."""
    for card in blockers:
        if reach.cards[card - 1] == PEG:
            yield from (
                other
                for way in _ways_out(reach, card)
                for other in way.blockers
                if reach.cards[other] != PEG
            )
        elif reach.cards[card] != PEG:
            yield card


def _is_fixed(reach: Reach, card: int) -> bool:
    """Whether the card lies on its only parent, under rules that give it nowhere else to go."""
    return reach.is_placed(card) and reach.engine.builds_are_final
