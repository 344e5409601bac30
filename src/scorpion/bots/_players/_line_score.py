"""Scores a masked position as a weighted sum of plain counts, which ``Weights`` lists."""

from __future__ import annotations

import math
from typing import Final

from ..._engine._engine import Engine
from ..._engine._packing import ACE, EMPTY, HIDDEN, KING, RANK_BITS, UNKNOWN_FACE, Columns
from ._line_weights import Weights

# These stand for what a card uncovers, where that is not another card.
_FLOOR: Final = 0xFF
_CELL: Final = 0xFE
# A card that the line turns up is still unknown, so it counts as hidden.
_NOT_SEEN: Final = bytes([HIDDEN, UNKNOWN_FACE])
_ROOT_SCALE: Final = 100


class _ColumnFacts:
    def __init__(self, score: int, top: int, wanted: bytes, uncovered: bytes) -> None:
        self.score = score
        #: The top card, or 0 if it is not seen.
        self.top = top
        #: For each loose card that could move, the parent that it wants and what it would uncover.
        self.wanted, self.uncovered = wanted, uncovered


class LineScore:
    """Scores positions in which the same cards are unseen. It works on lanes, not on suits."""

    def __init__(self, engine: Engine, unseen: bytes, weights: Weights) -> None:
        self._engine, self._weights = engine, weights
        unseen_lanes = unseen.translate(engine.lanes)
        self._is_unseen = [code in unseen_lanes for code in range(HIDDEN)]
        # A move changes two columns, so nearly every column has been scored before.
        self._columns: dict[bytes, _ColumnFacts] = {}

    def of(self, columns: Columns, spare: bytes) -> int:
        engine, weights, known = self._engine, self._weights, self._columns
        tail_size = 0 if engine.has_cells else len(spare)
        score = weights.tail_not_dealt if tail_size else 0
        empty, cards = 0, len(spare) - spare.count(EMPTY)
        tops: list[int] = []
        wanted = uncovered = b""
        for index, column in enumerate(columns):
            if not column:
                empty += 1
                score += weights.empty_column_under_tail if index < tail_size else 0
                continue
            facts = known.get(column)
            if facts is None:
                facts = known[column] = self._column_facts(column.translate(engine.lanes))
            cards += len(column)
            score += facts.score
            wanted += facts.wanted
            uncovered += facts.uncovered
            if facts.top in tops:
                score += weights.twins_on_top
            elif facts.top:
                tops.append(facts.top)
        score += weights.placed * (engine.card_count - cards)
        score += _room_score(
            empty,
            weights.first_empty_column,
            weights.second_empty_column,
            weights.further_empty_column,
        )
        if engine.has_cells:
            score += _room_score(
                spare.count(EMPTY),
                weights.first_empty_cell,
                weights.second_empty_cell,
                weights.further_empty_cell,
            )
            for card in spare.translate(engine.lanes):
                if card & RANK_BITS == KING:
                    score += weights.king_in_cell
                elif card != EMPTY:
                    wanted += bytes([card + 1])
                    uncovered += bytes([_CELL])
        return score + self._chain_score(tops, wanted, uncovered, not empty)

    def _chain_score(
        self, reached: list[int], wanted: bytes, uncovered: bytes, is_crowded: bool
    ) -> int:
        """Follow the chains from the top cards. ``reached`` grows by each uncovered card."""
        weights, is_unseen, top_count = self._weights, self._is_unseen, len(reached)
        builds_now = builds = turn_ups = empties_column = cells = unseen_children = 0
        for index, parent in enumerate(reached):
            unseen_children += is_unseen[parent - 1]
            found = wanted.find(parent)
            while found >= 0:
                builds += 1
                builds_now += index < top_count
                beneath = uncovered[found]
                if beneath == HIDDEN:
                    turn_ups += 1
                elif beneath == _FLOOR:
                    empties_column = 1
                elif beneath == _CELL:
                    cells += 1
                elif beneath not in reached:
                    reached.append(beneath)
                found = wanted.find(parent, found + 1)
        root = math.isqrt(turn_ups * _ROOT_SCALE**2) if turn_ups else 0
        score = (
            weights.build_now * builds_now
            + weights.build_in_chain * builds
            + weights.root_of_chains_that_turn_up * root // _ROOT_SCALE
            + weights.some_chain_empties_column * empties_column
            + weights.chain_empties_cell * cells
            + weights.chain_wants_unseen_card * unseen_children
        )
        if is_crowded:
            score += (
                weights.crowded_some_chain_turns_up * (turn_ups > 0)
                + weights.crowded_some_chain_empties_column * empties_column
                + weights.crowded_chain_wants_unseen_card * unseen_children
            )
        return score

    def _column_facts(self, column: bytes) -> _ColumnFacts:
        weights, is_unseen = self._weights, self._is_unseen
        hidden = len(column) - len(column.lstrip(_NOT_SEEN))
        faces = column.strip(_NOT_SEEN)
        score = loose = 0
        wanted, uncovered = bytearray(), bytearray()
        beneath = HIDDEN if hidden else _FLOOR
        for row, card in enumerate(faces):
            is_king = card & RANK_BITS == KING
            if beneath == card + 1:
                score += weights.placed
            elif is_king and beneath == _FLOOR:
                score += weights.king_starts_column
            else:
                loose += 1
                is_blocked = faces.find(card + 1, row) >= 0
                score += self._loose_card_score(card, beneath, is_blocked, faces[:row])
                if not (is_blocked or is_king):
                    wanted.append(card + 1)
                    uncovered.append(beneath)
            beneath = card
        if hidden:
            score += weights.face_up_over_hidden * len(faces)
            score += weights.hidden_cards_squared * hidden * hidden
            score += weights.only_a_hidden_card * (len(column) == 1)
        else:
            score += weights.nothing_hidden
            score += weights.at_most_one_loose_and_nothing_hidden * (loose <= 1)
        top = column[-1]
        if top & RANK_BITS == ACE:
            score += weights.ace_on_top
        elif top and is_unseen[top - 1]:
            score += weights.top_wants_unseen_card
        return _ColumnFacts(score, top, bytes(wanted), bytes(uncovered))

    def _loose_card_score(self, card: int, beneath: int, is_blocked: bool, below: bytes) -> int:
        weights, is_cover = self._weights, beneath == HIDDEN
        lane_start, score = card & ~RANK_BITS, 0
        for other in below:
            if lane_start < other < card:
                score += weights.lower_card_of_suit_beneath
        if card & RANK_BITS == KING:
            return score + weights.king_on_a_card + weights.cover_is_king * is_cover
        if is_blocked:
            score += weights.under_own_parent + weights.cover_under_own_parent * is_cover
            score += weights.first_card_under_own_parent * (beneath == _FLOOR)
        if is_cover and self._is_unseen[card + 1]:
            score += weights.cover_wants_unseen_card
        return score


def _room_score(count: int, first: int, second: int, further: int) -> int:
    if count < 2:
        return first * count
    return first + second + further * (count - 2)
