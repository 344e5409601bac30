"""Depth-first proof search for one deck built in suit, with kings alone to empty columns.

Here a card has one parent and never leaves it, so it moves at most once. A build takes nothing
that another card could use. Apart from changing where the tail lands, it can do just one harm:
it joins two piles, so that some card comes to lie beneath its own parent and is *blocked*.
Reachability prunes, ``_seating`` does away with slides, and two arguments deal with move order:

**Sleep.** Once a build is found to lose, it sleeps. Making another move first and the build
afterwards reaches a position that the losing one also reaches, unless the other move blocks the
build or is the tail landing on one of its two columns. So it sleeps until that happens. Since it
must be made some time, a position in which it can never be woken is lost.

**Blame.** After the tail, each proof of a loss notes the cards whose lying on their parents
blocked something. If a build loses and is not blamed, the same proof holds in an easier game in
which that card counts as on its parent but joins no piles. Any win from before the build would
be a win of that game too, so the position before it is lost, whatever else might be tried.

**Pegs.** Before the tail, a position that is slow to refute is tried in an easier game: each tail
card is out at once, on a peg of its own that never becomes an empty column. Every real win is a
win there too, and there is no tail left to time, so a loss is quick to prove.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator

from .._engine import Engine, engine_for
from .._moves import BETWEEN_COLUMNS, DEAL_TAIL, TAIL_MOVE, Move, route_of
from .._packing import DOWN, Columns, is_face_up_king
from ._budget import Budget
from ._reach import PEG, Reach
from ._seating import Step, loose_columns, seatings

# Blame is a mask with a bit for each card's code. Sleeping builds keep the blame for their loss.
_Asleep = dict[int, int]
_Loose = tuple[int, ...]
_Child = tuple[Step, Columns, bytes, _Loose, _Asleep, bool]
_EVERY_CARD = -1
_BARE_PEG = bytes([PEG])
_WORTH_PEGGING = 60  # Positions spent on refuting; about what a win with pegs costs.


class ExactSearch:
    """Its proofs carry over from one position to the next of the same deal."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lost: dict[object, int] = {}
        self._pegged: ExactSearch | None = None

    def run(self, columns: Columns, spare: bytes, budget: Budget) -> list[Step] | None:
        """A winning line, or None if there is none."""
        engine, lost = self._engine, self._lost
        stack: list[tuple[Step, object, Generator[_Child, int, int]]] = []
        child: _Child = (0, columns, spare, (), {}, True)
        while True:
            step, columns, spare, loose, asleep, may_be_worse = child
            key: object = frozenset(columns)
            if spare and not engine.has_cells:
                loose = loose_columns(columns) if b"" in columns else loose
                key = key, loose
            blame = lost.get(key)
            if blame is None:
                budget.spend()
                if engine.is_won(filter(_BARE_PEG.__ne__, columns), spare):
                    return [*(frame[0] for frame in stack), step][1:]
                if may_be_worse:
                    blame = _blame_if_lost(engine, columns, spare, asleep)
                if blame is None:
                    stack.append((step, key, self._children(columns, spare, loose, asleep, budget)))
                else:
                    lost[key] = blame
            while stack:
                try:
                    child = next(stack[-1][2]) if blame is None else stack[-1][2].send(blame)
                    break
                except StopIteration as exhausted:
                    blame = lost[stack.pop()[1]] = exhausted.value
            else:
                return None

    def _children(
        self, columns: Columns, spare: bytes, loose: _Loose, asleep: _Asleep, budget: Budget
    ) -> Generator[_Child, int, int]:
        """Yields each position to try, is sent the blame for its loss, and returns its own."""
        engine = self._engine
        builds, kings, can_deal = _options(engine, columns, spare)
        if asleep:
            asleep = {card: blame for card, blame in asleep.items() if card in builds}
        before_tail = bool(spare) and not engine.has_cells
        peg_after = budget.spent + _WORTH_PEGGING if before_tail else budget.limit

        if can_deal:
            for seating, seated in seatings(columns, loose, len(spare)):
                aside = b"".join(seated[len(spare) :])
                still = {
                    card: _EVERY_CARD for card in asleep if card in aside and card + 1 in aside
                }
                yield seating, *engine.play(seated, spare, TAIL_MOVE), (), still, True
        total = 0
        for card, move, harms in _harmless_first(engine, columns, builds, kings):
            if card in asleep:
                continue
            if budget.spent > peg_after:
                peg_after = budget.limit
                if self._loses_with_pegs(columns, spare, budget):
                    return _EVERY_CARD
            may_be_worse = harms or bool(asleep)
            blame = yield card, *engine.play(columns, spare, move), loose, asleep, may_be_worse
            total |= blame
            if card in builds:
                if not (before_tail or blame >> card & 1):
                    return blame
                asleep = {**asleep, card: blame}
                if (proof := _blame_if_lost(engine, columns, spare, asleep)) is not None:
                    return proof
        for blame in asleep.values():
            total |= blame
        for column in columns:
            if column and (row := column.find(engine.child_of[column[-1]])) >= 0:
                total |= _on_parents(column[row:])
        return total

    def _loses_with_pegs(self, columns: Columns, tail: bytes, budget: Budget) -> bool:
        if self._pegged is None:
            self._pegged = ExactSearch(engine_for(self._engine.rules, len(tail)))
        pegs = tuple([bytes([PEG, card & ~DOWN]) for card in tail])
        return self._pegged.run(columns + pegs, b"", budget) is None


def _options(
    engine: Engine, columns: Columns, spare: bytes
) -> tuple[dict[int, Move], dict[int, Move], bool]:
    """The builds and the kings' moves, by card, and whether the tail may be dealt."""
    builds: dict[int, Move] = {}
    kings: dict[int, Move] = {}
    can_deal = False
    for move in engine.legal_moves(columns, spare):
        kind, source, row, target = route_of(move)
        if kind == DEAL_TAIL:
            can_deal = True
            continue
        card = columns[source][row] if kind == BETWEEN_COLUMNS else spare[source]
        if columns[target]:
            builds[card] = move
        elif row or kind != BETWEEN_COLUMNS:
            kings.setdefault(card, move)
    return builds, kings, can_deal


def _harmless_first(
    engine: Engine, columns: Columns, builds: dict[int, Move], kings: dict[int, Move]
) -> Iterator[tuple[int, Move, bool]]:
    """Each card, its move, and whether that could make reachability worse."""
    later = []
    for card, move in builds.items():
        if _blocks(engine, columns, move):
            later.append((card, move))
        else:
            yield card, move, False
    for card, move in (*later, *kings.items()):
        yield card, move, True


def _blocks(engine: Engine, columns: Columns, move: Move) -> bool:
    """Whether a build puts a card's parent above it. If not, reachability stays as it was."""
    kind, source, row, target = route_of(move)
    if kind != BETWEEN_COLUMNS:
        return True
    children = columns[source][row:].translate(engine.child_of)
    return columns[target].translate(None, children) != columns[target]


def _on_parents(cards: bytes) -> int:
    return sum(
        1 << card for card, beneath in zip(cards[1:], cards, strict=False) if card + 1 == beneath
    )


def _blame_if_lost(engine: Engine, columns: Columns, spare: bytes, asleep: _Asleep) -> int | None:
    reach = Reach(engine, columns, spare, bytes(asleep), _can_wake)
    if not reach.is_lost():
        return None
    blame = 0
    for card, parent in reach.waiting:
        if reach.faces[card] in reach.held:
            blame |= asleep[reach.faces[card]]
        else:
            blame |= _on_parents(reach.cards[card : parent + 1])
    return blame


def _can_wake(reach: Reach, card: int) -> bool:
    """Whether the moves found so far could disturb a sleeping build."""
    faces, moved = reach.faces, reach.moved
    waits = reach.engine.tail_waits and reach.tail_size > 0
    if waits and reach.tail_is_dealt:
        return False  # A tail that waits cannot fall while the build is legal.
    parent = faces.find(faces[card] + 1)
    tail_may_land = reach.tail_size > 0 and not reach.tail_is_dealt and not waits
    under_tail = reach.column_ends[reach.tail_size - 1] if tail_may_land else 0
    # Follow everything that could come to lie beneath the parent (and the card, for the tail).
    seen = {parent, card} if tail_may_land else {parent}
    stack = list(seen)
    while stack:
        at = stack.pop()
        if at < under_tail or (at >= reach.spare_start and reach.tail_size):
            return True
        if tail_may_land and is_face_up_king(faces[at]) and (moved[at] or not faces[at - 1]):
            return True
        # A face-down card that is still covered has not moved, and nor has any beneath it.
        beneath = at - 1 if 0 < reach.sides[at - 1] < DOWN else 0
        for step in (beneath, faces.find(faces[at] + 1) if moved[at] else 0):
            if step == card:
                return True
            if step > 0 and step not in seen:
                seen.add(step)
                stack.append(step)
    return False
