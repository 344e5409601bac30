"""The names and meanings of a move's features."""

from __future__ import annotations

from typing import NamedTuple


class Features(NamedTuple):
    """Whole numbers that describe one move, as :func:`features` gives them. Yes is 1 and no is 0.

    A top card's *chain* is what it lets happen: its child can move onto it, which uncovers a card,
    whose child can move, and so on. Chains are counted after the move, except for the tail, whose
    row shows those that it would cover. Later releases may add fields at the end.
    """

    #: It puts a card on a parent.
    builds: int
    #: It goes to an empty column.
    fills_column: int
    #: It goes to a cell.
    to_cell: int
    #: It comes from a cell.
    from_cell: int
    #: It deals the tail.
    deals: int
    #: It slides a whole column, or goes from cell to cell.
    is_idle: int
    #: It takes a card off a face-up parent.
    lifts: int
    #: The rank of the lowest card moved; 0 for the tail.
    rank: int
    #: How many cards move.
    cards_moved: int
    #: It turns a card up.
    turns_up: int
    #: It leaves a column empty.
    empties_column: int
    #: How many more runs are finished after it.
    runs_finished: int
    #: Face-down cards in the column that it leaves.
    face_down_at_source: int
    #: Face-down cards in the column that it goes to.
    face_down_at_target: int
    #: The tail is still to land on the column that it leaves.
    source_under_tail: int
    #: The tail is still to land on the column that it goes to.
    target_under_tail: int
    #: What the ``greedy`` bot thinks of it; more is better.
    advice: int
    #: How much tidier the solver's rule of thumb finds the table after it.
    tidies: int
    #: Cards that it puts beneath their own parent, where a chain will part the two.
    passing_blocks: int
    #: Other such cards, with two or more cards between that might move.
    loose_blocks: int
    #: Other such cards, with at most one.
    tight_blocks: int
    #: Cards whose parent it takes from above them.
    unblocks: int
    #: It makes a block, and the cards in sight then prove the game lost.
    ties_knot: int
    #: The chain of the card that it uncovers ends at an ace.
    uncovered_to_ace: int
    #: That chain ends in an empty column or free cell.
    uncovered_to_space: int
    #: That chain ends by turning up a card.
    uncovered_to_turn_up: int
    #: That chain ends at a card whose child is unseen.
    uncovered_to_unseen: int
    #: That chain ends in any other way.
    uncovered_to_spent: int
    #: That chain's length.
    uncovered_length: int
    #: That chain ends in a column that the tail is still to land on.
    uncovered_ends_under_tail: int
    #: The chain of the top card that it moves ends at an ace.
    carried_to_ace: int
    #: That chain ends in an empty column or free cell.
    carried_to_space: int
    #: That chain ends by turning up a card.
    carried_to_turn_up: int
    #: That chain ends at a card whose child is unseen.
    carried_to_unseen: int
    #: That chain ends in any other way.
    carried_to_spent: int
    #: That chain's length.
    carried_length: int
    #: That chain ends in a column that the tail is still to land on.
    carried_ends_under_tail: int
    #: Of the columns that the tail will land on, how many have a chain that ends at an ace.
    covered_to_ace: int
    #: Of those, how many have a chain that ends in an empty column or free cell.
    covered_to_space: int
    #: Of those, how many have a chain that ends by turning up a card.
    covered_to_turn_up: int
    #: Of those, how many have a chain that ends at a card whose child is unseen.
    covered_to_unseen: int
    #: Of those, how many have a chain that ends in any other way.
    covered_to_spent: int
    #: The total length of their chains.
    covered_length: int
    #: How many of them are empty.
    covered_empty: int
    #: How many have an ace on top.
    covered_aces: int
    #: How many have a chain of at least one move.
    covered_ready: int
    #: How many have a chain that will uncover an ace in a column under the tail.
    covered_aces_ahead: int
    #: Of the other columns, how many have a chain that ends at an ace.
    clear_to_ace: int
    #: Of those, how many have a chain that ends in an empty column or free cell.
    clear_to_space: int
    #: Of those, how many have a chain that ends by turning up a card.
    clear_to_turn_up: int
    #: Of those, how many have a chain that ends at a card whose child is unseen.
    clear_to_unseen: int
    #: Of those, how many have a chain that ends in any other way.
    clear_to_spent: int
    #: The total length of their chains.
    clear_length: int
    #: How many of them are empty.
    clear_empty: int
    #: How many have an ace on top.
    clear_aces: int
    #: How many have a chain of at least one move.
    clear_ready: int
    #: How many have a chain that will uncover an ace in a column under the tail.
    clear_aces_ahead: int
    #: The shortest chain that turns up a card, or 9 if none is shorter.
    moves_to_turn_up: int
    #: Face-up kings that lie on other cards or in a reserve.
    kings_waiting: int
    #: How many of the chains beneath them end in an empty column.
    kings_to_space: int
    #: How many end by turning up a card.
    kings_to_turn_up: int
    #: How many end at a card whose child is unseen.
    kings_to_unseen: int
    #: The total length of those chains.
    kings_length: int
    #: Empty cells that take a card.
    free_cells: int
    #: Face-down cards in the columns. This and the next five are counted before the move.
    face_down: int
    #: Cards in the tail.
    tail_size: int
    #: Kings that are face down or in the tail.
    unseen_kings: int
    #: Aces that are.
    unseen_aces: int
    #: Unseen cards with a parent that is unseen too.
    unseen_pairs: int
    #: Cards in play that do not lie on a face-up parent.
    cards_to_place: int
    #: The rules give a card more than one parent.
    has_twins: int
    #: An empty column takes any card.
    any_card_fills: int
    #: The rules have free cells.
    cells_refill: int
    #: The tail waits until the other moves have run out.
    tail_waits: int
    #: The percentage of ways that the hidden cards could lie in which there is no knot yet. This
    #: and the rest come from up to 1,024 fixed guesses, and are 0 unless builds are final.
    hope: int
    #: The percentage of those guesses in which the move ties a knot, rounded up.
    risk: int
    #: Of the guesses that it keeps, the percentage that dealing the tail next would knot.
    tail_risk: int
    #: The hopeful guesses that would survive the tail after it, less those that would survive the
    #: tail now, as a percentage of them all.
    tail_gain: int
