"""The weight of each count in the score of a position. ``tools/training/lines.py`` tunes them.

A card is *loose* if it is face up and not on its parent, unless it is a king that starts a column.
A *chain* is a series of builds, each on the card that the one before uncovered.
"""

from __future__ import annotations

from typing import NamedTuple

from ..._engine._engine import Engine


class Weights(NamedTuple):
    """These are whole numbers, so that every machine finds the same scores."""

    # These counts are for the whole table.
    first_empty_column: int
    second_empty_column: int
    further_empty_column: int
    first_empty_cell: int
    second_empty_cell: int
    further_empty_cell: int
    king_in_cell: int
    tail_not_dealt: int
    empty_column_under_tail: int
    turns_up: int
    #: A card on its parent, or a cleared card.
    placed: int

    # These counts are for each column.
    under_own_parent: int
    lower_card_of_suit_beneath: int
    king_on_a_card: int
    king_starts_column: int
    ace_on_top: int
    top_wants_unseen_card: int
    nothing_hidden: int
    at_most_one_loose_and_nothing_hidden: int
    first_card_under_own_parent: int
    hidden_cards_squared: int
    face_up_over_hidden: int
    only_a_hidden_card: int
    # These three are about the card that lies directly on the hidden cards.
    cover_is_king: int
    cover_under_own_parent: int
    cover_wants_unseen_card: int

    # These counts are for the chains that start from the top cards.
    twins_on_top: int
    build_now: int
    build_in_chain: int
    root_of_chains_that_turn_up: int
    some_chain_empties_column: int
    chain_empties_cell: int
    chain_wants_unseen_card: int
    # These three count only while no column is empty.
    crowded_some_chain_turns_up: int
    crowded_some_chain_empties_column: int
    crowded_chain_wants_unseen_card: int


def kind_of(engine: Engine) -> str:
    """Return the key of the weights for rules under which moves can be taken back."""
    if engine.takes_any_card:
        return "any-card"
    return "free-cells" if engine.has_free_cells else "twins"


WEIGHTS = {
    "any-card": Weights(
        first_empty_column=3152,
        second_empty_column=695,
        further_empty_column=591,
        first_empty_cell=0,
        second_empty_cell=0,
        further_empty_cell=0,
        king_in_cell=0,
        tail_not_dealt=4623,
        empty_column_under_tail=1013,
        turns_up=230,
        placed=-3,
        under_own_parent=-384,
        lower_card_of_suit_beneath=-29,
        king_on_a_card=-12,
        king_starts_column=-183,
        ace_on_top=-494,
        top_wants_unseen_card=-185,
        nothing_hidden=145,
        at_most_one_loose_and_nothing_hidden=-202,
        first_card_under_own_parent=-36,
        hidden_cards_squared=2,
        face_up_over_hidden=-2,
        only_a_hidden_card=-225,
        cover_is_king=-274,
        cover_under_own_parent=-260,
        cover_wants_unseen_card=47,
        twins_on_top=0,
        build_now=19,
        build_in_chain=70,
        root_of_chains_that_turn_up=349,
        some_chain_empties_column=156,
        chain_empties_cell=0,
        chain_wants_unseen_card=-100,
        crowded_some_chain_turns_up=374,
        crowded_some_chain_empties_column=523,
        crowded_chain_wants_unseen_card=217,
    ),
    "free-cells": Weights(
        first_empty_column=-994,
        second_empty_column=795,
        further_empty_column=1155,
        first_empty_cell=1934,
        second_empty_cell=1576,
        further_empty_cell=1268,
        king_in_cell=-322,
        tail_not_dealt=0,
        empty_column_under_tail=0,
        turns_up=376,
        placed=-28,
        under_own_parent=-305,
        lower_card_of_suit_beneath=-13,
        king_on_a_card=-130,
        king_starts_column=-712,
        ace_on_top=-318,
        top_wants_unseen_card=147,
        nothing_hidden=228,
        at_most_one_loose_and_nothing_hidden=-440,
        first_card_under_own_parent=-116,
        hidden_cards_squared=-103,
        face_up_over_hidden=-54,
        only_a_hidden_card=-410,
        cover_is_king=360,
        cover_under_own_parent=328,
        cover_wants_unseen_card=-340,
        twins_on_top=0,
        build_now=259,
        build_in_chain=-83,
        root_of_chains_that_turn_up=587,
        some_chain_empties_column=13,
        chain_empties_cell=-517,
        chain_wants_unseen_card=100,
        crowded_some_chain_turns_up=265,
        crowded_some_chain_empties_column=643,
        crowded_chain_wants_unseen_card=16,
    ),
    "twins": Weights(
        first_empty_column=-14,
        second_empty_column=428,
        further_empty_column=676,
        first_empty_cell=253,
        second_empty_cell=77,
        further_empty_cell=164,
        king_in_cell=141,
        tail_not_dealt=1945,
        empty_column_under_tail=-177,
        turns_up=1180,
        placed=141,
        under_own_parent=33,
        lower_card_of_suit_beneath=-4,
        king_on_a_card=-222,
        king_starts_column=-814,
        ace_on_top=-641,
        top_wants_unseen_card=5,
        nothing_hidden=-99,
        at_most_one_loose_and_nothing_hidden=-469,
        first_card_under_own_parent=-72,
        hidden_cards_squared=-36,
        face_up_over_hidden=-38,
        only_a_hidden_card=-1463,
        cover_is_king=209,
        cover_under_own_parent=-167,
        cover_wants_unseen_card=-172,
        twins_on_top=-190,
        build_now=196,
        build_in_chain=134,
        root_of_chains_that_turn_up=1005,
        some_chain_empties_column=548,
        chain_empties_cell=70,
        chain_wants_unseen_card=269,
        crowded_some_chain_turns_up=-160,
        crowded_some_chain_empties_column=-456,
        crowded_chain_wants_unseen_card=149,
    ),
}
