"""Computes the features of the moves of one position.

A *masked* position has its hidden cards blanked out. A *block* is a card that lies beneath its own
parent. ``_chains`` explains chains.
"""

from __future__ import annotations

from ..._engine._packing import ACE, EMPTY, HIDDEN, KING, RANK_BITS, UNKNOWN_FACE
from ..._engine._position import Position
from ..._values._moves import (
    BETWEEN_CELLS,
    BETWEEN_COLUMNS,
    DEAL_TAIL,
    FROM_CELL,
    TO_CELL,
    Move,
    route_of,
)
from ...solver._search._disorder import Disorder
from ...solver._visible_losses import is_visibly_lost
from ._chains import Blocks, Chains, End, totals_of
from ._heuristic import count_blocked, heuristic_score
from ._knot_risks import KnotRisks, Risks
from ._row import Features

_NO_CHAIN = totals_of()
_NO_BLOCKS = Blocks(0, 0, 0)
_MAX_MOVES_TO_TURN_UP = 9
_ADVICE_UNIT = 10
_TIDINESS_UNIT = 20


class FeatureBuilder:
    """Describes the moves of one masked position. Values that they share are computed once."""

    def __init__(self, position: Position, knot_risks: KnotRisks) -> None:
        self._position, self._knot_risks = position, knot_risks
        self._disorder = Disorder(position.engine)
        self._finished_runs = position.finished_runs
        self._face_down = position.face_down
        self._tail_size = len(position.tail)
        self._cards_to_place = position.cards_in_play - position.on_parents
        self._unseen_faces = faces = knot_risks.unseen.translate(position.engine.lanes)
        ranks = [face & RANK_BITS for face in faces]
        self._unseen_kings = ranks.count(KING)
        self._unseen_aces = ranks.count(ACE)
        self._unseen_pairs = sum(face + 1 in faces for face in faces)

    def row(self, move: Move) -> Features:
        before, engine, tail_size = self._position, self._position.engine, self._tail_size
        kind, source, _, target = route_of(move)
        from_column = kind in (BETWEEN_COLUMNS, TO_CELL)
        to_column = kind in (BETWEEN_COLUMNS, FROM_CELL)
        # The tail's cards are unseen, so its row describes the table that they would cover.
        after = before if kind == DEAL_TAIL else before.after(move)

        cards = before.moving_cards(move)
        staying = before.columns[source][: -len(cards)] if from_column else b""
        landing = before.columns[target] if to_column else b""
        left_behind = after.columns[source] if from_column else b""

        chains = Chains(after, self._unseen_faces)
        uncovered = totals_of(chains.of_columns[source]) if from_column else _NO_CHAIN
        carried = totals_of(chains.of_columns[target]) if to_column else _NO_CHAIN
        covered = totals_of(*chains.of_columns[:tail_size])
        clear = totals_of(*chains.of_columns[tail_size:])
        kings = totals_of(*chains.of_kings)

        risks = self._knot_risks.risks(before, move, after)
        makes_block = to_column and _makes_block(landing, cards, after, target)
        blocks = chains.blocks(target, len(cards)) if makes_block else _NO_BLOCKS

        return Features(
            builds=int(bool(landing)),
            fills_column=int(to_column and not landing),
            to_cell=int(kind in (TO_CELL, BETWEEN_CELLS)),
            from_cell=int(kind in (FROM_CELL, BETWEEN_CELLS)),
            deals=int(kind == DEAL_TAIL),
            is_idle=int(before.is_idle(move)),
            lifts=int(before.is_lift(move)),
            rank=cards[0] & RANK_BITS,
            cards_moved=len(cards),
            turns_up=int(UNKNOWN_FACE in left_behind[-1:]),
            empties_column=int(from_column and not left_behind),
            runs_finished=after.finished_runs - self._finished_runs,
            face_down_at_source=staying.count(HIDDEN),
            face_down_at_target=landing.count(HIDDEN),
            source_under_tail=int(from_column and source < tail_size),
            target_under_tail=int(to_column and target < tail_size),
            advice=heuristic_score(before, move) // _ADVICE_UNIT,
            tidies=self._disorder.decrease(before, after) // _TIDINESS_UNIT,
            passing_blocks=blocks.passing,
            loose_blocks=blocks.loose,
            tight_blocks=blocks.tight,
            unblocks=count_blocked(engine, staying, cards),
            ties_knot=int(makes_block and self._is_lost(after, risks)),
            uncovered_to_ace=uncovered.to_ace,
            uncovered_to_space=uncovered.to_space,
            uncovered_to_turn_up=uncovered.to_turn_up,
            uncovered_to_unseen=uncovered.to_unseen,
            uncovered_to_spent=uncovered.to_spent,
            uncovered_length=uncovered.length,
            uncovered_ends_under_tail=uncovered.ends_under_tail,
            carried_to_ace=carried.to_ace,
            carried_to_space=carried.to_space,
            carried_to_turn_up=carried.to_turn_up,
            carried_to_unseen=carried.to_unseen,
            carried_to_spent=carried.to_spent,
            carried_length=carried.length,
            carried_ends_under_tail=carried.ends_under_tail,
            covered_to_ace=covered.to_ace,
            covered_to_space=covered.to_space,
            covered_to_turn_up=covered.to_turn_up,
            covered_to_unseen=covered.to_unseen,
            covered_to_spent=covered.to_spent,
            covered_length=covered.length,
            covered_empty=covered.empty,
            covered_aces=covered.aces,
            covered_ready=covered.ready,
            covered_aces_ahead=covered.aces_ahead,
            clear_to_ace=clear.to_ace,
            clear_to_space=clear.to_space,
            clear_to_turn_up=clear.to_turn_up,
            clear_to_unseen=clear.to_unseen,
            clear_to_spent=clear.to_spent,
            clear_length=clear.length,
            clear_empty=clear.empty,
            clear_aces=clear.aces,
            clear_ready=clear.ready,
            clear_aces_ahead=clear.aces_ahead,
            moves_to_turn_up=_moves_to_turn_up(chains),
            kings_waiting=len(chains.of_kings),
            kings_to_space=kings.to_space,
            kings_to_turn_up=kings.to_turn_up,
            kings_to_unseen=kings.to_unseen,
            kings_length=kings.length,
            free_cells=after.spare.count(EMPTY) if engine.has_free_cells else 0,
            face_down=self._face_down,
            tail_size=tail_size,
            unseen_kings=self._unseen_kings,
            unseen_aces=self._unseen_aces,
            unseen_pairs=self._unseen_pairs,
            cards_to_place=self._cards_to_place,
            has_twins=int(engine.has_twins),
            any_card_fills=int(engine.takes_any_card),
            cells_refill=int(engine.has_free_cells),
            tail_waits=int(engine.tail_waits),
            hope=risks.hope,
            risk=risks.risk,
            tail_risk=risks.tail_risk,
            tail_gain=risks.tail_gain,
        )

    def _is_lost(self, after: Position, risks: Risks) -> bool:
        """Return whether the cards in sight prove that the game is lost.

        The proof is slow, so it is skipped while some guess is known to have no knot.
        """
        has_hope = risks.hope > 0 and risks.risk < 100
        return not has_hope and is_visibly_lost(after, self._knot_risks.unseen)


def _makes_block(landing: bytes, cards: bytes, after: Position, target: int) -> bool:
    """Return whether the move puts a parent above its child, and no finished run then leaves."""
    stays_whole = len(after.columns[target]) == len(landing) + len(cards)
    return stays_whole and count_blocked(after.engine, landing, cards) > 0


def _moves_to_turn_up(chains: Chains) -> int:
    turns_up = End.TURNS_UP  # Looking up an enum member in the loop would be slow.
    lengths = [chain.length for chain in chains.of_columns if chain.end is turns_up]
    return min([_MAX_MOVES_TO_TURN_UP, *lengths])
