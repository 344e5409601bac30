"""Tables as people type them from another program's screen."""

import itertools
import random
import re

import pytest
from hypothesis import given

from scorpion import VARIANTS, Deal, Game, GameState, PositionError, View
from scorpion.render import text

from ..kit.positions import any_states, case, deal, late_position, random_game, run, table

FIVE = deal(5)
LINES = FIVE.to_text().splitlines()


def rows(view, gap="--", between=" "):
    words = [[str(card or "??") for card in column] for column in view.columns]
    lines = [between.join(row) for row in itertools.zip_longest(*words, fillvalue=gap)]
    return "\n".join([line for line in view.to_text().splitlines() if line[0] != ":"] + lines)


@pytest.mark.parametrize(
    "name", ["typed-row-by-row", "own-show-output", "hashes-for-face-down", "deck-order-one-line"]
)
def test_each_way_of_typing_deal_five_gives_its_view(name):
    assert View.parse(case(name)) == FIVE.view()


@pytest.mark.parametrize("name", VARIANTS)
def test_a_deck_in_dealing_order_is_dealt(name):
    dealt = Deal.numbered(7, name)
    assert GameState.parse(" ".join(map(str, dealt.cards)), name) == GameState.from_deal(dealt)
    with pytest.raises(PositionError, match="a whole deck in dealing order"):
        GameState.parse(" ".join(map(str, dealt.cards[1:])), name)


@pytest.mark.parametrize("label", ["FC:", "Freecells:", "free cells :"])
def test_the_cells_have_other_names(label):
    typed = case("fc-line-three-blind-mice").replace("FC:", label)
    assert GameState.parse(typed, "three-blind-mice") == deal(5, "three-blind-mice")


@pytest.mark.parametrize("sign", ["##", "XX", "xx", "?", "<##>", "<?>"])
def test_a_hidden_card_has_many_signs_and_a_comment_stays_one(sign):
    typed = case("hashes-for-face-down").replace("##", sign).replace("??", sign)
    typed = "## my game\n##\n####\n" + typed.replace(" TH\n", " TH ## the 9H goes here\n")
    assert View.parse(typed) == View.parse(typed.replace("\n: ", "\n")) == FIVE.view()


@pytest.mark.parametrize("comment", ["## KH QH", "## ## ##", "## 5H 6H blocked", "#KH", "##KH"])
def test_a_comment_made_of_cards_is_still_a_comment(comment):
    assert GameState.parse("\n".join([comment, *LINES[:-1], f"{LINES[-1]} {comment}"])) == FIVE


def test_a_commented_out_column_is_never_taken_for_a_cleared_run():
    typed = f": ## {run('H', 13, 2)}\n: AS\n: {run('S', 13, 2)}" + "\n:" * 4
    assert View.parse(typed).finished_runs == 2
    with pytest.raises(PositionError, match="a player's view"):
        GameState.parse(typed)


@pytest.mark.parametrize("label", ["{}:", "Column {}:", "col {} :", "{}."])
def test_columns_may_be_numbered_and_then_come_in_any_order(label):
    columns = [label.format(n) + line[1:] for n, line in enumerate(LINES[2:], 1)]
    assert GameState.parse("\n".join(LINES[:2] + columns)) == FIVE
    assert GameState.parse("\n".join(LINES[:2] + columns[3:] + columns[:3])) == FIVE
    with pytest.raises(PositionError, match="expected column 2, not 1"):
        GameState.parse("\n".join(LINES[:2] + columns[:1] + columns[:-1]))


def test_a_line_that_starts_with_a_colon_is_a_column_whatever_it_looks_like():
    typed = re.sub(r"(?m)^(?!Tail)(?=.)", ": ", case("typed-row-by-row"))
    assert View.parse(typed).face_down == (4, 4, 4, 0, 0, 0, 0)


def test_numbered_lines_that_look_like_rows_are_refused():
    head, *lines = case("typed-row-by-row").splitlines()
    numbered = [f"{n}: {line}" for n, line in enumerate(lines, 1)]
    with pytest.raises(PositionError, match="Layout: rows"):
        View.parse("\n".join([head, *numbered]))
    assert View.parse("\n".join([head, *(f"Row {line}" for line in numbered)])) == FIVE.view()


def test_ambiguous_lines_are_columns_unless_the_text_says_rows():
    typed = case("typed-row-by-row-wasp")
    assert str(View.parse(typed).columns[0][1]) == "8S"
    assert View.parse(f"Layout: rows\n{typed}") == deal(5, "wasp").view()


@given(any_states)
def test_rows_are_read_with_their_gaps_written_or_left_blank_in_a_spreadsheet(state):
    view = state.view()
    for typed in (rows(view), rows(view, "", ",")) if any(view.columns) else ():
        assert View.parse(f"Layout: rows\n{typed}") == view


@pytest.mark.parametrize(
    "name", ["scorpion", "double-scorpion", "three-blind-mice", "scorpion-head"]
)
def test_unlabelled_rows_are_read_correctly_or_refused(name):
    read = 0
    for number in range(1, 80):
        view = random_game(deal(number, name), random.Random(number), number % 8).state.view()
        assert View.parse(rows(view)) == view
        try:
            assert View.parse(rows(view, gap="")) == view
            read += 1
        except PositionError as error:
            assert "rows" in str(error)  # noqa: PT017
    assert read or name == "scorpion-head"


@given(any_states)
def test_a_printed_table_reads_back(state):
    assert View.parse(str(state)) == state.view()
    assert View.parse(text(state, symbols=True, color=True)) == state.view()
    assert GameState.parse(text(state, symbols=True, reveal=True)) == state


@pytest.mark.parametrize("name", VARIANTS)
def test_every_presets_table_reads_back_in_mid_game_and_at_the_end(name):
    for seed in range(30):
        rng = random.Random(seed)
        start = late_position(VARIANTS[name], rng) if seed % 2 else deal(seed + 1, name)
        view = random_game(start, rng, 30).state.view()
        assert View.parse(str(view)) == View.parse(text(view, symbols=True)) == view
    assert View.parse(str(table())) == table().view()


def test_a_printed_table_that_has_lost_its_spacing_is_refused():
    view = random_game(FIVE, random.Random(1), 4).state.view()
    with pytest.raises(PositionError, match="write -- for each column"):
        View.parse(re.sub(" +", " ", str(view)))


def test_a_forgotten_tail_is_mentioned():
    with pytest.raises(PositionError, match=r"'Tail: \?\? \?\? \?\?'"):
        View.parse(case("tail-line-forgotten"))


@pytest.mark.parametrize(
    "moves", ["Moves:\ntail\nEnd", "Moves: 9H 5H", "moves\n9h on 10h, then deal", "6.1>1"]
)
def test_moves_are_never_skipped_as_titles(moves):
    for parse in (GameState.parse, View.parse):
        with pytest.raises(PositionError, match=r"Game\.parse"):
            parse(FIVE.to_text() + moves)


def test_a_count_of_moves_or_a_save_with_none_played_is_still_a_position():
    assert GameState.parse("Moves: 23\n" + FIVE.to_text().replace("\n: ", "\n")) == FIVE
    game = Game(Deal.numbered(5))
    game.play(game.state.legal_moves()[0])
    game.undo()
    assert GameState.parse(game.to_text()) == FIVE
