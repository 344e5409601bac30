"""The names and meanings of a move's features."""

from __future__ import annotations

from typing import NamedTuple


class Features(NamedTuple):
    """Whole numbers that describe one move, as :func:`features` gives them. Yes is 1 and no is 0.

    A top card's *chain* is what it lets happen: its child can move onto it, which uncovers a card,
    whose child can move, and so on. Chains are counted after the move, except for the tail, whose
    row shows those that it would cover.

    Fields are never added, removed or reordered: they are the width of ``Scorpion-v1``'s
    observation, and trained networks depend on their order.

    :param builds: the move puts a card on a parent.
    :param fills_column: the move goes to an empty column.
    :param to_cell: the move goes to a cell.
    :param from_cell: the move comes from a cell.
    :param deals: the move deals the tail.
    :param is_idle: the move slides a whole column, or goes from cell to cell.
    :param lifts: the move takes a card off a face-up parent.
    :param rank: the rank of the lowest card moved; 0 for the tail.
    :param cards_moved: how many cards move.
    :param turns_up: the move turns a card up.
    :param empties_column: the move leaves a column empty.
    :param runs_finished: how many more runs are finished after it.
    :param face_down_at_source: face-down cards in the column that it leaves.
    :param face_down_at_target: face-down cards in the column that it goes to.
    :param source_under_tail: the tail is still to land on the column that it leaves.
    :param target_under_tail: the tail is still to land on the column that it goes to.
    :param advice: what the ``greedy`` bot thinks of it; more is better.
    :param tidies: how much tidier the table is after it, by a fixed measure that counts against
        face-down cards, cards off their parents and cards beneath higher ones of their suit, and in
        favor of empty columns. 0 for the tail.
    :param passing_blocks: cards that it puts beneath their own parent, where a chain will part the
        two.
    :param loose_blocks: other such cards, with two or more cards between that might move.
    :param tight_blocks: other such cards, with at most one between that might move.
    :param unblocks: cards whose parent it takes from above them.
    :param ties_knot: the move makes a block, and the cards in sight then prove the game lost.
    :param uncovered_to_ace: the chain of the card that it uncovers ends at an ace.
    :param uncovered_to_space: that chain ends in an empty column or free cell.
    :param uncovered_to_turn_up: that chain ends by turning up a card.
    :param uncovered_to_unseen: that chain ends at a card whose child is unseen.
    :param uncovered_to_spent: that chain ends in any other way.
    :param uncovered_length: that chain's length.
    :param uncovered_ends_under_tail: that chain ends in a column that the tail is still to land on.
    :param carried_to_ace: the chain of the top card that it moves ends at an ace.
    :param carried_to_space: that chain ends in an empty column or free cell.
    :param carried_to_turn_up: that chain ends by turning up a card.
    :param carried_to_unseen: that chain ends at a card whose child is unseen.
    :param carried_to_spent: that chain ends in any other way.
    :param carried_length: that chain's length.
    :param carried_ends_under_tail: that chain ends in a column that the tail is still to land on.
    :param covered_to_ace: of the columns that the tail will land on, how many have a chain that
        ends at an ace.
    :param covered_to_space: of those, how many have a chain that ends in an empty column or free
        cell.
    :param covered_to_turn_up: of those, how many have a chain that ends by turning up a card.
    :param covered_to_unseen: of those, how many have a chain that ends at a card whose child is
        unseen.
    :param covered_to_spent: of those, how many have a chain that ends in any other way.
    :param covered_length: the total length of their chains.
    :param covered_empty: how many of them are empty.
    :param covered_aces: how many have an ace on top.
    :param covered_ready: how many have a chain of at least one move.
    :param covered_aces_ahead: how many have a chain that will uncover an ace in a column under the
        tail.
    :param clear_to_ace: of the other columns, how many have a chain that ends at an ace.
    :param clear_to_space: of those, how many have a chain that ends in an empty column or free
        cell.
    :param clear_to_turn_up: of those, how many have a chain that ends by turning up a card.
    :param clear_to_unseen: of those, how many have a chain that ends at a card whose child is
        unseen.
    :param clear_to_spent: of those, how many have a chain that ends in any other way.
    :param clear_length: the total length of their chains.
    :param clear_empty: how many of them are empty.
    :param clear_aces: how many have an ace on top.
    :param clear_ready: how many have a chain of at least one move.
    :param clear_aces_ahead: how many have a chain that will uncover an ace in a column under the
        tail.
    :param moves_to_turn_up: the shortest chain that turns up a card, or 9 if none is shorter.
    :param kings_waiting: face-up kings that lie on other cards or in a reserve.
    :param kings_to_space: how many of the chains beneath them end in an empty column.
    :param kings_to_turn_up: how many end by turning up a card.
    :param kings_to_unseen: how many end at a card whose child is unseen.
    :param kings_length: the total length of those chains.
    :param free_cells: empty cells that take a card.
    :param face_down: face-down cards in the columns. This and the next five are counted before the
        move.
    :param tail_size: cards in the tail.
    :param unseen_kings: kings that are face down or in the tail.
    :param unseen_aces: aces that are face down or in the tail.
    :param unseen_pairs: unseen cards with a parent that is unseen too.
    :param cards_to_place: cards in play that do not lie on a face-up parent.
    :param has_twins: the rules give a card more than one parent.
    :param any_card_fills: an empty column takes any card.
    :param cells_refill: the rules have free cells.
    :param tail_waits: the tail waits until the other moves have run out.
    :param hope: the percentage of ways that the hidden cards could lie in which there is no knot
        yet. This and the rest come from up to 1,024 fixed guesses, and are 0 unless builds are
        final.
    :param risk: the percentage of those guesses in which the move ties a knot, rounded up.
    :param tail_risk: of the guesses that it keeps, the percentage that dealing the tail next would
        knot.
    :param tail_gain: the hopeful guesses that would survive the tail after it, less those that
        would survive the tail now, as a percentage of them all.
    """

    builds: int
    fills_column: int
    to_cell: int
    from_cell: int
    deals: int
    is_idle: int
    lifts: int
    rank: int
    cards_moved: int
    turns_up: int
    empties_column: int
    runs_finished: int
    face_down_at_source: int
    face_down_at_target: int
    source_under_tail: int
    target_under_tail: int
    advice: int
    tidies: int
    passing_blocks: int
    loose_blocks: int
    tight_blocks: int
    unblocks: int
    ties_knot: int
    uncovered_to_ace: int
    uncovered_to_space: int
    uncovered_to_turn_up: int
    uncovered_to_unseen: int
    uncovered_to_spent: int
    uncovered_length: int
    uncovered_ends_under_tail: int
    carried_to_ace: int
    carried_to_space: int
    carried_to_turn_up: int
    carried_to_unseen: int
    carried_to_spent: int
    carried_length: int
    carried_ends_under_tail: int
    covered_to_ace: int
    covered_to_space: int
    covered_to_turn_up: int
    covered_to_unseen: int
    covered_to_spent: int
    covered_length: int
    covered_empty: int
    covered_aces: int
    covered_ready: int
    covered_aces_ahead: int
    clear_to_ace: int
    clear_to_space: int
    clear_to_turn_up: int
    clear_to_unseen: int
    clear_to_spent: int
    clear_length: int
    clear_empty: int
    clear_aces: int
    clear_ready: int
    clear_aces_ahead: int
    moves_to_turn_up: int
    kings_waiting: int
    kings_to_space: int
    kings_to_turn_up: int
    kings_to_unseen: int
    kings_length: int
    free_cells: int
    face_down: int
    tail_size: int
    unseen_kings: int
    unseen_aces: int
    unseen_pairs: int
    cards_to_place: int
    has_twins: int
    any_card_fills: int
    cells_refill: int
    tail_waits: int
    hope: int
    risk: int
    tail_risk: int
    tail_gain: int
