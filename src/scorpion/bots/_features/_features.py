"""Each move of a view, as a row of numbers to learn from."""

from __future__ import annotations

from collections.abc import Iterator

from ..._engine import ACE, EMPTY, HIDDEN, KING, NAMELESS, RANK_BITS, Position
from ..._play import View, position_of, require_view, unseen_of
from ..._values import BETWEEN_COLUMNS, DEAL_TAIL, FROM_CELL, TO_CELL, Cell, Column, Move, route_of
from ...solver._door import Disorder, is_plainly_lost
from ._chains import Blocks, Chain, Chains, End
from ._knot_risks import KnotRisks, Risks
from ._merit import count_blocked, merit
from ._row import Features

_NO_CHAIN = (0,) * (len(End) + 2)
_NO_BLOCKS = Blocks(0, 0, 0)
_FAR = 9
_ADVICE_UNIT, _TIDINESS_UNIT = 10, 20


def features(view: View) -> tuple[Features, ...]:
    """A row for each of the view's legal moves, in their order. It is fair, and takes any rules.

    >>> view = GameState.from_deal(Deal.numbered(5)).view()
    >>> [(row.turns_up, row.deals) for row in features(view)]
    [(0, 0), (1, 0), (0, 0), (0, 1)]
    """
    require_view(view)
    row_maker = RowMaker(position_of(view), KnotRisks(unseen_of(view)))
    return tuple(map(row_maker.row, view.legal_moves()))


class RowMaker:
    """Describes the moves of one masked position, working out once what they share."""

    def __init__(self, position: Position, knot_risks: KnotRisks) -> None:
        self._position, self._knot_risks = position, knot_risks
        self._unseen = unseen = knot_risks.unseen
        engine = position.engine
        self._unseen_faces = faces = unseen.translate(engine.lanes)
        self._disorder = Disorder(engine)
        self._runs = position.finished_runs
        ranks = [face & RANK_BITS for face in faces]
        self._shared = (
            position.face_down,
            len(position.tail),
            ranks.count(KING),
            ranks.count(ACE),
            sum(face + 1 in faces for face in faces),
            position.cards_in_play - position.on_parents,
            int(engine.has_twins),
            int(engine.takes_any_card),
            int(engine.has_free_cells),
            int(engine.tail_waits),
        )

    def row(self, move: Move) -> Features:
        before = self._position
        kind, source, _, target = route_of(move)
        after = before if kind == DEAL_TAIL else before.after(move)
        chains = Chains(after, self._unseen_faces)
        leaves_column, joins_column = (
            kind in (BETWEEN_COLUMNS, TO_CELL),
            kind in (BETWEEN_COLUMNS, FROM_CELL),
        )
        under_tail, risks = len(before.tail), self._knot_risks.risks(before, move, after)
        return Features._make(
            (
                *self._kind_and_effects(move, after),
                *self._blocks(move, after, chains, risks),
                *(_one_chain(chains.of_columns[source]) if leaves_column else _NO_CHAIN),
                *(_one_chain(chains.of_columns[target]) if joins_column else _NO_CHAIN),
                *_many_chains(chains.of_columns[:under_tail]),
                *_many_chains(chains.of_columns[under_tail:]),
                min(
                    [_FAR]
                    + [chain.length for chain in chains.of_columns if chain.end is End.TURNS_UP]
                ),
                *_king_chains(chains.of_kings),
                after.spare.count(EMPTY) if after.engine.has_free_cells else 0,
                *self._shared,
                *risks,
            )
        )

    def _kind_and_effects(self, move: Move, after: Position) -> Iterator[int]:
        before, under_tail = self._position, len(self._position.tail)
        cards = before.moving_cards(move)
        source = move.source.index if isinstance(move.source, Column) else None
        target = move.target.index if isinstance(move.target, Column) else None
        left = None if source is None else after.columns[source]
        landing = None if target is None else before.columns[target]
        tidies = self._disorder.change(before, after)
        return map(
            int,
            (
                bool(landing),
                landing == b"",
                isinstance(move.target, Cell),
                isinstance(move.source, Cell),
                move.target is None,
                before.is_idle(move),
                before.is_lift(move),
                cards[0] & RANK_BITS,
                len(cards),
                bool(left and left[-1] == NAMELESS),
                left == b"",
                after.finished_runs - self._runs,
                0 if source is None else before.columns[source].count(HIDDEN),
                landing.count(HIDDEN) if landing else 0,
                source is not None and source < under_tail,
                target is not None and target < under_tail,
                merit(before, move) // _ADVICE_UNIT,
                -tidies // _TIDINESS_UNIT,
            ),
        )

    def _blocks(self, move: Move, after: Position, chains: Chains, risks: Risks) -> tuple[int, ...]:
        before = self._position
        cards, blocks, unblocks = before.moving_cards(move), _NO_BLOCKS, 0
        if isinstance(move.source, Column):
            unblocks = count_blocked(
                before.engine, before.columns[move.source.index][: -len(cards)], cards
            )
        if isinstance(move.target, Column):
            landing = before.columns[move.target.index]
            stays_whole = len(after.columns[move.target.index]) == len(landing) + len(cards)
            if stays_whole and count_blocked(before.engine, landing, cards):
                blocks = chains.blocks(move.target.index, len(cards))
        may_be_lost = blocks is not _NO_BLOCKS and (not risks.hope or risks.risk == 100)
        ties_knot = may_be_lost and is_plainly_lost(after, self._unseen)
        return *blocks, unblocks, int(ties_knot)


def _one_chain(chain: Chain) -> list[int]:
    ends = [0] * len(End)
    ends[chain.end] = 1
    return [*ends, chain.length, int(chain.ends_under_tail)]


def _many_chains(chains: list[Chain]) -> list[int]:
    ends = [0] * len(End)
    total = empty = aces = ready = aces_ahead = 0
    for end, length, ends_under_tail in chains:
        ends[end] += 1
        if length:
            total += length
            ready += 1
            aces_ahead += end is End.ACE and ends_under_tail
        else:
            empty += end is End.SPACE
            aces += end is End.ACE
    return [*ends, total, empty, aces, ready, aces_ahead]


def _king_chains(chains: list[Chain]) -> tuple[int, ...]:
    ends = [chain.end for chain in chains]
    counts = map(ends.count, (End.SPACE, End.TURNS_UP, End.UNSEEN))
    return len(chains), *counts, sum(chain.length for chain in chains)
