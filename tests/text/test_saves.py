import copy
import errno
import os
import random
import subprocess
import sys
import time

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scorpion import Deal, Game, GameState, InvalidValueError, NotationError, strategies
from scorpion._text import _saves

from ..kit.positions import FIXTURES, case, deal, random_game

TEXT = (FIXTURES / "format-1-numbered.txt").read_text()
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and links")


@pytest.mark.parametrize(
    ("name", "rules", "number", "played", "undone", "score"),
    [
        ("format-1-numbered.txt", "scorpion", 5, 23, 30, 400),
        (
            "format-1-custom-rules.txt",
            "scorpion-head runs=stay build=alternate-color cells=3",
            "ms40000",
            62,
            0,
            400,
        ),
        ("format-1-puzzle.txt", "scorpion", None, 1, 1, 400),
    ],
)
def test_files_saved_by_every_release_still_open(name, rules, number, played, undone, score):
    game = Game.load(FIXTURES / name)
    assert (str(game.state.rules), game.number, game.ply) == (rules, number, played)
    game.go_to(played + undone)
    assert (game.can_redo, game.state.score) == (False, score)


@given(strategies.games())
def test_a_game_reads_back_with_what_can_be_redone(game):
    game.go_to(game.ply // 2)
    assert Game.parse(game.to_text()) == game


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        "My game\n\n" + TEXT.upper().replace("\n", "  # note\n\n"),
        TEXT.replace(" ", "\t").rstrip(),
    ],
    ids=["windows", "annotated", "tabs"],
)
def test_an_edited_file_gives_the_same_game(text):
    assert Game.parse(text) == Game.parse(TEXT)


def with_line(number, replacement):
    lines = TEXT.splitlines()
    lines[number - 1] = replacement
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("line", "replacement", "cause"),
    [
        (1, "Scorpion saved game, format 3", "format 3.*needs a newer version"),
        (2, "Deal: 6", "deal 6 of scorpion is not the position"),
        (2, "Deal: five", "not a deal number"),
        (3, "Rules: spider", "not a preset"),
        (5, "garbage", "cannot read 'garbage'"),
        (14, "1.1>2", "1.1>2 is illegal"),
        (14, "2.5", "not a move"),
        (14, "Moves:", "a second"),
    ],
)
def test_damage_is_reported_with_its_line(line, replacement, cause):
    with pytest.raises(NotationError, match=cause) as caught:
        Game.parse(with_line(line, replacement))
    assert caught.value.line == line


def test_a_file_cut_anywhere_is_never_taken_for_a_shorter_game():
    for length in range(len(TEXT.rstrip())):
        with pytest.raises(NotationError):
            Game.parse(TEXT[:length])


def test_nothing_may_follow_the_end():
    with pytest.raises(NotationError, match="follows 'End'"):
        Game.parse(TEXT + "tail\n")


def test_too_many_moves_are_refused_both_ways(monkeypatch):
    game = Game.parse(TEXT)
    monkeypatch.setattr(_saves, "MAX_MOVES", 52)
    with pytest.raises(NotationError, match="at most 52 moves"):
        Game.parse(TEXT.replace("End", "tail\n" * 9 + "End"))
    monkeypatch.setattr(_saves, "MAX_MOVES", 10)
    with pytest.raises(InvalidValueError, match="at most 10 moves"):
        game.to_text()


def test_a_file_that_is_not_utf8_says_so(tmp_path):
    (tmp_path / "game").write_text(TEXT, encoding="utf-16")
    with pytest.raises(NotationError, match="not UTF-8"):
        Game.load(tmp_path / "game")


def test_a_full_disk_leaves_the_old_file_and_no_temporary_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game"
    path.write_text(TEXT)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space") as caught:
        Game(Deal.numbered(1)).save(path)
    assert caught.value.filename == str(path)
    assert (path.read_text(), os.listdir(tmp_path)) == (TEXT, ["game"])


def test_a_kill_during_saves_leaves_a_whole_file(tmp_path):
    path = tmp_path / "game"
    game = random_game(Deal.numbered(1, "scorpion-head"), random.Random(1), 2000)
    game.save(path)
    script = "import sys, scorpion\ng = scorpion.Game.load(sys.argv[1])\nprint(flush=True)\n"
    script += "while True: g.save(sys.argv[1])"
    for wait in (0.01, 0.023, 0.05):
        with subprocess.Popen(
            [sys.executable, "-c", script, path], stdout=subprocess.PIPE
        ) as saver:
            assert saver.stdout.readline()
            time.sleep(wait)
            saver.kill()
        assert Game.load(path) == game


@posix_only
def test_saving_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    Game.parse(TEXT).save(link)
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == (Game.parse(TEXT).to_text(), 0o600)


@pytest.mark.parametrize(
    "text",
    [
        case("save-without-its-title"),
        "My game\n" + case("save-without-its-title"),
        "Deal: 5\nRules: scorpion\nMoves:\ntail\nEnd\n",
        "Rules: scorpion\nDeal: #00005 # from the paper\nMoves: tail",
        "Scorpion saved game, format 1\nDeal: 5 #617\nRules: scorpion\nMoves:\ntail\n",
    ],
    ids=range(5),
)
def test_a_save_needs_only_its_deal_its_rules_and_its_moves(text):
    game = Game.parse(text)
    assert (game.number, game.start, [str(move) for move in game.moves]) == (5, deal(5), ["tail"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Dear diary", "not a saved game"), ("Deal: 5\nMoves: tail", "'Rules:' line is missing")],
)
def test_a_save_without_its_deal_rules_or_moves_is_refused(text, cause):
    with pytest.raises(NotationError, match=cause):
        Game.parse(text)


@posix_only
def test_saving_replaces_neither_a_read_only_file_nor_a_pipe(tmp_path):
    locked, pipe = tmp_path / "locked", tmp_path / "pipe"
    locked.write_text("mine")
    locked.chmod(0o444)
    os.mkfifo(pipe)
    for path, cause in ((locked, "read-only"), (pipe, "ordinary file"), (tmp_path, "directory")):
        with pytest.raises(OSError, match=cause):
            Game.parse(TEXT).save(path)
    assert (locked.read_text(), pipe.is_fifo(), len(os.listdir(tmp_path))) == ("mine", True, 2)


@given(
    st.dictionaries(
        st.text(max_size=9), st.text() | st.sampled_from(["# no", "KH QH JH", "\nEnd"]), max_size=3
    )
)
def test_any_tags_are_saved_and_every_game_is_written_in_the_newest_format(tags):
    game = Game(Deal.numbered(5))
    game.tags.update(tags)
    text = game.to_text()
    assert text.startswith("Scorpion saved game, format 2\n")
    assert Game.parse(text).tags == copy.copy(game).tags == tags
    assert (Game.parse(text) == Game(Deal.numbered(5))) == (not tags)
    assert GameState.parse(text) == game.state


def test_tags_saved_by_every_release_still_open():
    game = Game.load(FIXTURES / "format-2-tags.txt")
    assert (game.tags, game.ply) == ({"Seconds": "93", "Player": 'Zoë "#1"'}, 1)


def test_a_tag_that_could_not_be_saved_or_read_is_refused():
    tags = Game(Deal.numbered(5)).tags
    with pytest.raises(TypeError, match="value as text"):
        tags["Seconds"] = 93
    with pytest.raises(InvalidValueError, match="1,000"):
        tags["Note"] = "x" * 1001
    for line in ('Tag "Seconds": 93', 'Tag "a": "b", "c": "d"', 'Tag "a": "b"\nTag "a": "c"'):
        with pytest.raises(NotationError, match=r"line \d: .*tag"):
            Game.parse(TEXT.replace("Deal:", f"{line}\nDeal:"))


@given(st.text(st.characters(exclude_characters='"\\\r\n', exclude_categories=["Cs"]), max_size=20))
@example("game #1")
@example("❤️")
@example("a\tb\u2028c\x1b[0m")
def test_what_is_typed_inside_a_tags_quotes_is_data(value):
    for line_end in ("\n", "\r\n", "\r"):
        lines = [f' Tag "#{value}" : "{value}"  # "a note"', "Deal: 5", "Rules: wasp", "Moves:"]
        assert Game.parse(line_end.join(lines)).tags == {f"#{value}": value}
