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


# fmt: off
WEIGHTS = {
    "any-card": Weights(
        3152, 695, 591, 0, 0, 0, 0, 4623, 1013, 230, -3,
        -384, -29, -12, -183, -494, -185, 145, -202, -36, 2, -2, -225, -274, -260, 47,
        0, 19, 70, 349, 156, 0, -100, 374, 523, 217,
    ),
    "free-cells": Weights(
        -994, 795, 1155, 1934, 1576, 1268, -322, 0, 0, 376, -28,
        -305, -13, -130, -712, -318, 147, 228, -440, -116, -103, -54, -410, 360, 328, -340,
        0, 259, -83, 587, 13, -517, 100, 265, 643, 16,
    ),
    "twins": Weights(
        -14, 428, 676, 253, 77, 164, 141, 1945, -177, 1180, 141,
        33, -4, -222, -814, -641, 5, -99, -469, -72, -36, -38, -1463, 209, -167, -172,
        -190, 196, 134, 1005, 548, 70, 269, -160, -456, 149,
    ),
}
# fmt: on
