"""Every field of ``Features`` on a position made for it, with its value worked out by hand."""

import pytest

from scorpion import SCORPION
from scorpion.bots import Features

from ...kit.features import row
from ...kit.positions import run, table

LOW_TAIL = "AH 2H 3H"
LAST_BUILD = "KH QH", run("H", 11, 1)
TURN_UP = table("<AH> KH QH", "<2H> <3H> JH TH 9H", run("H", 8, 4))
ACE_IN_CELL = table("KH QH JH", run("H", 10, 2), rules="scorpion-head", cells="AH - - -")
RESERVE = {"rules": "three-blind-mice", "cells": "2H AH"}
BEFORE_THE_TAIL = table("KH QH", "JH TH", "9H 8H", run("H", 7, 4), tail=LOW_TAIL)
TWO_LONG = table("KH QH", "5H " + run("H", 11, 6), "2H 4H 3H", "AH")
# In a third of the guesses the two lands on the ace, and then neither can ever move.
RISKY_TAIL = table("3H AH", "", "", "KH QH", run("H", 11, 7), "4H", tail="2H 5H 6H")


def case(name, state, move, **expected):
    return pytest.param(state, move, expected, id=name)


# fmt: off
MOVES = [
    # Advice: 140 for turning up, 30 for each card hidden there, -3 for each piled on a hidden one.
    case("a build that turns a card up", TURN_UP, "JH on QH",
         builds=1, rank=11, cards_moved=3, turns_up=1, empties_column=0,
         face_down_at_source=2, face_down_at_target=1, advice=19),
    case("off a hidden card", table("KH QH", "<AH> JH", run("H", 10, 2)), "JH on QH",
         turns_up=1, face_down_at_source=1, face_down_at_target=0, kings_to_turn_up=0),
    case("onto a hidden card", table("<AH> QH", "KH JH", run("H", 10, 2)), "JH on QH",
         turns_up=0, face_down_at_source=0, face_down_at_target=1, kings_to_turn_up=0),
    # Disorder falls from 321 and an empty column's -60, to 214 and 4. A unit is 20.
    case("a king to a space", table("AH KH QH JH", run("H", 10, 2)), "KH>3",
         builds=0, fills_column=1, is_idle=0, rank=13, advice=-4, tidies=2),
    case("a slide", table(*LAST_BUILD), "KH>3",
         fills_column=1, is_idle=1, empties_column=1, runs_finished=0, tidies=0),
    case("the last build", table(*LAST_BUILD), "JH on QH",
         builds=1, turns_up=0, empties_column=1, runs_finished=1),
    case("off a parent to a cell", ACE_IN_CELL, "1>c2",
         to_cell=1, from_cell=0, lifts=1, free_cells=2),
    case("out of a cell", ACE_IN_CELL, "c1>2",
         to_cell=0, from_cell=1, builds=1, rank=1, free_cells=4),
    case("between cells", ACE_IN_CELL, "c1>c2",
         to_cell=1, from_cell=1, is_idle=1, lifts=0, advice=-20, free_cells=3),
    case("the tail", BEFORE_THE_TAIL, "tail",
         deals=1, rank=0, cards_moved=3, advice=-30, tidies=0),
    case("into the way of the tail", BEFORE_THE_TAIL, "7H on 8H",
         deals=0, source_under_tail=0, target_under_tail=1),
    case("out of the way of the tail", RISKY_TAIL, "3H on 4H",
         source_under_tail=1, target_under_tail=0),
]

# Each puts the two above the ace, or takes it away.
BLOCKS = [
    case("the five is ready for the four", table("AH 4H", "3H 2H", run("H", 13, 5)), "3H on 4H",
         passing_blocks=1, loose_blocks=0, tight_blocks=0),
    case("the seven or the four might move",
         table("AH 7H 4H", "3H 2H", "5H " + run("H", 13, 9), "8H 6H"), "3H on 4H",
         passing_blocks=0, loose_blocks=1, tight_blocks=0),
    case("only the four might move", table("AH 4H", "3H 2H", "5H " + run("H", 13, 6)), "3H on 4H",
         passing_blocks=0, loose_blocks=0, tight_blocks=1, ties_knot=0),
    case("nothing can move", table("6H AH 5H 4H", "3H 2H", run("H", 13, 7)), "3H on 4H",
         tight_blocks=1, ties_knot=1),
    case("the four leaves", table("AH 4H 3H 2H", run("H", 13, 5)), "4H on 5H",
         unblocks=1, passing_blocks=0),
]

CHAINS_OF_THE_MOVE = [
    case("an ace is uncovered", table("KH QH", "AH JH", run("H", 10, 2)), "JH on QH",
         uncovered_to_ace=1, uncovered_length=0, carried_to_ace=0, carried_to_space=1,
         clear_aces=1),
    case("an ace is carried", table("KH QH", "JH AH", run("H", 10, 2)), "JH on QH",
         uncovered_to_ace=0, uncovered_to_space=1, carried_to_ace=1, carried_to_space=0),
    case("a hidden card is uncovered", TURN_UP, "JH on QH",
         uncovered_to_turn_up=1, carried_to_turn_up=0, moves_to_turn_up=0),
    case("the jack will take the ten off a hidden card",
         table("KH QH", "JH", "<AH> " + run("H", 10, 2)), "JH on QH",
         uncovered_to_turn_up=0, carried_to_turn_up=1, carried_length=1, moves_to_turn_up=1,
         kings_waiting=0),
    case("the ten will take the nine off a hidden card",
         table("KH QH", "TH JH", "<4H> 9H", run("H", 8, 5), tail=LOW_TAIL), "JH on QH",
         turns_up=0, uncovered_to_turn_up=1, uncovered_to_unseen=0, uncovered_ends_under_tail=1,
         target_under_tail=1, carried_to_unseen=0),
    case("each chain ends in a space, across the edge of the tail",
         table("TH JH", "", "", "KH QH", run("H", 9, 4), tail=LOW_TAIL), "JH on QH",
         empties_column=0, uncovered_to_space=1, uncovered_ends_under_tail=0,
         carried_to_space=1, carried_ends_under_tail=1),
    case("the uncovered four waits for the tail",
         table("4H JH TH", "", "", "KH QH", run("H", 9, 5), tail=LOW_TAIL), "JH on QH",
         uncovered_to_unseen=1, uncovered_ends_under_tail=1,
         carried_to_unseen=0, carried_ends_under_tail=0),
    case("the carried four waits for the tail", BEFORE_THE_TAIL, "7H on 8H",
         uncovered_to_unseen=0, uncovered_ends_under_tail=0,
         carried_to_unseen=1, carried_ends_under_tail=1),
    case("the uncovered three will draw on the reserve",
         table("KH QH JH", "3H " + run("H", 10, 4), **RESERVE), "TH on JH",
         uncovered_to_spent=1, carried_to_spent=0, clear_to_spent=1),
    case("the carried three will draw on the reserve",
         table("KH QH JH", run("H", 10, 3), **RESERVE), "TH on JH",
         uncovered_to_spent=0, carried_to_spent=1, clear_to_spent=1, free_cells=0),
    case("the five will take the four, and the two the ace", TWO_LONG, "JH on QH",
         uncovered_length=2, carried_length=1, moves_to_turn_up=9),
]

# The tail lands on the first three columns, and its row shows the table as it stands.
CHAINS_OF_THE_TABLE = [
    case("three builds would be covered", BEFORE_THE_TAIL, "tail",
         covered_to_space=3, covered_empty=0, covered_ready=3, covered_to_spent=0,
         clear_to_unseen=1, clear_ready=0),
    case("two aces would be covered",
         table("AH", "AS", run("H", 13, 5), run("S", 13, 2), tail="2H 3H 4H"), "tail",
         covered_to_ace=2, covered_aces=2, covered_aces_ahead=0, covered_to_unseen=1,
         clear_to_ace=0, clear_to_unseen=0),
    case("a covered king would bare an ace",
         table("AH QH JH TH", "KH", "", run("H", 9, 5), tail="2H 3H 4H"), "tail",
         covered_to_ace=1, covered_aces=0, covered_aces_ahead=1, covered_empty=1,
         clear_aces_ahead=0),
    case("a clear king would bare an ace",
         table("AH QH JH TH 9H", "", "", "KH", run("H", 8, 5), tail="2H 3H 4H"), "tail",
         clear_to_ace=1, clear_aces=0, clear_aces_ahead=1, clear_to_unseen=1,
         covered_aces_ahead=0, covered_empty=2, covered_to_space=3, covered_length=1),
    case("a covered king is two moves from a hidden card",
         table("KH", "", "", "9H QH JH TH", "<4H> <5H> 8H 7H 6H", tail=LOW_TAIL), "tail",
         covered_to_turn_up=1, covered_length=2, covered_ready=1, moves_to_turn_up=2,
         clear_to_turn_up=0),
    case("a clear king is two moves from a hidden card",
         table("", "", "", "KH", "9H QH JH TH", "<4H> <5H> 8H 7H 6H", tail=LOW_TAIL), "tail",
         clear_to_turn_up=1, clear_length=3, clear_ready=2, covered_to_turn_up=0),
    case("with no tail every column is clear", TWO_LONG, "JH on QH",
         clear_to_ace=1, clear_aces=1, clear_to_space=6, clear_empty=3, clear_length=4,
         clear_ready=3, covered_to_space=0),
    case("a king on a hidden card", TURN_UP, "JH on QH",
         kings_waiting=1, kings_to_turn_up=1, kings_to_space=0, kings_length=0),
    case("a king two moves from a space",
         table("QH KH", "9H JH TH", run("H", 8, 4), tail=LOW_TAIL), "tail",
         kings_waiting=1, kings_to_space=1, kings_to_turn_up=0, kings_length=2),
    case("a king on a card that waits for the tail",
         table("4H KH", run("H", 12, 5), tail=LOW_TAIL), "tail",
         kings_waiting=1, kings_to_unseen=1, kings_to_space=0),
]

POSITIONS_AND_RULES = [
    case("three low cards face down", TURN_UP, "JH on QH",
         face_down=3, tail_size=0, unseen_kings=0, unseen_aces=1, unseen_pairs=2, cards_to_place=6),
    case("two kings in the tail", table(run("H", 12), run("S", 11), tail="KH KS QS"), "tail",
         face_down=0, tail_size=3, unseen_kings=2, unseen_aces=0, unseen_pairs=1, cards_to_place=5),
    case("twins", table(*LAST_BUILD, rules="two-suits"), "JH on QH",
         has_twins=1, any_card_fills=0, hope=0),
    case("wasp", table(*LAST_BUILD, rules="wasp"), "JH on QH",
         any_card_fills=1, cells_refill=0),
    case("free cells", ACE_IN_CELL, "c1>2",
         cells_refill=1, tail_waits=0),
    case("a tail that waits",
         table(*LAST_BUILD, rules=SCORPION.replace(tail_timing="when-stuck")), "JH on QH",
         tail_waits=1, has_twins=0),
]

RISKS = [
    case("a knot if the three is beneath the ace",
         table("<3H> AH 2H", "<5H> 6H", run("H", 13, 7), "4H"), "6H on 7H",
         hope=50, risk=0),
    case("dealing a risky tail", RISKY_TAIL, "tail",
         hope=100, risk=34, tail_risk=0),
    case("leaving the ace in its way", RISKY_TAIL, "JH on QH",
         risk=0, tail_risk=34, tail_gain=0),
    case("taking the ace out of its way", RISKY_TAIL, "3H on 4H",
         risk=0, tail_risk=0, tail_gain=34),
]
# fmt: on

CASES = MOVES + BLOCKS + CHAINS_OF_THE_MOVE + CHAINS_OF_THE_TABLE + POSITIONS_AND_RULES + RISKS


@pytest.mark.parametrize(("state", "move", "expected"), CASES)
def test_a_field_means_what_it_says(state, move, expected):
    found = row(state, move)
    assert {field: getattr(found, field) for field in expected} == expected


def test_every_field_has_a_case():
    tested = {field for *_, expected in (each.values for each in CASES) for field in expected}
    assert tested == set(Features._fields)
