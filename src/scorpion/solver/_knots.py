"""Why reachability failed, as something that a player can check against the table."""

from __future__ import annotations

import functools
from collections.abc import Iterator

import attrs

from .._engine import CARD_OF, KING, RANK_BITS
from .._values import Card, TextEnum
from ._reach import Reach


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

    ``str()`` says so in a sentence. It may name face-down cards.
    """

    links: tuple[Link, ...]

    def __str__(self) -> str:
        clauses: list[str] = []
        sharing: dict[Obstacle, list[Link]] = {
            Obstacle.NO_EMPTY_COLUMN: [],
            Obstacle.NO_FREE_CELL: [],
        }
        for link in self.links:
            if link.obstacle in sharing:
                sharing[link.obstacle].append(link)
            else:
                clauses.append(str(link))
        for links in filter(None, sharing.values()):
            others = ", ".join(link.card.symbol for link in links[1:])
            clauses.append(str(links[0]) + (f" (likewise {others})" if others else ""))
        return "; ".join(dict.fromkeys(clauses))


_Way = tuple[Obstacle, int, list[int]]


def find_knot(reach: Reach) -> Knot | None:
    """The smallest knot that starts at a card which must move."""
    ways_out = functools.cache(lambda card: list(_ways_out(reach, card)))
    best: list[int] = []
    for start in reach.stuck():
        tangled = [start]
        for card in tangled:
            for _, _, blockers in ways_out(card):
                tangled += [blocker for blocker in blockers if blocker not in tangled]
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
        yield Obstacle.FACE_DOWN, 0, [card + 1]
        return
    for parent in reach.instances(faces[card] + 1):
        if not reach.uncovered[parent]:
            obstacle = Obstacle.IN_CELL if parent >= reach.spare_start else Obstacle.COVERED
            yield obstacle, parent, [reach.coverer(parent)]
        else:
            between = range(card + 1, parent + 1)
            yield Obstacle.ABOVE, parent, [c for c in between if not _is_fixed(reach, c)]
    is_king = faces[card] & RANK_BITS == KING
    on_table = card < reach.spare_start
    if is_king or engine.takes_any_card:
        bottoms = [start + 1 for start in [0, *reach.column_ends[:-1]]]
        yield Obstacle.NO_EMPTY_COLUMN, 0, bottoms
    if engine.has_free_cells and on_table:
        yield Obstacle.NO_FREE_CELL, 0, list(range(reach.spare_start, len(faces), 2))
    if is_king and on_table and (blockers := reach.run_blockers(card)) and not engine.runs_stay:
        yield Obstacle.RUN_UNFINISHED, 0, blockers


def _is_fixed(reach: Reach, card: int) -> bool:
    """Whether the card lies on its only parent, under rules that give it nowhere else to go."""
    return reach.is_placed(card) and reach.engine.builds_are_final
