"""Each rule by example, then the engine against the slow reference."""

import enum
import random
from collections import Counter

import attrs
import pytest

from scorpion import (
    VARIANTS,
    WASP,
    Card,
    IllegalMoveError,
    Move,
    Reason,
    Rules,
    RunFinished,
    Status,
    apply,
    legal_moves,
)
from scorpion._engine._engine import engine_for

from ..kit.positions import (
    deal,
    late_position,
    play,
    run,
    small_rules,
    table,
)
from ..kit.reference import Reference, assert_matches


def moves_of(state):
    return [str(move) for move in legal_moves(state)]


def reason(state, text):
    return state.why_illegal(Move.parse(text)).reason


def test_a_card_moves_with_everything_on_it():
    state = play(deal(1), "7D")
    assert [str(card) for card in state.columns[0][-3:]] == ["8D", "7D", "8C"]


def test_ranks_do_not_wrap():
    assert reason(table(f"{run('H', 12)}", "KH"), "2.1>1") is Reason.DOES_NOT_BUILD


def test_a_card_cannot_build_on_its_own_column():
    assert reason(table(f"{run('H', 12)} KH"), "1.1>1") is Reason.SAME_PLACE


def test_only_a_king_fills_an_empty_column_except_in_wasp():
    columns = ("KH QH", run("H", 11))
    assert reason(table(*columns), "1.2>3") is Reason.NEEDS_KING
    assert "1.2>3" in moves_of(table(*columns, rules=WASP))


def test_the_tail_falls_once_on_the_first_columns_empty_or_not():
    state = play(table("", run("H", 13, 4), tail="AH 2H 3H"), "deal")
    assert [str(column[-1]) for column in state.columns[:3]] == ["AH", "2H", "3H"]
    assert reason(state, "tail") is Reason.NO_TAIL


def test_a_run_leaves_from_on_top_of_face_down_cards_which_turn_up():
    state = table(f"<AS> <2S> {run('H', 13, 2)}", "AH", run("S", 13, 3))
    after = play(state, "AH")
    assert (after.score - state.score, after.face_down[0]) == (100, 1)


def test_a_run_stays_while_a_card_lies_on_its_ace():
    state = table(f"{run('H')} AS", run("S", 13, 2))
    assert state.finished_runs == 2
    assert play(state, "AS").status is Status.WON


def test_a_run_with_a_face_down_king_does_not_leave():
    assert table(f"<KH> {run('H', 12)}").finished_runs == 3


def test_one_run_leaving_can_uncover_another():
    assert play(table(f"{run('S')} {run('H', 13, 2)}", "AH"), "AH").status is Status.WON


def test_the_tail_can_finish_runs():
    state = table(run("H", 13, 2), run("S", 13, 2), run("D", 13, 2), tail="AH AS AD")
    assert play(state, "deal").status is Status.WON


def test_a_run_that_stays_counts_only_while_alone_so_the_tail_can_undo_it():
    state = table(
        run("H"), run("S"), "", run("D"), run("C", 13, 4), tail="AC 2C 3C", rules="runs=stay"
    )
    assert (state.score, play(state, "deal").score) == (300, 100)


def test_a_won_game_has_no_moves_even_where_cards_could_move():
    state = table(*map(run, "CDHS"), rules="wasp runs=stay")
    assert (state.status, moves_of(state)) == (Status.WON, [])
    assert reason(state, "1.13>5") is Reason.GAME_OVER


def test_idle_moves_alone_leave_the_game_stuck():
    state = table(f"KH {run('H', 11)} QH")
    assert (state.status, moves_of(state)) == (Status.STUCK, [])
    assert reason(state, "1.1>2") is Reason.GAME_OVER


def test_idle_moves_are_legal_and_last_while_the_tail_remains():
    state = table(run("H", 13, 4), tail="AH 2H 3H")
    assert moves_of(state) == ["tail", *(f"1.1>{target}" for target in range(2, 8))]
    assert [state.is_idle(move) for move in legal_moves(state)] == [False] + [True] * 6


def test_a_waiting_tail_is_held_back_by_a_build_but_not_by_a_lift():
    rules = "wasp tail_timing=when-stuck"
    state = table(run("H", 13, 5), "4H", tail="AH 2H 3H", rules=rules)
    assert reason(state, "tail") is Reason.TAIL_MUST_WAIT
    assert {"tail", "1.2>2"} <= set(moves_of(play(state, "4H on 5H")))


def test_a_reserve_cell_stays_empty_and_a_free_cell_takes_a_top_card():
    columns = (run("H", 13, 3), "AH")
    assert (
        reason(table(*columns, cells="2H -", rules="three-blind-mice"), "1>c2")
        is Reason.CELL_IS_RESERVE
    )
    free = table(*columns, cells="2H -", rules="how-they-run")
    assert reason(free, "1>c1") is Reason.CELL_FULL
    assert play(free, "1>c2").cells == (Card.parse("2H"), Card.parse("3H"))
    assert moves_of(free)[-1] == "c1>c2"


def test_a_refusal_is_a_reason_and_a_sentence():
    with pytest.raises(IllegalMoveError, match="only a king may fill an empty column") as caught:
        apply(table("KH QH", run("H", 11)), Move.parse("1.2>3"))
    assert (caught.value.reason, caught.value.move) == (Reason.NEEDS_KING, Move.parse("1.2>3"))
    assert str(deal(1).why_illegal(Move.parse("1.4>2"))) == "A♠ cannot go on Q♠: it needs 2♠"


@pytest.mark.slow
def test_runs_finish_in_every_way_and_as_the_reference_says():
    ways = Counter()
    for seed in range(2500):
        rng = random.Random(seed)
        state = late_position(small_rules(rng), rng, cuts=3)
        reference = Reference(state)
        for move in legal_moves(state)[:12]:
            after = apply(state, move)
            assert_matches(after, reference.after(str(move)))
            runs = [event for event in state.events(move) if isinstance(event, RunFinished)]
            if runs:
                ways[type(move.source).__name__, type(move.target).__name__] += 1
                ways["two at once"] += len(runs) > 1
                ways["on face-down cards"] += 0 < runs[0].row == state.face_down[runs[0].column]
                ways["won", state.rules.runs] += after.status is Status.WON
    assert len(ways) == 8, ways
    assert min(ways.values()) > 0, ways


def perft(state, depth):
    moves = legal_moves(state)
    return len(moves) if depth == 1 else sum(perft(apply(state, m), depth - 1) for m in moves)


@pytest.mark.parametrize(
    ("name", "number", "depth", "count"),
    [
        ("scorpion", 5, 6, 6115),
        ("traditional", 5, 6, 1434),
        ("wasp", 2, 5, 89679),
        ("double-scorpion", 1, 3, 2787),
        ("farmers-wife", 1, 3, 3414),
        ("scorpion-head", 1, 3, 22017),
    ],
)
def test_move_counts_to_a_fixed_depth(name, number, depth, count):
    assert perft(deal(number, VARIANTS[name]), depth) == count


#: Whether builds stay final when Scorpion's rules get this one option. The exact search's proofs
#: hold only where they do, so decide it here for every new option and every new choice.
KEEPS_BUILDS_FINAL = {
    "runs": {"clear": True, "stay": True},
    "tail_timing": {"any-time": True, "when-stuck": True},
    "empty_column": {"king": True, "any": False},
    "build": {"suit": True, "alternate-color": False},
    "decks": {1: True, 2: False},
    "sizes": {(8, 8, 8, 7, 7, 7, 7): True},
    "face_down": {(0,) * 7: True},
    "cells": {3: True},
    "refill_cells": {False: True, True: False},
    "suits": {4: True, 2: False, 1: False},
}


@pytest.mark.parametrize("option", attrs.fields_dict(Rules))
def test_somebody_has_decided_whether_each_option_keeps_builds_final(option):
    decided, default = KEEPS_BUILDS_FINAL[option], getattr(Rules(), option)
    if isinstance(default, enum.Enum):
        assert set(decided) == set(type(default))
    for value, is_final in decided.items():
        needs = {"cells": 3} if option == "refill_cells" else {}
        if option == "decks":
            needs = {"sizes": (7 * value,) * 7}
        assert engine_for(Rules(**{option: value}, **needs)).builds_are_final == is_final
