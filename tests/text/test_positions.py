import re

import pytest
from hypothesis import given

from scorpion import SCORPION, WASP, GameState, NotationError, PositionError, View

from ..kit.positions import any_states, deal, run, table

STATE = deal(617)
TEXT = STATE.to_text()
LINES = TEXT.splitlines()


def test_a_position_is_written_in_the_documented_format():
    assert LINES[:3] == ["Rules: scorpion", "Tail: KS KC 4H", ": <7D> <AH> <AS> 8D 8S 9H 2H"]
    written = table(run("H", 13, 2), cells="AH -", rules="how-they-run").to_text().splitlines()
    assert (written[1], written[2][:14], written[-1]) == ("Cells: AH -", "Cleared: AC 2C", ":")


@given(any_states)
def test_text_reads_back(state):
    assert GameState.parse(state.to_text()) == state
    assert View.parse(state.view().to_text()) == View.parse(state.to_text()) == state.view()


@given(any_states)
def test_the_cleared_line_is_not_needed_when_every_card_is_known(state):
    assert GameState.parse(re.sub("Cleared.*\n", "", state.to_text())) == state


AS_TYPED = {
    "no colons": TEXT.replace("\n: ", "\n"),
    "talon": TEXT.replace("Tail", "Talon"),
    "stock": TEXT.replace("Tail:", "STOCK :"),
    "reserve": TEXT.replace("Tail", "reserve"),
    "headers last": "\n".join(LINES[2:] + LINES[:2]),
    "no rules": "\n".join(LINES[1:]),
    "title and comments": "Scorpion: my game 5\n\n# a note\n" + TEXT.replace("\n", " # so\n\n"),
    "commas": TEXT.replace(" ", ", ").replace(":,", ":"),
    "tabs": TEXT.replace(" ", "\t"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "spaced brackets": TEXT.replace("<", "< ").replace(">", " >"),
    "windows": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "lower case": TEXT.lower(),
    "signs": re.sub(r"\bT(?=[CDHS]\b)", "10", TEXT).replace("H", "♥\ufe0f"),
}


@pytest.mark.parametrize("form", AS_TYPED)
def test_a_position_is_read_as_people_type_it(form):
    assert GameState.parse(AS_TYPED[form]) == STATE


def test_reserve_means_the_cells_where_there_are_cells():
    state = deal(1, "three-blind-mice")
    assert GameState.parse(state.to_text().replace("Cells", "Reserve")) == state


def test_the_callers_rules_apply_unless_the_text_contradicts_them():
    assert GameState.parse(AS_TYPED["no rules"], WASP).rules == WASP
    with pytest.raises(PositionError, match="line 1: the text's rules are scorpion, but wasp"):
        GameState.parse(TEXT, WASP)


def test_mistyped_rules_are_not_taken_for_a_title():
    with pytest.raises(PositionError, match="line 1: to name the rules, write 'Rules: wasp'"):
        GameState.parse(TEXT.replace("Rules: scorpion", "Variant: wasp"))


def test_a_parsed_position_settles():
    state = table(f"<AS> <2S> {run('H')}", run("S", 13, 3))
    assert (state.finished_runs, state.face_down[0]) == (3, 1)


def test_every_problem_is_named_at_once():
    text = deal(1).to_text().replace("AS", "4S").replace("5D 5S", "5D <5S>").replace("QC", "QX")
    with pytest.raises(PositionError) as caught:
        GameState.parse(text)
    assert caught.value.problems == (
        "line 9: 'QX' is not a card",
        "line 7: in column 5, a face-down card lies on a face-up one",
        "line 9: 4S is there 2 times, not 1: in column 1 (line 3) and column 7 (line 9)",
        "missing: QC AS",
    )
    assert (caught.value.line, caught.value.text) == (9, "QX")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (TEXT + ":\n", "found 8 columns, but scorpion has 7"),
        (f"KH QH\n{run('H', 11)}\n", "an empty column is a bare ':'"),
        (
            AS_TYPED["no colons"].replace(str(STATE.columns[6][3]), "A0"),
            r"line \d: 'A0' is not a card",
        ),
        (TEXT + "Talon:\n", "line 10: line 2 already gives the tail"),
        (TEXT + "Cells: -\n", "found 1 cell, but scorpion has 0"),
        (f"Tail: AH\n: {run('H', 13, 2)}" + "\n:" * 6, "none once it is dealt"),
        (f"Cleared: AH\n: {run('H', 13, 2)}" + "\n:" * 6, "do not make whole runs"),
        (f": {run('H', 13, 2)}" + "\n:" * 6, "^missing: AH$"),
        ("Rules: traditional\n" + f": {run('H')}" + "\n:" * 6, "missing: AC 2C"),
        (STATE.view().to_text(), "a player's view"),
        ("Rules: spider", "line 1: 'spider' is not a preset"),
        (TEXT.replace("scorpion", "two-suits"), "AC is not a card of two-suits"),
        ("", "the text is empty"),
    ],
    ids=range(13),
)
def test_a_wrong_position_names_its_problem(text, problem):
    with pytest.raises(PositionError, match=problem):
        GameState.parse(text)


def test_a_view_works_out_which_runs_have_left_if_it_can():
    text = f": <??> {run('H', 12, 2)}\n: AH" + "\n:" * 5
    assert [str(card) for card in View.parse(text).unseen] == ["KH"]
    either_suit = ": " + "<??> " * 13 + f"{run('H', 13, 2)}\n: AH" + "\n:" * 5
    with pytest.raises(PositionError, match="cannot tell which runs have left"):
        View.parse(either_suit)
    assert View.parse(f"Cleared: {run('C')} {run('D')}\n{either_suit}").finished_runs == 2


def test_a_view_has_the_right_number_of_unknown_cards_and_none_on_top():
    with pytest.raises(PositionError, match="14 unknown cards cannot stand for the 15"):
        View.parse(STATE.view().to_text().replace("<??> ", "", 1))
    with pytest.raises(PositionError, match="say which card it is"):
        View.parse(f": {run('H', 12)}\n: <??>" + "\n:" * 5)


def test_a_position_can_be_built_from_lists():
    assert GameState(SCORPION, STATE.columns, face_down=STATE.face_down, tail=STATE.tail) == STATE
    view = STATE.view()
    assert View(SCORPION, view.columns, tail=view.tail) == view
    with pytest.raises(PositionError, match="None in column 1 is not a card"):
        GameState(SCORPION, view.columns, tail=STATE.tail)
    with pytest.raises(PositionError, match="too few cards to hide 8"):
        GameState(SCORPION, STATE.columns, face_down=[8] * 7, tail=STATE.tail)


def test_text_past_the_limit_is_refused():
    with pytest.raises(NotationError, match="1,000,000 characters"):
        GameState.parse(TEXT + " " * 1_000_000)
