import re
import sys

import pytest

from scorpion import VARIANTS
from scorpion._cli._terminal import wrap
from scorpion.render import text

from ..kit.positions import deal


@pytest.fixture
def play_at(scorpion, monkeypatch):
    """Play in a terminal of some width, and return the output without its colours."""

    def play(width, rules, *typed):
        monkeypatch.setenv("COLUMNS", str(width))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        return re.sub("\x1b.*?m", "", scorpion("play", 5, "--rules", rules, typed=typed))

    return play


@pytest.mark.parametrize("width", [30, 37, 40, 80])
@pytest.mark.parametrize("rules", ["scorpion", "scorpion-head", "triple-scorpion"])
def test_no_line_is_wider_than_the_terminal(play_at, width, rules):
    said = play_at(width, rules, "help", "rules", "moves", "games", "9x", "1.1>2", "deal")
    assert "No: " in said
    assert max(map(len, said.splitlines())) <= width


@pytest.mark.parametrize(("width", "compact"), [(38, False), (37, True)])
def test_the_compact_table_is_used_only_if_the_wide_one_does_not_fit(play_at, width, compact):
    said = play_at(width, "scorpion").replace(" \n", "\n")
    assert text(deal(5), symbols=True, compact=compact) in said


@pytest.mark.parametrize("rules", [name for name in VARIANTS if len(VARIANTS[name].sizes) > 9])
def test_columns_that_cannot_fit_side_by_side_are_all_drawn_in_groups(play_at, rules):
    said, view = play_at(40, rules), deal(5, rules).view()
    headings = re.findall(r"\n\n( [ \d]+)\n", said)
    assert len(headings) == 2
    assert " ".join(headings).split() == [str(n + 1) for n in range(len(view.columns))]
    faces = [card.symbol for column in view.columns for card in column if card]
    rows = " ".join(re.findall(r"^[ \d]\d .*", said, re.MULTILINE))
    assert sorted(re.findall(r"\w+[♣♦♥♠]", rows)) == sorted(faces)


def test_a_list_of_moves_breaks_between_moves(play_at):
    assert "9♥ on 10♥, 5♥ on 6♥,\nJ♣ on Q♣, deal the tail\n" in play_at(26, "scorpion", "moves")


def test_a_pipe_gets_the_wide_table_and_whole_messages(scorpion, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    assert scorpion("play", 5).startswith(f"Deal 5. Type a move such as 9h, or help.\n\n{deal(5)}")


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        (" 12. one two three", [" 12. one two", "     three"]),
        ("  45%  one two", ["  45%  one", "       two"]),
        ("in a-long/path-to/game", ["in", "a-long/path-to/game"]),
    ],
)
def test_a_wrapped_line_keeps_its_indent_and_its_long_words(line, lines):
    assert wrap(line, 12).splitlines() == lines
