"""Depth-first proof search for one deck built in suit, with kings alone to empty columns.

Here a card has one parent and never leaves it, so it moves at most once. A build takes nothing
that another card could use. Apart from changing where the tail lands, it can do just one harm:
it joins two piles, so that some card comes to lie beneath its own parent and is *blocked*.
Reachability prunes lost positions, and ``_seating`` removes the need to slide whole columns.
Sleep (as in sleep sets) and blame (as in backjumping) avoid trying every order of the moves, and
pegs avoid trying every time to deal the tail.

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

import itertools
import math
from collections.abc import Generator, Hashable, Iterator
from typing import NamedTuple

from ..._engine._engine import Engine, engine_for
from ..._engine._packing import DOWN, Columns, is_face_up_king
from ..._values._moves import BETWEEN_COLUMNS, DEAL_TAIL, TAIL_MOVE, Move, route_of
from .._budget import Budget
from .._proofs._reachability import PEG, Reachability
from ._seating import Step, loose_columns, seatings

_Blame = int  # A mask with a bit for each card's code.
_Asleep = dict[int, _Blame]  # Each sleeping build's card, with the blame for its loss.
_EVERY_CARD = -1
_BARE_PEG = bytes([PEG])
# Pegs are tried once a position has cost this many positions, about what a win with pegs costs.
_PEG_THRESHOLD = 60


class _Node(NamedTuple):
    """A position to search, with what is known from the moves that led to it."""

    #: The step that led here.
    step: Step
    columns: Columns
    spare: bytes
    #: The columns that were loose when one was last empty.
    loose: tuple[int, ...]
    asleep: _Asleep
    #: False if reachability is known to be no worse than before the step.
    may_be_worse: bool


class _Frame(NamedTuple):
    """A node whose children are being tried."""

    step: Step
    key: Hashable
    #: Yields each child, is sent the blame for its loss, and returns the node's own.
    children: Generator[_Node, _Blame, _Blame]


class _Options(NamedTuple):
    #: The legal builds, by the card that moves.
    builds: dict[int, Move]
    #: The move of each king to the first empty column, unless that is a slide.
    kings: dict[int, Move]
    can_deal: bool


class ExactSearch:
    """The search for one set of rules. It remembers the losses that it proves between runs."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lost: dict[Hashable, _Blame] = {}
        self._pegged: ExactSearch | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return ExactSearch, (self._engine,), {"_lost": self._lost, "_pegged": self._pegged}

    def run(self, columns: Columns, spare: bytes, budget: Budget) -> list[Step] | None:
        """Return a winning line, or None if there is none."""
        stack: list[_Frame] = []
        node: _Node | None = _Node(0, columns, spare, (), {}, may_be_worse=True)
        while node is not None:
            node, key = self._with_key(node)
            blame = self._lost.get(key)
            if blame is None:
                budget.spend()
                if self._engine.is_won(filter(_BARE_PEG.__ne__, node.columns), node.spare):
                    steps = [frame.step for frame in stack] + [node.step]
                    return steps[1:]  # No step leads to the first position.
                if node.may_be_worse:
                    blame = _blame_if_lost(self._engine, node.columns, node.spare, node.asleep)
                if blame is None:
                    stack.append(_Frame(node.step, key, self._children(node, budget)))
                else:
                    self._lost[key] = blame
            node = self._next_node(stack, blame)
        return None

    def _with_key(self, node: _Node) -> tuple[_Node, Hashable]:
        """Return the node with its loose columns updated, and its key in the cache of losses.

        The key holds everything that the node's verdict depends on.
        """
        if not node.spare or self._engine.has_cells:
            return node, frozenset(node.columns)
        if b"" in node.columns:
            node = node._replace(loose=loose_columns(node.columns))
        fixed = tuple([column for i, column in enumerate(node.columns) if i not in node.loose])
        return node, (frozenset(node.columns), node.loose, fixed, node.spare)

    def _next_node(self, stack: list[_Frame], blame: _Blame | None) -> _Node | None:
        """Pass a loss, if there was one, down the stack until some frame has a child left."""
        while stack:
            frame = stack[-1]
            try:
                return next(frame.children) if blame is None else frame.children.send(blame)
            except StopIteration as exhausted:
                blame = exhausted.value
                self._lost[frame.key] = exhausted.value
                stack.pop()
        return None

    def _children(self, node: _Node, budget: Budget) -> Generator[_Node, _Blame, _Blame]:
        """Yield each child, receive the blame for its loss, and return the node's own blame."""
        engine, columns, spare = self._engine, node.columns, node.spare
        options = _options(engine, columns, spare)
        asleep = {card: blame for card, blame in node.asleep.items() if card in options.builds}
        before_tail = bool(spare) and not engine.has_cells
        peg_after = budget.spent + _PEG_THRESHOLD if before_tail else math.inf

        if options.can_deal:
            for seating, seated in seatings(columns, node.loose, len(spare)):
                dealt = engine.play(seated, spare, TAIL_MOVE)
                still_asleep = _clear_of_tail(asleep, seated[len(spare) :])
                yield _Node(seating, *dealt, (), still_asleep, may_be_worse=True)
        total = 0
        for card, move, harms in _harmless_first(engine, columns, options):
            if card in asleep:
                continue
            if budget.spent > peg_after:
                peg_after = math.inf
                if self._loses_with_pegs(columns, spare, budget):
                    return _EVERY_CARD
            after, spare_after = engine.play(columns, spare, move)
            blame = yield _Node(card, after, spare_after, node.loose, asleep, harms or bool(asleep))
            total |= blame
            if card in options.builds:
                is_blamed = before_tail or blame >> card & 1
                if not is_blamed:
                    return blame
                asleep = {**asleep, card: blame}
                proof = _blame_if_lost(engine, columns, spare, asleep)
                if proof is not None:
                    return proof
        for blame in asleep.values():
            total |= blame
        return total | _blame_for_blocked_builds(engine, columns)

    def _loses_with_pegs(self, columns: Columns, tail: bytes, budget: Budget) -> bool:
        if self._pegged is None:
            self._pegged = ExactSearch(engine_for(self._engine.rules, len(tail)))
        pegs = tuple([bytes([PEG, card & ~DOWN]) for card in tail])
        return self._pegged.run(columns + pegs, b"", budget) is None


def _options(engine: Engine, columns: Columns, spare: bytes) -> _Options:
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
    return _Options(builds, kings, can_deal)


def _clear_of_tail(asleep: _Asleep, columns_aside: Columns) -> _Asleep:
    """Return the sleeping builds whose card and parent both lie where the tail does not land."""
    aside = b"".join(columns_aside)
    return {card: _EVERY_CARD for card in asleep if card in aside and card + 1 in aside}


def _harmless_first(
    engine: Engine, columns: Columns, options: _Options
) -> Iterator[tuple[int, Move, bool]]:
    """Yield each card, its move, and whether the move could make reachability worse."""
    later = []
    for card, move in options.builds.items():
        if _blocks(engine, columns, move):
            later.append((card, move))
        else:
            yield card, move, False
    for card, move in (*later, *options.kings.items()):
        yield card, move, True


def _blocks(engine: Engine, columns: Columns, move: Move) -> bool:
    """Return whether a build puts a card's parent above it. If not, reachability is unchanged."""
    kind, source, row, target = route_of(move)
    if kind != BETWEEN_COLUMNS:
        return True
    children = columns[source][row:].translate(engine.child_of)
    return columns[target].translate(None, children) != columns[target]


def _on_parents(cards: bytes) -> _Blame:
    """Return the mask of the cards in this pile that lie directly on their parents."""
    return sum(1 << card for beneath, card in itertools.pairwise(cards) if card + 1 == beneath)


def _blame_for_blocked_builds(engine: Engine, columns: Columns) -> _Blame:
    """Blame the cards that lie on their parents between each top card and its child beneath."""
    blame = 0
    for column in filter(None, columns):
        row = column.find(engine.child_of[column[-1]])
        if row >= 0:
            blame |= _on_parents(column[row:])
    return blame


def _blame_if_lost(
    engine: Engine, columns: Columns, spare: bytes, asleep: _Asleep
) -> _Blame | None:
    """Return the blame if reachability proves a loss while these builds sleep, or else None."""
    reach = Reachability(engine, columns, spare, bytes(asleep), _can_wake)
    if not reach.is_lost():
        return None
    blame = 0
    for card, parent in reach.waiting:
        if reach.faces[card] in reach.held:
            blame |= asleep[reach.faces[card]]
        else:
            blame |= _on_parents(reach.cards[card : parent + 1])
    return blame


def _can_wake(reach: Reachability, card: int) -> bool:
    """Return whether the moves found so far could wake a sleeping build."""
    tail_waits = reach.engine.tail_waits and reach.tail_size > 0
    if tail_waits and reach.tail_is_dealt:
        return False  # A tail that waits cannot fall while the build is legal.
    tail_may_land = reach.tail_size > 0 and not reach.tail_is_dealt and not tail_waits
    first, faces, codes = reach.first, reach.faces, reach.codes
    parent = first[faces[card] + 1]
    # Follow everything that could come to lie beneath the parent (and the card, for the tail).
    found = [parent, card] if tail_may_land else [parent]
    seen = bytearray(len(faces))
    first_of_tail = reach.spare_start if reach.tail_size else len(faces)
    for at in found:
        if seen[at]:
            continue
        seen[at] = 1
        if at >= first_of_tail or (tail_may_land and _may_lie_under_tail(reach, at)):
            return True
        # A face-down card that is still covered has not moved, and nor has any beneath it.
        lies_on = at - 1 if 0 < codes[at - 1] < DOWN else 0
        moves_to = first[faces[at] + 1] if reach.moved[at] else 0
        if card in (lies_on, moves_to):
            return True
        if lies_on:
            found.append(lies_on)
        if moves_to:
            found.append(moves_to)
    return False


def _may_lie_under_tail(reach: Reachability, card: int) -> bool:
    """Return whether the card is in a column that the tail lands on, or is a king that may be."""
    return card < reach.column_ends[reach.tail_size - 1] or is_face_up_king(reach.faces[card])
